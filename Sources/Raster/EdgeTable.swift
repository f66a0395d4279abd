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

  /// Any band that `bounds` touches.
  subscript(band band: Int) -> Band { bands[band - firstBand] }
}

extension EdgeTable {
  /// Edges that follow one another, and cross the same bands.
  private struct Stretch {
    var edges: Range<Int>
    let bands: (first: Int32, last: Int32)
    var low: SIMD2<Int32>
    var high: SIMD2<Int32>
  }

  /// Sorts edges into bands by counting. An outline stays in a band for a while, so they go in stretches.
  init(_ unsorted: UnsafeBufferPointer<Edge>, isEvenOdd: Bool, grid: Grid) {
    self.isEvenOdd = isEvenOdd
    guard !unsorted.isEmpty else { return }
    withUnsafeTemporaryAllocation(of: Stretch.self, capacity: unsorted.count) { room in
      let count = Self.findStretches(in: unsorted, bandShift: Int32(grid.bandShift + 8), into: room)
      sort(unsorted, by: UnsafeBufferPointer(rebasing: room[..<count]), on: grid)
    }
  }

  private static func findStretches(
    in edges: UnsafeBufferPointer<Edge>, bandShift: Int32,
    into room: UnsafeMutableBufferPointer<Stretch>
  ) -> Int {
    func stretch(at index: Int) -> Stretch {
      let edge = edges[index]
      let (top, bottom) = (min(edge.y0, edge.y1), max(edge.y0, edge.y1))
      return Stretch(
        edges: Range(uncheckedBounds: (index, index &+ 1)),
        bands: (top &>> bandShift, (bottom &- 1) &>> bandShift),
        low: SIMD2(min(edge.x0, edge.x1), top), high: SIMD2(max(edge.x0, edge.x1), bottom))
    }
    var (open, count) = (stretch(at: 0), 0)
    for index in 1..<edges.count {
      let next = stretch(at: index)
      if next.bands == open.bands {
        open.edges = Range(uncheckedBounds: (open.edges.lowerBound, index &+ 1))
        open.low = SIMD2(min(open.low.x, next.low.x), min(open.low.y, next.low.y))
        open.high = SIMD2(max(open.high.x, next.high.x), max(open.high.y, next.high.y))
      } else {
        (room[count], count, open) = (open, count &+ 1, next)
      }
    }
    room[count] = open
    return count + 1
  }

  private mutating func sort(
    _ unsorted: UnsafeBufferPointer<Edge>, by stretches: UnsafeBufferPointer<Stretch>, on grid: Grid
  ) {
    var (top, bottom) = (Int32.max, Int32.min)
    for stretch in stretches {
      (top, bottom) = (min(top, stretch.low.y), max(bottom, stretch.high.y))
    }
    bounds.rows = Int(top) >> 8..<(Int(bottom) + 255) >> 8
    let crossed = grid.bands(touching: bounds.rows)
    firstBand = crossed.lowerBound
    func places(of stretch: Stretch) -> Range<Int> {
      Int(stretch.bands.first) &- crossed.lowerBound..<Int(stretch.bands.last) &+ 1
        &- crossed.lowerBound
    }

    typealias Tally = (next: Int, left: Int32, right: Int32)
    withUnsafeTemporaryAllocation(of: Tally.self, capacity: crossed.count) { tallies in
      tallies.initialize(repeating: (0, .max, .min))
      for stretch in stretches {
        for place in places(of: stretch) {
          let tally = tallies[place]
          tallies[place] = (
            tally.next &+ stretch.edges.count, min(tally.left, stretch.low.x),
            max(tally.right, stretch.high.x)
          )
        }
      }
      var total = 0
      bands.reserveCapacity(tallies.count)
      for (index, tally) in tallies.enumerated() {
        let columns =
          tally.next == 0
          ? 0..<0 : (Int(tally.left) >> 8..<(Int(tally.right) + 255) >> 8).inWholeBlocks
        bands.append(Band(edges: total..<total + tally.next, columns: columns))
        bounds.columns = bounds.columns.spanning(columns)
        tallies[index].next = total
        total += tally.next
      }
      edges = Array(unsafeUninitializedCapacity: total + Kernels.blockWidth) { sorted, count in
        guard let target = sorted.baseAddress, let source = unsorted.baseAddress else { return }
        for stretch in stretches {
          for place in places(of: stretch) {
            (target + tallies[place].next).initialize(
              from: source + stretch.edges.lowerBound, count: stretch.edges.count)
            tallies[place].next &+= stretch.edges.count
          }
        }
        (target + total).initialize(
          repeating: Edge(x0: 0, y0: 0, x1: 0, y1: 0), count: Kernels.blockWidth)
        count = total + Kernels.blockWidth
      }
    }
  }
}
