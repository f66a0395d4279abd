import Diagnostics
import Drawing
import Errors
import Geometry

/// Groups, viewports and reuse.
extension SVGResolver {
  private static let shapes: Set = [
    "circle", "ellipse", "line", "path", "polygon", "polyline", "rect",
  ]
  /// Elements that are not drawn where they stand, and unsupported ones that have already been warned of.
  private static let undrawn: Set = [
    "clipPath", "color-profile", "cursor", "defs", "desc", "filter", "linearGradient", "marker",
    "mask",
    "metadata", "pattern", "radialGradient", "stop", "style", "symbol", "title", "view", "animate",
    "animateColor", "animateMotion", "animateTransform", "set", "script",
  ]

  /// The outermost `<svg>`, whose size is the picture's.
  func rootNode() -> (root: SVGNode, size: Point) {
    let viewBox = viewBox(of: root)
    var outside = ResolvingContext(viewport: viewBox?.size ?? Point(100, 100))
    let own = context(for: root, in: outside)
    /// There is nothing around the picture for a percentage to be a share of.
    func side(_ name: String) -> Double? {
      guard let length = value(name, of: root, Length.init) else { return nil }
      if case .share = length { return nil }
      return own.resolve(length, along: \.x)
    }
    var width = side("width")
    var height = side("height")
    if let shape = viewBox?.size {
      width = width ?? height.map { $0 * shape.x / shape.y } ?? shape.x
      height = height ?? width.map { $0 * shape.y / shape.x }
    }
    outside.viewport = Point(width ?? 100, height ?? 100)
    if width != nil, height != nil {
      outside.nearPicture = Bounds(Rect(size: outside.viewport)).grown(by: outside.viewport)
    }
    var nodes = node(for: root, in: outside, size: outside.viewport).map { [$0] } ?? []

    // With neither a size nor a view box, it is as large as what it draws.
    let reach = SVGNode(.group(nodes)).item(currentColor: .black).bounds
    let fallback = reach.isEmpty ? outside.viewport : reach.high
    let size = Point(width ?? fallback.x, height ?? fallback.y)
    if Rect(size: size).isEmpty || !size.length.isFinite {
      fail(Failure("its width and its height must be above 0"), at: root)
    }
    if case .own(let color)? = (root["background-color"] ?? root["background"]).flatMap(colorValue),
      color.alpha > 0
    {
      nodes.insert(
        SVGNode(.picture(DisplayItem(.fill(.box(RoundedRect(Rect(size: size))), .color(color))))),
        at: 0)
    }
    return (SVGNode(.group(nodes)), size)
  }

  func childNodes(of element: XMLElement, in context: ResolvingContext) -> [SVGNode] {
    element.children.compactMap { node(for: $0, in: context) }
  }

  /// Nil if it draws nothing.
  /// - Parameters:
  ///   - use: The `<use>` that names it.
  ///   - size: For the outermost `<svg>`.
  private func node(
    for element: XMLElement, in outer: ResolvingContext, use: XMLElement? = nil, size: Point? = nil
  ) -> SVGNode? {
    guard !Self.undrawn.contains(element.name) || (element.name == "symbol" && use != nil),
      isShown(element)
    else { return nil }
    let isClipShape =
      Self.shapes.contains(element.name) || element.name == "text" || element.name == "use"
    guard isClipShape || !outer.isInClipPath else { return nil }
    let countBefore = count
    return inside(element, levels: 1 + filterDepth(of: element)) {
      let context = context(for: element, in: outer)
      var map = transform("transform", of: element, in: context)
      guard var node = contents(of: element, in: context.transformed(by: map), use: use, size: size)
      else { return nil }
      if element["transform-box"] != nil {
        map = transform("transform", of: element, in: context, bounds: node.bounds)
      }
      node.transform = node.transform.then(map)
      guard node.transform.inverse != nil else { return nil }
      if !context.isCopy { node.id = element["id"] }
      if !context.isInClipPath {
        node.opacity = value("opacity", of: element, Double.fraction) ?? 1
        node.blendMode = value("mix-blend-mode", of: element, BlendMode.init(css:)) ?? .normal
        if element["isolation"] == "isolate" { node.effects.append(.isolation) }
        for filter in filters(of: element, bounds: node.bounds, in: context) {
          guard multiplyCount(since: countBefore, by: filter.copyCount, at: element) else {
            return nil
          }
          node.effects.append(.filter(filter))
        }
      }
      node.effects += clipEffects(of: element, bounds: node.bounds, in: context)
      if !context.isInClipPath {
        node.effects += maskEffects(of: element, bounds: node.bounds, in: context)
      }
      return node
    }
  }

  private func contents(
    of element: XMLElement, in context: ResolvingContext, use: XMLElement?, size: Point?
  )
    -> SVGNode?
  {
    switch element.name {
    case "g", "a": return SVGNode(.group(childNodes(of: element, in: context)))
    case "switch":
      let chosen = element.children.first { !Self.undrawn.contains($0.name) && meetsConditions($0) }
      return chosen.flatMap { node(for: $0, in: context) }.map { SVGNode(.group([$0])) }
    case "svg", "symbol": return viewport(element, in: context, use: use, size: size)
    case "use": return copy(for: element, in: context)
    case "image": return image(element, in: context)
    case "text": return text(element, in: context)
    case _ where Self.shapes.contains(element.name): return shape(element, in: context)
    default:
      warn("<\(element.name)> is not supported, so it is left out", at: element)
      return nil
    }
  }

  func isShown(_ element: XMLElement) -> Bool {
    element["display"] != "none" && meetsConditions(element)
  }

  /// The language is taken to be English, so that a picture is the same on every machine.
  private func meetsConditions(_ element: XMLElement) -> Bool {
    let languages = element["systemLanguage"]?.split(separator: ",").map {
      $0.trimmed.prefix { $0 != "-" }
    }
    let features = element["requiredFeatures"]?.split(whereSeparator: \.isWhitespace) ?? []
    let lacksFeature = features.contains {
      !$0.hasPrefix("http://www.w3.org/TR/SVG11/feature#")
        || ["#Extensibility", "Animation", "#Script", "Font"].contains(where: $0.hasSuffix)
    }
    return element["requiredExtensions"] == nil && languages?.contains("en") != false
      && !lacksFeature
  }

  /// A transform, about its `transform-origin`.
  /// - Parameter bounds: Those of the element, if it has any.
  func transform(
    _ name: String, of element: XMLElement, in context: ResolvingContext, bounds: Bounds = .empty
  )
    -> Affine
  {
    guard let transform = value(name, of: element, Affine.init(transformList:)) else {
      return .identity
    }
    let usesBounds = element["transform-box"] == "fill-box" && !bounds.isEmpty
    let box = usesBounds ? bounds.rect : Rect(size: context.viewport)
    let (x, y) = value("transform-origin", of: element, Self.origin) ?? (.pixels(0), .pixels(0))
    var boxContext = context
    boxContext.viewport = box.size
    let origin =
      box.origin + Point(boxContext.resolve(x, along: \.x), boxContext.resolve(y, along: \.y))
    return transform.pivoting(on: origin, placedAt: origin)
  }

  private static func origin(_ text: String) -> (x: Length, y: Length)? {
    let shares: [Substring: Double] = ["left": 0, "top": 0, "center": 0.5, "right": 1, "bottom": 1]
    let given = text.split(whereSeparator: \.isWhitespace)
    var words: [Substring] = [given.first ?? "center", given.dropFirst().first ?? "center"]
    if ["top", "bottom"].contains(words[0]) || ["left", "right"].contains(words[1]) {
      words.reverse()
    }
    let lengths = words.compactMap { shares[$0].map(Length.share) ?? Length(String($0)) }
    return lengths.count == 2 ? (lengths[0], lengths[1]) : nil
  }

  // MARK: Viewports

  func viewBox(of element: XMLElement) -> Rect? {
    value("viewBox", of: element) {
      guard let numbers = Double.list($0), numbers.count == 4 else { return nil }
      let rect = Rect(numbers[0], numbers[1], numbers[2], numbers[3])
      return rect.isEmpty ? nil : rect
    }
  }

  func aspectRatio(of element: XMLElement) -> AspectRatio {
    value("preserveAspectRatio", of: element) { AspectRatio($0) } ?? AspectRatio()
  }

  /// Cuts off what lies outside a viewport, unless the element lets that show.
  func crop(to rect: Rect, of element: XMLElement) -> [SVGEffect] {
    element["overflow"] == "visible" || element["overflow"] == "auto" ? [] : [.crop(rect)]
  }

  private func viewport(
    _ element: XMLElement, in context: ResolvingContext, use: XMLElement?, size: Point?
  )
    -> SVGNode?
  {
    func side(_ name: String, _ direction: KeyPath<Point, Double>) -> Double {
      use.flatMap { length(name, of: $0, in: context, along: direction) }
        ?? length(name, of: element, in: context, along: direction)
        ?? context.viewport[keyPath: direction]
    }
    let frame =
      size.map { Rect(size: $0) }
      ?? Rect(
        origin: point("x", "y", of: element, in: context),
        size: Point(side("width", \.x), side("height", \.y)))
    guard !frame.isEmpty else { return nil }
    let viewBox = viewBox(of: element) ?? Rect(size: frame.size)
    let map = aspectRatio(of: element).map(from: viewBox, to: frame)
    var inner = context.transformed(by: map)
    inner.viewport = viewBox.size
    let contents = SVGNode(
      .group(childNodes(of: element, in: inner)),
      transform: map)
    // Whoever shows the picture crops the outermost one.
    return SVGNode(.group([contents]), effects: size == nil ? crop(to: frame, of: element) : [])
  }

  private func copy(for use: XMLElement, in context: ResolvingContext) -> SVGNode? {
    let shift = Affine(translation: point("x", "y", of: use, in: context))
    var inner = context.transformed(by: shift)
    inner.isCopy = true
    inner.contextPaints = (context.style.fill, context.style.stroke)
    guard let original = use["href"].flatMap({ target(of: $0.trimmed, named: nil, for: use) }),
      let node = node(for: original, in: inner, use: use)
    else { return nil }
    return SVGNode(
      .group([node]), transform: shift)
  }
}
