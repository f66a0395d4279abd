import Drawing
import PixelKernels

/// What a viewer sees. Errors are measured against this and not against the last true frame, so they
/// never pile up.
struct Screen {
  /// Opaque colours; 0 where it is not known.
  private let pixels: Bitmap
  /// Over a clear background, each image starts from nothing.
  private let keepsPixels: Bool
  private let tables: LZWCompressor.Tables

  init(clip: Clip) {
    (pixels, keepsPixels) = (
      Bitmap(width: clip.width, height: clip.height), clip.background.isOpaque
    )
    tables = LZWCompressor.Tables(mostPixels: clip.width * clip.height)
  }

  func forget() {
    for y in 0..<pixels.height { pixels.row(y).update(repeating: 0, count: pixels.width) }
  }

  /// Paints what is not near enough already.
  /// - Returns: Its rectangle, which may be empty, its LZW stream, and the squared error in all the changes.
  func paint(_ changes: RunImage, swatches: [Swatch], palette: Palette) -> (
    rect: PixelRect, codes: [UInt8], error: Int
  ) {
    let rect = keepsPixels ? staleRect(in: changes, swatches: swatches) : changes.rect
    var (runs, error) = (changes.runs, 0)
    if rect != changes.rect {
      runs =
        changes.cropped(to: rect) { value, x, y, length in
          let (row, color) = (pixels.row(y), swatches[value &- 1].color)
          for x in x..<x &+ length { error &+= squaredDistance(row[x], color) }
        }.runs
    }
    guard !rect.isEmpty else { return (rect, [], error) }
    return ([0] + palette.colors).withUnsafeBufferPointer { inks in
      var pen = Pen(
        compressor: LZWCompressor(tables: tables, bitDepth: palette.bitDepth), inks: inks,
        cursor: pixels.row(rect.rows.lowerBound) + rect.columns.lowerBound,
        row: rect.rows.lowerBound, left: rect.columns.lowerBound, width: rect.columns.count,
        stride: pixels.stride, keepsPixels: keepsPixels)
      swatches.withUnsafeBufferPointer { swatches in
        for run in runs {
          if run.value == 0 {
            pen.pass(Int(run.length))
          } else if let swatch = swatches.baseAddress?.advanced(by: Int(run.value) &- 1) {
            pen.paint(swatch, count: Int(run.length))
          }
        }
      }
      return (rect, pen.compressor.finish(), error + pen.error)
    }
  }

  /// The squared error in the known pixels of a rectangle, estimated from a few of them.
  func error(against canvas: Bitmap, in rect: PixelRect) -> Int {
    var sum = 0
    for y in stride(from: rect.rows.lowerBound, to: rect.rows.upperBound, by: 7) {
      let (shown, exact) = (pixels.row(y), canvas.row(y))
      for x in stride(from: rect.columns.lowerBound, to: rect.columns.upperBound, by: 5)
      where shown[x] != 0 {
        sum &+= squaredDistance(shown[x], exact[x])
      }
    }
    return keepsPixels ? sum * 7 * 5 : 0
  }

  private func staleRect(in changes: RunImage, swatches: [Swatch]) -> PixelRect {
    var (left, right, top, bottom) = (Int.max, 0, Int.max, 0)
    changes.forEachRun { value, x, y, length in
      guard x < left || x &+ length > right || y >= bottom else { return }
      let (row, color, limit) = (
        pixels.row(y), swatches[value &- 1].color, swatches[value &- 1].limit
      )
      guard
        (x..<x &+ length).contains(where: {
          row[$0] == 0 || squaredDistance(row[$0], color) > limit
        })
      else { return }
      (left, right, top, bottom) = (min(left, x), max(right, x &+ length), min(top, y), y &+ 1)
    }
    return left < right ? PixelRect(columns: left..<right, rows: top..<bottom) : .empty
  }
}
