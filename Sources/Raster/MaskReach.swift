import Drawing
import PixelKernels

/// Where a mask lets anything through. Elsewhere, what it masks is neither painted nor damaged.
///
/// Finding out costs a painting of the mask, so it is done only for one that has stood still.
struct MaskReach {
  /// Some rows of one band, and the columns to paint in them, in whole blocks.
  struct Piece {
    let rows: Range<Int>
    var spans: [Range<Int>] = []

    /// The pixels that take as long to paint.
    fileprivate var cost: Int {
      spans.reduce(0) { $0 + rows.count * ($1.count + MaskReach.spanCost) + MaskReach.fillCost }
    }
  }

  /// Every fill starts afresh for each span, and for each row of it. These are rough costs in
  /// pixels, which keep a mask with many small holes in a few pieces.
  private static var fillCost: Int { 256 }
  private static var spanCost: Int { 32 }

  private let firstBand: Int
  private let bands: [[Piece]]

  init(of mask: [PaintNode], on grid: Grid, painter: BandPainter) {
    let bounds = PaintNode.bounds(of: mask)
    let crossed = grid.bands(touching: bounds.rows)
    firstBand = crossed.lowerBound
    bands = crossed.map { band in
      let region = PixelRect(
        columns: bounds.columns, rows: grid.rows(ofBand: band).clamped(to: bounds.rows))
      let bitmap = Bitmap(width: region.columns.count, height: region.rows.count)
      painter.paint(mask, over: Pixel(bits: 0), on: grid, region: region, into: bitmap)
      return Self.cover(region.rows, of: bitmap, at: region).pieces.filter { !$0.spans.isEmpty }
    }
  }

  subscript(band band: Int) -> [Piece] {
    bands.indices.contains(band - firstBand) ? bands[band - firstBand] : []
  }

  /// One piece for all the rows, or those for each half if they cost less; and which blocks of
  /// columns have anything in them.
  private static func cover(_ rows: Range<Int>, of bitmap: Bitmap, at region: PixelRect)
    -> (pieces: [Piece], isUsed: [Bool])
  {
    guard rows.count > 1 else {
      let row = UnsafeRawPointer(bitmap.row(rows.lowerBound - region.rows.lowerBound))
      let isUsed = stride(from: 0, to: bitmap.width, by: Kernels.blockWidth).map {
        row.load(fromByteOffset: 4 * $0, as: SIMD8<UInt32>.self) != .zero
      }
      return ([piece(rows, using: isUsed, from: region.columns.lowerBound)], isUsed)
    }
    let upper = cover(rows.prefix(rows.count / 2), of: bitmap, at: region)
    let lower = cover(rows.dropFirst(rows.count / 2), of: bitmap, at: region)
    let isUsed = zip(upper.isUsed, lower.isUsed).map { $0 || $1 }
    let whole = piece(rows, using: isUsed, from: region.columns.lowerBound)
    let halves = upper.pieces + lower.pieces
    return (halves.reduce(0) { $0 + $1.cost } < whole.cost ? halves : [whole], isUsed)
  }

  private static func piece(_ rows: Range<Int>, using isUsed: [Bool], from left: Int) -> Piece {
    var piece = Piece(rows: rows)
    for block in isUsed.indices where isUsed[block] {
      let start = left + block * Kernels.blockWidth
      let columns = start..<start + Kernels.blockWidth
      if let last = piece.spans.last, start - last.upperBound <= 2 * spanCost {
        piece.spans[piece.spans.count - 1] = last.spanning(columns)
      } else {
        piece.spans.append(columns)
      }
    }
    return piece
  }
}
