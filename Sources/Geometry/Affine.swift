/// A 2D affine map, laid out as Core Graphics does: x′ = a·x + c·y + tx and y′ = b·x + d·y + ty.
package struct Affine: Equatable, Sendable {
  /// Where the unit x vector goes: (a, b).
  package var xAxis: Point
  /// Where the unit y vector goes: (c, d).
  package var yAxis: Point
  package var translation: Point

  package init(xAxis: Point, yAxis: Point, translation: Point = .zero) {
    self.xAxis = xAxis
    self.yAxis = yAxis
    self.translation = translation
  }

  /// Scales, then translates.
  package init(scale: Point = Point(1, 1), translation: Point = .zero) {
    self.init(xAxis: Point(scale.x, 0), yAxis: Point(0, scale.y), translation: translation)
  }

  package init(scale: Double) {
    self.init(scale: Point(scale, scale))
  }

  package init(rotation: Double) {
    let axis = rotation == 0 ? Point(1, 0) : Point(angle: rotation)
    self.init(xAxis: axis, yAxis: axis.perpendicular)
  }

  /// Takes the unit square to a rectangle.
  package init(unitSquareTo rect: Rect) {
    self.init(scale: rect.size, translation: rect.origin)
  }

  package static var identity: Affine { Affine() }

  package var determinant: Double { xAxis.cross(yAxis) }

  /// The most that any length is stretched: the larger singular value.
  package var largestScale: Double {
    ((xAxis - yAxis.perpendicular).length + (xAxis + yAxis.perpendicular).length) / 2
  }

  package func apply(to point: Point) -> Point { apply(toVector: point) + translation }
  package func apply(toVector vector: Point) -> Point { xAxis * vector.x + yAxis * vector.y }

  package func apply(to bounds: Bounds) -> Bounds { Projection(self).apply(to: bounds) }

  /// Nil if it flattens the plane.
  package var inverse: Affine? { Projection(self).inverse?.affine }

  /// The map that does this one first and `next` second.
  package func then(_ next: Affine) -> Affine {
    Affine(
      xAxis: next.apply(toVector: xAxis), yAxis: next.apply(toVector: yAxis),
      translation: next.apply(to: translation))
  }

  /// This map acting about `pivot` instead of the origin, with the pivot then put at `position`.
  package func pivoting(on pivot: Point, placedAt position: Point) -> Affine {
    Affine(xAxis: xAxis, yAxis: yAxis, translation: apply(to: -pivot) + position)
  }
}
