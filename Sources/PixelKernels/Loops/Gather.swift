#if SECOND_BUILD
  import PixelKernels
#endif
#if AVX2
  import _Builtin_intrinsics.intel
#endif

/// Eight places in a bitmap.
struct Gather {
  private let places: Block

  @inline(__always)
  init(_ places: Block) {
    self.places = places
  }

  /// At each place, the pixel and its right neighbour in two rows.
  @inline(__always)
  func squares(upper: Kernels.SourcePixels, lower: Kernels.SourcePixels) -> (
    Block, Block, Block, Block
  ) {
    #if AVX2
      // In an upright image the places lie close together, and shuffling beats eight loads.
      let offsets = places &- Block(_mm256_permutevar8x32_epi32(places.bits, .zero))
      let first = Int(_mm256_cvtsi256_si32(places.bits))
      let near = upper + first
      let far = lower + first
      if equalLanes(offsets &>> 3, .zero) == allLanes {
        return (
          Self.pick(offsets, of8: near), Self.pick(offsets, of8: near + 1),
          Self.pick(offsets, of8: far), Self.pick(offsets, of8: far + 1)
        )
      }
      if equalLanes(offsets &>> 4, .zero) == allLanes {
        return (
          Self.pick(offsets, of16: near), Self.pick(offsets, of16: near + 1),
          Self.pick(offsets, of16: far), Self.pick(offsets, of16: far + 1)
        )
      }
    #endif
    let above = pairs(in: upper)
    let below = pairs(in: lower)
    return (above.evenHalf, above.oddHalf, below.evenHalf, below.oddHalf)
  }

  #if AVX2
    @inline(__always)
    private static func pick(_ offsets: Block, of8 pixels: Kernels.SourcePixels) -> Block {
      Block(_mm256_permutevar8x32_epi32(load(pixels).bits, offsets.bits))
    }

    @inline(__always)
    private static func pick(_ offsets: Block, of16 pixels: Kernels.SourcePixels) -> Block {
      let low = pick(offsets, of8: pixels)
      let high = pick(offsets, of8: pixels + 8)
      let chosen = _mm256_blendv_ps(
        cast(low, to: Lanes.self), cast(high, to: Lanes.self), cast(offsets &<< 28, to: Lanes.self))
      return cast(chosen, to: Block.self)
    }
  #endif

  @inline(__always)
  private func pairs(in row: Kernels.SourcePixels) -> SIMD16<UInt32> {
    @inline(__always)
    func pair(_ lane: Int) -> UInt64 {
      UnsafeRawPointer(row + Int(places[lane])).loadUnaligned(as: UInt64.self)
    }
    return cast(
      SIMD8(pair(0), pair(1), pair(2), pair(3), pair(4), pair(5), pair(6), pair(7)),
      to: SIMD16<UInt32>.self)
  }
}
