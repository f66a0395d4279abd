/// A number for each pixel of a block. Only operations that IEEE 754 defines exactly are used on
/// them, and none is fused, so every CPU gets the same bits.
typealias Lanes = SIMD8<Float>

/// The nearest whole numbers, for values from 0 to 2²². Adding 1.5 × 2²³ leaves them in the low bits.
@inline(__always)
func rounded(_ values: Lanes) -> Block {
  cast(values + 0x1.8p23, to: Block.self) &- 0x4B40_0000
}

/// Converts integers under 2²³ exactly, by placing them in the significand of 2²³ and subtracting that.
@inline(__always)
func floats(_ values: Block) -> Lanes { cast(values | 0x4B00_0000, to: Lanes.self) - 0x1p23 }

/// The byte of each pixel that lies `shift` bits up.
@inline(__always)
func channel(_ shift: UInt32, of pixels: Block) -> Lanes {
  floats(pixels &>> shift & 255)
}

/// NaN gives `low`.
@inline(__always)
func clamp(_ values: Lanes, _ low: Float, _ high: Float) -> Lanes {
  smaller(larger(values, Lanes(repeating: low)), Lanes(repeating: high))
}

@inline(__always)
func magnitude(_ values: Lanes) -> Lanes {
  cast(cast(values, to: Block.self) & 0x7FFF_FFFF, to: Lanes.self)
}

/// Four channels from 0 to 255, for each pixel of a block.
struct Colors {
  var red: Lanes
  var green: Lanes
  var blue: Lanes
  var alpha: Lanes

  /// Rounded, with no colour above its alpha, or blending would carry from byte to byte.
  @inline(__always)
  var packed: Block {
    let alpha = clamp(alpha, 0, 255)
    @inline(__always)
    func byte(_ values: Lanes) -> Block { rounded(smaller(larger(values, .zero), alpha)) }
    return byte(red) | byte(green) &<< 8 | byte(blue) &<< 16 | rounded(alpha) &<< 24
  }
}

/// A bit for each lane that is negative, the first lane lowest.
@inline(__always)
func negativeLanes(_ values: Lanes) -> UInt32 {
  equalLanes(cast(values, to: Block.self) &>> 31, .one)
}
