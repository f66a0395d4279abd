import Geometry

/// A point of a path, with its handles relative to it.
struct Vertex {
  var point: Point
  var arriving: Point
  var leaving: Point

  init(_ point: Point, arriving: Point = .zero, leaving: Point = .zero) {
    (self.point, self.arriving, self.leaving) = (point, arriving, leaving)
  }
}

extension Path {
  init(through vertices: [Vertex], closed: Bool) {
    self.init()
    add(vertices, closed: closed)
  }

  /// A straight side keeps its handles at its ends, so that it bends as it should when it is morphed.
  mutating func add(_ vertices: [Vertex], closed: Bool) {
    let sides = (0..<max(0, vertices.count - (closed ? 0 : 1))).map { index in
      let (a, b) = (vertices[index], vertices[(index + 1) % vertices.count])
      var segment = Segment(a.point, a.point + a.leaving, b.point + b.arriving, b.point)
      segment.isLine = a.leaving == .zero && b.arriving == .zero
      return segment
    }
    addSubpath(sides, closed: closed)
  }

  /// With each subpath rebuilt from other vertices.
  func reshaped(_ reshape: (_ vertices: [Vertex], _ isClosed: Bool) -> [Vertex]) -> Path {
    subpaths.reduce(into: Path()) { result, subpath in
      let sides = segments[drawnIndices(of: subpath)]
      var vertices = [Vertex(sides[sides.startIndex].p0)]
      for side in sides {
        vertices[vertices.count - 1].leaving = side.isLine ? .zero : side.p1 - side.p0
        vertices.append(Vertex(side.p3, arriving: side.isLine ? .zero : side.p2 - side.p3))
      }
      if subpath.isClosed, let last = vertices.popLast() { vertices[0].arriving = last.arriving }
      result.add(reshape(vertices, subpath.isClosed), closed: subpath.isClosed)
    }
  }
}
