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
  init(_ job: FillJob, skippingRows skipped: Int = 0) {
    cellsPerRow = job.reach.count &+ 8
    groupsPerRow = (cellsPerRow &+ 255) >> 8
    cells = job.cells + skipped &* cellsPerRow
    marks = UnsafeMutableRawPointer(job.marks) + (skipped &* groupsPerRow) << 5
  }

  @inline(__always)
  func mark(column x: Int, inRow y: Int) {
    marks.storeBytes(of: 255, toByteOffset: (y &* groupsPerRow) << 5 &+ x >> 3, as: UInt8.self)
  }

  /// Clears a group of marks, and returns them as bits.
  @inline(__always)
  func takeMarks(inRow y: Int, group: Int) -> UInt32 {
    let place = marks + (y &* groupsPerRow &+ group) << 5
    defer { store(.zero, to: place) }
    return highBits(ofBytes: load(place))
  }

  /// Edges are a few pixels long, so a loop over the rows of each would be mispredicted at nearly every
  /// end. Instead eight go down together, a row at a time.
  @inline(__always)
  func addEdges(of job: FillJob) {
    guard let edges = job.edges.baseAddress else { return }
    for block in 0..<(job.edges.count &+ 7) >> 3 {
      var descents = Descents(edges + block << 3, count: job.edges.count &- block << 3, in: job)
      while let pieces = descents.next() { add(pieces) }
    }
  }

  /// Each column that a piece crosses takes a share of its height, and what that trapezoid leaves
  /// uncovered is covered from the next column on. Nearly all pieces cross three columns at most.
  @inline(__always)
  private func add(_ pieces: Pieces) {
    let (left, right, start) = (pieces.left, pieces.right, pieces.left & ~255)
    let isWide = lessLanes(start &+ 768, right)
    let height = pieces.height & ~isWide
    @inline(__always)
    func heightBeyond(_ x: Block) -> Block {
      minimum(height, rounded(real(right &- x) * pieces.rise))
    }
    let (first, second) = (minimum(right, start &+ 256), minimum(right, start &+ 512))
    let (rest, last) = (heightBeyond(first), heightBeyond(second))
    let shares = (
      pieces.signed(height &- rest), pieces.signed(rest &- last), pieces.signed(last)
    )
    let spills = (
      shares.0 &* (left &+ first &- start &- start), shares.1 &* (second &- first),
      shares.2 &* (right &- second)
    )
    let areas = transposed(
      shares.0 &<< 9 &- spills.0, spills.0 &+ shares.1 &<< 9 &- spills.1,
      spills.1 &+ shares.2 &<< 9 &- spills.2, spills.2)

    let places = pieces.row &* UInt32(truncatingIfNeeded: cellsPerRow) &+ left &>> 8
    let rowMarks = pieces.row &* UInt32(truncatingIfNeeded: groupsPerRow << 5)
    let (firstMarks, lastMarks) = (rowMarks &+ left &>> 11, rowMarks &+ (right &+ 256) &>> 11)
    @inline(__always)
    func add(_ four: SIMD4<UInt32>, lane: Int) {
      let place = UnsafeMutableRawPointer(cells + Int(places[lane]))
      place.storeBytes(
        of: place.loadUnaligned(as: SIMD4<UInt32>.self) &+ four, as: SIMD4<UInt32>.self)
      marks.storeBytes(of: 255, toByteOffset: Int(firstMarks[lane]), as: UInt8.self)
      marks.storeBytes(of: 255, toByteOffset: Int(lastMarks[lane]), as: UInt8.self)
    }
    add(areas.0.lowHalf, lane: 0)
    add(areas.2.lowHalf, lane: 2)
    add(areas.0.highHalf, lane: 4)
    add(areas.2.highHalf, lane: 6)
    add(areas.1.lowHalf, lane: 1)
    add(areas.3.lowHalf, lane: 3)
    add(areas.1.highHalf, lane: 5)
    add(areas.3.highHalf, lane: 7)

    var wide = equalLanes(isWide, Block(repeating: .max))
    while wide != 0 {
      addWide(pieces, lane: wide.trailingZeroBitCount)
      wide &= wide &- 1
    }
  }

  /// The same for one piece, column by column.
  @inline(__always)
  private func addWide(_ pieces: Pieces, lane: Int) {
    let (left, right, height) = (
      Int(pieces.left[lane]), Int(pieces.right[lane]), Int(pieces.height[lane])
    )
    let (row, sign) = (Int(pieces.row[lane]), pieces.isUpward[lane] == 0 ? 1 : -1)
    let rise = Int(
      truncatingIfNeeded: (Double(pieces.rise[lane]) * 0x1p24 + 0x1.8p52).bitPattern
        &- (0x1.8p52).bitPattern)
    let (cells, marks) = (cells + row &* cellsPerRow, marks + (row &* groupsPerRow) << 5)
    var (column, entry, remaining, spill) = (left >> 8, left & 255, height &* sign, 0)
    repeat {
      let exit = min(right, (column &+ 1) << 8)
      let rest = min(height, ((right &- exit) &* rise &+ 1 << 23) >> 24) &* sign
      let share = remaining &- rest
      let beyond = share &* (entry &+ exit &- column << 8)
      cells[column] &+= Int32(truncatingIfNeeded: spill &+ share << 9 &- beyond)
      marks.storeBytes(of: 255, toByteOffset: column >> 3, as: UInt8.self)
      (column, entry, remaining, spill) = (column &+ 1, 0, rest, beyond)
    } while column << 8 < right
    cells[column] &+= Int32(truncatingIfNeeded: spill)
    marks.storeBytes(of: 255, toByteOffset: column >> 3, as: UInt8.self)
  }
}
