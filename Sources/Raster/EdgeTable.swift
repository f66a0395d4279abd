import Drawing
import PixelKernels

/// A shape ready to fill: its edges, listed under every band that they cross.
struct EdgeTable {
  struct Band {
    var edges = 0..<0
    /// The columns that those edges lie in, in whole blocks.
    var columns = 0..<0
  }

  /// A part of the shape that a border will cover or a clip will cut away. The shape is painted with
  /// its share of what is left of each pixel, so that no area counts twice.
  final class Cover {
    let table: EdgeTable
    let opacity: Float

    init(_ table: EdgeTable, opacity: Double) {
      self.table = table
      self.opacity = Float(opacity)
    }
  }

  /// With a block to spare at the end, for the kernel reads whole blocks.
  var edges: [Edge] = []
  /// From `firstBand` down.
  var bands: [Band] = []
  var firstBand = 0
  var bounds = PixelRect.empty
  var isEvenOdd = false
  var cover: Cover?
  /// Below 1 for a solid line that stands for dashes.
  var opacity = 1.0

  /// Any band that `bounds` touches.
  subscript(band band: Int) -> Band { bands[band - firstBand] }
}

extension EdgeTable {
  /// Edges that follow one another, and cross the same bands.
  private struct EdgeRun {
    var edges: Range<Int>
    let bands: (first: Int32, last: Int32)
    var low: SIMD2<Int32>
    var high: SIMD2<Int32>
  }

  /// Sorts edges into bands with a counting sort. An outline stays in one band for many edges, so whole
  /// runs of them are copied at once.
  init(_ unsorted: UnsafeBufferPointer<Edge>, isEvenOdd: Bool, grid: BandGrid) {
    self.isEvenOdd = isEvenOdd
    guard !unsorted.isEmpty else { return }
    withUnsafeTemporaryAllocation(of: EdgeRun.self, capacity: unsorted.count) { buffer in
      let count = Self.findRuns(in: unsorted, bandShift: Int32(grid.bandShift + 8), into: buffer)
      sort(unsorted, by: UnsafeBufferPointer(rebasing: buffer[..<count]), on: grid)
    }
  }

  private static func findRuns(
    in edges: UnsafeBufferPointer<Edge>, bandShift: Int32,
    into buffer: UnsafeMutableBufferPointer<EdgeRun>
  ) -> Int {
    func run(at index: Int) -> EdgeRun {
      let edge = edges[index]
      let top = min(edge.y0, edge.y1)
      let bottom = max(edge.y0, edge.y1)
      return EdgeRun(
        edges: Range(uncheckedBounds: (index, index &+ 1)),
        bands: (top &>> bandShift, (bottom &- 1) &>> bandShift),
        low: SIMD2(min(edge.x0, edge.x1), top), high: SIMD2(max(edge.x0, edge.x1), bottom))
    }
    var open = run(at: 0)
    var count = 0
    for index in 1..<edges.count {
      let next = run(at: index)
      if next.bands == open.bands {
        open.edges = Range(uncheckedBounds: (open.edges.lowerBound, index &+ 1))
        open.low = SIMD2(min(open.low.x, next.low.x), min(open.low.y, next.low.y))
        open.high = SIMD2(max(open.high.x, next.high.x), max(open.high.y, next.high.y))
      } else {
        buffer[count] = open
        count = count &+ 1
        open = next
      }
    }
    buffer[count] = open
    return count + 1
  }

  private mutating func sort(
    _ unsorted: UnsafeBufferPointer<Edge>, by runs: UnsafeBufferPointer<EdgeRun>, on grid: BandGrid
  ) {
    var top = Int32.max
    var bottom = Int32.min
    for run in runs {
      top = min(top, run.low.y)
      bottom = max(bottom, run.high.y)
    }
    bounds.rows = Int(top) >> 8..<(Int(bottom) + 255) >> 8
    let crossed = grid.bands(touching: bounds.rows)
    firstBand = crossed.lowerBound
    func places(of run: EdgeRun) -> Range<Int> {
      Int(run.bands.first) &- crossed.lowerBound..<Int(run.bands.last) &+ 1
        &- crossed.lowerBound
    }

    typealias BandTotals = (next: Int, left: Int32, right: Int32)
    withUnsafeTemporaryAllocation(of: BandTotals.self, capacity: crossed.count) { bandTotals in
      bandTotals.initialize(repeating: (0, .max, .min))
      for run in runs {
        for place in places(of: run) {
          let totals = bandTotals[place]
          bandTotals[place] = (
            totals.next &+ run.edges.count, min(totals.left, run.low.x),
            max(totals.right, run.high.x)
          )
        }
      }
      var total = 0
      bands.reserveCapacity(bandTotals.count)
      for (index, totals) in bandTotals.enumerated() {
        let columns =
          totals.next == 0
          ? 0..<0 : (Int(totals.left) >> 8..<(Int(totals.right) + 255) >> 8).inWholeBlocks
        bands.append(Band(edges: total..<total + totals.next, columns: columns))
        bounds.columns = bounds.columns.spanning(columns)
        bandTotals[index].next = total
        total += totals.next
      }
      edges = Array(unsafeUninitializedCapacity: total + Kernels.blockWidth) { sorted, count in
        guard let target = sorted.baseAddress, let source = unsorted.baseAddress else { return }
        for run in runs {
          for place in places(of: run) {
            (target + bandTotals[place].next).initialize(
              from: source + run.edges.lowerBound, count: run.edges.count)
            bandTotals[place].next &+= run.edges.count
          }
        }
        (target + total).initialize(
          repeating: Edge(x0: 0, y0: 0, x1: 0, y1: 0), count: Kernels.blockWidth)
        count = total + Kernels.blockWidth
      }
    }
  }
}
