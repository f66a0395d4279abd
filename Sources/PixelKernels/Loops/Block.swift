#if AVX2
  import _Builtin_intrinsics.intel
#endif

/// Eight pixels, cells or coverages.
typealias Block = SIMD8<UInt32>

@inline(__always)
func load(_ pointer: UnsafeRawPointer) -> Block {
  pointer.loadUnaligned(as: Block.self)
}

@inline(__always)
func store(_ block: Block, to pointer: UnsafeMutableRawPointer) {
  pointer.storeBytes(of: block, as: Block.self)
}

/// Multiplies every channel by its pixel's factor out of 255. The division is exactly rounded, by
/// the method of Blinn's "Three wrongs make a right" (1995).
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

/// The pixels a share of the way from `a` to `b`, out of 256.
@inline(__always)
func interpolate(_ a: Block, _ b: Block, by shares: Block) -> Block {
  let oddA = cast(a, to: Halves.self) &>> 8
  let oddB = cast(b, to: Halves.self) &>> 8
  return interpolateHalves(a & 0x00FF_00FF, b & 0x00FF_00FF, by: shares)
    | interpolateHalves(cast(oddA, to: Block.self), cast(oddB, to: Block.self), by: shares) &<< 8
}

/// Likewise, for a byte in each half of a lane.
@inline(__always)
func interpolateHalves(_ a: Block, _ b: Block, by shares: Block) -> Block {
  let a = cast(a, to: Halves.self)
  let b = cast(b, to: Halves.self)
  let step = (b &- a) &* cast(shares | shares &<< 16, to: Halves.self)
  return cast(a &+ (step &+ 128) &>> 8, to: Block.self) & 0x00FF_00FF
}

/// Source over destination.
@inline(__always)
func blend(_ source: Block, over destination: Block) -> Block {
  source &+ scale(destination, by: Block(repeating: 255) &- source &>> 24)
}

/// All ones in each lane where `a` is less than `b`. Both must be under 2³¹.
@inline(__always)
func lessLanes(_ a: Block, _ b: Block) -> Block {
  cast(cast(a &- b, to: SIMD8<Int32>.self) &>> 31, to: Block.self)
}

/// Takes `a` where the mask is all ones, and `b` where it is zero.
@inline(__always)
func select(_ mask: Block, _ a: Block, _ b: Block) -> Block { a & mask | b & ~mask }

@inline(__always)
func negated(_ values: Block, where mask: Block) -> Block { (values ^ mask) &- mask }

/// The bits of `equalLanes` when all eight lanes are equal.
@inline(__always)
var allLanes: UInt32 { 0xFF }

/// Every other channel of a block, with room for a product.
typealias Halves = SIMD16<UInt16>

@inline(__always)
func cast<From: SIMD, To: SIMD>(_ vector: From, to type: To.Type) -> To {
  unsafeBitCast(vector, to: type)
}

// The operations that the compiler does not vectorize well by itself.
#if AVX2
  @inline(__always)
  private func divideBy255(_ products: Halves) -> Halves {
    cast(
      _mm256_mulhi_epu16(cast(products &+ 128, to: __m256i.self), _mm256_set1_epi16(257)),
      to: Halves.self)
  }

  /// Each lane becomes the sum of the lanes up to and including it.
  @inline(__always)
  func runningSum(_ block: Block) -> Block {
    var sums = cast(block, to: __m256i.self)
    sums = _mm256_add_epi32(sums, _mm256_slli_epi64(sums, 32))
    // Within each half, lane 1 is added to lanes 2 and 3; then lane 3 to all of the upper half.
    let second: Int64 = 0x0706_0504_0706_0504
    sums = _mm256_add_epi32(sums, _mm256_shuffle_epi8(sums, __m256i(-1, second, -1, second)))
    let fourth = _mm256_permutevar8x32_epi32(sums, _mm256_set1_epi32(3))
    return cast(_mm256_add_epi32(sums, fourth & __m256i(0, 0, -1, -1)), to: Block.self)
  }

  /// A bit for each lane in which the blocks are equal, the first lane lowest.
  @inline(__always)
  func equalLanes(_ a: Block, _ b: Block) -> UInt32 {
    let equal = _mm256_cmpeq_epi32(cast(a, to: __m256i.self), cast(b, to: __m256i.self))
    return UInt32(truncatingIfNeeded: _mm256_movemask_ps(cast(equal, to: __m256.self)))
  }

  /// The high bit of each byte, the first lowest.
  @inline(__always)
  func highBits(ofBytes block: Block) -> UInt32 {
    UInt32(truncatingIfNeeded: _mm256_movemask_epi8(cast(block, to: __m256i.self)))
  }

  @inline(__always)
  func minimum(_ a: Block, _ b: Block) -> Block {
    cast(_mm256_min_epu32(cast(a, to: __m256i.self), cast(b, to: __m256i.self)), to: Block.self)
  }

  @inline(__always)
  func maximum(_ a: Block, _ b: Block) -> Block {
    cast(_mm256_max_epu32(cast(a, to: __m256i.self), cast(b, to: __m256i.self)), to: Block.self)
  }

  /// Transposes the 4x4 matrix that the four low halves make, and likewise the four high halves.
  @inline(__always)
  func transposed(_ a: Block, _ b: Block, _ c: Block, _ d: Block) -> (Block, Block, Block, Block) {
    @inline(__always)
    func zipped(_ a: Block, _ b: Block) -> (Block, Block) {
      let a = cast(a, to: __m256i.self)
      let b = cast(b, to: __m256i.self)
      return (
        cast(_mm256_unpacklo_epi32(a, b), to: Block.self),
        cast(_mm256_unpackhi_epi32(a, b), to: Block.self)
      )
    }
    let even = zipped(a, c)
    let odd = zipped(b, d)
    let low = zipped(even.0, odd.0)
    let high = zipped(even.1, odd.1)
    return (low.0, low.1, high.0, high.1)
  }

  /// Over all four channels.
  @inline(__always)
  func squaredDistances(_ a: Block, _ b: Block) -> Block {
    let a = cast(a, to: Halves.self)
    let b = cast(b, to: Halves.self)
    let even = cast(a & 255 &- b & 255, to: __m256i.self)
    let odd = cast(a &>> 8 &- b &>> 8, to: __m256i.self)
    return cast(
      _mm256_add_epi32(_mm256_madd_epi16(even, even), _mm256_madd_epi16(odd, odd)), to: Block.self)
  }
#else
  @inline(__always)
  func squaredDistances(_ a: Block, _ b: Block) -> Block {
    let a = cast(a, to: Halves.self)
    let b = cast(b, to: Halves.self)
    let evenGaps: Halves = a & 255 &- b & 255
    let oddGaps: Halves = a &>> 8 &- b &>> 8
    let even = cast(evenGaps &* evenGaps, to: Block.self)
    let odd = cast(oddGaps &* oddGaps, to: Block.self)
    let low: Block = even & 0xFFFF &+ odd & 0xFFFF
    return low &+ even &>> 16 &+ odd &>> 16
  }

  @inline(__always)
  private func divideBy255(_ products: Halves) -> Halves {
    let biased = products &+ 128
    return (biased &+ biased &>> 8) &>> 8
  }

  @inline(__always)
  func runningSum(_ block: Block) -> Block {
    var sums = block
    for lane in 1..<8 { sums[lane] &+= sums[lane &- 1] }
    return sums
  }

  @inline(__always)
  func equalLanes(_ a: Block, _ b: Block) -> UInt32 {
    Block.zero.replacing(with: Block(1, 2, 4, 8, 16, 32, 64, 128), where: a .== b).wrappedSum()
  }

  @inline(__always)
  func highBits(ofBytes block: Block) -> UInt32 {
    let words = cast(block, to: SIMD4<UInt64>.self)
    func bits(_ word: Int) -> UInt32 {
      UInt32(
        truncatingIfNeeded: ((words[word] & 0x8080_8080_8080_8080) &* 0x0002_0408_1020_4081) >> 56)
    }
    return bits(0) | bits(1) << 8 | bits(2) << 16 | bits(3) << 24
  }

  @inline(__always)
  func minimum(_ a: Block, _ b: Block) -> Block {
    a.replacing(with: b, where: b .< a)
  }

  @inline(__always)
  func maximum(_ a: Block, _ b: Block) -> Block {
    a.replacing(with: b, where: b .> a)
  }

  @inline(__always)
  func transposed(_ a: Block, _ b: Block, _ c: Block, _ d: Block) -> (Block, Block, Block, Block) {
    @inline(__always)
    func column(_ low: Int, _ high: Int) -> Block {
      Block(a[low], b[low], c[low], d[low], a[high], b[high], c[high], d[high])
    }
    return (column(0, 4), column(1, 5), column(2, 6), column(3, 7))
  }
#endif
