import Drawing

/// For each pixel of a band, the part of it that no opaque box has covered yet.
///
/// A part is a few rectangles that do not overlap. All the pixels along the side of a box have the
/// same part, so each pixel holds only the number of one.
struct UncoveredParts {
  typealias Number = UInt32

  /// A part that would need more rectangles than this stays as it was.
  private static var mostRectangles: Int { 16 }

  private var numbers: [Number] = []
  /// For each number, its rectangles. Number 0 is the whole pixel.
  private var parts = [0..<1]
  private var rectangles = [FixedRect.pixel]
  /// The runs whose numbers are not 0.
  private var changed: [PixelRect] = []
  private var area = PixelRect.empty

  /// Starts again, with every pixel of `area` wholly uncovered.
  mutating func reset(to area: PixelRect) {
    for run in changed { setNumber(0, in: run) }
    changed.removeAll(keepingCapacity: true)
    parts.removeLast(parts.count - 1)
    rectangles.removeLast(rectangles.count - 1)
    self.area = area
    let missing = area.columns.count * area.rows.count - numbers.count
    if missing > 0 { numbers += repeatElement(0, count: missing) }
  }

  /// The pixels at the start of a row or a column that have the same part, and its number.
  func firstRun(of line: PixelRect) -> (run: PixelRect, number: Number) {
    let (start, step, count) = places(of: line)
    let number = numbers[start]
    var length = 1
    numbers.withUnsafeBufferPointer { numbers in
      while length < count, numbers[start &+ length &* step] == number { length &+= 1 }
    }
    return (
      PixelRect(columns: line.columns.prefix(length), rows: line.rows.prefix(length)), number
    )
  }

  /// How much of a part lies in a rectangle, which is measured from the pixel's corner.
  func area(of number: Number, within rect: FixedRect) -> Int {
    parts[Int(number)].reduce(0) { $0 &+ rectangles[$1].intersection(rect).area }
  }

  /// Takes a rectangle, less a hole in it, away from the part that the pixels of a run share.
  mutating func cover(_ rect: FixedRect, except hole: FixedRect?, in run: PixelRect) {
    let first = rectangles.count
    for index in parts[Int(numbers[places(of: run).start])] {
      let old = rectangles[index]
      let covered = old.intersection(rect)
      guard !covered.isEmpty else {
        rectangles.append(old)
        continue
      }
      old.forEachPart(around: covered) { rectangles.append($0) }
      if let spared = hole?.intersection(covered), !spared.isEmpty { rectangles.append(spared) }
    }
    guard rectangles.count - first <= Self.mostRectangles else {
      return rectangles.removeLast(rectangles.count - first)
    }
    setNumber(Number(parts.count), in: run)
    parts.append(first..<rectangles.count)
    changed.append(run)
  }

  private mutating func setNumber(_ number: Number, in run: PixelRect) {
    let (start, step, count) = places(of: run)
    numbers.withUnsafeMutableBufferPointer { numbers in
      for index in 0..<count { numbers[start &+ index &* step] = number }
    }
  }

  /// Where a row or a column of pixels, which must lie within the area, is in `numbers`.
  private func places(of line: PixelRect) -> (start: Int, step: Int, count: Int) {
    let width = area.columns.count
    let row = line.rows.lowerBound - area.rows.lowerBound
    let start = row * width + line.columns.lowerBound - area.columns.lowerBound
    return line.rows.count == 1 ? (start, 1, line.columns.count) : (start, width, line.rows.count)
  }
}
