#if SECOND_BUILD
  import PixelKernels
#endif

/// Signed-area coverage for some rows of one shape.
///
/// The winding number of a point counts the edges to its left: 1 for each that runs down, and -1 for each
/// that runs up. It is 0 outside the shape. An edge that crosses part of a row's height adds that
/// fraction to every pixel on its right, and to a pixel that it passes through it adds the area on its
/// right. The total for a pixel is the mean winding number over it, which `CoverageRule` turns into alpha.
///
///     a full-height edge    |      |   \  |      |      |
///     mean winding             0     0.4     1      1
///     cells                    0     0.4    0.6     0
///
/// Each cell holds only the difference from the pixel on its left. An edge therefore touches just the
/// cells along it, and a running sum over the row gives the totals. This is the accumulation buffer of
/// libart and FreeType, as Levien describes it in "Inside the fastest font renderer in the world" (2016).
///
/// Cells are integers, so the order of the edges cannot change a sum, and closed outlines cancel
/// exactly. A mark says that a block of cells was touched. Between marks, coverage is constant.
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
    cellsPerRow = job.edgeColumns.count &+ 8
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

  /// Most edges cross only a few rows, so a loop over the rows of one edge would mispredict its end
  /// nearly every time. Instead, eight edges step down together, a row at a time.
  @inline(__always)
  func addEdges(of job: FillJob) {
    guard let edges = job.edges.baseAddress else { return }
    for block in 0..<(job.edges.count &+ 7) >> 3 {
      var stepper = EdgeStepper(edges + block << 3, count: job.edges.count &- block << 3, in: job)
      while let segments = stepper.next() { add(segments) }
    }
  }

  /// A segment's height is shared among the columns that it crosses. A column's cell gets the area to the
  /// right of its share, and the rest of that share is carried to the next cell. Vectors handle the
  /// segments that cross at most three columns, which is nearly all, and `addWide` handles the others.
  ///
  /// Coordinates have 8 fractional bits, so 256 is one pixel. Widths are doubled, hence the shifts by 9.
  @inline(__always)
  private func add(_ segments: RowSegments) {
    let left = segments.left
    let right = segments.right
    let start = segments.left & ~255
    let isWide = lessLanes(start &+ 768, right)
    let height = segments.height & ~isWide
    @inline(__always)
    func heightBeyond(_ x: Block) -> Block {
      minimum(height, rounded(floats(right &- x) * segments.rise))
    }
    let first = minimum(right, start &+ 256)
    let second = minimum(right, start &+ 512)
    let rest = heightBeyond(first)
    let last = heightBeyond(second)
    let firstShare = segments.signed(height &- rest)
    let secondShare = segments.signed(rest &- last)
    let thirdShare = segments.signed(last)
    let firstCarry = firstShare &* (left &+ first &- start &- start)
    let secondCarry = secondShare &* (second &- first)
    let thirdCarry = thirdShare &* (right &- second)
    // After this, each half of a block holds the four cells of one segment.
    let areas = transposed(
      firstShare &<< 9 &- firstCarry, firstCarry &+ secondShare &<< 9 &- secondCarry,
      secondCarry &+ thirdShare &<< 9 &- thirdCarry, thirdCarry)

    let places = segments.row &* UInt32(truncatingIfNeeded: cellsPerRow) &+ left &>> 8
    let rowMarks = segments.row &* UInt32(truncatingIfNeeded: groupsPerRow << 5)
    let firstMarks = rowMarks &+ left &>> 11
    let lastMarks = rowMarks &+ (right &+ 256) &>> 11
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
      addWide(segments, lane: wide.trailingZeroBitCount)
      wide &= wide &- 1
    }
  }

  /// Adds the coverage of one wide segment, column by column.
  @inline(__always)
  private func addWide(_ segments: RowSegments, lane: Int) {
    let left = Int(segments.left[lane])
    let right = Int(segments.right[lane])
    let height = Int(segments.height[lane])
    let row = Int(segments.row[lane])
    let sign = segments.isUpward[lane] == 0 ? 1 : -1
    // The rise with 24 fractional bits. Adding 1.5 × 2⁵² leaves the nearest integer in the low bits.
    let rise = Int(
      truncatingIfNeeded: (Double(segments.rise[lane]) * 0x1p24 + 0x1.8p52).bitPattern
        &- (0x1.8p52).bitPattern)
    let cells = cells + row &* cellsPerRow
    let marks = marks + (row &* groupsPerRow) << 5
    var column = left >> 8
    var entry = left & 255
    var remaining = height &* sign
    var carry = 0
    repeat {
      let exit = min(right, (column &+ 1) << 8)
      let rest = min(height, ((right &- exit) &* rise &+ 1 << 23) >> 24) &* sign
      let share = remaining &- rest
      let beyond = share &* (entry &+ exit &- column << 8)
      cells[column] &+= Int32(truncatingIfNeeded: carry &+ share << 9 &- beyond)
      marks.storeBytes(of: 255, toByteOffset: column >> 3, as: UInt8.self)
      column = column &+ 1
      entry = 0
      remaining = rest
      carry = beyond
    } while column << 8 < right
    cells[column] &+= Int32(truncatingIfNeeded: carry)
    marks.storeBytes(of: 255, toByteOffset: column >> 3, as: UInt8.self)
  }
}
