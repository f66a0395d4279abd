import Diagnostics
import Drawing
import Geometry
import PortableMath

/// Gradients and patterns.
extension SVGResolver {
  /// Nil if nothing is painted.
  /// - Parameters:
  ///   - bounds: What the units of `objectBoundingBox` are shares of.
  ///   - area: Holds all that will be painted.
  func paint(
    _ value: InheritedStyle.PaintValue, opacity: Double, bounds: Bounds, covering area: Bounds,
    in context: ResolvingContext
  ) -> SVGPaint? {
    switch value {
    case .none: return nil
    case .color(let color): return .color(resolve(color, in: context).faded(to: opacity))
    case .server(let element, let fallback):
      let server = templateChain(from: element)
      let units = element.name == "pattern" ? "patternUnits" : "gradientUnits"
      let usesBounds = server[units][units] != "userSpaceOnUse"
      guard !usesBounds || !bounds.rect.isEmpty else {
        return fallback.map { .color(resolve($0, in: context).faded(to: opacity)) }
      }
      guard element.name == "pattern" else {
        return gradient(server, opacity: opacity, box: usesBounds ? bounds.rect : nil, in: context)
      }
      return inside(element) {
        pattern(
          server, opacity: opacity, bounds: bounds, usesBounds: usesBounds, covering: area,
          in: context)
      }
    }
  }

  // MARK: Gradients

  /// - Parameter box: Nil if its lengths are in the shape's own units.
  private func gradient(
    _ server: TemplateChain, opacity: Double, box: Rect?, in user: ResolvingContext
  ) -> SVGPaint? {
    let (colors, offsets) = stops(of: server, opacity: opacity, in: user)
    guard let last = colors.last else { return nil }
    var context = user
    if box != nil { context.viewport = Point(1, 1) }
    let kind = server.elements[0].name
    func length(_ name: String, _ direction: KeyPath<Point, Double>, or share: Double) -> Double {
      let holder = server.elements.first { $0.name == kind && $0[name] != nil }
      return holder.flatMap { self.length(name, of: $0, in: context, along: direction) }
        ?? share * context.viewport[keyPath: direction]
    }

    let basis: Affine
    var focalOffset = 0.0
    var start = 0.0
    if kind == "linearGradient" {
      let origin = Point(length("x1", \.x, or: 0), length("y1", \.y, or: 0))
      let axis = Point(length("x2", \.x, or: 1), length("y2", \.y, or: 0)) - origin
      guard axis != .zero else { return .color(last) }
      basis = Affine(xAxis: axis, yAxis: axis.perpendicular, translation: origin)
    } else {
      let center = Point(length("cx", \.x, or: 0.5), length("cy", \.y, or: 0.5))
      let shares = center / context.viewport
      let focus = Point(length("fx", \.x, or: shares.x), length("fy", \.y, or: shares.y))
      let radius = length("r", \.diagonal, or: 0.5)
      // Two circles, of which one lies inside the other, shrink to a point. The stops start where the inner one is.
      start = max(0, length("fr", \.diagonal, or: 0)) / radius
      guard radius > 0, start < 1 else { return .color(last) }
      let toPoint = (focus - center) * (1 / (1 - start))
      if toPoint.length > 1.01 * radius {
        warn(
          "a focus outside its circle is not supported, so it is moved to the edge",
          at: server["fx"])
      }
      focalOffset = min(toPoint.length / radius, Gradient.largestFocalOffset)
      basis = Gradient.basis(
        origin: center, axis: (toPoint.normalized ?? Point(1, 0)) * radius, focalOffset: focalOffset
      )
    }
    let toShape = basis.then(
      transform("gradientTransform", of: server["gradientTransform"], in: context)
    )
    .then(box.map(Affine.init(unitSquareTo:)) ?? .identity)
    guard let map = toShape.inverse else { return nil }
    let gradient = Gradient(
      kind == "linearGradient" ? .axial : .radial,
      stops: offsets.map { Gradient.Stop(.clear, at: start.lerp(to: 1, by: $0)) }, map: map,
      focalOffset: focalOffset,
      spread: value("spreadMethod", of: server["spreadMethod"], Gradient.Spread.init) ?? .pad)
    return .gradient(gradient, colors: colors)
  }

  /// They reach from 0 to 1, unless there are none.
  private func stops(of server: TemplateChain, opacity: Double, in user: ResolvingContext) -> (
    colors: [SVGColor], offsets: [Double]
  ) {
    let elements = server.elements.lazy.map { $0.children.filter { $0.name == "stop" } }.first {
      !$0.isEmpty
    }
    guard let elements, add(segments: Double(elements.count), at: server.elements[0]) else {
      return ([], [])
    }
    var colors = elements.map {
      color("stop", of: $0, in: definitionContext(of: $0, usedIn: user)).faded(to: opacity)
    }
    var reached = 0.0
    var offsets = elements.map {
      reached = max(reached, value("offset", of: $0, Double.fraction) ?? 0)
      return reached
    }
    if offsets[0] > 0 {
      colors.insert(colors[0], at: 0)
      offsets.insert(0, at: 0)
    }
    if reached < 1 {
      colors += colors.suffix(1)
      offsets.append(1)
    }
    return (colors, offsets)
  }

  // MARK: Patterns

  private func pattern(
    _ server: TemplateChain, opacity: Double, bounds: Bounds, usesBounds: Bool,
    covering area: Bounds,
    in user: ResolvingContext
  ) -> SVGPaint? {
    var context = user
    if usesBounds { context.viewport = Point(1, 1) }
    func length(_ name: String, _ direction: KeyPath<Point, Double>) -> Double {
      self.length(name, of: server[name], in: context, along: direction) ?? 0
    }
    var tile = Rect(length("x", \.x), length("y", \.y), length("width", \.x), length("height", \.y))
    guard !tile.isEmpty, let holder = server.holder else {
      return nil
    }
    if usesBounds { tile = Affine(unitSquareTo: bounds.rect).apply(to: Bounds(tile)).rect }

    var toTile = Affine.identity
    if let viewBox = viewBox(of: server["viewBox"]) {
      toTile = aspectRatio(of: server["preserveAspectRatio"]).map(
        from: viewBox, to: Rect(size: tile.size))
    } else if server["patternContentUnits"]["patternContentUnits"] == "objectBoundingBox" {
      toTile = Affine(scale: bounds.rect.size)
    }
    let toShape = Affine(translation: tile.origin).then(
      transform("patternTransform", of: server["patternTransform"], in: user))
    guard let toGrid = toShape.inverse?.then(Affine(scale: Point(1, 1) / tile.size)) else {
      return nil
    }
    // The margin keeps a rounding error from adding a row of tiles.
    let covered = toGrid.apply(to: area.intersection(user.nearPicture)).grown(by: -1e-9)
    let first = Point(covered.low.x.rounded(.down), covered.low.y.rounded(.down))
    let counts = Point(covered.high.x.rounded(.up), covered.high.y.rounded(.up)) - first
    guard counts.x >= 1, counts.y >= 1 else { return nil }

    let countBefore = count
    let nodes = childNodes(of: holder, in: definitionContext(of: holder, usedIn: user)).map {
      SVGNode(.group([$0]), transform: toTile)
    }
    guard add(layers: 1, at: holder),
      multiplyCount(since: countBefore, by: counts.x * counts.y, at: holder)
    else { return nil }
    return .pattern(
      SVGPattern(
        nodes: nodes, tileSize: tile.size,
        transform: Affine(translation: first * tile.size).then(toShape),
        columns: Int(counts.x), rows: Int(counts.y), opacity: opacity))
  }
}
