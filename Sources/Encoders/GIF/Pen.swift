/// Paints strokes on the screen, and chooses each pixel's symbol.
///
/// Of the symbols that are near enough, a lone pixel takes one that carries the compressor's string on.
/// A longer stroke compresses best as one run.
struct Pen {
  var compressor: LZWCompressor
  /// What the screen holds for each symbol.
  let inks: UnsafeBufferPointer<UInt32>
  let keepsPixels: Bool
  /// The symbol that was painted last.
  var last = 0
  /// The sum of the squared distances of the changed pixels from their true colours.
  var error = 0

  /// - Parameter cursor: The stroke's first pixel on the screen.
  @inline(__always)
  mutating func paint(
    _ stroke: Stroke, on cursor: UnsafeMutablePointer<UInt32>, from swatch: UnsafePointer<Swatch>
  ) {
    let count = stroke.length
    if swatch.pointee.partnerShare > 0 {
      for index in 0..<count {
        dither(cursor + index, x: stroke.x &+ index, y: stroke.y, from: swatch)
      }
      error &+= count &* Int(swatch.pointee.error)
      return
    }
    let nearest = Int(swatch.pointee.nearest)
    guard count == 1 else {
      compressor.add(nearest, count: count)
      cursor.update(repeating: inks[nearest], count: count)
      (last, error) = (nearest, error &+ count &* Int(swatch.pointee.error))
      return
    }
    if compressor.extend(with: nearest) {
      (last, error) = (nearest, error &+ Int(swatch.pointee.error))
    } else {
      last = substitute(from: swatch)
      error &+= squaredDistance(inks[last], swatch.pointee.color)
    }
    cursor.pointee = inks[last]
  }

  /// In a pattern that is fixed to the canvas, so that it does not crawl.
  @inline(__always)
  private mutating func dither(
    _ pixel: UnsafeMutablePointer<UInt32>, x: Int, y: Int, from swatch: UnsafePointer<Swatch>
  ) {
    let place = (y & 3) &* 4 &+ x & 3
    let rank = 0x5D7F_91B3_6E4C_A280 as UInt64 &>> (4 &* place) & 15
    let symbol = Int(
      rank < swatch.pointee.partnerShare ? swatch.pointee.partner : swatch.pointee.nearest)
    if !(keepsPixels && pixel.pointee == inks[symbol] && compressor.extend(with: 0)),
      !compressor.extend(with: symbol)
    {
      compressor.begin(with: symbol)
    }
    pixel.pointee = inks[symbol]
  }

  /// Gives the compressor a pixel whose nearest symbol ends the string, and returns the symbol taken.
  @inline(__always)
  private mutating func substitute(from swatch: UnsafePointer<Swatch>) -> Int {
    // Where still pixels are painted again in each frame, a choice would make them flicker.
    let choices = keepsPixels ? swatch.pointee.choices : SymbolSet()
    var best = Int.max
    compressor.followers.intersection(choices).visit { [inks] in
      best = min(best, squaredDistance(inks[$0], swatch.pointee.color) &<< 8 | $0)
    }
    if best < .max, compressor.extend(with: best & 255) { return best & 255 }
    let symbol = choices.contains(last) ? last : Int(swatch.pointee.nearest)
    compressor.begin(with: symbol)
    return symbol
  }
}
