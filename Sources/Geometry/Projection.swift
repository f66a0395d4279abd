/// A map from one plane to another, perhaps in perspective: an affine map divided by a weight that
/// grows with the distance from the eye. Where the weight is not positive, a point is behind the eye.
package struct Projection: Equatable, Sendable {
  package let affine: Affine
  /// The weight of a point p is `slope · p + weight`.
  package let slope: Point
  package let weight: Double

  package init(_ affine: Affine) {
    self.affine = affine
    slope = .zero
    weight = 1
  }

  init(_ affine: Affine, slope: Point, weight: Double) {
    let isEven = slope == .zero && weight > 0
    self.affine = isEven && weight != 1 ? affine.then(Affine(scale: 1 / weight)) : affine
    self.slope = slope
    self.weight = isEven ? 1 : weight
  }

  package static var identity: Projection { Projection(.identity) }

  /// Anything nearer the eye than this is cut away.
  static var smallestWeight: Double { 1e-6 }

  private static var largestMagnification: Double { 20 }

  package var isAffine: Bool { slope == .zero && weight == 1 }

  package var determinant: Double {
    affine.determinant * weight + affine.yAxis.cross(affine.translation) * slope.x
      + affine.translation.cross(affine.xAxis) * slope.y
  }

  package func weight(at point: Point) -> Double { slope.dot(point) + weight }

  package func apply(to point: Point) -> Point {
    affine.apply(to: point) * (1 / weight(at: point))
  }

  package func apply(to bounds: Bounds) -> Bounds {
    guard !bounds.isEmpty else { return .empty }
    var result = Bounds.empty
    var hidden = 0
    bounds.forEachCorner {
      if weight(at: $0) > Self.smallestWeight { result.include(apply(to: $0)) } else { hidden += 1 }
    }
    return hidden == 0 || hidden == 4 ? result : .everywhere
  }

  /// The map that does this one first and `next` second.
  package func then(_ next: Projection) -> Projection {
    var product = affine.then(next.affine)
    if isAffine && next.isAffine { return Projection(product) }
    let shift = next.affine.translation
    product.xAxis = product.xAxis + shift * slope.x
    product.yAxis = product.yAxis + shift * slope.y
    product.translation = product.translation + shift * (weight - 1)
    return Projection(
      product,
      slope: Point(next.slope.dot(affine.xAxis), next.slope.dot(affine.yAxis)) + slope
        * next.weight,
      weight: next.slope.dot(affine.translation) + weight * next.weight)
  }

  package func then(_ next: Affine) -> Projection { then(Projection(next)) }

  /// Nil if the plane is squashed to a line, or seen edge on.
  package var inverse: Projection? {
    let factor = 1 / determinant
    guard factor.isFinite, factor != 0 else { return nil }
    let x = affine.xAxis
    let y = affine.yAxis
    let t = affine.translation
    let u = (t * slope.y - y * weight).perpendicular
    let v = (x * weight - t * slope.x).perpendicular
    return Projection(
      Affine(
        xAxis: Point(u.x, v.x) * factor, yAxis: Point(u.y, v.y) * factor,
        translation: Point(y.cross(t), t.cross(x)) * factor),
      slope: (y * slope.x - x * slope.y).perpendicular * factor,
      weight: isAffine ? 1 : affine.determinant * factor)
  }

  /// What happens to short vectors at a point. Close to the eye, the enlargement is capped.
  package func derivative(at point: Point) -> Affine {
    if isAffine { return Affine(xAxis: affine.xAxis, yAxis: affine.yAxis) }
    let factor = 1 / max(weight(at: point), 1 / Self.largestMagnification)
    let image = affine.apply(to: point) * factor
    return Affine(
      xAxis: (affine.xAxis - image * slope.x) * factor,
      yAxis: (affine.yAxis - image * slope.y) * factor)
  }

  /// The most that a length within `bounds` is stretched.
  package func largestScale(over bounds: Bounds) -> Double {
    largest(over: bounds) { $0.largestScale }
  }

  /// The longest length within `bounds` that becomes one unit.
  package func pixelSize(over bounds: Bounds) -> Double {
    largest(over: bounds) { $0.largestScale / abs($0.determinant) }
  }

  private func largest(over bounds: Bounds, of measure: (Affine) -> Double) -> Double {
    if isAffine { return measure(affine) }
    var result = 0.0
    bounds.forEachCorner { result = max(result, measure(derivative(at: $0))) }
    return result
  }
}
