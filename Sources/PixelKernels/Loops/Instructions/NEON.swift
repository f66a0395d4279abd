// Portable.swift says what these functions do. A register holds half a block, so most do their work twice.
// Swift cannot import the intrinsics that take a constant, which are macros. The compiler makes the same
// instructions of those that take a vector of constants.
#if SECOND_BUILD && arch(arm64)
  import _Builtin_intrinsics.arm.neon

  /// The two registers of a vector of 32 bytes.
  private struct Registers<Register: SIMD> {
    let low: Register
    let high: Register

    @inline(__always)
    init(low: Register, high: Register) {
      self.low = low
      self.high = high
    }

    @inline(__always)
    init(_ vector: some SIMD) { self = unsafeBitCast(vector, to: Self.self) }

    @inline(__always)
    func joined<Vector: SIMD>() -> Vector { unsafeBitCast(self, to: Vector.self) }
  }

  /// Applies an instruction to the low registers of two vectors, and then to the high ones.
  /// Give it a closure: an intrinsic that is passed by its name becomes a call.
  @inline(__always)
  private func twice<Vector: SIMD, Input: SIMD, Output: SIMD>(
    _ a: Vector, _ b: Vector, _ instruction: (Input, Input) -> Output
  ) -> Vector {
    let a = Registers<Input>(a)
    let b = Registers<Input>(b)
    return Registers(low: instruction(a.low, b.low), high: instruction(a.high, b.high)).joined()
  }

  @inline(__always)
  private func twice<Vector: SIMD, Register: SIMD>(
    _ vector: Vector, _ instruction: (Register) -> Register
  ) -> Vector {
    let registers = Registers<Register>(vector)
    return Registers(low: instruction(registers.low), high: instruction(registers.high)).joined()
  }

  /// Chooses bytes of a register by their indices. An index past the last gives 0.
  @inline(__always)
  private func shuffled(_ words: uint32x4_t, byBytes indices: uint32x4_t) -> uint32x4_t {
    cast(
      vqtbl1q_u8(cast(words, to: uint8x16_t.self), cast(indices, to: uint8x16_t.self)),
      to: uint32x4_t.self)
  }

  /// For `shuffled`, the indices of the bytes of each lane, and those for a lane of zeros.
  private enum LaneBytes {
    @inline(__always) static var first: UInt32 { 0x0302_0100 }
    @inline(__always) static var second: UInt32 { 0x0706_0504 }
    @inline(__always) static var last: UInt32 { 0x0F0E_0D0C }
    @inline(__always) static var none: UInt32 { .max }
  }

  @inline(__always)
  func multiply(_ a: Block, by b: Block) -> Block {
    twice(a, b) { (a: uint8x16_t, b: uint8x16_t) in
      // Blinn's division by 255 is a rounding shift and a rounding sum that keeps the high byte.
      let low = vmull_u8(vget_low_u8(a), vget_low_u8(b))
      let high = vmull_high_u8(a, b)
      let byteDown = vdupq_n_s16(-8)
      return vraddhn_high_u16(
        vraddhn_u16(low, vrshlq_u16(low, byteDown)), high, vrshlq_u16(high, byteDown))
    }
  }

  @inline(__always)
  func scale(_ pixels: Block, by factors: Block) -> Block {
    multiply(pixels, by: factors &* 0x0101_0101)
  }

  @inline(__always)
  func squaredDistances(_ a: Block, _ b: Block) -> Block {
    twice(a, b) { (a: uint8x16_t, b: uint8x16_t) in
      let gaps = vabdq_u8(a, b)
      let low = vmull_u8(vget_low_u8(gaps), vget_low_u8(gaps))
      let sums = vpaddq_u32(vpaddlq_u16(low), vpaddlq_u16(vmull_high_u8(gaps, gaps)))
      let greens = vandq_u32(
        vshlq_u32(cast(gaps, to: uint32x4_t.self), vdupq_n_s32(-8)), vdupq_n_u32(255))
      return vmlaq_u32(sums, greens, greens)
    }
  }

  @inline(__always)
  func runningSum(_ block: Block) -> Block {
    let sums = Registers<uint32x4_t>(
      twice(block) { (lanes: uint32x4_t) in
        // Lanes 0 and 2 are added to their neighbours, and then lane 1 to lanes 2 and 3.
        let moved = vshlq_u64(cast(lanes, to: uint64x2_t.self), vdupq_n_s64(32))
        let pairs = vaddq_u32(lanes, cast(moved, to: uint32x4_t.self))
        let indices = uint32x4_t(LaneBytes.none, LaneBytes.none, LaneBytes.second, LaneBytes.second)
        return vaddq_u32(pairs, shuffled(pairs, byBytes: indices))
      })
    let lowTotal = shuffled(sums.low, byBytes: vdupq_n_u32(LaneBytes.last))
    return Registers(low: sums.low, high: vaddq_u32(sums.high, lowTotal)).joined()
  }

  @inline(__always)
  func equalLanes(_ a: Block, _ b: Block) -> UInt32 {
    let masks = Registers<uint16x8_t>(twice(a, b) { vceqq_u32($0, $1) })
    let bits = vandq_u16(vuzp1q_u16(masks.low, masks.high), uint16x8_t(1, 2, 4, 8, 16, 32, 64, 128))
    return UInt32(vaddvq_u16(bits))
  }

  @inline(__always)
  func highBits(ofBytes block: Block) -> UInt32 {
    // Each byte keeps a bit of its own, and three rounds of sums gather eight of them in one byte.
    let weights = cast(vdupq_n_u64(0x8040_2010_0804_0201), to: uint8x16_t.self)
    let bytes = Registers<int8x16_t>(block)
    var sums = vpaddq_u8(
      vandq_u8(vcltzq_s8(bytes.low), weights), vandq_u8(vcltzq_s8(bytes.high), weights))
    sums = vpaddq_u8(sums, sums)
    return cast(vpaddq_u8(sums, sums), to: uint32x4_t.self)[0]
  }

  @inline(__always)
  func minimum(_ a: Block, _ b: Block) -> Block { twice(a, b) { vminq_u32($0, $1) } }

  @inline(__always)
  func maximum(_ a: Block, _ b: Block) -> Block { twice(a, b) { vmaxq_u32($0, $1) } }

  @inline(__always)
  func transposed(_ a: Block, _ b: Block, _ c: Block, _ d: Block) -> (Block, Block, Block, Block) {
    @inline(__always)
    func zipped(_ a: Block, _ b: Block) -> (Block, Block) {
      (twice(a, b) { vzip1q_u32($0, $1) }, twice(a, b) { vzip2q_u32($0, $1) })
    }
    let even = zipped(a, c)
    let odd = zipped(b, d)
    let low = zipped(even.0, odd.0)
    let high = zipped(even.1, odd.1)
    return (low.0, low.1, high.0, high.1)
  }

  // NEON's own maximum and minimum treat NaN and the two zeros differently.
  @inline(__always)
  func larger(_ a: Lanes, _ b: Lanes) -> Lanes {
    twice(a, b) { vbslq_f32(vcgtq_f32($0, $1), $0, $1) }
  }

  @inline(__always)
  func smaller(_ a: Lanes, _ b: Lanes) -> Lanes {
    twice(a, b) { vbslq_f32(vcltq_f32($0, $1), $0, $1) }
  }

  @inline(__always)
  func squareRoot(_ values: Lanes) -> Lanes { twice(values) { vsqrtq_f32($0) } }

  @inline(__always)
  private func byteIndices(ofPixels offsets: Block) -> Block {
    offsets &* 0x0404_0404 &+ LaneBytes.first
  }

  @inline(__always)
  func pick(_ offsets: Block, of8 pixels: UnsafePointer<UInt32>) -> Block {
    let near = Registers<uint8x16_t>(load(pixels))
    return twice(byteIndices(ofPixels: offsets)) {
      vqtbl2q_u8(uint8x16x2_t(val: (near.low, near.high)), $0)
    }
  }

  @inline(__always)
  func pick(_ offsets: Block, of16 pixels: UnsafePointer<UInt32>) -> Block {
    let near = Registers<uint8x16_t>(load(pixels))
    let far = Registers<uint8x16_t>(load(pixels + 8))
    return twice(byteIndices(ofPixels: offsets)) {
      vqtbl4q_u8(uint8x16x4_t(val: (near.low, near.high, far.low, far.high)), $0)
    }
  }

  @inline(__always)
  func firstLane(_ block: Block) -> UInt32 { block[0] }

  @inline(__always)
  func repeatingFirstLane(_ block: Block) -> Block { Block(repeating: block[0]) }

  extension Block {
    @inline(__always) static func & (a: Self, b: Self) -> Self { twice(a, b) { vandq_u32($0, $1) } }
    @inline(__always) static func | (a: Self, b: Self) -> Self { twice(a, b) { vorrq_u32($0, $1) } }
    @inline(__always) static func &<< (a: Self, b: UInt32) -> Self {
      twice(a) { vshlq_u32($0, vdupq_n_s32(Int32(bitPattern: b))) }
    }
    @inline(__always) static func &>> (a: Self, b: UInt32) -> Self { a &<< (0 &- b) }
  }

  extension Halves {
    @inline(__always) static func | (a: Self, b: Self) -> Self { twice(a, b) { vorrq_u16($0, $1) } }
    @inline(__always) static func &<< (a: Self, b: UInt16) -> Self {
      twice(a) { vshlq_u16($0, vdupq_n_s16(Int16(bitPattern: b))) }
    }
    @inline(__always) static func &>> (a: Self, b: UInt16) -> Self { a &<< (0 &- b) }
  }

  extension Lanes {
    @inline(__always) init(broadcasting value: Float) {
      self = Registers(low: vdupq_n_f32(value), high: vdupq_n_f32(value)).joined()
    }
    @inline(__always) static func + (a: Self, b: Self) -> Self { twice(a, b) { vaddq_f32($0, $1) } }
    @inline(__always) static func - (a: Self, b: Self) -> Self { twice(a, b) { vsubq_f32($0, $1) } }
    @inline(__always) static func * (a: Self, b: Self) -> Self { twice(a, b) { vmulq_f32($0, $1) } }
    @inline(__always) static func / (a: Self, b: Self) -> Self { twice(a, b) { vdivq_f32($0, $1) } }
  }
#endif
