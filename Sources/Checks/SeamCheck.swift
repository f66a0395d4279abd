import Diagnostics
import Drawing

/// Looks for a jump from a loop's last frame to its first.
///
/// The picture jumps where it changes far more at the seam than it ever does between two other frames. So steady motion
/// is no jump, and nor is a blink, or a spinner whose spokes take one another's places.
struct SeamCheck {
  /// A pixel that differs by this many levels at the seam may only have a codec's noise.
  private static var noise: Int { 8 }
  /// In levels, summed over all pixels. It is about a black dot of two by two pixels in a thumbnail.
  private static var smallestJump: Int { 1000 }
  /// A cell that has not changed for this many seconds is at rest.
  private static var restSeconds: Double { 0.2 }

  private let fps: Double
  private var first: Thumbnail?
  private var last: Thumbnail?
  /// For each cell, the most that its neighbourhood has changed from one frame to the next.
  private var largestSteps: [Int] = []
  /// The most that the sum of the whole picture's levels has changed in a frame. Motion alone leaves that sum as it is.
  private var largestNetStep = 0
  /// For each cell.
  private var timesOfLastChange: [Double] = []

  init(fps: Double) {
    self.fps = fps
  }

  mutating func add(_ thumbnail: Thumbnail) {
    defer { last = thumbnail }
    guard let last else {
      first = thumbnail
      largestSteps = thumbnail.cells.map { _ in 0 }
      timesOfLastChange = thumbnail.cells.map { _ in -.infinity }
      return
    }
    guard thumbnail.bitmap !== last.bitmap else { return }
    let steps = thumbnail.cells.map { thumbnail.difference(from: last, in: $0, ignoring: 0) }
    largestSteps = zip(largestSteps, thumbnail.sumsOverNeighborhoods(of: steps)).map(max)
    largestNetStep = max(largestNetStep, thumbnail.netDifference(from: last))
    for cell in thumbnail.cells where steps[cell] > 0 {
      timesOfLastChange[cell] = thumbnail.frame.time
    }
  }

  var finding: Finding? {
    guard let first, let last else { return nil }
    let changes = first.cells.map { first.difference(from: last, in: $0, ignoring: Self.noise) }
    let nearby = first.sumsOverNeighborhoods(of: changes)
    // Particles that all vanish at once change no more pixels than their motion does.
    let net = first.netDifference(from: last)
    let hasNetJump = net > 3 * largestNetStep && 2 * net > changes.reduce(0, +)
    let jumping = first.cells.filter {
      changes[$0] > 0 && (hasNetJump || nearby[$0] > 2 * largestSteps[$0])
    }
    let jump = jumping.reduce(0) { $0 + changes[$1] }
    guard jump >= Self.smallestJump else { return nil }

    let restStart = last.frame.time - max(Self.restSeconds, 0.5 / fps)
    let moving = jumping.filter { timesOfLastChange[$0] > restStart }
    let isInMotion = 4 * moving.reduce(0) { $0 + changes[$1] } > jump
    let area = first.bounds(of: isInMotion ? moving : jumping)
    let layer = last.frame.layer(changedFrom: first.frame, in: area)
    let problem =
      isInMotion
      ? "\(layer.subject(in: area)) is still changing when the loop starts again, and jumps; "
        + #"let it end as it began, fit the scene's "duration" to its period, or play it once with "loop": false or --plays 1"#
      : "\(layer.subject(in: area)) jumps back when the loop starts again; "
        + #"if that is not meant, let it end as it began, or play it once with "loop": false or --plays 1"#
    return Finding(
      kind: .seam, layer: layer.text, time: last.frame.time, problem: problem,
      severity: isInMotion ? .warning : .note)
  }
}

extension Thumbnail {
  /// Between the sums of all levels, in the channel in which those differ most.
  fileprivate func netDifference(from other: Thumbnail) -> Int {
    let net = cells.reduce(SIMD3<Int>.zero) { net, cell in
      sum(over: cell, from: net) { $0 &+= bitmap[$1, $2].levels &- other.bitmap[$1, $2].levels }
    }
    return max(abs(net.x), abs(net.y), abs(net.z))
  }

  /// In levels, summed over a cell's pixels.
  fileprivate func difference(from other: Thumbnail, in cell: Int, ignoring noise: Int) -> Int {
    sum(over: cell, from: 0) { total, x, y in
      total += max(0, bitmap[x, y].levels(from: other.bitmap[x, y]) - noise)
    }
  }
}
