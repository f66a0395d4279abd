// NEON multiplies bytes directly. Elsewhere, the even and the odd channels are widened in turn.
#if !(SECOND_BUILD && arch(arm64))
  /// Multiplies every channel by its pixel's factor out of 255, exactly rounded.
  @inline(__always)
  func scale(_ pixels: Block, by factors: Block) -> Block {
    let factors = cast(factors | factors &<< 16, to: Halves.self)
    let even = divideBy255(cast(pixels & 0x00FF_00FF, to: Halves.self) &* factors)
    let odd = divideBy255(cast(pixels, to: Halves.self) &>> 8 &* factors)
    return cast(even | odd &<< 8, to: Block.self)
  }

  /// Multiplies channel by channel, exactly rounded.
  @inline(__always)
  func multiply(_ a: Block, by b: Block) -> Block {
    let even = cast(a & 0x00FF_00FF, to: Halves.self) &* cast(b & 0x00FF_00FF, to: Halves.self)
    let odd = (cast(a, to: Halves.self) &>> 8) &* (cast(b, to: Halves.self) &>> 8)
    return cast(divideBy255(even) | divideBy255(odd) &<< 8, to: Block.self)
  }
#endif
