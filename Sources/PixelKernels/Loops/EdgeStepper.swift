#if SECOND_BUILD
  import PixelKernels
#endif

/// One row's part of each of eight edges, in 256ths of a pixel from the job's origin. A lane whose edge
/// has ended has a height of 0 and a valid row, so it can be added like the others.
struct RowSegments {
  let row: Block
  let left: Block
  let right: Block
  let height: Block
  /// The height for each unit of width.
  let rise: Lanes
  /// All ones if the edge runs upward.
  let isUpward: Block

  @inline(__always)
  func signed(_ values: Block) -> Block { negated(values, where: isUpward) }
}

/// Cuts eight edges into segments, from the top of a job's rows down.
///
/// Every crossing comes from the edge's own ends, so it is the same however rows are grouped.
struct EdgeStepper {
  private let top: Block
  private let stop: Block
  private let topX: Block
  private let isLeftward: Block
  private let isUpward: Block
  private let rowOrigin: Block
  private let width: Lanes
  private let slope: Lanes
  private let rise: Lanes
  private var y: Block
  private var x: Block

  /// Which edge each lane holds. A block is loaded with two edges, one in each half, and `transposed`
  /// keeps the halves apart. So the even edges end up in the low half, and the odd ones in the high half.
  @inline(__always)
  private static var edgeIndices: Block { Block(0, 2, 4, 6, 1, 3, 5, 7) }

  /// It reads eight edges, and ignores those past `count`.
  @inline(__always)
  init(_ edges: UnsafePointer<Edge>, count: Int, in job: FillJob) {
    @inline(__always)
    func fixed(_ pixels: Int) -> Block { Block(repeating: UInt32(truncatingIfNeeded: pixels << 8)) }
    let (x0, y0, x1, y1) = transposed(
      load(edges), load(edges + 2), load(edges + 4), load(edges + 6))
    let left = fixed(job.window.lowerBound)
    let origin = fixed(job.edgeColumns.lowerBound)
    // An edge changes the winding only to its right. So one that lies right of the window is dropped,
    // and one that lies left of it is replaced by a vertical edge on the window's left side.
    let matters =
      lessLanes(Self.edgeIndices, Block(repeating: UInt32(truncatingIfNeeded: count)))
      & lessLanes(minimum(x0, x1), fixed(job.window.upperBound))
    let reachesIn = lessLanes(left, maximum(x0, x1)) & matters
    isUpward = lessLanes(y1, y0)
    topX = select(reachesIn, select(isUpward, x1, x0), left) &- origin
    let bottomX = select(reachesIn, select(isUpward, x0, x1), left) &- origin
    isLeftward = lessLanes(bottomX, topX)
    width = floats(negated(bottomX &- topX, where: isLeftward))

    top = minimum(y0, y1) & matters
    let bottom = maximum(y0, y1) & matters
    let height = larger(floats(bottom &- top), .one)
    slope = width / height
    rise = height / larger(width, .one)

    rowOrigin = fixed(job.rows.lowerBound)
    y = maximum(top, rowOrigin)
    stop = maximum(y, minimum(bottom, fixed(job.rows.upperBound)))
    x = .zero
    x = crossing(at: y)
  }

  @inline(__always)
  mutating func next() -> RowSegments? {
    guard equalLanes(y, stop) != allLanes else { return nil }
    let nextY = minimum((y | 255) &+ 1, stop)
    let nextX = crossing(at: nextY)
    defer {
      x = nextX
      y = nextY
    }
    let row = (y &- rowOrigin) &>> 8 & lessLanes(y, stop)
    return RowSegments(
      row: row, left: minimum(x, nextX), right: maximum(x, nextX), height: nextY &- y, rise: rise,
      isUpward: isUpward)
  }

  @inline(__always)
  private func crossing(at y: Block) -> Block {
    topX &+ negated(rounded(smaller(floats(y &- top) * slope, width)), where: isLeftward)
  }
}
