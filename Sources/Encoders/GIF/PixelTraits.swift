/// What its neighbours tell about a pixel.
struct PixelTraits {
  /// From 0 on an edge to 1 where there is no contrast to hide an error.
  let smoothness: Float
  /// `flatVote`, `gradientVote` or 0. The sum over all its pixels decides whether a colour is flat.
  let flatness: Int

  private static var flatVote: Int { 1 }
  private static var gradientVote: Int { -4 }
  /// Squared distances: of the steps of a gentle gradient, and of the contrast that halves the smoothness.
  private static var gradientStep: Int { 12 }
  private static var halvingContrast: Float { 14 }

  /// - Parameter pixel: In a `BorderedBitmap` of that stride.
  @inline(__always)
  init(of pixel: UnsafePointer<UInt32>, stride: Int) {
    let color = pixel[0]
    let left = squaredDistance(color, pixel[-1])
    let right = squaredDistance(color, pixel[1])
    let up = squaredDistance(color, pixel[-stride])
    let down = squaredDistance(color, pixel[stride])
    let contrast = max(min(left, right), min(up, down))
    smoothness = Self.halvingContrast / (Self.halvingContrast + Float(contrast))
    if (1...Self.gradientStep).contains(max(max(left, right), max(up, down))) {
      flatness = Self.gradientVote
      return
    }

    // A flat colour goes on for some way, both sideways and up or down. An antialiased edge does not.
    let reach = BorderedBitmap.border
    let far = SIMD4(pixel[-reach], pixel[reach], pixel[-reach &* stride], pixel[reach &* stride])
    let isWide = (left == 0 && far[0] == color) || (right == 0 && far[1] == color)
    guard isWide, (up == 0 && far[2] == color) || (down == 0 && far[3] == color) else {
      flatness = 0
      return
    }
    // A step of a slow gradient is wide too, but the next step has nearly the same colour.
    let isStep = (0..<4).contains {
      (1...Self.gradientStep).contains(squaredDistance(far[$0], color))
    }
    flatness = isStep ? Self.gradientVote : Self.flatVote
  }
}

/// Green counts twice, as in the kernels' `squaredDistances`.
@inline(__always)
func squaredDistance(_ a: UInt32, _ b: UInt32) -> Int {
  @inline(__always)
  func square(_ shift: UInt32) -> Int {
    let gap = Int(a >> shift & 255) &- Int(b >> shift & 255)
    return gap &* gap
  }
  return square(0) &+ 2 &* square(8) &+ square(16)
}
