// The operations that each instruction set spells in its own way, in plain Swift for any processor.
// AVX2.swift and NEON.swift have the same functions, with exactly the same results.
#if !SECOND_BUILD || !(arch(x86_64) || arch(arm64))
  /// Over all four channels. Green counts twice, since it makes most of the brightness, in which the eye sees bands and
  /// speckle first.
  @inline(__always)
  func squaredDistances(_ a: Block, _ b: Block) -> Block {
    let a = cast(a, to: Halves.self)
    let b = cast(b, to: Halves.self)
    let evenGaps: Halves = a & 255 &- b & 255
    let oddGaps: Halves = a &>> 8 &- b &>> 8
    let even = cast(evenGaps &* evenGaps, to: Block.self)
    let odd = cast(oddGaps &* oddGaps, to: Block.self)
    let green: Block = odd & 0xFFFF
    let low: Block = even & 0xFFFF &+ green &+ green
    return low &+ even &>> 16 &+ odd &>> 16
  }

  /// Exactly rounded, by the method of Blinn's "Three wrongs make a right" (1995).
  @inline(__always)
  func divideBy255(_ products: Halves) -> Halves {
    let biased = products &+ 128
    return (biased &+ biased &>> 8) &>> 8
  }

  /// Each lane becomes the sum of the lanes up to and including it.
  @inline(__always)
  func runningSum(_ block: Block) -> Block {
    var sums = block
    for lane in 1..<8 { sums[lane] &+= sums[lane &- 1] }
    return sums
  }

  /// A bit for each lane in which the blocks are equal, the first lane lowest.
  @inline(__always)
  func equalLanes(_ a: Block, _ b: Block) -> UInt32 {
    Block.zero.replacing(with: Block(1, 2, 4, 8, 16, 32, 64, 128), where: a .== b).wrappedSum()
  }

  /// The high bit of each byte, the first lowest.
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

  /// Transposes the 4x4 matrix that the four low halves make, and likewise the four high halves.
  @inline(__always)
  func transposed(_ a: Block, _ b: Block, _ c: Block, _ d: Block) -> (Block, Block, Block, Block) {
    @inline(__always)
    func column(_ low: Int, _ high: Int) -> Block {
      Block(a[low], b[low], c[low], d[low], a[high], b[high], c[high], d[high])
    }
    return (column(0, 4), column(1, 5), column(2, 6), column(3, 7))
  }

  /// It gives `b` if either is NaN, and so does `smaller`.
  @inline(__always)
  func larger(_ a: Lanes, _ b: Lanes) -> Lanes { b.replacing(with: a, where: a .> b) }

  @inline(__always)
  func smaller(_ a: Lanes, _ b: Lanes) -> Lanes { b.replacing(with: a, where: a .< b) }

  @inline(__always)
  func squareRoot(_ values: Lanes) -> Lanes {
    var roots = values
    for lane in 0..<8 { roots[lane] = abs(values[lane]).squareRoot() }
    return roots
  }
#endif
