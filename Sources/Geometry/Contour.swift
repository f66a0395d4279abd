/// One subpath of a path that is being morphed.
struct Contour {
  let segments: ArraySlice<Segment>
  let isClosed: Bool
  /// Whether it ends where it starts, as a full arc does without being closed.
  let isLoop: Bool
  /// Positive if it runs clockwise on screen.
  let area: Double
  let bounds: Bounds
  private let isFromMorph: Bool
  /// The count of segments, less a closing line that has nowhere to go.
  private let drawnCount: Int

  /// If two contours that differ only by a turn are mixed point by point, they shrink on the way.
  /// This is the cosine of the largest turn that is taken to be meant: a little over 60 degrees.
  private static var largestTurnCosine: Double { 0.45 }

  init(_ subpath: Path.Subpath, of path: Path) {
    segments = path.segments[subpath.indices]
    isClosed = subpath.isClosed
    isFromMorph = path.isFromMorph
    drawnCount = path.drawnIndices(of: subpath).count
    area = segments.signedArea
    var bounds = Bounds.empty
    for segment in segments {
      for step in 0...4 { bounds.include(segment.point(at: Double(step) / 4)) }
    }
    self.bounds = bounds
    let gap = segments[segments.endIndex - 1].p3 - segments[segments.startIndex].p0
    isLoop = gap.length <= 1e-6 * bounds.rect.size.length
  }

  var size: Double { bounds.rect.size.length }

  /// Whether its area is more than a rounding error, and so tells which way it runs.
  private var hasArea: Bool { abs(area) > 1e-9 * size * size }

  func runsAgainst(_ other: Contour) -> Bool {
    isLoop && other.isLoop && hasArea && other.hasArea && (area > 0) != (other.area > 0)
  }

  /// Whether the two were written so that each point should go to its counterpart, as it does in
  /// Core Animation.
  func isWrittenToMatch(_ other: Contour) -> Bool {
    guard isLoop, other.isLoop else { return true }
    guard !isFromMorph, !other.isFromMorph else { return false }
    let pairs = zip(segments, other.segments)
    let hasSameCount = segments.count == other.segments.count
    // A side that stays in place shows that one was written from the other. A bar that goes below
    // its axis does turn inside out, and should.
    if hasSameCount || drawnCount == other.drawnCount,
      pairs.contains(where: { $0.p0 == $1.p0 && $0.p3 == $1.p3 && $0.p0 != $0.p3 })
    {
      return true
    }
    guard hasSameCount, pairs.allSatisfy({ $0.isLine == $1.isLine }) else { return false }
    guard hasArea, other.hasArea else { return true }
    // The area on the way is a quadratic, whose middle coefficient is Minkowski's mixed area. Over
    // the geometric mean of the two areas, that is the cosine of the turn between the contours.
    let areaOfSum = pairs.map { $0.combined(with: $1, +) }.signedArea
    let mixedArea = (areaOfSum - area - other.area) / 2
    let cosine = mixedArea / (area * other.area).squareRoot() * (area > 0 ? 1 : -1)
    return !runsAgainst(other) && cosine > Self.largestTurnCosine
  }

  var path: Path {
    var path = Path()
    path.append(segments, isClosed: isClosed)
    return path
  }
}
