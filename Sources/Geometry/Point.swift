import PortableMath

/// A position, a displacement or a size. The y axis points down.
package struct Point: Equatable, Sendable {
  package var x: Double
  package var y: Double

  package init(_ x: Double, _ y: Double) {
    self.x = x
    self.y = y
  }

  /// The unit vector at `angle`, which grows clockwise on screen.
  package init(angle: Double) {
    (y, x) = Math.sinCos(angle)
  }

  package static var zero: Point { Point(0, 0) }

  package var length: Double { dot(self).squareRoot() }
  package var angle: Double { Math.atan2(y, x) }

  /// This vector turned a quarter clockwise.
  package var perpendicular: Point { Point(-y, x) }

  /// The unit vector in this direction, if there is a direction.
  package var normalized: Point? {
    let length = length
    // The square of a shorter one has lost its digits, and a stroke would turn for ever to reach it.
    return length > 1e-150 && length.isFinite ? self * (1 / length) : nil
  }

  package func dot(_ other: Point) -> Double { x * other.x + y * other.y }

  /// Positive when `other` lies clockwise of this vector.
  package func cross(_ other: Point) -> Double { x * other.y - y * other.x }

  /// This vector turned by the angle of the unit vector `turn`.
  package func rotated(by turn: Point) -> Point { self * turn.x + perpendicular * turn.y }

  package func lerp(to other: Point, by amount: Double) -> Point {
    Point(x.lerp(to: other.x, by: amount), y.lerp(to: other.y, by: amount))
  }

  package static func + (a: Point, b: Point) -> Point { Point(a.x + b.x, a.y + b.y) }
  package static func - (a: Point, b: Point) -> Point { Point(a.x - b.x, a.y - b.y) }
  package static func * (a: Point, b: Point) -> Point { Point(a.x * b.x, a.y * b.y) }
  package static func / (a: Point, b: Point) -> Point { Point(a.x / b.x, a.y / b.y) }
  package static func * (a: Point, scale: Double) -> Point { Point(a.x * scale, a.y * scale) }
  package static prefix func - (a: Point) -> Point { Point(-a.x, -a.y) }
}
