import Geometry
import PortableMath

/// Something that reshapes each of the outlines before it.
enum Modifier: Sendable {
  /// - Parameter isSequential: Whether the outlines count as one line.
  case trim(start: Track<Double>, end: Track<Double>, offset: Track<Double>, isSequential: Bool)
  case roundCorners(radius: Track<Double>)
  case puckerOrBloat(amount: Track<Double>)

  /// Nil if the type is not a modifier's.
  init?(_ element: Element, type: String) {
    switch type {
    case "tm":
      self = .trim(
        start: element.number(track: "s"), end: element.number(track: "e", or: 100),
        offset: element.number(track: "o"),
        isSequential: element.integer("m") == 2)
    case "rd": self = .roundCorners(radius: element.number(track: "r"))
    case "pb": self = .puckerOrBloat(amount: element.number(track: "a"))
    default: return nil
    }
  }

  var isStill: Bool {
    switch self {
    case .trim(let start, let end, let offset, _): start.isStill && end.isStill && offset.isStill
    case .roundCorners(let track), .puckerOrBloat(let track): track.isStill
    }
  }

  /// The most vertices that it makes of one.
  var growth: Double {
    if case .roundCorners = self { 2 } else { 1 }
  }

  func apply(to paths: [Path], at frame: Double) -> [Path] {
    switch self {
    case .trim(let start, let end, let offset, let isSequential):
      let (a, b) = (start[frame].share, end[frame].share)
      guard abs(a - b) < 1 else { return paths }
      guard a != b else { return paths.map { _ in Path() } }
      let turned = min(a, b) + offset[frame] / 360
      return Self.trim(
        paths.map(PathMeasure.init), from: turned - turned.rounded(.down), share: abs(a - b),
        isSequential: isSequential)
    case .roundCorners(let radius):
      let radius = radius[frame]
      return radius > 0
        ? paths.map { $0.reshaped { Self.round($0, isClosed: $1, by: radius) } } : paths
    case .puckerOrBloat(let amount):
      let amount = amount[frame] / 100
      return amount == 0
        ? paths : paths.map { $0.reshaped { vertices, _ in Self.pucker(vertices, by: amount) } }
    }
  }

  private static func trim(
    _ measures: [PathMeasure], from start: Double, share: Double, isSequential: Bool
  ) -> [Path] {
    let total = measures.reduce(0) { $0 + $1.length }
    var passed = 0.0
    return measures.map { measure in
      let (length, origin) = isSequential ? (total, passed) : (measure.length, 0)
      passed += measure.length
      // What runs past the end comes in again at the start.
      return measure.parts(
        [0, -1].map { ((start + $0) * length - origin, (start + share + $0) * length - origin) })
    }
  }

  /// Only a vertex without handles is a corner.
  private static func round(_ vertices: [Vertex], isClosed: Bool, by radius: Double) -> [Vertex] {
    vertices.enumerated().flatMap { index, vertex -> [Vertex] in
      guard vertex.arriving == .zero, vertex.leaving == .zero,
        isClosed || (index > 0 && index < vertices.count - 1)
      else { return [vertex] }
      let cuts = [vertices.count - 1, 1].map { step in
        let way = vertices[(index + step) % vertices.count].point - vertex.point
        return (way.normalized ?? .zero) * min(radius, way.length / 2)
      }
      return [
        Vertex(vertex.point + cuts[0], leaving: cuts[0] * -Shape.handle),
        Vertex(vertex.point + cuts[1], arriving: cuts[1] * -Shape.handle),
      ]
    }
  }

  /// Vertices go towards their mean, and the ends of their handles go away from it.
  private static func pucker(_ vertices: [Vertex], by amount: Double) -> [Vertex] {
    let middle = vertices.reduce(.zero) { $0 + $1.point } * (1 / Double(vertices.count))
    return vertices.map { vertex in
      let point = vertex.point.lerp(to: middle, by: amount)
      func moved(_ handle: Point) -> Point {
        (vertex.point + handle).lerp(to: middle, by: -amount) - point
      }
      return Vertex(point, arriving: moved(vertex.arriving), leaving: moved(vertex.leaving))
    }
  }
}
