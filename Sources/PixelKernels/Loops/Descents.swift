#if SECOND_BUILD
  import PixelKernels
#endif

/// The parts of eight edges that lie in one row each, in 256ths of a pixel from a job's origin.
/// A lane with nothing to add has no height, at a place that exists.
struct Pieces {
  let row, left, right, height: Block
  /// The height for each unit of width.
  let rise: Lanes
  /// All ones if the edge runs upward.
  let isUpward: Block

  @inline(__always)
  func signed(_ values: Block) -> Block { negated(values, where: isUpward) }
}

/// Cuts eight edges into pieces, from the top of a job's rows down.
///
/// Every crossing comes from the edge's own ends, so it is the same however rows are grouped.
struct Descents {
  private let top, stop, topX, isLeftward, isUpward, rowOrigin: Block
  private let width, slope, rise: Lanes
  private var y, x: Block

  /// All eight are read, even if the count is less.
  @inline(__always)
  init(_ edges: UnsafePointer<Edge>, count: Int, in job: FillJob) {
    @inline(__always)
    func fixed(_ pixels: Int) -> Block { Block(repeating: UInt32(truncatingIfNeeded: pixels << 8)) }
    let (x0, y0, x1, y1) = transposed(
      load(edges), load(edges + 2), load(edges + 4), load(edges + 6))
    let (left, origin) = (fixed(job.window.lowerBound), fixed(job.reach.lowerBound))
    // Right of the window an edge does not matter, and left of it only its height does.
    let matters =
      lessLanes(Block(0, 2, 4, 6, 1, 3, 5, 7), Block(repeating: UInt32(truncatingIfNeeded: count)))
      & lessLanes(minimum(x0, x1), fixed(job.window.upperBound))
    let reachesIn = lessLanes(left, maximum(x0, x1)) & matters
    isUpward = lessLanes(y1, y0)
    topX = select(reachesIn, select(isUpward, x1, x0), left) &- origin
    let bottomX = select(reachesIn, select(isUpward, x0, x1), left) &- origin
    isLeftward = lessLanes(bottomX, topX)
    width = real(negated(bottomX &- topX, where: isLeftward))

    top = minimum(y0, y1) & matters
    let bottom = maximum(y0, y1) & matters
    let height = larger(real(bottom &- top), .one)
    (slope, rise) = (width / height, height / larger(width, .one))

    rowOrigin = fixed(job.rows.lowerBound)
    y = maximum(top, rowOrigin)
    stop = maximum(y, minimum(bottom, fixed(job.rows.upperBound)))
    x = .zero
    x = crossing(at: y)
  }

  @inline(__always)
  mutating func next() -> Pieces? {
    guard equalLanes(y, stop) != 255 else { return nil }
    let nextY = minimum((y | 255) &+ 1, stop)
    let nextX = crossing(at: nextY)
    defer { (x, y) = (nextX, nextY) }
    let row = (y &- rowOrigin) &>> 8 & lessLanes(y, stop)
    return Pieces(
      row: row, left: minimum(x, nextX), right: maximum(x, nextX), height: nextY &- y, rise: rise,
      isUpward: isUpward)
  }

  @inline(__always)
  private func crossing(at y: Block) -> Block {
    topX &+ negated(rounded(smaller(real(y &- top) * slope, width)), where: isLeftward)
  }
}
