#if SECOND_BUILD
  import PixelKernels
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
    #if SECOND_BUILD && (arch(x86_64) || arch(arm64))
      // In an upright image the places lie close together, and shuffling beats eight loads.
      // `pick` takes the pixels at some offsets from an address.
      let offsets = places &- repeatingFirstLane(places)
      let first = Int(firstLane(places))
      let near = upper + first
      let far = lower + first
      if equalLanes(offsets &>> 3, .zero) == allLanes {
        return (
          pick(offsets, of8: near), pick(offsets, of8: near + 1),
          pick(offsets, of8: far), pick(offsets, of8: far + 1)
        )
      }
      if equalLanes(offsets &>> 4, .zero) == allLanes {
        return (
          pick(offsets, of16: near), pick(offsets, of16: near + 1),
          pick(offsets, of16: far), pick(offsets, of16: far + 1)
        )
      }
    #endif
    let above = pairs(in: upper)
    let below = pairs(in: lower)
    return (above.evenHalf, above.oddHalf, below.evenHalf, below.oddHalf)
  }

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
