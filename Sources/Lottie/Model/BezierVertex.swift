import Geometry

enum BezierKey: String {
  case vertices = "v"
  case inTangents = "i"
  case outTangents = "o"
  case isClosed = "c"
}

/// A point of a path, with its tangents relative to it. This is how Lottie writes paths.
struct BezierVertex {
  var point: Point
  var inTangent = Point.zero
  var outTangent = Point.zero
}

extension Path {
  init(through vertices: [BezierVertex], closed: Bool) {
    self.init()
    addSubpath(through: vertices, closed: closed)
  }

  /// A straight side keeps its control points at its ends, so that it bends as it should when it is
  /// interpolated with a curved one.
  mutating func addSubpath(through vertices: [BezierVertex], closed: Bool) {
    let sides = (0..<max(0, vertices.count - (closed ? 0 : 1))).map { index in
      let start = vertices[index]
      let end = vertices[(index + 1) % vertices.count]
      var segment = Segment(
        start.point, start.point + start.outTangent, end.point + end.inTangent, end.point)
      segment.isLine = start.outTangent == .zero && end.inTangent == .zero
      return segment
    }
    addSubpath(sides, closed: closed)
  }

  func vertices(of subpath: Subpath) -> [BezierVertex] {
    let sides = segments[drawnIndices(of: subpath)]
    var vertices = [BezierVertex(point: sides[sides.startIndex].p0)]
    for side in sides {
      vertices[vertices.count - 1].outTangent = side.isLine ? .zero : side.p1 - side.p0
      vertices.append(
        BezierVertex(point: side.p3, inTangent: side.isLine ? .zero : side.p2 - side.p3))
    }
    if subpath.isClosed, let last = vertices.popLast() { vertices[0].inTangent = last.inTangent }
    return vertices
  }

  func replacingVertices(
    _ replace: (_ vertices: [BezierVertex], _ isClosed: Bool) -> [BezierVertex]
  ) -> Path {
    subpaths.reduce(into: Path()) { result, subpath in
      result.addSubpath(
        through: replace(vertices(of: subpath), subpath.isClosed), closed: subpath.isClosed)
    }
  }
}
