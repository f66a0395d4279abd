import Errors
import Geometry
import PortableMath

/// Where each path starts and which way it runs are as the Lottie specification says, since trims and
/// dashes show both.
extension ShapeGeometry {
  /// The length of the tangents of a cubic that stands for a quarter of the unit circle. Spencer
  /// Mortensen's value, which the specification uses, has the least radial error.
  static var circleTangent: Double { 0.551_915_024_493_510_6 }

  var isStatic: Bool {
    switch self {
    case .path(let path): path.isStatic
    case .rectangle(let center, let size, let radius, _):
      center.isStatic && size.isStatic && radius.isStatic
    case .ellipse(let center, let size, _): center.isStatic && size.isStatic
    case .polystar(let star, _):
      star.center.isStatic && star.pointCount.isStatic && star.rotation.isStatic
        && star.rings.allSatisfy { $0.radius.isStatic && $0.roundness.isStatic }
    }
  }

  /// A closed path has a closing line besides a segment for each vertex.
  var totals: PathTotals {
    func perimeter(_ size: LottieProperty<Point>) -> Double {
      2 * (size.extremes.map { abs($0.x) + abs($0.y) }.max() ?? 0)
    }
    switch self {
    case .path(let path):
      return PathTotals(count: 1, segments: max(1, path.maxSegmentCount), length: path.maxLength)
    case .rectangle(_, let size, let radius, _):
      return PathTotals(count: 1, segments: radius.isAlwaysZero ? 5 : 9, length: perimeter(size))
    case .ellipse(_, let size, _): return PathTotals(count: 1, segments: 5, length: perimeter(size))
    case .polystar(let star, _):
      let vertexCount = star.pointCount.maxCount * Double(star.rings.count)
      let radius = star.rings.flatMap(\.radius.extremes).map(\.magnitude).max() ?? 0
      let length = radius * max(2 * .pi, star.rings.count > 1 ? vertexCount : 0)
      return PathTotals(count: 1, segments: vertexCount + 1, length: length)
    }
  }

  func path(at frame: Double) -> Path {
    func closed(_ vertices: [BezierVertex], _ direction: ShapeDirection) -> Path {
      let path = Path(through: vertices, closed: true)
      return direction == .clockwise ? path : path.reversed
    }
    return switch self {
    case .path(let path): path[frame]
    case .rectangle(let center, let size, let radius, let direction):
      closed(
        Self.rectangle(around: center[frame], halfSize: size[frame] * 0.5, radius: radius[frame]),
        direction)
    case .ellipse(let center, let size, let direction):
      closed(Self.ellipse(around: center[frame], radii: size[frame] * 0.5), direction)
    case .polystar(let star, let direction): closed(star.vertices(at: frame), direction)
    }
  }

  private static func ellipse(around center: Point, radii: Point) -> [BezierVertex] {
    [Point(0, -1), Point(1, 0), Point(0, 1), Point(-1, 0)].map {
      let tangent = $0.perpendicular * radii * circleTangent
      return BezierVertex(point: center + $0 * radii, inTangent: -tangent, outTangent: tangent)
    }
  }

  private static func rectangle(around center: Point, halfSize: Point, radius: Double)
    -> [BezierVertex]
  {
    let half = Point(abs(halfSize.x), abs(halfSize.y))
    let corners = [Point(1, -1), Point(1, 1), Point(-1, 1), Point(-1, -1)].map {
      center + $0 * half
    }
    let radius = min(radius, half.x, half.y)
    guard radius > 0 else { return corners.map { BezierVertex(point: $0) } }
    let sideDirections = [Point(0, 1), Point(-1, 0), Point(0, -1), Point(1, 0)]
    return sideDirections.enumerated().flatMap { side, direction in
      let inset = direction * radius
      let tangent = direction * (radius * circleTangent)
      return [
        BezierVertex(point: corners[side] + inset, inTangent: -tangent),
        BezierVertex(point: corners[(side + 1) % corners.count] - inset, outTangent: tangent),
      ]
    }
  }
}

extension Polystar {
  fileprivate func vertices(at frame: Double) -> [BezierVertex] {
    let center = center[frame]
    let points = pointCount.count(at: frame).rounded().clamped(to: 0...Double(Limits.pathSegments))
    let startAngle = rotation[frame].radians - .pi / 2
    let rings = rings.map { (radius: $0.radius[frame], roundness: $0.roundness[frame]) }
    return (0..<Int(points) * rings.count).map { index in
      let ring = rings[index % rings.count]
      let angle = startAngle + 2 * .pi * Double(index) / (points * Double(rings.count))
      let spoke = Point(angle: angle) * ring.radius
      let tangent = spoke.perpendicular * (.pi / (2 * points) * ring.roundness / 100)
      return BezierVertex(point: center + spoke, inTangent: -tangent, outTangent: tangent)
    }
  }
}
