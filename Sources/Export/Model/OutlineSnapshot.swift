import Drawing
import Geometry

/// An outline as a form and the numbers that go with it.
struct OutlineSnapshot {
  let form: ShapeForm
  var values: [(channel: ItemSnapshot.Channel, numbers: [Double])]
  var stroke: StrokeForm?

  /// - Parameter perspective: It moves the control points, of curves that are cut short enough for that.
  init(_ outline: Outline, in perspective: Projection) {
    switch outline {
    // Where two things share an edge, one of them is moved off it, or players would smooth that edge twice.
    case .boxUnderBorder(let box, let border, let opacity):
      self.init(.box(box.inset(by: opacity < 1 ? 0 : border / 2)), in: perspective)
    case .touchedPixels(let rect): self.init(.box(RoundedRect(rect.inset(by: -1))), in: perspective)
    case .clippedRing(let outer, let inner):
      self.init(.ring(outer: RoundedRect(outer.rect.inset(by: -1)), inner: inner), in: perspective)
    case .box(let box):
      guard box.hasPlainCorners, perspective == .identity else {
        self.init(Path(roundedRect: box), .nonZero, in: perspective)
        return
      }
      self.init(
        form: .box,
        values: [
          (.box, [box.rect.minX, box.rect.minY, box.rect.size.x, box.rect.size.y]),
          (.radius, [box.radius]),
        ])
    case .ring(let outer, let inner):
      var path = Path(roundedRect: outer)
      path.append(Path(roundedRect: inner))
      self.init(path, .evenOdd, in: perspective)
    case .interior(let path, let rule): self.init(path, rule, in: perspective)
    case .glyphs(let path): self.init(path, .nonZero, in: perspective)
    case .stroke(let path, let style):
      self.init(path, .nonZero, in: perspective)
      let isDashed = style.dashPattern.reduce(0, +) > 0
      // A pattern of an odd length repeats with its dashes and gaps exchanged.
      let dashes =
        !isDashed
        ? []
        : style.dashPattern + (style.dashPattern.count.isMultiple(of: 2) ? [] : style.dashPattern)
      stroke = StrokeForm(
        cap: style.cap, join: style.join, miterLimit: style.miterLimit, dashCount: dashes.count)
      values += [(.lineWidth, [style.width]), (.trim, [max(0, style.start), min(1, style.end)])]
      if isDashed { values += [(.dashes, dashes), (.dashPhase, [style.dashPhase])] }
    }
  }

  private init(form: ShapeForm, values: [(channel: ItemSnapshot.Channel, numbers: [Double])]) {
    self.form = form
    self.values = values
  }

  private init(_ path: Path, _ rule: FillRule, in perspective: Projection) {
    let path = perspective == .identity ? path : path.withShortCurves(for: perspective)
    let points = path.subpaths.flatMap { subpath in
      [path.segments[subpath.indices.lowerBound].p0]
        + path.segments[subpath.indices].flatMap { [$0.p1, $0.p2, $0.p3] }
    }
    let subpaths = path.subpaths.map {
      ShapeForm.Subpath(areLines: path.segments[$0.indices].map(\.isLine), isClosed: $0.isClosed)
    }
    self.init(
      form: .path(subpaths, rule),
      values: [(.path, points.map(perspective.apply).flatMap { [$0.x, $0.y] })])
  }

  /// The letters in a line of text, each moved so that its first point is the origin, and with the place of that point.
  static func glyphs(in line: Path) -> [(path: Path, origin: Point)] {
    // A hole must be filled together with the outline around it. So a contour joins every one whose bounds hold it, and a glyph may list
    // those in any order.
    let contours = line.contours
    let mostContoursApart = 32
    var leaders = Array(contours.indices)
    func leader(of index: Int) -> Int {
      leaders[index] == index ? index : leader(of: leaders[index])
    }
    for index in contours.indices {
      for other in (index - mostContoursApart..<index + mostContoursApart).clamped(
        to: contours.indices)
      where contours[other].bounds.grown(by: 1e-6).contains(contours[index].bounds) {
        let pair = [leader(of: index), leader(of: other)].sorted()
        leaders[pair[1]] = pair[0]
      }
    }
    var letters = contours.map { _ in Path() }
    for index in contours.indices { letters[leader(of: index)].append(contours[index]) }
    return letters.filter { !$0.isEmpty }.map { letter in
      let origin = letter.segments[0].p0
      return (letter.applying(Affine(translation: -origin)), origin)
    }
  }
}

extension Segment {
  /// Itself, or else halves, quarters or eighths of it, such that projecting their control points is close to projecting the curve.
  fileprivate func pieces(for perspective: Projection, halvings: Int = 3) -> [Segment] {
    guard !isLine, halvings > 0 else { return [self] }
    let points = [p0, p1, p2, p3].map(perspective.apply)
    let projected = Segment(points[0], points[1], points[2], points[3])
    let miss = perspective.apply(to: point(at: 0.5)) - projected.point(at: 0.5)
    // An error along the curve does not show.
    let along = projected.velocity(at: 0.5)
    guard abs(miss.cross(along)) > 0.2 * along.length else { return [self] }
    return [slice(from: 0, to: 0.5), slice(from: 0.5, to: 1)].flatMap {
      $0.pieces(for: perspective, halvings: halvings - 1)
    }
  }
}

extension Path {
  fileprivate func withShortCurves(for perspective: Projection) -> Path {
    var path = Path()
    for subpath in subpaths {
      // Closing a subpath adds its last line again.
      var drawn = segments[subpath.indices]
      if subpath.isClosed, drawn.count > 1, drawn.last?.isLine == true { drawn.removeLast() }
      path.addSubpath(drawn.flatMap { $0.pieces(for: perspective) }, closed: subpath.isClosed)
    }
    return path
  }

  /// Each subpath as a path.
  var contours: [Path] {
    subpaths.map { subpath in
      var contour = Path()
      contour.addSubpath(segments[subpath.indices], closed: subpath.isClosed)
      return contour
    }
  }
}

extension ShapeForm {
  /// The length of all its subpaths, given the numbers of the channel `path`.
  func length(of numbers: [Double]) -> Double {
    var path = Path()
    for (_, segments, isClosed) in contours(of: numbers) where !segments.isEmpty {
      path.addSubpath(segments, closed: isClosed)
    }
    return PathMeasure(path).length
  }

  /// Reads the numbers of the channel `path`.
  func contours(of numbers: [Double]) -> [(start: Point, segments: [Segment], isClosed: Bool)] {
    var points = stride(from: 0, to: numbers.count, by: 2).map {
      Point(numbers[$0], numbers[$0 + 1])
    }[...]
    return subpaths.map { subpath in
      let start = points.removeFirst()
      var last = start
      var segments = subpath.areLines.map { isLine in
        var segment = Segment(
          last, points.removeFirst(), points.removeFirst(), points.removeFirst())
        segment.isLine = isLine
        last = segment.p3
        return segment
      }
      // Closing a subpath draws its last line.
      if subpath.isClosed, segments.last?.isLine == true { segments.removeLast() }
      return (start, segments, subpath.isClosed)
    }
  }
}
