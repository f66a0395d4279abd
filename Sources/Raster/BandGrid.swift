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

  func bands(touching rows: Range<Int>) -> Range<Int> {
    rows.isEmpty ? 0..<0 : rows.lowerBound >> bandShift..<(rows.upperBound - 1) >> bandShift + 1
  }
}

extension Range<Int> {
  /// These columns, widened to the blocks that the kernels work in.
  var inWholeBlocks: Range<Int> {
    let mask = Kernels.blockWidth - 1
    return lowerBound & ~mask..<(upperBound + mask) & ~mask
  }
}
