import Drawing

/// Judges pixels of one row by those around them.
struct Surroundings {
  struct Traits {
    /// About the largest difference from a neighbour, in any channel.
    let contrast: Int
    /// 1 inside an area of one colour, -4 in a gradient, and otherwise 0.
    let flatness: Int
  }

  private let row, above, below, farAbove, farBelow: UnsafeMutablePointer<UInt32>
  private let last: Int

  init(ofRow y: Int, in canvas: Bitmap) {
    func line(_ offset: Int) -> UnsafeMutablePointer<UInt32> {
      canvas.row(min(max(y + offset, 0), canvas.height - 1))
    }
    (row, above, below, farAbove, farBelow, last) = (
      line(0), line(-1), line(1), line(-3), line(3), canvas.width - 1
    )
  }

  @inline(__always)
  func traits(at x: Int) -> Traits {
    let (color, left, right) = (row[x], row[max(x &- 1, 0)], row[min(x &+ 1, last)])
    let around = unsafeBitCast(SIMD4(left, right, above[x], below[x]), to: SIMD16<UInt8>.self)
    let own = unsafeBitCast(SIMD4(repeating: color), to: SIMD16<UInt8>.self)
    var gaps = SIMD16<UInt8>.zero
    for lane in 0..<16 { gaps[lane] = max(around[lane], own[lane]) &- min(around[lane], own[lane]) }
    // Each side's largest channel, in the low byte of its lane.
    var sides = unsafeBitCast(gaps, to: SIMD4<UInt32>.self)
    for shift: UInt32 in [16, 8] {
      let (low, high) = (
        unsafeBitCast(sides, to: SIMD16<UInt8>.self),
        unsafeBitCast(sides &>> shift, to: SIMD16<UInt8>.self)
      )
      for lane in 0..<16 { gaps[lane] = max(low[lane], high[lane]) }
      sides = unsafeBitCast(gaps, to: SIMD4<UInt32>.self)
    }
    sides &= 255
    let largest = Int(max(max(sides.x, sides.y), max(sides.z, sides.w)))
    if largest == 1 || largest == 2 { return Traits(contrast: largest, flatness: -4) }
    // An edge that is only beside the pixel may move on, and leave its error in plain view.
    let onBothSides = Int(max(min(sides.x, sides.y), min(sides.z, sides.w)))
    let contrast = min(largest, 1 + 4 * onBothSides)

    // A flat colour goes on for some way, both sideways and up or down. An antialiased edge does not.
    let far = SIMD4(row[max(x &- 3, 0)], row[min(x &+ 3, last)], farAbove[x], farBelow[x])
    let isWide = (left == color && far[0] == color) || (right == color && far[1] == color)
    guard isWide, (above[x] == color && far[2] == color) || (below[x] == color && far[3] == color)
    else {
      return Traits(contrast: contrast, flatness: 0)
    }
    // So does a step of a slow gradient, but the next step is nearly the same.
    let isStep = (0..<4).contains { far[$0] != color && squaredDistance(far[$0], color) <= 12 }
    return Traits(contrast: contrast, flatness: isStep ? -4 : 1)
  }
}
