import Drawing

/// Chooses what goes between an image's strokes.
///
/// A gap is usually clear. Where the screen shows one colour all through it, painting that colour again
/// looks the same, and saves a code for each stroke of that colour which it joins. But LZW learns
/// runs one pixel at a time, so n pixels of a symbol cost about √(2n) codes, and that is cheaper
/// for one symbol than for two. So it is weighed for each colour: large flat shapes gain, and thin
/// lines over a still picture do not.
struct GapPlan {
  private struct Account {
    var strokePixels = 0, gapPixels = 0, joins = 0
  }

  /// By symbol.
  private var accounts = [Account](repeating: Account(), count: 256)
  /// Symbols by the hash of their colour. One that is overwritten only misses a saving.
  private var symbols = [UInt8](repeating: 0, count: 1 << 10)

  /// How many joins pay for a unit of √n. The sizes of real files are level from 1.5 to 4.
  private static var joinsPerRoot: Double { 2.5 }

  /// Sets each stroke's lead, and returns the leads that are worth painting.
  mutating func fillers(
    between strokes: inout [Stroke], in rect: PixelRect, of screen: Bitmap, swatches: [Swatch],
    inks: [UInt32]
  ) -> SymbolSet {
    for index in symbols.indices { symbols[index] = 0 }
    for symbol in inks.indices { accounts[symbol] = Account() }
    let allGaps = accounts.withUnsafeMutableBufferPointer { accounts in
      var allGaps = rect.columns.count * rect.rows.count
      for stroke in strokes {
        accounts[Int(swatches[Int(stroke.color)].nearest)].strokePixels &+= stroke.length
        allGaps &-= stroke.length
      }
      for symbol in inks.indices where accounts[symbol].strokePixels > 0 {
        symbols[Self.hash(inks[symbol])] = UInt8(symbol)
      }

      var (x, y, done, before) = (rect.columns.lowerBound, rect.rows.lowerBound, 0, 0)
      strokes.withUnsafeMutableBufferPointer { [symbols] strokes in
        for (index, stroke) in strokes.enumerated() {
          let (offset, own) = (stroke.offset(in: rect), Int(swatches[Int(stroke.color)].nearest))
          defer {
            (x, y, done, before) = (
              stroke.x &+ stroke.length, stroke.y, offset &+ stroke.length, own
            )
          }
          guard offset > done else { continue }
          if x == rect.columns.upperBound { (x, y) = (rect.columns.lowerBound, y &+ 1) }
          let color = screen.row(y)[x] | 0xFF00_0000
          let symbol = Int(symbols[Self.hash(color)])
          guard inks[symbol] == color,
            Self.shows(screen, only: color, count: offset &- done, from: (x, y), in: rect.columns)
          else { continue }
          strokes[index].lead = UInt8(truncatingIfNeeded: symbol)
          accounts[symbol].gapPixels &+= offset &- done
          accounts[symbol].joins &+= (before == symbol ? 1 : 0) &+ (own == symbol ? 1 : 0)
        }
      }
      return allGaps
    }

    var worthwhile = SymbolSet()
    for (symbol, account) in accounts[..<inks.count].enumerated() where account.joins > 0 {
      func root(_ pixels: Int) -> Double { Double(pixels).squareRoot() }
      let learning = root(account.strokePixels + account.gapPixels) - root(account.strokePixels)
      let spared = root(allGaps) - root(allGaps - account.gapPixels)
      if Double(account.joins) > Self.joinsPerRoot * (learning - spared) {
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
    _ screen: Bitmap, only color: UInt32, count: Int, from start: (x: Int, y: Int),
    in columns: Range<Int>
  ) -> Bool {
    var ((x, y), left) = (start, count)
    while left > 0 {
      let (pixels, length) = (screen.row(y) + x, min(left, columns.upperBound &- x, 128))
      var differences: UInt32 = 0
      for index in 0..<length { differences |= pixels[index] ^ color }
      guard differences & 0xFF_FFFF == 0 else { return false }
      (x, left) = (x &+ length, left &- length)
      if x == columns.upperBound { (x, y) = (columns.lowerBound, y &+ 1) }
    }
    return true
  }
}
