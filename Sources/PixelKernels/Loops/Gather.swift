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
  func squares(upper: Kernels.Source, lower: Kernels.Source) -> (Block, Block, Block, Block) {
    #if AVX2
      // In an upright image the places lie close together, and shuffling beats eight loads.
      let (first, offsets) = (Int(places[0]), places &- places[0])
      @inline(__always)
      func shuffled(_ row: Kernels.Source) -> Block {
        let pixels = cast(load(row + first), to: __m256i.self)
        return cast(
          _mm256_permutevar8x32_epi32(pixels, cast(offsets, to: __m256i.self)), to: Block.self)
      }
      if equalLanes(offsets &>> 3, .zero) == 255 {
        return (shuffled(upper), shuffled(upper + 1), shuffled(lower), shuffled(lower + 1))
      }
      if equalLanes(offsets &>> 4, .zero) == 255 {
        @inline(__always)
        func either(_ row: Kernels.Source) -> Block {
          shuffled(row).replacing(with: shuffled(row + 8), where: offsets & 8 .== 8)
        }
        return (either(upper), either(upper + 1), either(lower), either(lower + 1))
      }
    #endif
    let (above, below) = (pairs(in: upper), pairs(in: lower))
    return (above.evenHalf, above.oddHalf, below.evenHalf, below.oddHalf)
  }

  @inline(__always)
  private func pairs(in row: Kernels.Source) -> SIMD16<UInt32> {
    @inline(__always)
    func pair(_ lane: Int) -> UInt64 {
      UnsafeRawPointer(row + Int(places[lane])).loadUnaligned(as: UInt64.self)
    }
    return cast(
      SIMD8(pair(0), pair(1), pair(2), pair(3), pair(4), pair(5), pair(6), pair(7)),
      to: SIMD16<UInt32>.self)
  }
}
