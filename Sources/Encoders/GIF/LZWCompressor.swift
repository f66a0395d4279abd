/// The LZW of GIF89a, appendix F (Welch, "A technique for high-performance data compression", 1984).
///
/// The caller can ask which symbols would carry the current string on, and choose its pixels to suit. The code of every run
/// of one symbol is known, so a long run costs a step for each code, not for each pixel.
struct LZWCompressor {
  /// Memory that one stream after another can use.
  final class Tables {
    /// A hash table with linear probing. A slot holds, from the top, a code, a symbol, and the code of the two together.
    fileprivate let slots = ZeroedBuffer<UInt32>(zeroed: slotCount)
    fileprivate let strings = ZeroedBuffer<StringFacts>(zeroed: codeLimit)
    /// At `length << 8 | symbol`, the code of that run.
    fileprivate let runCodes = ZeroedBuffer<UInt16>(zeroed: codeLimit << 8)
    /// For each symbol, the longest run that has a code.
    fileprivate let longestRuns = ZeroedBuffer<Int>(zeroed: 256)
    fileprivate let words: ZeroedBuffer<UInt32>

    /// A stream has at most a code of 12 bits for each pixel, and a few more.
    init(mostPixels: Int) { words = ZeroedBuffer(zeroed: mostPixels / 2 + 8) }
  }

  /// What is known of the string that a code stands for.
  fileprivate struct StringFacts {
    /// The last four symbols but 0 that it was extended by, a byte for each.
    var continuations: UInt32 = 0
    /// If it is a run, `length << 8 | symbol`. Otherwise 0.
    var run: UInt32 = 0
  }

  private static var codeLimit: Int { 4096 }
  private static var slotCount: Int { 4 * codeLimit }

  /// All the symbols so far, joined by a bitwise or.
  private(set) var usedSymbols = 0
  private let slots: UnsafeMutablePointer<UInt32>
  private let strings: UnsafeMutablePointer<StringFacts>
  private let runCodes: UnsafeMutablePointer<UInt16>
  private let longestRuns: UnsafeMutablePointer<Int>
  private let words: UnsafeMutablePointer<UInt32>
  private let clearCode: Int
  private var nextCode = 0
  private var codeWidth = 0
  /// The string that has been read but not yet written. At first it is the clear code, which nothing follows.
  private var pending: Int
  private var bits: UInt64 = 0
  private var bitCount = 0
  private var wordCount = 0

  /// Every symbol must be under 2 to the power of `bitDepth`, and the tables must outlive the stream.
  init(tables: Tables, bitDepth: Int) {
    slots = tables.slots.start
    strings = tables.strings.start
    words = tables.words.start
    runCodes = tables.runCodes.start
    longestRuns = tables.longestRuns.start
    clearCode = 1 << bitDepth
    pending = clearCode
    reset()
  }

  /// Some symbols that would carry the current string on, a byte for each.
  @inline(__always)
  var continuations: UInt32 { strings[pending].continuations }

  /// Adds a pixel if that carries the current string on.
  @inline(__always)
  mutating func extend(with symbol: Int) -> Bool {
    extend(over: 0..<1) { _ in symbol } == 1
  }

  /// Adds pixels for as long as they carry the current string on.
  /// - Returns: The place of the first that does not, or the end.
  @inline(__always)
  mutating func extend(over places: Range<Int>, symbol: (_ place: Int) -> Int) -> Int {
    var code = pending
    var place = places.lowerBound
    while place < places.upperBound {
      let entry = Self.slot(of: code, followedBy: symbol(place), in: slots).pointee
      guard entry != 0 else { break }
      code = Int(entry & 0xFFF)
      place &+= 1
    }
    pending = code
    return place
  }

  /// Adds a pixel that does not, as the first of a new string.
  @inline(__always)
  mutating func begin(with symbol: Int) {
    write(pending)
    if pending != clearCode { define(pending, followedBy: symbol) }
    pending = symbol
    usedSymbols |= symbol
  }

  @inline(never)
  mutating func add(_ symbol: Int, count: Int) {
    var left = count
    if case let run = Int(strings[pending].run), run != 0, run & 255 == symbol {
      left &+= run &>> 8
    } else {
      left &-= extend(over: Range(uncheckedBounds: (0, count))) { _ in symbol }
      guard left > 0 else { return }
      begin(with: symbol)
    }
    while case let longest = longestRuns[symbol], left > longest {
      pending = Int(runCodes[longest &<< 8 | symbol])
      left &-= longest
      begin(with: symbol)
    }
    pending = Int(runCodes[left &<< 8 | symbol])
  }

  mutating func finish() -> [UInt8] {
    write(pending)
    // The decoder defines a code after the last one too, which may widen the end code.
    if nextCode == 1 << codeWidth, nextCode < Self.codeLimit { codeWidth += 1 }
    write(clearCode + 1)
    words[wordCount] = UInt32(truncatingIfNeeded: bits).littleEndian
    return Array(UnsafeRawBufferPointer(start: words, count: wordCount * 4 + (bitCount + 7) / 8))
  }

  /// The slot that holds the longer string, or the empty one where it belongs.
  @inline(__always)
  private static func slot(
    of code: Int, followedBy symbol: Int, in slots: UnsafeMutablePointer<UInt32>
  )
    -> UnsafeMutablePointer<UInt32>
  {
    // Only the symbol is scrambled, since each search waits for the code that the one before has found.
    var index = (code &<< 2) ^ ((symbol &* 0x2797) & (slotCount - 1))
    let key = UInt32(truncatingIfNeeded: code &<< 8 | symbol)
    while slots[index] &>> 12 != key, slots[index] != 0 { index = (index &+ 1) & (slotCount - 1) }
    return slots + index
  }

  @inline(never)
  private mutating func reset() {
    nextCode = clearCode + 2
    codeWidth = clearCode.trailingZeroBitCount + 1
    slots.update(repeating: 0, count: Self.slotCount)
    strings.update(repeating: StringFacts(), count: nextCode)
    for symbol in 0..<clearCode { noteRun(1 << 8 | symbol, hasCode: symbol) }
  }

  @inline(__always)
  private func noteRun(_ run: Int, hasCode code: Int) {
    strings[code].run = UInt32(truncatingIfNeeded: run)
    runCodes[run] = UInt16(truncatingIfNeeded: code)
    longestRuns[run & 255] = run &>> 8
  }

  /// Gives the longer string a code, or clears the dictionary if that is full.
  @inline(__always)
  private mutating func define(_ code: Int, followedBy symbol: Int) {
    guard nextCode < Self.codeLimit else {
      write(clearCode)
      return reset()
    }
    Self.slot(of: code, followedBy: symbol, in: slots).pointee = UInt32(
      truncatingIfNeeded: code &<< 20 | symbol &<< 12 | nextCode)
    let shorter = strings[code]
    let added = shorter.continuations &<< 8 | UInt32(truncatingIfNeeded: symbol)
    strings[code].continuations = symbol == 0 ? shorter.continuations : added
    strings[nextCode] = StringFacts()
    if case let run = Int(shorter.run), run != 0, run & 255 == symbol {
      noteRun(run &+ (1 << 8), hasCode: nextCode)
    }
    if nextCode == 1 &<< codeWidth { codeWidth &+= 1 }
    nextCode &+= 1
  }

  @inline(__always)
  private mutating func write(_ code: Int) {
    bits |= UInt64(truncatingIfNeeded: code) &<< bitCount
    bitCount &+= codeWidth
    words[wordCount] = UInt32(truncatingIfNeeded: bits).littleEndian
    let full = bitCount & 32
    bits = bits &>> UInt64(truncatingIfNeeded: full)
    bitCount = bitCount & 31
    wordCount = wordCount &+ full &>> 5
  }
}
