import Drawing
import Geometry

/// An emitter layer's properties.
struct Emission {
  enum Shape: String, CaseIterable, Sendable {
    case point, line, rectangle, circle, cuboid, sphere
  }

  enum Mode: String, CaseIterable, Sendable {
    case points, outline, surface, volume
  }

  enum RenderMode: String, CaseIterable, Sendable {
    case unordered, oldestFirst, oldestLast, backToFront, additive
  }

  var position = Point.zero
  var size = Point.zero
  var shape = Shape.point
  var mode = Mode.volume
  var renderMode = RenderMode.unordered
  var seed = 0.0
  var cells: [EmitterCell] = []
  // These multiply the cells' own.
  var birthRate = 1.0
  var lifetime = 1.0
  var velocity = 1.0
  var scale = 1.0
  var spin = 1.0

  /// Where a particle is born, given two numbers from 0 to 1.
  func origin(_ a: Double, _ b: Double) -> Point {
    func side(_ value: Double) -> Double { value < 0.5 ? -0.5 : 0.5 }
    let offset: Point =
      switch (shape, mode) {
      case (.point, _), (.circle, .points), (.sphere, .points): .zero
      case (.line, .points): Point(side(a) * size.x, 0)
      case (.line, _): Point((a - 0.5) * size.x, 0)
      case (.circle, .outline), (.sphere, .outline): Point(angle: 2 * .pi * a) * size.x
      case (.circle, _), (.sphere, _): Point(angle: 2 * .pi * a) * (size.x * b.squareRoot())
      case (_, .points): Point(side(a), side(b)) * size
      case (_, .outline):
        // One number runs along a width and then a height, and the other picks the side.
        a * (size.x + size.y) < size.x
          ? Point(a * (size.x + size.y) - size.x / 2, side(b) * size.y)
          : Point(side(b) * size.x, a * (size.x + size.y) - size.x - size.y / 2)
      default: Point(a - 0.5, b - 0.5) * size
      }
    return position + offset
  }

  /// The direction that a longitude of 0 stands for: up from a line, and otherwise to the right.
  var heading: Double { shape == .line ? -.pi / 2 : 0 }
}
