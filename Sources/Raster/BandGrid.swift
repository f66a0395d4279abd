import Drawing
import Geometry
import PixelKernels

/// The canvas, cut into bands of rows. A band is painted whole before the next, while its pixels
/// are in the cache.
struct BandGrid {
  let width: Int
  let height: Int
  /// Each band is two to the power of this rows high.
  let bandShift: Int

  var bandHeight: Int { 1 << bandShift }
  var bandCount: Int { (height + bandHeight - 1) >> bandShift }
  var bounds: Rect { Rect(0, 0, Double(width), Double(height)) }

  /// The same canvas as a single band.
  var inOneBand: BandGrid { BandGrid(width: width, height: height, bandShift: 15) }

  func rows(ofBand band: Int) -> Range<Int> {
    band << bandShift..<min((band + 1) << bandShift, height)
  }

  /// The pixels of the canvas that `area` touches, widened on the left to start on a whole block.
  func region(covering area: Bounds) -> PixelRect {
    let inside = area.intersection(Bounds(bounds))
    guard !inside.isEmpty else { return .empty }
    let columns = Int(inside.low.x)..<Int(inside.high.x.rounded(.up))
    let region = PixelRect(
      columns: columns.inWholeBlocks.lowerBound..<columns.upperBound,
      rows: Int(inside.low.y)..<Int(inside.high.y.rounded(.up)))
    return region.isEmpty ? .empty : region
  }

  func bands(touching rows: Range<Int>) -> Range<Int> {
    rows.isEmpty ? 0..<0 : rows.lowerBound >> bandShift..<(rows.upperBound - 1) >> bandShift + 1
  }
}

extension PixelRect {
  /// The top left corner.
  var corner: Point { Point(Double(columns.lowerBound), Double(rows.lowerBound)) }
  var rect: Rect { Rect(origin: corner, size: Point(Double(columns.count), Double(rows.count))) }
}

extension Range<Int> {
  /// These columns, widened to the blocks that the kernels work in.
  var inWholeBlocks: Range<Int> {
    let mask = Kernels.blockWidth - 1
    return lowerBound & ~mask..<(upperBound + mask) & ~mask
  }
}
