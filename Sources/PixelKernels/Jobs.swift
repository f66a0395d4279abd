// The arguments of the larger kernels.

/// A line that is not level, in 256ths of a pixel. Going down adds to the winding on its right.
@usableFromInline package struct Edge: Equatable, Sendable {
  @usableFromInline package var x0: Int32
  @usableFromInline package var y0: Int32
  @usableFromInline package var x1: Int32
  @usableFromInline package var y1: Int32

  @inlinable package init(x0: Int32, y0: Int32, x1: Int32, y1: Int32) {
    self.x0 = x0
    self.y0 = y0
    self.x1 = x1
    self.y1 = y1
  }

  /// Pixels as the nearest count of 256ths. Adding 1.5 × 2⁴⁴ leaves that in the low bits.
  @inlinable package static func fixed(_ pixels: Double) -> Int32 {
    Int32(truncatingIfNeeded: (pixels + 0x1.8p44).bitPattern)
  }
}

/// A signed area that is added to that of a shape, in each of some pixels.
package struct CoverageCorrection {
  package let columns: Range<Int>
  package let rows: Range<Int>
  /// Of one pixel, from -1 to 1.
  package let share: Double

  package init(columns: Range<Int>, rows: Range<Int>, share: Double) {
    self.columns = columns
    self.rows = rows
    self.share = share
  }
}

/// Paints some rows of one shape. Columns are in whole blocks.
package struct FillJob {
  /// Every edge of the shape that crosses `rows`. A block more may be read.
  package var edges = UnsafeBufferPointer<Edge>(start: nil, count: 0)
  package var isEvenOdd = false
  /// The edges, in the same form, of a part of the shape that something else will cover or cut away.
  package var coverEdges = UnsafeBufferPointer<Edge>(start: nil, count: 0)
  /// How much of that part is hidden, from 0 to 1. It is 0 if there is no such part.
  package var coverOpacity: Float = 0
  package var corrections = UnsafeBufferPointer<CoverageCorrection>(start: nil, count: 0)
  package var rows = 0..<0
  /// The columns that the edges lie in.
  package var edgeColumns = 0..<0
  /// The columns to paint, within `edgeColumns`.
  package var window = 0..<0

  /// Column 0 of the first of `rows`.
  package var target: Kernels.TargetPixels
  /// Pixels from row to row.
  package var stride = 0
  package var paint = KernelPaint.color(0)

  /// Scratch memory that is all zeros before and after: for each row, a cell per column of `edgeColumns`
  /// and one more block. A cover needs as many rows again.
  package let cells: UnsafeMutablePointer<Int32>
  /// More zeroed scratch memory: a byte for each block of cells, with each row padded to 32 bytes.
  package let marks: UnsafeMutablePointer<UInt64>

  package init(
    target: Kernels.TargetPixels, cells: UnsafeMutablePointer<Int32>,
    marks: UnsafeMutablePointer<UInt64>
  ) {
    self.target = target
    self.cells = cells
    self.marks = marks
  }
}

/// Blurs down the columns of a bitmap and writes them out as rows, so that doing it twice blurs both
/// ways. The kernel is a few boxes, each with a fraction of a pixel more at both ends.
@usableFromInline package struct BlurJob {
  /// The more there are, the nearer a Gaussian. With four, an edge is within 2 levels of one.
  @inlinable package static var boxes: Int { 4 }

  package let source: Kernels.SourcePixels
  package let target: Kernels.TargetPixels
  /// 32-byte aligned, with 32 bytes for each of `scratchBlocks`.
  package let scratch: UnsafeMutableRawPointer
  package var sourceStride = 0
  package var targetStride = 0
  /// Of the source.
  package var width = 0
  package var height = 0
  /// A box is 2 × radius + 1 whole pixels wide.
  package var radius = 0
  package var endWeight: Float = 0
  /// Below 1, it moves each result towards the mean of what lies beyond its column's two ends.
  package var contrast: Float = 1
  /// Whether the first and last rows continue. Otherwise all beyond them is clear.
  package var extendsEdges = false
  /// Whether only alpha is blurred. The colours then come out as 0.
  package var isAlphaOnly = false

  package init(
    source: Kernels.SourcePixels, target: Kernels.TargetPixels, scratch: UnsafeMutableRawPointer
  ) {
    self.source = source
    self.target = target
    self.scratch = scratch
  }

  package static func scratchBlocks(height: Int, radius: Int) -> Int {
    2 * height + 2 * boxes * (radius + 1)
  }
}

/// Converts two opaque rows of even width to limited-range BT.709, with 2x2 chroma.
package struct YUVJob {
  package typealias Plane = UnsafeMutablePointer<UInt8>

  package let rows: (Kernels.SourcePixels, Kernels.SourcePixels)
  package let width: Int
  package let luma: (Plane, Plane)
  package let blue: Plane
  package let red: Plane

  package init(
    rows: (Kernels.SourcePixels, Kernels.SourcePixels), width: Int, luma: (Plane, Plane),
    blue: Plane,
    red: Plane
  ) {
    self.rows = rows
    self.width = width
    self.luma = luma
    self.blue = blue
    self.red = red
  }
}

/// Copies the blocks of a row that have changed by more than the noise of a compressed recording.
package struct NoiseGateJob {
  package let source: Kernels.SourcePixels
  package let target: Kernels.TargetPixels
  package let width: Int
  /// For each block, whether it changed by more than noise last time. If so it is copied once more, so that it comes to
  /// rest on its true colours.
  package let isMoving: UnsafeMutablePointer<Bool>
  /// The mean squared distance that counts as noise where there is no edge.
  package let noise: UInt32

  package init(
    source: Kernels.SourcePixels, target: Kernels.TargetPixels, width: Int,
    isMoving: UnsafeMutablePointer<Bool>, noise: UInt32
  ) {
    self.source = source
    self.target = target
    self.width = width
    self.isMoving = isMoving
    self.noise = noise
  }
}
