import Drawing
import PixelKernels

/// Where a mask lets anything through. Elsewhere, what it masks is neither painted nor damaged.
///
/// Finding out costs a painting of the mask, so it is done only for one that has stood still.
struct MaskRegion {
  /// Some rows of one band, and the columns to paint in them, in whole blocks.
  struct Strip {
    let rows: Range<Int>
    var spans: [Range<Int>] = []

    /// The time to paint it, in pixels.
    fileprivate var paintTime: Int {
      spans.reduce(0) {
        $0 + rows.count * ($1.count + MaskRegion.spanOverhead) + MaskRegion.fillOverhead
      }
    }
  }

  /// Starting a fill, and starting each row of a span, take about as long as painting this many pixels.
  /// Counting that keeps a mask with many small holes in a few strips.
  private static var fillOverhead: Int { 256 }
  private static var spanOverhead: Int { 32 }

  private let firstBand: Int
  private let bands: [[Strip]]

  init(of mask: [PaintNode], on grid: BandGrid, painter: BandPainter) {
    let bounds = PaintNode.bounds(of: mask)
    let crossed = grid.bands(touching: bounds.rows)
    firstBand = crossed.lowerBound
    bands = crossed.map { band in
      let region = PixelRect(
        columns: bounds.columns, rows: grid.rows(ofBand: band).clamped(to: bounds.rows))
      let bitmap = Bitmap(width: region.columns.count, height: region.rows.count)
      painter.paint(mask, over: Pixel(bits: 0), on: grid, region: region, into: bitmap)
      return Self.cover(region.rows, of: bitmap, at: region).strips.filter { !$0.spans.isEmpty }
    }
  }

  subscript(band band: Int) -> [Strip] {
    bands.indices.contains(band - firstBand) ? bands[band - firstBand] : []
  }

  /// Covers some rows with one strip, or with the strips of each half if those are quicker to paint.
  /// `isUsed` tells which blocks of columns have anything in them.
  private static func cover(_ rows: Range<Int>, of bitmap: Bitmap, at region: PixelRect)
    -> (strips: [Strip], isUsed: [Bool])
  {
    guard rows.count > 1 else {
      let row = UnsafeRawPointer(bitmap.row(rows.lowerBound - region.rows.lowerBound))
      let isUsed = stride(from: 0, to: bitmap.width, by: Kernels.blockWidth).map {
        row.load(fromByteOffset: 4 * $0, as: SIMD8<UInt32>.self) != .zero
      }
      return ([strip(rows, using: isUsed, from: region.columns.lowerBound)], isUsed)
    }
    let upper = cover(rows.prefix(rows.count / 2), of: bitmap, at: region)
    let lower = cover(rows.dropFirst(rows.count / 2), of: bitmap, at: region)
    let isUsed = zip(upper.isUsed, lower.isUsed).map { $0 || $1 }
    let whole = strip(rows, using: isUsed, from: region.columns.lowerBound)
    let halves = upper.strips + lower.strips
    return (halves.reduce(0) { $0 + $1.paintTime } < whole.paintTime ? halves : [whole], isUsed)
  }

  private static func strip(_ rows: Range<Int>, using isUsed: [Bool], from left: Int) -> Strip {
    var strip = Strip(rows: rows)
    for block in isUsed.indices where isUsed[block] {
      let start = left + block * Kernels.blockWidth
      let columns = start..<start + Kernels.blockWidth
      if let last = strip.spans.last, start - last.upperBound <= 2 * spanOverhead {
        strip.spans[strip.spans.count - 1] = last.spanning(columns)
      } else {
        strip.spans.append(columns)
      }
    }
    return strip
  }
}
