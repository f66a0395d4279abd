// Portable.swift says what these functions do.
#if SECOND_BUILD && arch(x86_64)
  import _Builtin_intrinsics.intel

  @inline(__always)
  func divideBy255(_ products: Halves) -> Halves {
    cast(
      _mm256_mulhi_epu16(cast(products &+ 128, to: __m256i.self), _mm256_set1_epi16(257)),
      to: Halves.self)
  }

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

  @inline(__always)
  func equalLanes(_ a: Block, _ b: Block) -> UInt32 {
    let equal = _mm256_cmpeq_epi32(cast(a, to: __m256i.self), cast(b, to: __m256i.self))
    return UInt32(truncatingIfNeeded: _mm256_movemask_ps(cast(equal, to: __m256.self)))
  }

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

  @inline(__always)
  func squaredDistances(_ a: Block, _ b: Block) -> Block {
    let a = cast(a, to: Halves.self)
    let b = cast(b, to: Halves.self)
    let even = cast(a & 255 &- b & 255, to: __m256i.self)
    let odd = cast(a &>> 8 &- b &>> 8, to: __m256i.self)
    let weightedOdd = _mm256_mullo_epi16(odd, _mm256_set1_epi32(0x1_0002))
    return cast(
      _mm256_add_epi32(_mm256_madd_epi16(even, even), _mm256_madd_epi16(odd, weightedOdd)),
      to: Block.self)
  }

  @inline(__always)
  func larger(_ a: Lanes, _ b: Lanes) -> Lanes { _mm256_max_ps(a, b) }

  @inline(__always)
  func smaller(_ a: Lanes, _ b: Lanes) -> Lanes { _mm256_min_ps(a, b) }

  @inline(__always)
  func squareRoot(_ values: Lanes) -> Lanes { _mm256_sqrt_ps(values) }

  @inline(__always)
  func pick(_ offsets: Block, of8 pixels: UnsafePointer<UInt32>) -> Block {
    Block(_mm256_permutevar8x32_epi32(load(pixels).bits, offsets.bits))
  }

  @inline(__always)
  func pick(_ offsets: Block, of16 pixels: UnsafePointer<UInt32>) -> Block {
    let low = pick(offsets, of8: pixels)
    let high = pick(offsets, of8: pixels + 8)
    let chosen = _mm256_blendv_ps(
      cast(low, to: Lanes.self), cast(high, to: Lanes.self), cast(offsets &<< 28, to: Lanes.self))
    return cast(chosen, to: Block.self)
  }

  @inline(__always)
  func firstLane(_ block: Block) -> UInt32 { UInt32(bitPattern: _mm256_cvtsi256_si32(block.bits)) }

  @inline(__always)
  func repeatingFirstLane(_ block: Block) -> Block {
    Block(_mm256_permutevar8x32_epi32(block.bits, .zero))
  }

  extension Block {
    @inline(__always) init(_ bits: __m256i) { self = cast(bits, to: Block.self) }
    @inline(__always) var bits: __m256i { cast(self, to: __m256i.self) }

    @inline(__always) static func & (a: Self, b: Self) -> Self {
      Self(_mm256_and_si256(a.bits, b.bits))
    }
    @inline(__always) static func | (a: Self, b: Self) -> Self {
      Self(_mm256_or_si256(a.bits, b.bits))
    }
    @inline(__always) static func &<< (a: Self, b: UInt32) -> Self {
      Self(_mm256_slli_epi32(a.bits, Int32(bitPattern: b)))
    }
    @inline(__always) static func &>> (a: Self, b: UInt32) -> Self {
      Self(_mm256_srli_epi32(a.bits, Int32(bitPattern: b)))
    }
  }

  extension Halves {
    @inline(__always) init(_ bits: __m256i) { self = cast(bits, to: Halves.self) }
    @inline(__always) var bits: __m256i { cast(self, to: __m256i.self) }

    @inline(__always) static func | (a: Self, b: Self) -> Self {
      Self(_mm256_or_si256(a.bits, b.bits))
    }
    @inline(__always) static func &<< (a: Self, b: UInt16) -> Self {
      Self(_mm256_slli_epi16(a.bits, Int32(b)))
    }
    @inline(__always) static func &>> (a: Self, b: UInt16) -> Self {
      Self(_mm256_srli_epi16(a.bits, Int32(b)))
    }
  }

  extension Lanes {
    @inline(__always) init(broadcasting value: Float) { self = _mm256_set1_ps(value) }
    @inline(__always) static func + (a: Self, b: Self) -> Self { _mm256_add_ps(a, b) }
    @inline(__always) static func - (a: Self, b: Self) -> Self { _mm256_sub_ps(a, b) }
    @inline(__always) static func * (a: Self, b: Self) -> Self { _mm256_mul_ps(a, b) }
    @inline(__always) static func / (a: Self, b: Self) -> Self { _mm256_div_ps(a, b) }
  }
#endif
