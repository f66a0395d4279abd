#if SECOND_BUILD
  import PixelKernels
#endif

/// Signed-area coverage for some rows of one shape.
///
/// Each cell holds how much more of its pixel is covered than of the pixel to the left, so a
/// running sum along the row gives coverage. Cells are integers: the order of the edges cannot
/// change a sum, and closed outlines cancel exactly. A mark says that a block of cells was
/// touched; between marks, coverage is constant.
struct CoverageCells {
  /// One whole pixel: 256 steps of height times twice 256 steps of width.
  static var whole: UInt32 { 1 << 17 }

  let cells: UnsafeMutablePointer<Int32>
  /// A byte for each block, which is cheaper to set than a bit. They are read in groups of 32.
  private let marks: UnsafeMutableRawPointer
  let cellsPerRow: Int
  let groupsPerRow: Int

  /// Rows are packed as tightly as this shape allows, so that a small one stays in the cache.
  @inline(__always)
  init(_ job: FillJob) {
    (cells, marks) = (job.cells, UnsafeMutableRawPointer(job.marks))
    cellsPerRow = job.reach.count &+ 8
    groupsPerRow = (cellsPerRow &+ 255) >> 8
  }

  /// Clears a group of marks, and returns them as bits.
  @inline(__always)
  func takeMarks(inRow y: Int, group: Int) -> UInt32 {
    let place = marks + (y &* groupsPerRow &+ group) << 5
    defer { store(.zero, to: place) }
    return highBits(ofBytes: load(place))
  }

  /// Edges are a few pixels long, so a loop over the rows of each would be mispredicted at nearly every
  /// end. Instead a few are set up at a time, and one loop goes through all their rows.
  @inline(__always)
  func addEdges(of job: FillJob) {
    guard let edges = job.edges.baseAddress else { return }
    withUnsafeTemporaryAllocation(of: Descent.self, capacity: 32) { room in
      guard let descents = room.baseAddress else { return }
      var done = 0
      while done < job.edges.count {
        var count = 0
        for index in done..<min(done &+ 31, job.edges.count) {
          descents[count] = Descent(edges[index], in: job)
          count &+= descents[count].top < descents[count].stop ? 1 : 0
        }
        descents[count].top = 0
        add(descents, until: descents + count)
        done &+= 31
      }
    }
  }

  @inline(__always)
  private func add(_ first: UnsafeMutablePointer<Descent>, until end: UnsafeMutablePointer<Descent>)
  {
    var (edge, y) = (first, Int(first.pointee.top))
    while edge < end {
      let (base, slope, rise, stop) = (
        edge.pointee.base, edge.pointee.slope, edge.pointee.rise, Int(edge.pointee.stop)
      )
      let nextY = min((y | 255) &+ 1, stop)
      let (x, nextX, sign) = (
        (base &+ y &* slope) >> 24, (base &+ nextY &* slope) >> 24, rise >> 63 | 1
      )
      Row(cells: cells + (y >> 8) &* cellsPerRow, marks: marks + ((y >> 8) &* groupsPerRow) << 5)
        .add(
          left: min(x, nextX), right: max(x, nextX), height: nextY &- y, rise: rise &* sign,
          sign: sign)
      // All ones while the edge goes on.
      let goesOn = (nextY &- stop) >> 63
      y = nextY & goesOn | Int(edge[1].top) & ~goesOn
      edge += 1 &+ goesOn
    }
  }
}

/// The part of an edge that lies in a job's rows, from the top down.
///
/// Every crossing comes from the edge's own ends, so it is the same however rows are grouped.
private struct Descent {
  /// With 24 fractional bits, x is `base + y * slope`.
  let base, slope: Int
  /// The height for each unit of width, likewise. It is negative if the edge ran upward.
  let rise: Int
  var top: Int32
  /// Not below `top` if the edge does not matter.
  let stop: Int32

  @inline(__always)
  init(_ edge: Edge, in job: FillJob) {
    func ratio(_ a: Int, _ b: Int) -> Int {
      let bias = 0x1.8p52
      return Int(
        truncatingIfNeeded: (Double(a) * 0x1p24 / Double(b) + bias).bitPattern &- bias.bitPattern)
    }
    let (originX, originY) = (job.reach.lowerBound << 8, job.rows.lowerBound << 8)
    let (left, right) = (
      job.window.lowerBound << 8 &- originX, job.window.upperBound << 8 &- originX
    )
    var (x0, x1) = (Int(edge.x0) &- originX, Int(edge.x1) &- originX)
    let (y0, y1) = (Int(edge.y0) &- originY, Int(edge.y1) &- originY)
    // Right of the window an edge does not matter, and left of it only its height does.
    let bottom = min(x0, x1) >= right ? 0 : job.rows.count << 8
    if max(x0, x1) <= left { (x0, x1) = (left, left) }
    (slope, rise) = (ratio(x1 &- x0, y1 &- y0), ratio(y1 &- y0, max(1, max(x1 &- x0, x0 &- x1))))
    base = (y0 < y1 ? x0 : x1) << 24 &+ 1 << 23 &- min(y0, y1) &* slope
    top = Int32(truncatingIfNeeded: max(0, min(y0, y1)))
    stop = Int32(truncatingIfNeeded: min(bottom, max(y0, y1)))
  }
}

private struct Row {
  let cells: UnsafeMutablePointer<Int32>
  let marks: UnsafeMutableRawPointer

  /// Adds the piece of an edge that lies in this row. Each column that it crosses takes a share of its
  /// height, and what that trapezoid leaves uncovered is covered from the next column on.
  ///
  /// Nearly all pieces cross two columns at most, so the last two are done without a branch.
  @inline(__always)
  func add(left: Int, right: Int, height: Int, rise: Int, sign: Int) {
    func heightBeyond(_ x: Int) -> Int {
      min(height, ((right &- x) &* rise &+ 1 << 23) >> 24) &* sign
    }
    func add(_ area: Int, at column: Int) { cells[column] &+= Int32(truncatingIfNeeded: area) }
    func mark(_ column: Int) {
      marks.storeBytes(of: 255, toByteOffset: column >> 3, as: UInt8.self)
    }

    var (column, entry, remaining, spill) = (left >> 8, left & 255, height &* sign, 0)
    mark(column)
    while right > (column &+ 2) << 8 {
      let rest = heightBeyond((column &+ 1) << 8)
      let share = remaining &- rest
      let beyond = share &* (entry &+ 256)
      add(spill &+ share << 9 &- beyond, at: column)
      (column, entry, remaining, spill) = (column &+ 1, 0, rest, beyond)
      mark(column)
    }
    let split = min(right, (column &+ 1) << 8)
    let rest = heightBeyond(split)
    let share = remaining &- rest
    let (first, second) = (share &* (entry &+ split &- column << 8), rest &* (right &- split))
    add(spill &+ share << 9 &- first, at: column)
    add(first &+ rest << 9 &- second, at: column &+ 1)
    add(second, at: column &+ 2)
    mark(column &+ 2)
  }
}
