#if AVX2
  import _Builtin_intrinsics.intel

  // The standard library spells most SIMD operators lane by lane, and leaves it to the optimizer to
  // put the lanes together again. In long kernels it often fails, so these say what is meant.

  extension Block {
    @inline(__always) init(_ bits: __m256i) { self = cast(bits, to: Block.self) }
    @inline(__always) var bits: __m256i { cast(self, to: __m256i.self) }

    @inline(__always) static func & (a: Self, b: Self) -> Self {
      Self(_mm256_and_si256(a.bits, b.bits))
    }
    @inline(__always) static func & (a: Self, b: UInt32) -> Self { a & Self(repeating: b) }
    @inline(__always) static func | (a: Self, b: Self) -> Self {
      Self(_mm256_or_si256(a.bits, b.bits))
    }
    @inline(__always) static func | (a: Self, b: UInt32) -> Self { a | Self(repeating: b) }
    @inline(__always) static func &+ (a: Self, b: UInt32) -> Self { a &+ Self(repeating: b) }
    @inline(__always) static func &- (a: Self, b: UInt32) -> Self { a &- Self(repeating: b) }
    @inline(__always) static func &* (a: Self, b: UInt32) -> Self { a &* Self(repeating: b) }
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
    @inline(__always) static func &+ (a: Self, b: UInt16) -> Self { a &+ Self(repeating: b) }
    @inline(__always) static func &<< (a: Self, b: UInt16) -> Self {
      Self(_mm256_slli_epi16(a.bits, Int32(b)))
    }
    @inline(__always) static func &>> (a: Self, b: UInt16) -> Self {
      Self(_mm256_srli_epi16(a.bits, Int32(b)))
    }
  }

  extension Lanes {
    @inline(__always) static func + (a: Self, b: Self) -> Self { _mm256_add_ps(a, b) }
    @inline(__always) static func + (a: Self, b: Float) -> Self { a + _mm256_set1_ps(b) }
    @inline(__always) static func + (a: Float, b: Self) -> Self { _mm256_set1_ps(a) + b }
    @inline(__always) static func - (a: Self, b: Self) -> Self { _mm256_sub_ps(a, b) }
    @inline(__always) static func - (a: Self, b: Float) -> Self { a - _mm256_set1_ps(b) }
    @inline(__always) static func - (a: Float, b: Self) -> Self { _mm256_set1_ps(a) - b }
    @inline(__always) static func * (a: Self, b: Self) -> Self { _mm256_mul_ps(a, b) }
    @inline(__always) static func * (a: Self, b: Float) -> Self { a * _mm256_set1_ps(b) }
    @inline(__always) static func * (a: Float, b: Self) -> Self { _mm256_set1_ps(a) * b }
    @inline(__always) static func / (a: Self, b: Self) -> Self { _mm256_div_ps(a, b) }
    @inline(__always) static func / (a: Float, b: Self) -> Self { _mm256_set1_ps(a) / b }
    @inline(__always) static func += (a: inout Self, b: Self) { a = a + b }
  }
#endif
