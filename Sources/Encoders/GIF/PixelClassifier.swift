import Drawing

/// Tells from its neighbours whether a pixel of one row lies in a flat area, in a gradient or on an edge.
struct PixelClassifier {
  struct Traits {
    /// About the largest difference from a neighbour, in any channel.
    let contrast: Int
    /// `flatVote`, `gradientVote` or 0. The sum over all its pixels decides whether a colour is flat.
    let flatness: Int
  }

  private static var flatVote: Int { 1 }
  private static var gradientVote: Int { -4 }

  private let row: UnsafeMutablePointer<UInt32>
  private let above: UnsafeMutablePointer<UInt32>
  private let below: UnsafeMutablePointer<UInt32>
  private let farAbove: UnsafeMutablePointer<UInt32>
  private let farBelow: UnsafeMutablePointer<UInt32>
  private let last: Int

  init(ofRow y: Int, in canvas: Bitmap) {
    func line(_ offset: Int) -> UnsafeMutablePointer<UInt32> {
      canvas.row(min(max(y + offset, 0), canvas.height - 1))
    }
    row = line(0)
    above = line(-1)
    below = line(1)
    farAbove = line(-3)
    farBelow = line(3)
    last = canvas.width - 1
  }

  @inline(__always)
  func traits(at x: Int) -> Traits {
    let color = row[x]
    let left = row[max(x &- 1, 0)]
    let right = row[min(x &+ 1, last)]
    let around = unsafeBitCast(SIMD4(left, right, above[x], below[x]), to: SIMD16<UInt8>.self)
    let own = unsafeBitCast(SIMD4(repeating: color), to: SIMD16<UInt8>.self)
    var gaps = SIMD16<UInt8>.zero
    for lane in 0..<16 { gaps[lane] = max(around[lane], own[lane]) &- min(around[lane], own[lane]) }
    // Each side's largest channel, in the low byte of its lane.
    var sides = unsafeBitCast(gaps, to: SIMD4<UInt32>.self)
    for shift: UInt32 in [16, 8] {
      let low = unsafeBitCast(sides, to: SIMD16<UInt8>.self)
      let high = unsafeBitCast(sides &>> shift, to: SIMD16<UInt8>.self)
      for lane in 0..<16 { gaps[lane] = max(low[lane], high[lane]) }
      sides = unsafeBitCast(gaps, to: SIMD4<UInt32>.self)
    }
    sides &= 255
    let largest = Int(max(max(sides.x, sides.y), max(sides.z, sides.w)))
    if largest == 1 || largest == 2 {
      return Traits(contrast: largest, flatness: Self.gradientVote)
    }
    // An edge on only one side may move away and leave the error visible, so it hides little.
    let onBothSides = Int(max(min(sides.x, sides.y), min(sides.z, sides.w)))
    let contrast = min(largest, 1 + 4 * onBothSides)

    // A flat colour goes on for some way, both sideways and up or down. An antialiased edge does not.
    let far = SIMD4(row[max(x &- 3, 0)], row[min(x &+ 3, last)], farAbove[x], farBelow[x])
    let isWide = (left == color && far[0] == color) || (right == color && far[1] == color)
    guard isWide, (above[x] == color && far[2] == color) || (below[x] == color && far[3] == color)
    else {
      return Traits(contrast: contrast, flatness: 0)
    }
    // A step of a slow gradient is wide too, but the next step has nearly the same colour.
    let isStep = (0..<4).contains { far[$0] != color && squaredDistance(far[$0], color) <= 12 }
    return Traits(contrast: contrast, flatness: isStep ? Self.gradientVote : Self.flatVote)
  }
}
