import Diagnostics
import Drawing
import Errors
import Geometry
import PortableMath

/// Paths and the basic shapes, with their markers.
extension SVGResolver {
  func shape(_ element: XMLElement, in context: ResolvingContext) -> SVGNode? {
    guard let path = path(of: element, in: context), !path.isEmpty else { return nil }
    let shape = painted(path, bounds: path.tightBounds, of: element, in: context)
    let takesMarkers = ["path", "line", "polyline", "polygon"].contains(element.name)
    guard takesMarkers, context.style.isVisible, !context.isInClipPath,
      case let markers = markers(on: path, of: element, in: context), !markers.isEmpty
    else { return SVGNode(.shape(shape)) }

    var filled = shape
    var stroked = shape
    filled.stroke = nil
    stroked.fill = nil
    let parts = context.style.paintOrder.flatMap { part in
      part == .markers ? markers : [SVGNode(.shape(part == .fill ? filled : stroked))]
    }
    var node = SVGNode(.group(parts))
    node.bounds = path.tightBounds
    return node
  }

  /// - Parameter bounds: What a gradient or a pattern is measured in.
  func painted(_ path: Path, bounds: Bounds, of element: XMLElement, in context: ResolvingContext)
    -> SVGShape
  {
    let style = context.style
    var shape = SVGShape(path: path)
    guard style.isVisible, add(segments: Double(path.segments.count), at: element) else {
      return shape
    }
    if context.isInClipPath {
      shape.fill = .color(SVGColor(own: .black))
      shape.fillRule = style.clipRule
      return shape
    }
    shape.fill = paint(
      style.fill, opacity: style.fillOpacity, bounds: bounds, covering: path.bounds, in: context)
    shape.fillRule = style.fillRule
    shape.strokeStyle = strokeStyle(in: context)
    if shape.strokeStyle.width > 0 {
      shape.stroke = paint(
        style.stroke, opacity: style.strokeOpacity, bounds: bounds,
        covering: path.bounds.grown(by: shape.strokeStyle.reach), in: context)
    }
    if shape.stroke != nil, !shape.strokeStyle.dashPattern.isEmpty {
      add(
        segments: StrokeStyle.dashCount(
          of: shape.strokeStyle.dashPattern, along: path.controlLength), at: element)
    }
    shape.isStrokeUnderFill = style.paintOrder.first { $0 != .markers } == .stroke
    return shape
  }

  private func strokeStyle(in context: ResolvingContext) -> StrokeStyle {
    var stroke = StrokeStyle()
    stroke.width = context.resolve(context.style.strokeWidth, along: \.diagonal)
    stroke.cap = context.style.lineCap
    stroke.join = context.style.lineJoin
    stroke.miterLimit = context.style.miterLimit
    let dashes = context.style.dashes.map { context.resolve($0, along: \.diagonal) }
    if dashes.allSatisfy({ $0 >= 0 }), dashes.contains(where: { $0 > 0 }) {
      stroke.dashPattern = dashes.count.isMultiple(of: 2) ? dashes : dashes + dashes
      stroke.dashPhase = context.resolve(context.style.dashOffset, along: \.diagonal)
    }
    return stroke
  }

  // MARK: Outlines

  private func path(of element: XMLElement, in context: ResolvingContext) -> Path? {
    func point(_ x: String, _ y: String) -> Point { self.point(x, y, of: element, in: context) }
    func oval(radii: Point) -> Path? {
      let rect = Rect(origin: point("cx", "cy") - radii, size: radii * 2)
      return rect.isEmpty ? nil : Path(oval: rect)
    }
    switch element.name {
    case "rect":
      let rect = Rect(origin: point("x", "y"), size: point("width", "height"))
      return rect.isEmpty ? nil : Self.path(of: rect, radii: radii(of: element, in: context))
    case "circle":
      return length("r", of: element, in: context, along: \.diagonal).flatMap {
        oval(radii: Point($0, $0))
      }
    case "ellipse": return oval(radii: radii(of: element, in: context))
    case "line": return Self.line(from: point("x1", "y1"), to: point("x2", "y2"))
    default:
      // These depend on nothing around them, and may be long.
      let path = parsedPaths[ObjectIdentifier(element)] ?? writtenPath(of: element)
      if context.isCopy { parsedPaths[ObjectIdentifier(element)] = path }
      return path
    }
  }

  /// The path of a `<path>`, a `<polyline>` or a `<polygon>`, as far as it is valid.
  private func writtenPath(of element: XMLElement) -> Path {
    let isPath = element.name == "path"
    guard let text = element[isPath ? "d" : "points"], !text.trimmed.isEmpty, text != "none" else {
      return Path()
    }
    var path = Path()
    do {
      path = try Path(data: isPath ? text : "M" + text)
    } catch {
      guard let validPart = error.validPart else {
        fail(Failure(error.problem), at: element)
        return Path()
      }
      warn("bad path data: \(error.problem); what follows is left out", at: element)
      path = validPart
    }
    guard element.name == "polygon" else { return path }
    var closed = Path()
    closed.addSubpath(path.segments, closed: true)
    return closed
  }

  /// One that is missing is the same as the other.
  private func radii(of element: XMLElement, in context: ResolvingContext) -> Point {
    let x = length("rx", of: element, in: context, along: \.x).flatMap { $0 < 0 ? nil : $0 }
    let y = length("ry", of: element, in: context, along: \.y).flatMap { $0 < 0 ? nil : $0 }
    return Point(x ?? y ?? 0, y ?? x ?? 0)
  }

  private static func line(from start: Point, to end: Point) -> Path {
    var path = Path()
    path.addSubpath([Segment(lineFrom: start, to: end)], closed: false)
    return path
  }

  /// Its corners are quarters of an ellipse.
  private static func path(of rect: Rect, radii: Point) -> Path {
    let radii = Point(min(radii.x, rect.size.x / 2), min(radii.y, rect.size.y / 2))
    guard radii.x > 0, radii.y > 0 else { return Path(rect: rect) }
    var pen = rect.origin + Point(radii.x, 0)
    var segments: [Segment] = []
    for direction in [Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)] {
      let corner = rect.center + (direction - direction.perpendicular) * rect.size * 0.5
      let curveStart = corner - direction * radii
      let curveEnd = corner + direction.perpendicular * radii
      segments.append(Segment(lineFrom: pen, to: curveStart))
      segments.append(Segment(quarterEllipseFrom: curveStart, around: corner, to: curveEnd))
      pen = curveEnd
    }
    var path = Path()
    path.addSubpath(segments, closed: true)
    return path
  }
}
