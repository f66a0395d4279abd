import Drawing

/// Chooses what goes between an image's runs.
///
/// A gap is usually clear. Where the decoded canvas shows one colour all through it, painting that colour again
/// looks the same, and saves a code for each run of that colour which it joins. But LZW learns
/// runs one pixel at a time, so n pixels of a symbol cost about √(2n) codes, and that is cheaper
/// for one symbol than for two. So it is weighed for each colour: large flat shapes gain, and thin
/// lines over a still picture do not.
struct GapFiller {
  private struct GapStatistics {
    var strokePixels = 0
    var gapPixels = 0
    var joins = 0
  }

  /// One for each symbol.
  private var statistics = [GapStatistics](repeating: GapStatistics(), count: 256)
  /// Symbols by the hash of their colour. A collision only loses a chance to save bytes.
  private var symbols = [UInt8](repeating: 0, count: 1 << 10)

  /// How many joined runs make up for one more unit of √n. Any value from 1.5 to 4 gives real files of
  /// about the same size.
  private static var joinsPerRoot: Double { 2.5 }

  /// Sets each run's `gapSymbol`, and returns the gap symbols that are worth painting.
  mutating func gapSymbols(
    between runs: inout [PixelRun], in rect: PixelRect, of decoded: Bitmap, matches: [PaletteMatch],
    symbolColors: [UInt32]
  ) -> SymbolSet {
    for index in symbols.indices { symbols[index] = 0 }
    for symbol in symbolColors.indices { statistics[symbol] = GapStatistics() }
    let allGaps = statistics.withUnsafeMutableBufferPointer { statistics in
      var allGaps = rect.columns.count * rect.rows.count
      for run in runs {
        statistics[Int(matches[Int(run.color)].nearest)].strokePixels &+= run.length
        allGaps &-= run.length
      }
      for symbol in symbolColors.indices where statistics[symbol].strokePixels > 0 {
        symbols[Self.hash(symbolColors[symbol])] = UInt8(symbol)
      }

      var x = rect.columns.lowerBound
      var y = rect.rows.lowerBound
      var done = 0
      var before = 0
      runs.withUnsafeMutableBufferPointer { [symbols] runs in
        for (index, run) in runs.enumerated() {
          let offset = run.offset(in: rect)
          let own = Int(matches[Int(run.color)].nearest)
          defer {
            x = run.x &+ run.length
            y = run.y
            done = offset &+ run.length
            before = own
          }
          guard offset > done else { continue }
          if x == rect.columns.upperBound {
            x = rect.columns.lowerBound
            y = y &+ 1
          }
          let color = decoded.row(y)[x] | 0xFF00_0000
          let symbol = Int(symbols[Self.hash(color)])
          guard symbolColors[symbol] == color,
            Self.shows(decoded, only: color, count: offset &- done, from: (x, y), in: rect.columns)
          else { continue }
          runs[index].gapSymbol = UInt8(truncatingIfNeeded: symbol)
          statistics[symbol].gapPixels &+= offset &- done
          statistics[symbol].joins &+= (before == symbol ? 1 : 0) &+ (own == symbol ? 1 : 0)
        }
      }
      return allGaps
    }

    var worthwhile = SymbolSet()
    for (symbol, entry) in statistics[..<symbolColors.count].enumerated() where entry.joins > 0 {
      func root(_ pixels: Int) -> Double { Double(pixels).squareRoot() }
      let learning = root(entry.strokePixels + entry.gapPixels) - root(entry.strokePixels)
      let saved = root(allGaps) - root(allGaps - entry.gapPixels)
      if Double(entry.joins) > Self.joinsPerRoot * (learning - saved) {
        worthwhile.insert(symbol)
      }
    }
    return worthwhile
  }

  @inline(__always)
  private static func hash(_ color: UInt32) -> Int { Int((color &* 0x9E37_79B1) >> 22) }

  /// Whether so many pixels, wrapping round at the end of the columns, have one colour.
  @inline(__always)
  private static func shows(
    _ decoded: Bitmap, only color: UInt32, count: Int, from start: (x: Int, y: Int),
    in columns: Range<Int>
  ) -> Bool {
    var (x, y) = start
    var left = count
    while left > 0 {
      let pixels = decoded.row(y) + x
      let length = min(left, columns.upperBound &- x, 128)
      var differences: UInt32 = 0
      for index in 0..<length { differences |= pixels[index] ^ color }
      guard differences & 0xFF_FFFF == 0 else { return false }
      x = x &+ length
      left = left &- length
      if x == columns.upperBound {
        x = columns.lowerBound
        y = y &+ 1
      }
    }
    return true
  }
}
