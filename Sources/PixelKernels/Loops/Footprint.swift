#if SECOND_BUILD
  import PixelKernels
#endif

/// How to sample the patch of an image that one pixel covers.
struct Footprint {
  var level = 0
  /// The share of the next level, out of 256.
  var blend: UInt32 = 0
  var taps = 1
  /// From one tap to the next.
  var step = SIMD2<Float>.zero

  @inline(__always)
  var isSimple: Bool { taps == 1 && blend == 0 }

  /// Without perspective, it is the same everywhere.
  @inline(__always)
  init(of paint: KernelImage) {
    self.init(
      across: SIMD2(paint.map.u.x, paint.map.v.x), down: SIMD2(paint.map.u.y, paint.map.v.y),
      levelCount: paint.levelCount)
  }

  /// Takes the steps in the image that a step across and a step down the canvas make.
  @inline(__always)
  init(across: SIMD2<Float>, down: SIMD2<Float>, levelCount: Int) {
    guard levelCount > 1 else { return }
    let width = (across.x * across.x + across.y * across.y).squareRoot()
    let height = (down.x * down.x + down.y * down.y).squareRoot()
    let length = width > height ? width : height
    let axis = width > height ? across : down
    guard length > 1, length < 1e9 else { return }
    let breadth = max(max(abs(across.x * down.y - across.y * down.x) / length, length / 8), 1)
    // A float's exponent is its level, and its fraction tells how near the next one is.
    level = Int(truncatingIfNeeded: breadth.bitPattern >> 23) &- 127
    blend = breadth.bitPattern >> 15 & 255
    if level >= levelCount &- 1 {
      level = levelCount &- 1
      blend = 0
    }
    guard length > breadth * 1.05 else { return }
    // The taps draw together as the patch becomes round, so their count never shows.
    while Float(taps) * breadth < length { taps &+= 1 }
    step = axis * ((1 - breadth / length) / Float(taps &- 1))
  }
}
