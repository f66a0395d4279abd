import PixelKernels
import Posix

/// GIF's LZW, fed with runs instead of pixels.
///
/// It makes the codes that a pixel-by-pixel coder would. But it knows the code of every run of one
/// symbol that is in the dictionary, so a long run costs a step for each code, not for each pixel.
final class LZWCompressor {
  fileprivate static var codeLimit: Int { 4096 }

  /// At `symbol << 12 | code`, the code for that string with the symbol added, or 0. Only the pages
  /// that are used take up memory.
  private let extensions = LZWCompressor.zeroed(UInt16.self, count: 256 << 12)
  /// At `length << 8 | symbol`, the code of that run.
  private let runCodes = LZWCompressor.zeroed(UInt16.self, count: 4096 << 8)
  /// For each symbol, the longest run that has a code.
  private let longestRuns = LZWCompressor.zeroed(Int.self, count: 256)
  /// For each code, its place in `extensions`, so that they can be wiped without touching the rest.
  private let places = LZWCompressor.zeroed(Int32.self, count: codeLimit)

  private static func zeroed<Element>(_ type: Element.Type, count: Int) -> UnsafeMutablePointer<
    Element
  > {
    calloc(count, MemoryLayout<Element>.stride).bindMemory(to: type, capacity: count)
  }

  deinit {
    free(extensions)
    free(runCodes)
    free(longestRuns)
    free(places)
  }

  /// - Parameter symbols: The palette index for each value that `runs` has, under 2 to the power of
  ///   `bitDepth`.
  func compress(_ runs: [Run], symbols: [UInt8], bitDepth: Int) -> [UInt8] {
    var coder = Coder(
      extensions: extensions, runCodes: runCodes, longestRuns: longestRuns, places: places,
      bitDepth: bitDepth)
    coder.restart()
    var (symbol, length) = (0, 0)
    for run in runs {
      let next = Int(symbols[Int(run.value)])
      if next != symbol {
        coder.add(symbol, count: length)
        (symbol, length) = (next, 0)
      }
      length += Int(run.length)
    }
    coder.add(symbol, count: length)
    return coder.finish()
  }
}

/// The state of one image's stream, over the compressor's tables.
private struct Coder {
  let extensions: UnsafeMutablePointer<UInt16>
  let runCodes: UnsafeMutablePointer<UInt16>
  let longestRuns: UnsafeMutablePointer<Int>
  let places: UnsafeMutablePointer<Int32>
  let bitDepth: Int

  private var nextCode: Int
  private var codeWidth: Int
  /// The code of the string that has been read but not yet written.
  private var pending: Int?
  private var bits: UInt64 = 0
  private var bitCount = 0
  private var words: [UInt32] = []

  private var clearCode: Int { 1 << bitDepth }
  private var firstFreeCode: Int { clearCode + 2 }

  init(
    extensions: UnsafeMutablePointer<UInt16>, runCodes: UnsafeMutablePointer<UInt16>,
    longestRuns: UnsafeMutablePointer<Int>, places: UnsafeMutablePointer<Int32>, bitDepth: Int
  ) {
    (self.extensions, self.runCodes, self.longestRuns, self.places) = (
      extensions, runCodes, longestRuns, places
    )
    (self.bitDepth, nextCode, codeWidth) = (bitDepth, 1 << bitDepth + 2, bitDepth + 1)
  }

  /// Writes a clear code, and starts a new dictionary.
  mutating func restart() {
    write(clearCode)
    wipe()
    (nextCode, codeWidth) = (firstFreeCode, bitDepth + 1)
    for symbol in 0..<clearCode {
      (longestRuns[symbol], runCodes[1 << 8 | symbol]) = (1, UInt16(symbol))
    }
  }

  /// Adds a whole run: the next one must have another symbol.
  @inline(__always)
  mutating func add(_ symbol: Int, count: Int) {
    var left = count
    while left > 0, let code = pending {
      let longer = Int(extensions[symbol << 12 | code])
      if longer == 0 {
        write(code)
        _ = define(code, followedBy: symbol)
        pending = nil
      } else {
        (pending, left) = (longer, left - 1)
      }
    }
    guard left > 0 else { return }
    while case let longest = longestRuns[symbol], left > longest {
      let code = Int(runCodes[longest << 8 | symbol])
      write(code)
      left -= longest
      if let longer = define(code, followedBy: symbol) {
        (runCodes[(longest + 1) << 8 | symbol], longestRuns[symbol]) = (longer, longest + 1)
      }
    }
    pending = Int(runCodes[left << 8 | symbol])
  }

  mutating func finish() -> [UInt8] {
    if let pending { write(pending) }
    // The decoder defines a code after the last one too, which may widen the end code.
    if nextCode == 1 << codeWidth, nextCode < LZWCompressor.codeLimit { codeWidth += 1 }
    write(clearCode + 1)
    wipe()
    let byteCount = words.count * 4 + (bitCount + 7) / 8
    words.append(UInt32(truncatingIfNeeded: bits).littleEndian)
    return words.withUnsafeBytes { Array($0.prefix(byteCount)) }
  }

  /// Returns the new code, or nil if the dictionary was full and has been cleared instead.
  @inline(__always)
  private mutating func define(_ code: Int, followedBy symbol: Int) -> UInt16? {
    guard nextCode < LZWCompressor.codeLimit else {
      restart()
      return nil
    }
    let (place, defined) = (symbol << 12 | code, UInt16(truncatingIfNeeded: nextCode))
    (extensions[place], places[nextCode]) = (defined, Int32(truncatingIfNeeded: place))
    if nextCode == 1 &<< codeWidth { codeWidth += 1 }
    nextCode += 1
    return defined
  }

  private func wipe() {
    for code in firstFreeCode..<nextCode { extensions[Int(places[code])] = 0 }
  }

  @inline(__always)
  private mutating func write(_ code: Int) {
    bits |= UInt64(truncatingIfNeeded: code) &<< bitCount
    bitCount += codeWidth
    guard bitCount >= 32 else { return }
    words.append(UInt32(truncatingIfNeeded: bits).littleEndian)
    (bits, bitCount) = (bits >> 32, bitCount - 32)
  }
}
