// The standard library spells most SIMD operators lane by lane, and leaves it to the optimizer to put the
// lanes together again. In long kernels it often fails. So each instruction set has operators of its own
// for two vectors, and these bring the ones for a vector and a number to them.
#if SECOND_BUILD && (arch(x86_64) || arch(arm64))
  extension Block {
    @inline(__always) static func & (a: Self, b: UInt32) -> Self { a & Self(repeating: b) }
    @inline(__always) static func | (a: Self, b: UInt32) -> Self { a | Self(repeating: b) }
    @inline(__always) static func &+ (a: Self, b: UInt32) -> Self { a &+ Self(repeating: b) }
    @inline(__always) static func &- (a: Self, b: UInt32) -> Self { a &- Self(repeating: b) }
    @inline(__always) static func &* (a: Self, b: UInt32) -> Self { a &* Self(repeating: b) }
  }

  extension Halves {
    @inline(__always) static func &+ (a: Self, b: UInt16) -> Self { a &+ Self(repeating: b) }
  }

  extension Lanes {
    @inline(__always) static func + (a: Self, b: Float) -> Self { a + Self(broadcasting: b) }
    @inline(__always) static func - (a: Self, b: Float) -> Self { a - Self(broadcasting: b) }
    @inline(__always) static func * (a: Self, b: Float) -> Self { a * Self(broadcasting: b) }
    @inline(__always) static func + (a: Float, b: Self) -> Self { Self(broadcasting: a) + b }
    @inline(__always) static func - (a: Float, b: Self) -> Self { Self(broadcasting: a) - b }
    @inline(__always) static func * (a: Float, b: Self) -> Self { Self(broadcasting: a) * b }
    @inline(__always) static func / (a: Float, b: Self) -> Self { Self(broadcasting: a) / b }
    @inline(__always) static func += (a: inout Self, b: Self) { a = a + b }
  }
#endif
