import Drawing
import Geometry
import Layers
import SVG
import Timeline

/// Gives an `svg` layer a sublayer for each element that has an id.
extension BuildContext {
  /// - Parameter place: Where to report that there are too many.
  func addLayers(of document: SVGDocument, at place: LayerElement) {
    // A part may be animated past the edge of the picture. But if the file itself draws there, that is not meant to show.
    let frame = Rect(size: document.size)
    let isWithinFrame = Bounds(frame).grown(by: 0.01 * document.size.length).contains(
      document.drawnBounds)
    let tint: Color =
      if case .color(let color?)? = scope?.layer.timeline.values(of: "tintColor").first {
        color
      } else { .black }
    addLayer(
      for: document.root, of: document, currentColor: tint,
      outerEffects: isWithinFrame ? [.isolation] : [.crop(frame), .isolation], at: place)
  }

  private func addLayer(
    for node: SVGNode, of document: SVGDocument, currentColor: Color,
    outerEffects: [SVGEffect] = [],
    at place: LayerElement
  ) {
    let part = SVGPart(
      for: node, of: document, currentColor: currentColor, outerEffects: outerEffects)
    guard let inner = addLayer(showing: part, placedAs: node, at: place),
      let layer = inner.scope?.layer
    else { return }
    layer.name = node.id
    builder.index.add(layer)
    if case .shape = node.contents { layer.type = .shape }
    guard case .group(let children) = node.contents else { return }
    var unnamed: [SVGNode] = []
    func addUnnamed() {
      guard !unnamed.isEmpty else { return }
      inner.addLayer(
        showing: SVGPart(drawing: unnamed, of: document), placedAs: SVGNode(.group([])), at: place)
      unnamed = []
    }
    for child in children {
      guard child.hasIDs else {
        unnamed.append(child)
        continue
      }
      addUnnamed()
      inner.addLayer(for: child, of: document, currentColor: currentColor, at: place)
    }
    addUnnamed()
  }

  /// - Returns: The context inside the new layer; nil if it is past a limit.
  @discardableResult
  private func addLayer(showing part: SVGPart, placedAs node: SVGNode, at place: LayerElement)
    -> BuildContext?
  {
    guard builder.countLayer(at: place, in: self), let inner = nested(in: place) else { return nil }
    let own = LayerScope(inside: scope)
    inner.scope = own
    inner.define(part.settings(for: node))
    own.layer.embedded = .svgPart(part)
    builder.layers[ObjectIdentifier(own.layer)] = ExpandedLayer(scope: own, cascade: nil)
    scope?.layer.sublayers.append(own.layer)
    return inner
  }
}

extension SVGNode {
  fileprivate var hasIDs: Bool {
    guard id == nil, case .group(let children) = contents else { return id != nil }
    return children.contains(where: \.hasIDs)
  }
}
