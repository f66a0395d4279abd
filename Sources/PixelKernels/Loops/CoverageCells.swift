#if SECOND_BUILD
  import PixelKernels
#endif

/// Signed-area coverage for some rows of one shape.
///
/// Each cell holds how much more of its pixel is covered than of the pixel to the left, so a
/// running sum along the row gives coverage. Cells are integers: the order of the edges cannot
/// change a sum, and closed outlines cancel exactly. A mark bit says that a block of cells was
/// touched; between marks, coverage is constant.
struct CoverageCells {
  /// One whole pixel: 256 steps of height times twice 256 steps of width.
  static var whole: UInt32 { 1 << 17 }

  let cells: UnsafeMutablePointer<Int32>
  let marks: UnsafeMutablePointer<UInt64>
  let cellsPerRow: Int
  let wordsPerRow: Int

  /// Rows are packed as tightly as this shape allows, so that a small one stays in the cache.
  @inline(__always)
  init(_ job: FillJob) {
    (cells, marks) = (job.cells, job.marks)
    cellsPerRow = job.reach.count &+ 8
    wordsPerRow = (cellsPerRow &+ 511) >> 9
  }

  @inline(__always)
  func addEdges(of job: FillJob) {
    let (originX, originY) = (job.reach.lowerBound << 8, job.rows.lowerBound << 8)
    let (left, right) = (
      job.window.lowerBound << 8 &- originX, job.window.upperBound << 8 &- originX
    )
    let bottom = job.rows.count << 8
    guard let edges = job.edges.baseAddress else { return }
    for index in 0..<job.edges.count {
      let edge = edges[index]
      let isDown = edge.y0 < edge.y1
      var x0 = Int(isDown ? edge.x0 : edge.x1) &- originX
      var x1 = Int(isDown ? edge.x1 : edge.x0) &- originX
      if min(x0, x1) >= right { continue }
      // Left of the window, only an edge's height matters.
      if max(x0, x1) <= left { (x0, x1) = (left, left) }
      let y0 = Int(min(edge.y0, edge.y1)) &- originY
      let y1 = Int(max(edge.y0, edge.y1)) &- originY
      add(from: (x0, y0), to: (x1, y1), sign: isDown ? 1 : -1, bottom: bottom)
    }
  }

  /// Every crossing comes from the edge's own ends, so it is the same however rows are grouped.
  @inline(__always)
  private func add(from top: (x: Int, y: Int), to end: (x: Int, y: Int), sign: Int, bottom: Int) {
    let slope = Int(
      truncatingIfNeeded: (Double(end.x &- top.x) * 0x1p24 / Double(end.y &- top.y) + 0x1.8p52)
        .bitPattern
        &- (0x1.8p52 as Double).bitPattern)
    let base = top.x << 24 &+ 1 << 23 &- top.y &* slope
    let stop = min(end.y, bottom)
    var y = max(top.y, 0)
    var x = (base &+ y &* slope) >> 24
    var row = (cells: cells + (y >> 8) &* cellsPerRow, marks: marks + (y >> 8) &* wordsPerRow)
    while y < stop {
      let nextY = min((y | 255) &+ 1, stop)
      let nextX = (base &+ nextY &* slope) >> 24
      add(left: min(x, nextX), right: max(x, nextX), height: (nextY &- y) &* sign, to: row)
      (x, y) = (nextX, nextY)
      row = (row.cells + cellsPerRow, row.marks + wordsPerRow)
    }
  }

  /// Adds the piece of an edge that lies in one row.
  @inline(__always)
  private func add(
    left: Int, right: Int, height: Int,
    to row: (cells: UnsafeMutablePointer<Int32>, marks: UnsafeMutablePointer<UInt64>)
  ) {
    func mark(_ column: Int) {
      row.marks[column >> 9] |= 1 &<< UInt64(truncatingIfNeeded: column >> 3)
    }
    func add(_ area: Int, at column: Int) { row.cells[column] &+= Int32(truncatingIfNeeded: area) }

    var column = left >> 8
    var (entry, remaining, spill) = (left & 255, height, 0)
    mark(column)
    if right > (column &+ 1) << 8 {
      // The piece crosses columns, and each takes a share of its height.
      let width = Int32(truncatingIfNeeded: right &- left)
      let rate = Int(
        Int32(truncatingIfNeeded: height << 22).dividedReportingOverflow(by: width).partialValue)
      repeat {
        let reached = (((column &+ 1) << 8 &- left) &* rate &+ 1 << 21) >> 22
        let share = reached &- (height &- remaining)
        let beyond = share &* (entry &+ 256)
        add(spill &+ share << 9 &- beyond, at: column)
        (column, entry, remaining, spill) = (column &+ 1, 0, remaining &- share, beyond)
        mark(column)
      } while right > (column &+ 1) << 8
    }
    // What the trapezoid leaves uncovered in this pixel is covered from the next one on.
    let beyond = remaining &* (entry &+ right &- column << 8)
    add(spill &+ remaining << 9 &- beyond, at: column)
    add(beyond, at: column &+ 1)
    mark(column &+ 1)
  }
}
