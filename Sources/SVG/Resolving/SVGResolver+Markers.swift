import Geometry

/// The arrowheads and dots on a path's vertices.
extension SVGResolver {
  func markers(on path: Path, of element: XMLElement, in context: ResolvingContext) -> [SVGNode] {
    let style = context.style
    guard style.startMarker ?? style.middleMarker ?? style.endMarker != nil else { return [] }
    let insideArcs = element["d"].map(Path.segmentsStartingInsideArcs) ?? []
    let vertices = path.vertices(leavingOutStartsOf: insideArcs)
    return vertices.enumerated().compactMap { index, vertex in
      let marker =
        index == 0
        ? style.startMarker : index == vertices.count - 1 ? style.endMarker : style.middleMarker
      return marker.flatMap { marker in
        inside(marker) { node(of: marker, at: vertex, isStart: index == 0, in: context) }
      }
    }
  }

  private func node(
    of marker: XMLElement, at vertex: (point: Point, angle: Double), isStart: Bool,
    in user: ResolvingContext
  ) -> SVGNode? {
    var context = definitionContext(of: marker, usedIn: user)
    context.contextPaints = (user.style.fill, user.style.stroke)
    let frame = Rect(
      size: Point(
        length("markerWidth", of: marker, in: context, along: \.x) ?? 3,
        length("markerHeight", of: marker, in: context, along: \.y) ?? 3))
    guard !frame.isEmpty else { return nil }
    let toFrame =
      viewBox(of: marker).map { aspectRatio(of: marker).map(from: $0, to: frame) } ?? .identity
    let pivot = toFrame.apply(to: point("refX", "refY", of: marker, in: context))
    let angle =
      switch marker["orient"] {
      case "auto": vertex.angle
      case "auto-start-reverse": vertex.angle + (isStart ? .pi : 0)
      default: value("orient", of: marker, Double.angle) ?? 0
      }
    let scale =
      marker["markerUnits"] == "userSpaceOnUse"
      ? 1 : user.resolve(user.style.strokeWidth, along: \.diagonal)
    return SVGNode(
      .group([SVGNode(.group(childNodes(of: marker, in: context)), transform: toFrame)]),
      transform: Affine(scale: scale).then(Affine(rotation: angle)).pivoting(
        on: pivot, placedAt: vertex.point),
      effects: crop(to: frame, of: marker))
  }
}

extension Path {
  /// The ends of its segments, each with the angle that lies halfway between the ways in and out.
  fileprivate func vertices(leavingOutStartsOf skipped: Set<Int>) -> [(point: Point, angle: Double)]
  {
    subpaths.flatMap { subpath in
      let run = Array(segments[subpath.indices])
      // A segment of no length has the direction of the one before it.
      var incoming: [Point?] = [nil]
      for segment in run {
        incoming.append(segment.direction(at: 1) ?? incoming[incoming.count - 1])
      }
      var outgoing = run.map { $0.direction(at: 0) } + [nil]
      if subpath.isClosed {
        incoming[0] = incoming[run.count]
        outgoing[run.count] = outgoing[0]
      }
      return ([run[0].p0] + run.map(\.p3)).enumerated().compactMap {
        index, point -> (Point, Double)? in
        guard !skipped.contains(subpath.indices.lowerBound + index) else { return nil }
        let before = incoming[index] ?? outgoing[index] ?? Point(1, 0)
        let after = outgoing[index] ?? before
        return (point, ((before + after).normalized ?? before.perpendicular).angle)
      }
    }
  }
}
