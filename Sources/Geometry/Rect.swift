/// An upright rectangle.
package struct Rect: Equatable, Sendable {
  package var origin: Point
  package var size: Point

  package init(origin: Point = .zero, size: Point) {
    self.origin = origin
    self.size = size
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
