/// Quick tests for the simple kinds of path, which need less work to draw.
extension Path {
  /// The upright rectangle that the path is, if it is one.
  package var rect: Rect? {
    // Four sides, and perhaps a closing line of no length.
    guard subpaths.count == 1, segments.count <= 5, segments.allSatisfy(\.isLine) else {
      return nil
    }
    // With so few lines, only the rectangle itself encloses all of its bounds.
    let box = bounds.rect
    let fullArea = box.size.x * box.size.y
    return abs(abs(segments.signedArea) - fullArea) < 1e-9 * fullArea ? box : nil
  }

  /// Whether it is one outline that goes once around its middle and never turns back, as an oval,
  /// a star and any convex shape do. Such an outline cannot cross itself.
  ///
  /// The control points are enough to tell, by the variation-diminishing property: no line meets a
  /// Bézier curve more often than it meets the polygon of those points.
  package var isStarShaped: Bool {
    guard subpaths.count == 1, let last = segments.last else { return false }
    let sum = segments.reduce(Point.zero) { $0 + $1.p1 + $1.p2 + $1.p3 }
    let middle = sum * (1 / Double(3 * segments.count))
    var spoke = last.p3 - middle
    var leastTurn = 0.0
    var mostTurn = 0.0
    var halfTurns = 0
    func turn(to point: Point) {
      let next = point - middle
      leastTurn = min(leastTurn, spoke.cross(next))
      mostTurn = max(mostTurn, spoke.cross(next))
      halfTurns += (spoke.y > 0) == (next.y > 0) ? 0 : 1
      spoke = next
    }
    turn(to: segments[0].p0)
    for segment in segments {
      turn(to: segment.p1)
      turn(to: segment.p2)
      turn(to: segment.p3)
    }
    return halfTurns == 2 && (leastTurn == 0 || mostTurn == 0)
  }

  /// Whether it is one subpath that has at most one straight line, and draws no curve twice. Such
  /// a path may cross itself, but does not run along itself.
  package var isSingleCurve: Bool {
    guard subpaths.count == 1 else { return false }
    let drawn = segments[drawnIndices(of: subpaths[0])]
    guard drawn.count(where: \.isLine) <= 1 else { return false }
    // Eight times each curve's middle, summed so that it rounds alike in both directions.
    let middles = drawn.map { ($0.p0 + $0.p3) + ($0.p1 + $0.p2) * 3 }
      .sorted { ($0.x, $0.y) < ($1.x, $1.y) }
    return zip(middles, middles.dropFirst()).allSatisfy { $0 != $1 }
  }
}
