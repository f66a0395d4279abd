import Geometry
import PortableMath

/// After Effects' Offset Paths, Zig Zag and Twist.
extension Path {
  /// How many segments an offset is counted to make of each.
  static var usualGrowthByOffset: Double { 32 }

  /// A closed outline grows by the area of its stroke, or shrinks by it. An open one becomes that area.
  func offset(by amount: Double, join: LineJoin, miterLimit: Double) -> Path {
    guard amount != 0, !isEmpty else { return self }
    var style = StrokeStyle()
    style.width = 2 * abs(amount)
    style.join = join
    style.cap = join == .round ? .round : .butt
    style.miterLimit = miterLimit
    var closed = Path()
    var open = Path()
    for subpath in subpaths {
      let run = segments[drawnIndices(of: subpath)]
      if subpath.isClosed {
        closed.addSubpath(run, closed: true)
      } else {
        open.addSubpath(run, closed: false)
      }
    }
    var result =
      Path(amount > 0 ? .union : .subtraction, of: [closed, closed.area(ofStroke: style)]) ?? closed
    let line = open.area(ofStroke: style)
    result.append(Path(.union, of: [line]) ?? line)
    return result
  }

  private func area(ofStroke style: StrokeStyle) -> Path {
    var polygons = Polygons()
    var stroker = Stroker()
    // No facet shows until the outline is some thousands of pixels large.
    let tolerance = (bounds.rect.size.length + style.width) / 8000
    _ = stroker.add(
      self, style: style, transform: .identity, tolerance: tolerance, visible: nil,
      deadline: .never, to: &polygons)
    return zip([0] + polygons.ends, polygons.ends).reduce(into: Path()) { area, range in
      let corners = polygons.points[range.0..<range.1]
      area.addSubpath(
        zip(corners, corners.dropFirst()).map { Segment(lineFrom: $0, to: $1) }, closed: true)
    }
  }

  /// Puts some ridges evenly between each two vertices, and pushes all of them to either side by turns.
  func zigZagged(by size: Double, ridges: Int, isSmooth: Bool) -> Path {
    guard size != 0 else { return self }
    return replacingVertices { vertices, isClosed in
      let sides = (0..<vertices.count - (isClosed ? 0 : 1)).map {
        PathMeasure(
          Path(through: [vertices[$0], vertices[($0 + 1) % vertices.count]], closed: false))
      }
      var result: [BezierVertex] = []
      func add(_ point: Point, heading: Point, before: PathMeasure?, after: PathMeasure?) {
        let push = heading.perpendicular * (result.count.isMultiple(of: 2) ? size : -size)
        let handle = heading * (isSmooth ? 0.5 / Double(ridges + 1) : 0)
        result.append(
          BezierVertex(
            point: point + push, inTangent: handle * -(before?.length ?? 0),
            outTangent: handle * (after?.length ?? 0)))
      }
      for (index, vertex) in vertices.enumerated() {
        let before = index > 0 ? sides[index - 1] : isClosed ? sides.last : nil
        let after = index < sides.count ? sides[index] : nil
        let arriving = before.map { $0.pose(at: $0.length).direction } ?? .zero
        let leaving = after?.pose(at: 0).direction ?? .zero
        add(
          vertex.point, heading: (arriving + leaving).normalized ?? leaving, before: before,
          after: after)
        guard let after else { continue }
        for ridge in 0..<ridges {
          let (point, heading) = after.pose(
            at: after.length * Double(ridge + 1) / Double(ridges + 1))
          add(point, heading: heading, before: after, after: after)
        }
      }
      return result
    }
  }

  /// How many curves a twist makes of each segment.
  static func piecesForTwist(by angle: Double) -> Int {
    8 + Int((4 * abs(angle)).clamped(to: 0...120))
  }

  /// Turns the centre by the whole angle, and each point by less, down to nothing for the farthest.
  func twisted(by angle: Double, about center: Point) -> Path {
    let pieces = Self.piecesForTwist(by: angle)
    let shares = (0...3 * pieces).map { Double($0) / Double(3 * pieces) }
    let samples = segments.map { segment in shares.map { segment.point(at: $0) - center } }
    guard angle != 0, let reach = samples.joined().map(\.length).max(), reach > 0 else {
      return self
    }
    return subpaths.reduce(into: Path()) { result, subpath in
      let curves = samples[drawnIndices(of: subpath)].flatMap { offsets in
        let points = offsets.map {
          center + $0.rotated(by: Point(angle: angle * (1 - $0.length / reach)))
        }
        return stride(from: 0, to: 3 * pieces, by: 3).map { Segment(through: points[$0...$0 + 3]) }
      }
      result.addSubpath(curves, closed: subpath.isClosed)
    }
  }
}

extension Segment {
  /// The cubic that passes four points at its ends and its thirds.
  fileprivate init(through points: ArraySlice<Point>) {
    func sum(_ weights: [Double]) -> Point {
      zip(points, weights).reduce(.zero) { $0 + $1.0 * ($1.1 / 6) }
    }
    self.init(
      points[points.startIndex], sum([-5, 18, -9, 2]), sum([2, -9, 18, -5]),
      points[points.endIndex - 1])
  }
}
