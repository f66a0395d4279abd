import Posix

/// The LZW of GIF89a, appendix F (Welch, "A technique for high-performance data compression", 1984).
///
/// The caller can ask which symbols would carry the current string on, and choose its pixels to suit.
/// The code of every run of one symbol is known, so a long run costs a step for each code, not for each
/// pixel.
struct LZWCompressor {
  /// Memory that one stream after another can use. Only the pages that are touched take up room.
  final class Tables {
    /// For each code, the symbols that make a longer string which has a code too.
    fileprivate let continuations = zeroed(SymbolSet.self, count: codeLimit)
    /// At `symbol << 12 | code`, that longer string's code.
    fileprivate let extensions = zeroed(UInt16.self, count: 256 << 12)
    /// At `length << 8 | symbol`, the code of that run.
    fileprivate let runCodes = zeroed(UInt16.self, count: codeLimit << 8)
    /// For each symbol, the longest run that has a code.
    fileprivate let longestRuns = zeroed(Int.self, count: 256)
    fileprivate let words: UnsafeMutablePointer<UInt32>

    /// A stream has at most a code of 12 bits for each pixel, and a few more.
    init(mostPixels: Int) {
      words = Self.zeroed(UInt32.self, count: mostPixels / 2 + 8)
    }

    private static func zeroed<Element>(_ type: Element.Type, count: Int) -> UnsafeMutablePointer<
      Element
    > {
      calloc(count, MemoryLayout<Element>.stride).bindMemory(to: type, capacity: count)
    }

    deinit {
      free(continuations)
      free(extensions)
      free(runCodes)
      free(longestRuns)
      free(words)
    }
  }

  private static var codeLimit: Int { 4096 }

  private let allContinuations: UnsafeMutablePointer<SymbolSet>
  private let extensions: UnsafeMutablePointer<UInt16>
  private let runCodes: UnsafeMutablePointer<UInt16>
  private let longestRuns: UnsafeMutablePointer<Int>
  private let bitDepth: Int
  private var nextCode: Int
  private var codeWidth: Int
  /// The string that has been read but not yet written. At first it is the clear code, which nothing follows.
  private var pending: Int
  /// The length of the last pending string that was known to be a run.
  private var lastRun = 1
  private var bits: UInt64 = 0
  private var bitCount = 0
  private let words: UnsafeMutablePointer<UInt32>
  private var wordCount = 0

  private var clearCode: Int { 1 &<< bitDepth }

  /// Every symbol must be under 2 to the power of `bitDepth`, and the tables must outlive the stream.
  @inline(__always)
  init(tables: Tables, bitDepth: Int) {
    allContinuations = tables.continuations
    extensions = tables.extensions
    runCodes = tables.runCodes
    longestRuns = tables.longestRuns
    words = tables.words
    self.bitDepth = bitDepth
    pending = 1 << bitDepth
    nextCode = 0
    codeWidth = 0
    reset()
  }

  /// The symbols that would carry the current string on.
  @inline(__always)
  var continuations: SymbolSet { allContinuations[pending] }

  /// Adds a pixel if that carries the current string on.
  @inline(__always)
  mutating func extend(with symbol: Int) -> Bool {
    let word = UnsafeRawPointer(allContinuations + pending).load(
      fromByteOffset: symbol &>> 6 &* 8, as: UInt64.self)
    guard word &>> UInt64(truncatingIfNeeded: symbol) & 1 != 0 else { return false }
    pending = Int(extensions[symbol &<< 12 | pending])
    return true
  }

  /// Adds a pixel that does not, as the first of a new string.
  @inline(__always)
  mutating func begin(with symbol: Int) {
    write(pending)
    if pending != clearCode { _ = define(pending, followedBy: symbol) }
    pending = symbol
  }

  @inline(__always)
  mutating func add(_ symbol: Int, count: Int) {
    var left = count
    if pending == runCodes[lastRun &<< 8 | symbol], lastRun <= longestRuns[symbol] {
      left &+= lastRun
    } else if pending == symbol {
      left &+= 1
    } else {
      while left > 0, extend(with: symbol) { left &-= 1 }
      guard left > 0 else { return }
      begin(with: symbol)
    }
    while case let longest = longestRuns[symbol], left > longest {
      let code = Int(runCodes[longest &<< 8 | symbol])
      // Single pixels may have defined the longer run already.
      pending = code
      if extend(with: symbol) {
        runCodes[(longest &+ 1) &<< 8 | symbol] = UInt16(truncatingIfNeeded: pending)
        longestRuns[symbol] = longest &+ 1
        continue
      }
      write(code)
      left &-= longest
      if let longer = define(code, followedBy: symbol) {
        runCodes[(longest &+ 1) &<< 8 | symbol] = longer
        longestRuns[symbol] = longest &+ 1
      }
    }
    pending = Int(runCodes[left &<< 8 | symbol])
    lastRun = left
  }

  @inline(__always)
  mutating func finish() -> [UInt8] {
    write(pending)
    // The decoder defines a code after the last one too, which may widen the end code.
    if nextCode == 1 << codeWidth, nextCode < Self.codeLimit { codeWidth += 1 }
    write(clearCode + 1)
    words[wordCount] = UInt32(truncatingIfNeeded: bits).littleEndian
    return Array(UnsafeRawBufferPointer(start: words, count: wordCount * 4 + (bitCount + 7) / 8))
  }

  @inline(__always)
  private mutating func reset() {
    nextCode = clearCode + 2
    codeWidth = bitDepth + 1
    allContinuations.update(repeating: SymbolSet(), count: nextCode)
    for symbol in 0..<clearCode {
      longestRuns[symbol] = 1
      runCodes[1 << 8 | symbol] = UInt16(symbol)
    }
  }

  /// Returns the new code, or nil if the dictionary was full and has been cleared instead.
  @inline(__always)
  private mutating func define(_ code: Int, followedBy symbol: Int) -> UInt16? {
    guard nextCode < Self.codeLimit else {
      write(clearCode)
      reset()
      return nil
    }
    let defined = UInt16(truncatingIfNeeded: nextCode)
    extensions[symbol &<< 12 | code] = defined
    allContinuations[nextCode] = SymbolSet()
    UnsafeMutableRawPointer(allContinuations + code).assumingMemoryBound(to: UInt64.self)[
      symbol &>> 6] |= 1 &<< UInt64(truncatingIfNeeded: symbol)
    if nextCode == 1 &<< codeWidth { codeWidth &+= 1 }
    nextCode &+= 1
    return defined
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
