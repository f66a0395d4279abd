import Drawing
import PixelKernels

/// A rectangle's pixels as runs, row after row.
struct RunImage {
  private(set) var rect = PixelRect.empty
  /// The value 0 is for pixels to leave alone, and only its runs cross the end of a row.
  private(set) var runs: [Run] = []

  mutating func restart(_ rect: PixelRect) {
    self.rect = rect
    runs.removeAll(keepingCapacity: true)
  }

  mutating func append(_ row: ArraySlice<Run>) {
    if let first = row.first, first.value == 0 { leaveAlone(Int(first.length)) }
    runs += row.dropFirst(row.first?.value == 0 ? 1 : 0)
  }

  @inline(__always)
  private mutating func append(_ value: Int, count: Int) {
    runs.append(
      Run(value: UInt32(truncatingIfNeeded: value), length: UInt32(truncatingIfNeeded: count)))
  }

  @inline(__always)
  mutating func leaveAlone(_ count: Int) {
    guard count > 0 else { return }
    if runs.last?.value == 0 {
      runs[runs.count - 1].length += UInt32(count)
    } else {
      append(0, count: count)
    }
  }

  /// Visits those that are not left alone.
  @inline(__always)
  func forEachRun(_ body: (_ value: Int, _ x: Int, _ y: Int, _ length: Int) -> Void) {
    var (x, y) = (rect.columns.lowerBound, rect.rows.lowerBound)
    let (end, width) = (rect.columns.upperBound, rect.columns.count)
    for run in runs {
      if run.value != 0 { body(Int(run.value), x, y, Int(run.length)) }
      x &+= Int(run.length)
      while x >= end { (x, y) = (x &- width, y &+ 1) }
    }
  }

  /// The runs that lie wholly inside a smaller rectangle. The others are passed to `drop`.
  @inline(__always)
  func cropped(to part: PixelRect, drop: (_ value: Int, _ x: Int, _ y: Int, _ length: Int) -> Void)
    -> RunImage
  {
    var (result, done) = (RunImage(rect: part), 0)
    result.runs.reserveCapacity(runs.count)
    let (left, top, width) = (part.columns.lowerBound, part.rows.lowerBound, part.columns.count)
    forEachRun { value, x, y, length in
      guard part.rows.contains(y), x >= left, x &+ length <= left &+ width else {
        return drop(value, x, y, length)
      }
      let place = (y &- top) &* width &+ x &- left
      result.leaveAlone(place &- done)
      result.append(value, count: length)
      done = place &+ length
    }
    result.leaveAlone(width * part.rows.count - done)
    return result
  }
}
