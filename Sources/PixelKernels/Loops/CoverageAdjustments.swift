#if SECOND_BUILD
  import PixelKernels
#endif

/// Changes to a shape's coverage that are made in its cells, after its edges and before the sweep.
extension CoverageCells {
  /// Turns the coverage into the shape's share of what the job's cover leaves of each pixel:
  /// (shape - cover) / (1 - cover). The result is positive, however the two are wound.
  @inline(never)
  func discountCover(of job: FillJob) {
    let cover = CoverageCells(job, skippingRows: job.rows.count)
    var coverJob = job
    coverJob.edges = job.coverEdges
    cover.addEdges(of: coverJob)

    let whole = Float(Self.whole)
    @inline(__always)
    func size(of areas: Block) -> Lanes {
      floats(minimum(minimum(areas, 0 &- areas), Block(repeating: Self.whole)))
    }
    for y in 0..<job.rows.count {
      var shapeSum: UInt32 = 0
      var coverSum: UInt32 = 0
      var lastShare: UInt32 = 0
      for group in 0..<groupsPerRow {
        var pending = takeMarks(inRow: y, group: group) | cover.takeMarks(inRow: y, group: group)
        while pending != 0 {
          let x = group << 8 | pending.trailingZeroBitCount << 3
          pending &= pending &- 1
          let place = y &* cellsPerRow &+ x
          let shapeAreas = runningSum(load(cells + place)) &+ shapeSum
          let coverAreas = runningSum(load(cover.cells + place)) &+ coverSum
          let hidden = size(of: coverAreas) * job.coverOpacity
          let share = (size(of: shapeAreas) - hidden) / larger(whole - hidden, .one)
          let shares = rounded(clamp(share, 0, 1) * whole)
          let toTheLeft = Block(
            lastShare, shares[0], shares[1], shares[2], shares[3], shares[4], shares[5], shares[6])
          store(shares &- toTheLeft, to: cells + place)
          store(.zero, to: cover.cells + place)
          mark(column: x, inRow: y)
          shapeSum = shapeAreas[7]
          coverSum = coverAreas[7]
          lastShare = shares[7]
        }
      }
    }
  }

  @inline(never)
  func addCorrections(of job: FillJob) {
    guard let corrections = job.corrections.baseAddress else { return }
    for index in 0..<job.corrections.count {
      let correction = corrections[index]
      let left =
        max(correction.columns.lowerBound, job.window.lowerBound) &- job.edgeColumns.lowerBound
      let right =
        min(correction.columns.upperBound, job.window.upperBound) &- job.edgeColumns.lowerBound
      let bottom = min(correction.rows.upperBound, job.rows.upperBound) &- job.rows.lowerBound
      var y = max(correction.rows.lowerBound, job.rows.lowerBound) &- job.rows.lowerBound
      let area = Int32(correction.share * Double(Self.whole))
      while left < right, y < bottom {
        cells[y &* cellsPerRow &+ left] &+= area
        cells[y &* cellsPerRow &+ right] &-= area
        mark(column: left, inRow: y)
        mark(column: right, inRow: y)
        y &+= 1
      }
    }
  }
}
