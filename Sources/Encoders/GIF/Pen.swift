/// Goes through a rectangle of the screen row by row, and chooses each pixel's symbol.
///
/// Of the symbols that are near enough, a pixel takes one that carries the compressor's string on. That
/// may be the clear one, which leaves it as it is.
struct Pen {
  var compressor: LZWCompressor
  /// What the screen holds for each symbol.
  let inks: UnsafeBufferPointer<UInt32>
  var cursor: UnsafeMutablePointer<UInt32>
  var row: Int
  let left: Int
  let width: Int
  let stride: Int
  let keepsPixels: Bool
  var column = 0
  /// The symbol that was painted last.
  var last = 0
  /// The sum of the squared distances of the changed pixels from their true colours.
  var error = 0

  @inline(__always)
  mutating func pass(_ count: Int) {
    compressor.add(0, count: count)
    advance(count)
  }

  /// The pixels must lie in one row.
  @inline(__always)
  mutating func paint(_ swatch: UnsafePointer<Swatch>, count: Int) {
    if swatch.pointee.partnerShare > 0 {
      for index in 0..<count { error &+= dither(index, from: swatch) }
    } else if swatch.pointee.limit == 0 || !keepsPixels {
      // Where still pixels are painted again in each frame, a choice would make them flicker.
      compressor.add(Int(swatch.pointee.nearest), count: count)
      cursor.update(repeating: inks[Int(swatch.pointee.nearest)], count: count)
      error &+= count &* Int(swatch.pointee.error)
    } else {
      for index in 0..<count { error &+= choose(for: cursor + index, from: swatch) }
    }
    advance(count)
  }

  /// In a pattern that is fixed to the canvas, so that it does not crawl.
  @inline(__always)
  private mutating func dither(_ index: Int, from swatch: UnsafePointer<Swatch>) -> Int {
    let place = (row & 3) &* 4 &+ (left &+ column &+ index) & 3
    let rank = 0x5D7F_91B3_6E4C_A280 as UInt64 &>> (4 &* place) & 15
    let symbol = Int(
      rank < swatch.pointee.partnerShare ? swatch.pointee.partner : swatch.pointee.nearest)
    if !(keepsPixels && cursor[index] == inks[symbol] && compressor.extend(with: 0)),
      !compressor.extend(with: symbol)
    {
      compressor.begin(with: symbol)
    }
    cursor[index] = inks[symbol]
    return Int(swatch.pointee.error)
  }

  /// Gives the compressor one pixel, and returns its error.
  @inline(__always)
  private mutating func choose(
    for pixel: UnsafeMutablePointer<UInt32>, from swatch: UnsafePointer<Swatch>
  ) -> Int {
    let (color, nearest) = (swatch.pointee.color, Int(swatch.pointee.nearest))
    let staying = squaredDistance(pixel.pointee, color)
    let canStay = staying <= swatch.pointee.limit && pixel.pointee != 0
    if canStay, compressor.extend(with: 0) { return staying }
    if compressor.extend(with: nearest) {
      (pixel.pointee, last) = (inks[nearest], nearest)
      return Int(swatch.pointee.error)
    }

    var best = Int.max
    compressor.followers.intersection(swatch.pointee.choices).visit { [inks] in
      best = min(best, squaredDistance(inks[$0], color) &<< 8 | $0)
    }
    if best < .max, compressor.extend(with: best & 255) {
      last = best & 255
    } else if canStay {
      compressor.begin(with: 0)
      return staying
    } else {
      if !swatch.pointee.choices.contains(last) { last = nearest }
      compressor.begin(with: last)
    }
    pixel.pointee = inks[last]
    return squaredDistance(inks[last], color)
  }

  @inline(__always)
  private mutating func advance(_ count: Int) {
    (cursor, column) = (cursor + count, column &+ count)
    while column >= width {
      (cursor, column, row) = (cursor + (stride &- width), column &- width, row &+ 1)
    }
  }
}
