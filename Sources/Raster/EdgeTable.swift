import Drawing
import PixelKernels

/// A shape ready to fill: its edges, listed under every band that they cross.
struct EdgeTable {
  struct Band {
    var edges = 0..<0
    /// The columns that those edges lie in, in whole blocks.
    var columns = 0..<0
  }

  var edges: [Edge] = []
  /// From `firstBand` down.
  var bands: [Band] = []
  var firstBand = 0
  var bounds = PixelRect.empty
  var isEvenOdd = false

  /// Any band that `bounds` touches.
  subscript(band band: Int) -> Band { bands[band - firstBand] }
}

extension EdgeTable {
  /// Sorts edges into bands by counting.
  init(_ unsorted: UnsafeBufferPointer<Edge>, isEvenOdd: Bool, grid: Grid) {
    self.isEvenOdd = isEvenOdd
    var (top, bottom) = (Int32.max, Int32.min)
    for edge in unsorted {
      (top, bottom) = (min(top, min(edge.y0, edge.y1)), max(bottom, max(edge.y0, edge.y1)))
    }
    guard top < bottom else { return }
    bounds.rows = Int(top) >> 8..<(Int(bottom) + 255) >> 8
    let crossed = grid.bands(touching: bounds.rows)
    firstBand = crossed.lowerBound

    let shift = grid.bandShift + 8
    func forEachBand(of edge: Edge, _ visit: (Int) -> Void) {
      var band = Int(min(edge.y0, edge.y1)) &>> shift &- crossed.lowerBound
      let last = Int(max(edge.y0, edge.y1) &- 1) &>> shift &- crossed.lowerBound
      repeat {
        visit(band)
        band &+= 1
      } while band <= last
    }

    typealias Tally = (next: Int, left: Int32, right: Int32)
    withUnsafeTemporaryAllocation(of: Tally.self, capacity: crossed.count) { tallies in
      tallies.initialize(repeating: (0, .max, .min))
      for edge in unsorted {
        forEachBand(of: edge) {
          let tally = tallies[$0]
          tallies[$0] = (
            tally.next &+ 1, min(tally.left, min(edge.x0, edge.x1)),
            max(tally.right, max(edge.x0, edge.x1))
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
      edges = Array(unsafeUninitializedCapacity: total) { sorted, count in
        for edge in unsorted {
          forEachBand(of: edge) {
            sorted[tallies[$0].next] = edge
            tallies[$0].next &+= 1
          }
        }
        count = total
      }
    }
  }
}
