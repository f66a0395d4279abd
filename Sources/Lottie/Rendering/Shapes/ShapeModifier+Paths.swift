import Errors
import Geometry
import PortableMath

extension ShapeModifier {
  var isStatic: Bool {
    switch self {
    case .trim(let trim): trim.start.isStatic && trim.end.isStatic && trim.offset.isStatic
    case .roundCorners(let property), .puckerAndBloat(let property): property.isStatic
    case .offset(let amount, _, let miterLimit): amount.isStatic && miterLimit.isStatic
    case .zigZag(let size, let ridges, let pointType):
      size.isStatic && ridges.isStatic && pointType.isStatic
    case .twist(let angle, let center): angle.isStatic && center.isStatic
    }
  }

  /// Whether it has lengths or places that count in its own group, however the groups of its paths are transformed.
  var usesOwnCoordinates: Bool {
    switch self {
    case .offset, .zigZag, .twist: true
    case .trim, .roundCorners, .puckerAndBloat: false
    }
  }

  /// A trim may cut a segment of each path in two, and rounding makes two vertices of a corner.
  func addSegments(to totals: inout PathTotals) {
    switch self {
    case .trim: totals.segments += totals.count
    case .roundCorners: totals.segments *= 2
    case .puckerAndBloat: break
    case .offset: totals.segments *= Path.usualGrowthByOffset
    case .zigZag(let size, let ridges, _):
      totals.segments *= ridges.maxCount + 1
      totals.length += totals.segments * 2 * (size.extremes.map(\.magnitude).max() ?? 0)
    case .twist(let angle, _):
      let widest =
        angle.inputs?.expression == nil ? angle.extremes.map(\.magnitude).max() ?? 0 : .infinity
      totals.segments *= Double(Path.piecesForTwist(by: widest.radians))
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
      return paths.map { $0.replacingVertices { Self.pucker($0, isClosed: $1, by: amount) } }
    case .offset(let amount, let join, let miterLimit):
      return paths.map { $0.offset(by: amount[frame], join: join, miterLimit: miterLimit[frame]) }
    case .zigZag(let size, let ridges, let pointType):
      let count = Int(
        ridges.count(at: frame).rounded().clamped(to: 0...Double(Limits.segmentsOfOnePath)))
      return paths.map {
        $0.zigZagged(by: size[frame], ridges: count, isSmooth: pointType[frame] == 2)
      }
    case .twist(let angle, let center):
      return paths.map { $0.twisted(by: angle[frame].radians, about: center[frame]) }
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

  /// Vertices move towards the centre of the bounds, and their control points move away from it.
  private static func pucker(_ vertices: [BezierVertex], isClosed: Bool, by amount: Double)
    -> [BezierVertex]
  {
    let center = Path(through: vertices, closed: isClosed).tightBounds.rect.center
    return vertices.map { vertex in
      let point = vertex.point.lerp(to: center, by: amount)
      func moved(_ tangent: Point) -> Point {
        (vertex.point + tangent).lerp(to: center, by: -amount) - point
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
