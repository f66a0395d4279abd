import Geometry
import PortableMath

extension ShapeModifier {
  var isStatic: Bool {
    switch self {
    case .trim(let trim): trim.start.isStatic && trim.end.isStatic && trim.offset.isStatic
    case .roundCorners(let property), .puckerAndBloat(let property): property.isStatic
    }
  }

  /// A trim may cut a segment of each path in two, and rounding makes two vertices of a corner.
  func addSegments(to totals: inout PathTotals) {
    switch self {
    case .trim: totals.segments += totals.count
    case .roundCorners: totals.segments *= 2
    case .puckerAndBloat: break
    }
  }

  func apply(to paths: [Path], at frame: Double) -> [Path] {
    switch self {
    case .trim(let trim): return trim.apply(to: paths, at: frame)
    case .roundCorners(let property):
      let radius = property[frame]
      guard radius > 0 else { return paths }
      return paths.map { $0.replacingVertices { Self.round($0, isClosed: $1, by: radius) } }
    case .puckerAndBloat(let property):
      let amount = property[frame] / 100
      guard amount != 0 else { return paths }
      return paths.map { $0.replacingVertices { vertices, _ in Self.pucker(vertices, by: amount) } }
    }
  }

  /// Only a vertex without tangents is a corner.
  private static func round(_ vertices: [BezierVertex], isClosed: Bool, by radius: Double)
    -> [BezierVertex]
  {
    vertices.enumerated().flatMap { index, vertex -> [BezierVertex] in
      let isEnd = !isClosed && (index == 0 || index == vertices.count - 1)
      guard vertex.inTangent == .zero, vertex.outTangent == .zero, !isEnd else { return [vertex] }
      func inset(towards neighbor: Int) -> Point {
        let side = vertices[neighbor % vertices.count].point - vertex.point
        return (side.normalized ?? .zero) * min(radius, side.length / 2)
      }
      let before = inset(towards: index + vertices.count - 1)
      let after = inset(towards: index + 1)
      let tangent = -ShapeGeometry.circleTangent
      return [
        BezierVertex(point: vertex.point + before, outTangent: before * tangent),
        BezierVertex(point: vertex.point + after, inTangent: after * tangent),
      ]
    }
  }

  /// Vertices move towards their mean, and their control points move away from it.
  private static func pucker(_ vertices: [BezierVertex], by amount: Double) -> [BezierVertex] {
    let mean = vertices.reduce(.zero) { $0 + $1.point } * (1 / Double(vertices.count))
    return vertices.map { vertex in
      let point = vertex.point.lerp(to: mean, by: amount)
      func moved(_ tangent: Point) -> Point {
        (vertex.point + tangent).lerp(to: mean, by: -amount) - point
      }
      return BezierVertex(
        point: point, inTangent: moved(vertex.inTangent), outTangent: moved(vertex.outTangent))
    }
  }
}

extension ShapeTrim {
  fileprivate func apply(to paths: [Path], at frame: Double) -> [Path] {
    let start = start[frame].fraction
    let end = end[frame].fraction
    let kept = abs(start - end)
    guard kept < 1 else { return paths }
    guard kept > 0 else { return paths.map { _ in Path() } }
    let shifted = min(start, end) + offset[frame] / 360
    let from = shifted - shifted.rounded(.down)

    let measures = paths.map(PathMeasure.init)
    let totalLength = measures.reduce(0) { $0 + $1.length }
    var lengthBefore = 0.0
    return measures.map { measure in
      let length = mode == .sequential ? totalLength : measure.length
      let origin = mode == .sequential ? lengthBefore : 0
      lengthBefore += measure.length
      // What runs past the end comes in again at the start.
      return measure.parts(
        [0, -1].map { ((from + $0) * length - origin, (from + kept + $0) * length - origin) })
    }
  }
}

extension Path {
  fileprivate func replacingVertices(
    _ replace: (_ vertices: [BezierVertex], _ isClosed: Bool) -> [BezierVertex]
  ) -> Path {
    subpaths.reduce(into: Path()) { result, subpath in
      result.addSubpath(
        through: replace(vertices(of: subpath), subpath.isClosed), closed: subpath.isClosed)
    }
  }
}
