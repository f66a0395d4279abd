import CMemory
import Drawing

/// What a viewer sees. Errors are measured against this and not against the last true frame, so they
/// never pile up.
struct Screen {
  /// Opaque where the colour is known. Elsewhere, the true colour with an alpha of 0.
  private let pixels: Bitmap
  /// Over a clear background, each image starts from nothing.
  private let keepsPixels: Bool
  private let tables: LZWCompressor.Tables
  private var gaps = GapPlan()

  init(clip: Clip) {
    pixels = Bitmap(width: clip.width, height: clip.height)
    keepsPixels = clip.background.isOpaque
    tables = LZWCompressor.Tables(mostPixels: clip.width * clip.height)
  }

  @inline(__always)
  static func isKnown(_ pixel: UInt32) -> Bool { pixel >= 0xFF00_0000 }

  /// Starts again from a frame that another thread may have painted, with errors unknown to this one.
  func forget(showing frame: Bitmap) {
    guard keepsPixels else { return }
    for y in 0..<pixels.height {
      let (shown, exact) = (pixels.row(y), frame.row(y))
      for x in 0..<pixels.width { shown[x] = exact[x] & 0xFF_FFFF }
    }
  }

  /// Paints those of the strokes that are not near enough already, and removes the others.
  /// - Returns: Their rectangle, which may be empty, their LZW stream, and the squared error in all.
  mutating func paint(
    _ strokes: inout [Stroke], in bounds: PixelRect, swatches: [Swatch], palette: Palette
  ) -> (rect: PixelRect, codes: [UInt8], error: Int) {
    let (rect, error) = keepsPixels ? keepStale(&strokes, swatches: swatches) : (bounds, 0)
    guard !rect.isEmpty else { return (rect, [], error) }
    let inks = [0] + palette.colors
    let fillers =
      keepsPixels
      ? gaps.fillers(between: &strokes, in: rect, of: pixels, swatches: swatches, inks: inks)
      : SymbolSet()

    return inks.withUnsafeBufferPointer { inks in
      var pen = Pen(
        compressor: LZWCompressor(tables: tables, bitDepth: palette.bitDepth), inks: inks,
        keepsPixels: keepsPixels)
      var done = 0
      swatches.withUnsafeBufferPointer { swatches in
        guard let swatches = swatches.baseAddress else { return }
        for stroke in strokes {
          let (offset, lead) = (stroke.offset(in: rect), Int(stroke.lead))
          if offset > done {
            pen.compressor.add(fillers.contains(lead) ? lead : 0, count: offset &- done)
          }
          pen.paint(stroke, on: pixels.row(stroke.y) + stroke.x, from: swatches + Int(stroke.color))
          done = offset &+ stroke.length
        }
      }
      if case let left = rect.columns.count * rect.rows.count - done, left > 0 {
        pen.compressor.add(0, count: left)
      }
      return (rect, pen.compressor.finish(), error + pen.error)
    }
  }

  /// The squared error in the known pixels of a rectangle, estimated from a few of them.
  func error(against canvas: Bitmap, in rect: PixelRect) -> Int {
    var sum = 0
    let step = max(7, rect.rows.count / 48 | 1)
    for y in stride(from: rect.rows.lowerBound, to: rect.rows.upperBound, by: step) {
      let (shown, exact) = (pixels.row(y), canvas.row(y))
      for x in stride(from: rect.columns.lowerBound, to: rect.columns.upperBound, by: 5)
      where Self.isKnown(shown[x]) {
        sum &+= squaredDistance(shown[x], exact[x])
      }
    }
    return keepsPixels ? sum * step * 5 : 0
  }

  /// Returns the bounds of the strokes that are kept, and the squared error in the others.
  private func keepStale(_ strokes: inout [Stroke], swatches: [Swatch]) -> (PixelRect, Int) {
    var (left, right, kept, error) = (Int.max, 0, 0, 0)
    strokes.withUnsafeMutableBufferPointer { strokes in
      swatches.withUnsafeBufferPointer { swatches in
        for (index, stroke) in strokes.enumerated() {
          let later = strokes[min(index &+ 12, strokes.count &- 1)]
          memory_prefetch(pixels.row(later.y) + later.x)
          if let staying = self.error(ofLeaving: stroke, swatches[Int(stroke.color)]) {
            error &+= staying
          } else {
            (left, right) = (min(left, stroke.x), max(right, stroke.x &+ stroke.length))
            (strokes[kept], kept) = (stroke, kept &+ 1)
          }
        }
      }
    }
    strokes.removeLast(strokes.count - kept)
    guard let first = strokes.first, let last = strokes.last else { return (.empty, error) }
    return (PixelRect(columns: left..<right, rows: first.y..<last.y + 1), error)
  }

  /// Nil if any of the stroke's pixels must be painted.
  @inline(__always)
  private func error(ofLeaving stroke: Stroke, _ swatch: Swatch) -> Int? {
    guard swatch.partnerShare == 0 else { return nil }
    let shown = pixels.row(stroke.y) + stroke.x
    var (done, sum) = (0, 0)
    while done < stroke.length {
      let (start, pixel) = (done, shown[done])
      let error = squaredDistance(pixel, swatch.color)
      guard error <= swatch.limit, Self.isKnown(pixel) else { return nil }
      while done &+ 8 <= stroke.length,
        UnsafeRawPointer(shown + done).loadUnaligned(as: SIMD8<UInt32>.self)
          == SIMD8(repeating: pixel)
      {
        done &+= 8
      }
      while done < stroke.length, shown[done] == pixel { done &+= 1 }
      sum &+= error &* (done &- start)
    }
    return sum
  }
}
