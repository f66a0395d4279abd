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

/// The pixels a share of the way from `a` to `b`, out of 256.
@inline(__always)
func interpolate(_ a: Block, _ b: Block, by shares: Block) -> Block {
  let oddA = cast(a, to: Halves.self) &>> 8
  let oddB = cast(b, to: Halves.self) &>> 8
  return interpolateHalves(a & 0x00FF_00FF, b & 0x00FF_00FF, by: shares)
    | interpolateHalves(cast(oddA, to: Block.self), cast(oddB, to: Block.self), by: shares) &<< 8
}

/// Interpolates a byte in each half of a lane.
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
