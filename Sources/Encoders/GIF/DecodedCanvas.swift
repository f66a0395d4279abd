import CMemory
import Drawing

/// The picture that a decoder shows after the images so far. Errors are measured against this, and not
/// against the last true frame, so they never add up.
struct DecodedCanvas {
  /// Opaque where the colour is known. Elsewhere, the true colour with an alpha of 0.
  private let pixels: Bitmap
  /// Over a clear background, each image starts from nothing.
  private let keepsPixels: Bool
  private let tables: LZWCompressor.Tables
  private var gaps = GapFiller()

  init(clip: Clip) {
    pixels = Bitmap(width: clip.width, height: clip.height)
    keepsPixels = clip.background.isOpaque
    tables = LZWCompressor.Tables(mostPixels: clip.width * clip.height)
  }

  @inline(__always)
  static func isKnown(_ pixel: UInt32) -> Bool { pixel >= 0xFF00_0000 }

  /// Marks every pixel as unknown. Another thread may have encoded this frame, with errors of its own.
  func reset(to frame: Bitmap) {
    guard keepsPixels else { return }
    for y in 0..<pixels.height {
      let shown = pixels.row(y)
      let exact = frame.row(y)
      for x in 0..<pixels.width { shown[x] = exact[x] & 0xFF_FFFF }
    }
  }

  /// Paints those of the runs that are not near enough already, and removes the others.
  /// - Returns: Their rectangle, which may be empty, their LZW stream, and the squared error in all.
  mutating func paint(
    _ runs: inout [PixelRun], in bounds: PixelRect, matches: [PaletteMatch], palette: Palette
  ) -> (rect: PixelRect, codes: [UInt8], error: Int) {
    let (rect, error) = keepsPixels ? keepRunsToPaint(&runs, matches: matches) : (bounds, 0)
    guard !rect.isEmpty else { return (rect, [], error) }
    let symbolColors = [0] + palette.colors
    let gapSymbols =
      keepsPixels
      ? gaps.gapSymbols(
        between: &runs, in: rect, of: pixels, matches: matches, symbolColors: symbolColors)
      : SymbolSet()

    return symbolColors.withUnsafeBufferPointer { symbolColors in
      var encoder = LossyIndexEncoder(
        compressor: LZWCompressor(tables: tables, bitDepth: palette.bitDepth),
        symbolColors: symbolColors,
        keepsPixels: keepsPixels)
      var done = 0
      matches.withUnsafeBufferPointer { matches in
        guard let matches = matches.baseAddress else { return }
        for run in runs {
          let offset = run.offset(in: rect)
          let gapSymbol = Int(run.gapSymbol)
          if offset > done {
            encoder.compressor.add(
              gapSymbols.contains(gapSymbol) ? gapSymbol : 0, count: offset &- done)
          }
          encoder.paint(run, on: pixels.row(run.y) + run.x, from: matches + Int(run.color))
          done = offset &+ run.length
        }
      }
      if case let left = rect.columns.count * rect.rows.count - done, left > 0 {
        encoder.compressor.add(0, count: left)
      }
      return (rect, encoder.compressor.finish(), error + encoder.error)
    }
  }

  /// The squared error in the known pixels of a rectangle, estimated from a few of them.
  func error(against canvas: Bitmap, in rect: PixelRect) -> Int {
    var sum = 0
    let columnStep = 5
    let step = max(7, rect.rows.count / 48 | 1)
    for y in stride(from: rect.rows.lowerBound, to: rect.rows.upperBound, by: step) {
      let shown = pixels.row(y)
      let exact = canvas.row(y)
      for x in stride(from: rect.columns.lowerBound, to: rect.columns.upperBound, by: columnStep)
      where Self.isKnown(shown[x]) {
        sum &+= squaredDistance(shown[x], exact[x])
      }
    }
    return keepsPixels ? sum * step * columnStep : 0
  }

  /// Returns the bounds of the runs that are kept, and the squared error in the others.
  private func keepRunsToPaint(_ runs: inout [PixelRun], matches: [PaletteMatch]) -> (
    PixelRect, Int
  ) {
    var left = Int.max
    var right = 0
    var kept = 0
    var error = 0
    runs.withUnsafeMutableBufferPointer { runs in
      matches.withUnsafeBufferPointer { matches in
        for (index, run) in runs.enumerated() {
          let prefetchDistance = 12
          let later = runs[min(index &+ prefetchDistance, runs.count &- 1)]
          memory_prefetch(pixels.row(later.y) + later.x)
          if let staying = self.error(ofLeaving: run, matches[Int(run.color)]) {
            error &+= staying
          } else {
            left = min(left, run.x)
            right = max(right, run.x &+ run.length)
            runs[kept] = run
            kept = kept &+ 1
          }
        }
      }
    }
    runs.removeLast(runs.count - kept)
    guard let first = runs.first, let last = runs.last else { return (.empty, error) }
    return (PixelRect(columns: left..<right, rows: first.y..<last.y + 1), error)
  }

  /// Nil if any of the run's pixels must be painted.
  @inline(__always)
  private func error(ofLeaving run: PixelRun, _ match: PaletteMatch) -> Int? {
    guard match.partnerShare == 0 else { return nil }
    let shown = pixels.row(run.y) + run.x
    var done = 0
    var sum = 0
    while done < run.length {
      let start = done
      let pixel = shown[done]
      let error = squaredDistance(pixel, match.color)
      guard error <= match.limit, Self.isKnown(pixel) else { return nil }
      // On arm64, `==` of two vectors would compare lane by lane.
      while done &+ 8 <= run.length,
        !any(UnsafeRawPointer(shown + done).loadUnaligned(as: SIMD8<UInt32>.self) .!= pixel)
      {
        done &+= 8
      }
      while done < run.length, shown[done] == pixel { done &+= 1 }
      sum &+= error &* (done &- start)
    }
    return sum
  }
}
