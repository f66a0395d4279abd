import Posix

/// The hash of FIPS 180-4.
package struct SHA256 {
  private var state = Self.start
  /// Less than a block.
  private var pending: [UInt8] = []
  private var length = 0

  private static let start = SIMD8(fractions(ofRoot: 2, count: 8))
  private static let constants = fractions(ofRoot: 3, count: 64)

  /// In hexadecimal.
  package static func of(_ bytes: [UInt8]) -> String {
    var hash = SHA256()
    hash.add(bytes[...])
    return hash.finish()
  }

  /// Nil unless it is a regular file that can be read.
  package static func of(_ file: FilePath) -> String? {
    guard file.kind == .regular else { return nil }
    var hash = SHA256()
    return (try? File.reading(file.text).forEachChunk { hash.add($0) }).map { hash.finish() }
  }

  private mutating func add(_ bytes: ArraySlice<UInt8>) {
    length += bytes.count
    pending += bytes
    let whole = pending.count & ~63
    state = pending[..<whole].withUnsafeBytes { [state] in Self.compress($0, into: state) }
    pending.removeFirst(whole)
  }

  private mutating func finish() -> String {
    let bits = withUnsafeBytes(of: UInt64(length * 8).bigEndian, Array.init)
    add([0x80] + repeatElement(0, count: (55 - length) & 63) + bits)
    return (0..<8).map { String(1 << 32 + UInt64(state[$0]), radix: 16).dropFirst() }.joined()
  }

  private static func compress(_ blocks: UnsafeRawBufferPointer, into start: SIMD8<UInt32>)
    -> SIMD8<UInt32>
  {
    let constants = constants
    var (state, words) = (start, [UInt32](repeating: 0, count: 64))
    for offset in stride(from: 0, to: blocks.count, by: 64) {
      for index in 0..<16 {
        words[index] =
          blocks.loadUnaligned(fromByteOffset: offset + 4 * index, as: UInt32.self).bigEndian
      }
      for index in 16..<64 {
        let (far, near) = (words[index - 15], words[index - 2])
        words[index] =
          words[index - 16] &+ (far.turned(7) ^ far.turned(18) ^ far >> 3) &+ words[index - 7]
          &+ (near.turned(17) ^ near.turned(19) ^ near >> 10)
      }
      var (a, b, c, d) = (state[0], state[1], state[2], state[3])
      var (e, f, g, h) = (state[4], state[5], state[6], state[7])
      for index in 0..<64 {
        let choice: UInt32 = (e & f) ^ (~e & g)
        let majority: UInt32 = (a & b) ^ (a & c) ^ (b & c)
        let mixed =
          h &+ (e.turned(6) ^ e.turned(11) ^ e.turned(25)) &+ choice &+ constants[index]
          &+ words[index]
        let spread = a.turned(2) ^ a.turned(13) ^ a.turned(22)
        (h, g, f, e, d, c, b, a) = (g, f, e, d &+ mixed, c, b, a, mixed &+ spread &+ majority)
      }
      state &+= SIMD8(a, b, c, d, e, f, g, h)
    }
    return state
  }

  /// The first 32 bits after the point of the square or cube roots of the first primes.
  private static func fractions(ofRoot degree: Int, count: Int) -> [UInt32] {
    let primes = (2...).lazy.filter { number in !(2..<number).contains { number % $0 == 0 } }
    return primes.prefix(count).map { prime in
      // The root times 2³², bit by bit.
      let root = (0..<36).reversed().reduce(0 as UInt128) { root, bit in
        let trial = root | 1 << bit
        let power = repeatElement(trial, count: degree).reduce(1, *)
        return power <= UInt128(prime) << (32 * degree) ? trial : root
      }
      return UInt32(truncatingIfNeeded: root)
    }
  }
}

extension UInt32 {
  fileprivate func turned(_ count: UInt32) -> UInt32 { self &>> count | self &<< (32 - count) }
}
