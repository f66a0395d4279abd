import Drawing

/// Pixels of one colour, side by side in a row. An image is a list of these, in reading order.
struct PixelRun {
  /// The colour's place in the frame's histogram.
  let color: UInt32
  private let start: (x: UInt16, y: UInt16)
  private let count: UInt16
  /// If the decoded canvas has a single colour all the way from the run before, its symbol. Otherwise 0.
  var gapSymbol: UInt8 = 0

  @inline(__always)
  init(color: Int, x: Int, y: Int, length: Int) {
    self.color = UInt32(truncatingIfNeeded: color)
    start = (UInt16(truncatingIfNeeded: x), UInt16(truncatingIfNeeded: y))
    count = UInt16(truncatingIfNeeded: length)
  }

  var x: Int { Int(start.x) }
  var y: Int { Int(start.y) }
  var length: Int { Int(count) }

  /// How many of a rectangle's pixels come before it.
  @inline(__always)
  func offset(in rect: PixelRect) -> Int {
    (y &- rect.rows.lowerBound) &* (rect.columns.upperBound &- rect.columns.lowerBound) &+ x
      &- rect.columns.lowerBound
  }
}
