import Drawing
import Geometry

/// Clip paths and masks. Each may have another of its kind, so an element may get several effects.
extension SVGResolver {
  /// Lets nothing through.
  private static var emptyClip: SVGEffect { .clip(Path(), .nonZero) }

  func clipEffects(of element: XMLElement, bounds: Bounds, in user: ResolvingContext) -> [SVGEffect]
  {
    guard let clipPath = target(of: "clip-path", named: "clipPath", for: element) else { return [] }
    return inside(clipPath) {
      var context = definitionContext(of: clipPath, usedIn: user)
      context.isInClipPath = true
      var map = transform("transform", of: clipPath, in: context)
      if clipPath["clipPathUnits"] == "objectBoundingBox" {
        guard !bounds.rect.isEmpty else { return [Self.emptyClip] }
        map = Affine(unitSquareTo: bounds.rect).then(map)
      }
      let node = SVGNode(.group(childNodes(of: clipPath, in: context)), transform: map)
      return [node.asClip(under: .identity) ?? .mask(node, .alpha)]
        + clipEffects(of: clipPath, bounds: bounds, in: user)
    } ?? []
  }

  func maskEffects(of element: XMLElement, bounds: Bounds, in user: ResolvingContext) -> [SVGEffect]
  {
    guard let mask = target(of: "mask", named: "mask", for: element) else { return [] }
    return inside(mask) {
      let usesBounds = mask["maskContentUnits"] == "objectBoundingBox"
      guard
        let region = region(
          of: TemplateChain(elements: [mask]), units: "maskUnits", bounds: bounds, in: user),
        !usesBounds || !bounds.rect.isEmpty
      else { return [Self.emptyClip] }
      let node = SVGNode(
        .group(childNodes(of: mask, in: definitionContext(of: mask, usedIn: user))),
        transform: usesBounds ? Affine(unitSquareTo: bounds.rect) : .identity)
      let mode = value("mask-type", of: mask) { ["alpha": MaskMode.alpha, "luminance": .luma][$0] }
      return [.crop(region), .mask(node, mode ?? .luma)]
        + maskEffects(of: mask, bounds: bounds, in: user)
    } ?? []
  }

  /// The rectangle that a mask or a filter acts in. Nil if it has no area.
  func region(of chain: TemplateChain, units: String, bounds: Bounds, in user: ResolvingContext)
    -> Rect?
  {
    let usesBounds = chain[units][units] != "userSpaceOnUse"
    var context = user
    if usesBounds { context.viewport = Point(1, 1) }
    func length(_ name: String, _ direction: KeyPath<Point, Double>, or share: Double) -> Double {
      self.length(name, of: chain[name], in: context, along: direction) ?? share
        * context.viewport[keyPath: direction]
    }
    let rect = Rect(
      length("x", \.x, or: -0.1), length("y", \.y, or: -0.1), length("width", \.x, or: 1.2),
      length("height", \.y, or: 1.2))
    guard !rect.isEmpty, !usesBounds || !bounds.rect.isEmpty else { return nil }
    return usesBounds ? Affine(unitSquareTo: bounds.rect).apply(to: Bounds(rect)).rect : rect
  }
}

extension SVGNode {
  /// Nil unless it is a single shape, which is quicker to clip to than a mask is to draw.
  fileprivate func asClip(under outer: Affine) -> SVGEffect? {
    guard effects.isEmpty else { return nil }
    let map = transform.then(outer)
    return switch contents {
    case .group(let children) where children.count == 1: children[0].asClip(under: map)
    case .shape(let shape) where shape.fill != nil: .clip(shape.path.applying(map), shape.fillRule)
    default: nil
    }
  }
}
