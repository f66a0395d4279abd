import PortableMath

/// One cubic Bézier curve. A line is a cubic too, with its controls at the thirds, so that any two
/// segments can be blended.
package struct Segment: Equatable, Sendable {
  package var p0: Point
  package var p1: Point
  package var p2: Point
  package var p3: Point
  package var isLine = false

  package init(_ p0: Point, _ p1: Point, _ p2: Point, _ p3: Point) {
    self.p0 = p0
    self.p1 = p1
    self.p2 = p2
    self.p3 = p3
  }

  package init(lineFrom start: Point, to end: Point) {
    self.init(start, start.lerp(to: end, by: 1 / 3), start.lerp(to: end, by: 2 / 3), end)
    isLine = true
  }

  /// The quarter of an ellipse whose tangents at `start` and `end` meet at `tip`.
  package init(quarterEllipseFrom start: Point, around tip: Point, to end: Point) {
    // 4/3 tan(π/8), which puts the middle of the curve on the ellipse.
    let handle = 0.552_284_749_8
    self.init(start, start.lerp(to: tip, by: handle), end.lerp(to: tip, by: handle), end)
  }

  package var isPoint: Bool { p0 == p3 && p0 == p1 && p0 == p2 }

  var reversed: Segment {
    var result = self
    result.p0 = p3
    result.p1 = p2
    result.p2 = p1
    result.p3 = p0
    return result
  }

  /// An upper bound on the length, and a cheap measure of size.
  package var controlLength: Double { (p1 - p0).length + (p2 - p1).length + (p3 - p2).length }

  package func point(at t: Double) -> Point {
    isLine ? p0.lerp(to: p3, by: t) : blossom(t, t, t)
  }

  package func velocity(at t: Double) -> Point {
    let s = 1 - t
    return (p1 - p0) * (3 * s * s) + (p2 - p1) * (6 * s * t) + (p3 - p2) * (3 * t * t)
  }

  /// The unit tangent, or nil if the segment is a point. Where the curve stands still, as at a
  /// handle of no length, this is the way that it moves just inside.
  package func direction(at t: Double) -> Point? {
    if isLine { return (p3 - p0).normalized }
    let moving = velocity(at: t)
    let nearby = velocity(at: t < 0.5 ? t + 1e-5 : t - 1e-5)
    return (moving.dot(moving) > 1e-4 * nearby.dot(nearby) ? moving : nearby).normalized
  }

  /// The smallest box around the curve. Its sides touch the ends, or where a coordinate turns back.
  var tightBounds: Bounds {
    var bounds = Bounds(low: p0, high: p0).union(Bounds(low: p3, high: p3))
    guard !isLine else { return bounds }
    let curve = CubicPolynomial(self)
    let derivatives = [
      (3 * curve.cube.x, 2 * curve.square.x, curve.linear.x),
      (3 * curve.cube.y, 2 * curve.square.y, curve.linear.y),
    ]
    for (a, b, c) in derivatives where b * b >= 4 * a * c {
      // This form of the quadratic formula also holds where `a` is 0.
      let q = -(b + (b < 0 ? -1 : 1) * (b * b - 4 * a * c).squareRoot()) / 2
      for t in [q / a, c / q] where t > 0 && t < 1 { bounds.include(point(at: t)) }
    }
    return bounds
  }

  /// The part between two parameters.
  package func slice(from a: Double, to b: Double) -> Segment {
    if a == 0 && b == 1 { return self }
    if isLine { return Segment(lineFrom: point(at: a), to: point(at: b)) }
    return Segment(blossom(a, a, a), blossom(a, a, b), blossom(a, b, b), blossom(b, b, b))
  }

  func applying(_ map: Affine) -> Segment {
    combined(with: self) { point, _ in map.apply(to: point) }
  }

  /// The segment whose every control point is made from this one's and `other`'s.
  func combined(with other: Segment, _ combine: (Point, Point) -> Point) -> Segment {
    var result = Segment(
      combine(p0, other.p0), combine(p1, other.p1), combine(p2, other.p2), combine(p3, other.p3))
    result.isLine = isLine && other.isLine
    return result
  }

  /// How many equal steps of the parameter keep the chords within `tolerance`. This is Wang's
  /// formula, as given in Goldman's "Pyramid Algorithms" (2003), section 5.6.3.
  func stepCount(tolerance: Double) -> Int {
    let first = p0 - p1 * 2 + p2
    let second = p1 - p2 * 2 + p3
    let bend = max(first.dot(first), second.dot(second)).squareRoot()
    return Int((0.75 * bend / tolerance).squareRoot().clamped(to: 0...1023)) + 1
  }

  /// De Casteljau's construction with a different parameter at each level (Ramshaw, "Blossoming",
  /// 1987).
  private func blossom(_ a: Double, _ b: Double, _ c: Double) -> Point {
    let q0 = p0.lerp(to: p1, by: a)
    let q1 = p1.lerp(to: p2, by: a)
    let q2 = p2.lerp(to: p3, by: a)
    return q0.lerp(to: q1, by: b).lerp(to: q1.lerp(to: q2, by: b), by: c)
  }
}
