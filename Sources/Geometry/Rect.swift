/// An upright rectangle.
package struct Rect: Equatable, Sendable {
  package var origin: Point
  package var size: Point

  package init(origin: Point = .zero, size: Point) {
    (self.origin, self.size) = (origin, size)
  }

  package init(_ x: Double, _ y: Double, _ width: Double, _ height: Double) {
    self.init(origin: Point(x, y), size: Point(width, height))
  }

  package var minX: Double { origin.x }
  package var minY: Double { origin.y }
  package var maxX: Double { origin.x + size.x }
  package var maxY: Double { origin.y + size.y }
  package var center: Point { origin + size * 0.5 }
  package var isEmpty: Bool { !(size.x > 0 && size.y > 0) }

  /// The rectangle with every side moved inward; a negative `amount` grows it.
  package func inset(by amount: Double) -> Rect {
    Rect(origin: origin + Point(amount, amount), size: size - Point(amount, amount) * 2)
  }
}

/// A rectangle with circular corners: the shape of a layer.
package struct RoundedRect: Equatable, Sendable {
  package let rect: Rect
  package let radius: Double

  /// A negative size or radius counts as 0, and a radius too large for the sides makes a pill.
  package init(_ rect: Rect, radius: Double = 0) {
    let size = Point(max(0, rect.size.x), max(0, rect.size.y))
    self.rect = Rect(origin: rect.origin, size: size)
    self.radius = max(0, min(radius, size.x / 2, size.y / 2))
  }

  /// The concentric shape `amount` further in.
  package func inset(by amount: Double) -> RoundedRect {
    RoundedRect(rect.inset(by: amount), radius: radius - amount)
  }

  /// The curve of corner 0 to 3, clockwise from the top right.
  func corner(_ index: Int) -> Segment {
    let (tip, arriving): (Point, Point) =
      switch index {
      case 0: (Point(rect.maxX, rect.minY), Point(radius, 0))
      case 1: (Point(rect.maxX, rect.maxY), Point(0, radius))
      case 2: (Point(rect.minX, rect.maxY), Point(-radius, 0))
      default: (Point(rect.minX, rect.minY), Point(0, -radius))
      }
    return Segment(
      quarterEllipseFrom: tip - arriving, around: tip, to: tip + arriving.perpendicular)
  }
}
