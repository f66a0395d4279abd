/// Chooses the symbol of each pixel, compresses it, and records it on the decoded canvas.
///
/// A single pixel may take any symbol that is near enough, and prefers one that continues the current
/// LZW string. A longer run always takes its nearest symbol, which compresses best.
struct LossyIndexEncoder {
  var compressor: LZWCompressor
  /// What the decoded canvas holds for each symbol.
  let symbolColors: UnsafeBufferPointer<UInt32>
  let keepsPixels: Bool
  /// The symbol that was painted last.
  var last = 0
  /// The sum of the squared distances of the changed pixels from their true colours.
  var error = 0

  /// - Parameter cursor: The run's first pixel on the decoded canvas.
  @inline(__always)
  mutating func paint(
    _ run: PixelRun, on cursor: UnsafeMutablePointer<UInt32>,
    from match: UnsafePointer<PaletteMatch>
  ) {
    let count = run.length
    if match.pointee.partnerShare > 0 {
      for index in 0..<count {
        dither(cursor + index, x: run.x &+ index, y: run.y, from: match)
      }
      error &+= count &* Int(match.pointee.error)
      return
    }
    let nearest = Int(match.pointee.nearest)
    guard count == 1 else {
      compressor.add(nearest, count: count)
      cursor.update(repeating: symbolColors[nearest], count: count)
      last = nearest
      error = error &+ count &* Int(match.pointee.error)
      return
    }
    if compressor.extend(with: nearest) {
      last = nearest
      error = error &+ Int(match.pointee.error)
    } else {
      last = substitute(from: match)
      error &+= squaredDistance(symbolColors[last], match.pointee.color)
    }
    cursor.pointee = symbolColors[last]
  }

  /// Ordered dithering. The pattern is fixed to the canvas, so that it does not crawl.
  @inline(__always)
  private mutating func dither(
    _ pixel: UnsafeMutablePointer<UInt32>, x: Int, y: Int, from match: UnsafePointer<PaletteMatch>
  ) {
    let place = (y & 3) &* 4 &+ x & 3
    // The 4x4 Bayer matrix, with four bits for each entry.
    let bayerMatrix: UInt64 = 0x5D7F_91B3_6E4C_A280
    let rank = bayerMatrix &>> (4 &* place) & 15
    let symbol = Int(
      rank < match.pointee.partnerShare ? match.pointee.partner : match.pointee.nearest)
    if !(keepsPixels && pixel.pointee == symbolColors[symbol] && compressor.extend(with: 0)),
      !compressor.extend(with: symbol)
    {
      compressor.begin(with: symbol)
    }
    pixel.pointee = symbolColors[symbol]
  }

  /// Gives the compressor a pixel whose nearest symbol ends the string, and returns the symbol taken.
  @inline(__always)
  private mutating func substitute(from match: UnsafePointer<PaletteMatch>) -> Int {
    // Where still pixels are painted again in each frame, a choice would make them flicker.
    let choices = keepsPixels ? match.pointee.choices : SymbolSet()
    var best = Int.max
    compressor.continuations.intersection(choices).visit { [symbolColors] in
      best = min(best, squaredDistance(symbolColors[$0], match.pointee.color) &<< 8 | $0)
    }
    if best < .max, compressor.extend(with: best & 255) { return best & 255 }
    let symbol = choices.contains(last) ? last : Int(match.pointee.nearest)
    compressor.begin(with: symbol)
    return symbol
  }
}
