/// Some of a palette's 256 indices.
struct SymbolSet {
  var words = SIMD4<UInt64>.zero

  @inline(__always)
  func contains(_ symbol: Int) -> Bool {
    words[symbol &>> 6] &>> UInt64(truncatingIfNeeded: symbol) & 1 != 0
  }

  @inline(__always)
  mutating func insert(_ symbol: Int) {
    words[symbol &>> 6] |= 1 &<< UInt64(truncatingIfNeeded: symbol)
  }

  @inline(__always)
  func intersection(_ other: SymbolSet) -> SymbolSet {
    var shared = self
    shared.words &= other.words
    return shared
  }

  @inline(__always)
  func visit(_ body: (Int) -> Void) {
    for word in 0..<4 {
      var bits = words[word]
      while bits != 0 {
        body(word &<< 6 | bits.trailingZeroBitCount)
        bits &= bits &- 1
      }
    }
  }
}
