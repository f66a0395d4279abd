import Drawing
import Geometry
import SVG

/// What one layer inside an `svg` layer draws of the file.
///
/// An element with an id becomes a layer, and so do the groups around it. The layer's properties have the
/// element's values, so a timeline can change them. What no property can say stays here.
package final class SVGPart: Sendable {
  /// The file's nodes that have no ids in them, and so have not become layers.
  private let nodes: [SVGNode]
  /// For a shape layer.
  private let shape: SVGShape?
  /// What a shape layer's colours start as. Until they change, the file's own paints show.
  private let colors: (fill: Color?, stroke: Color?)
  private let effects: [SVGEffect]
  let usesCurrentColor: Bool

  /// For elements that nothing can name.
  package init(drawing nodes: [SVGNode], of document: SVGDocument) {
    self.nodes = nodes
    shape = nil
    colors = (nil, nil)
    effects = []
    usesCurrentColor = document.usesCurrentColor
  }

  /// For the layer of one element. The children of a group are its sublayers.
  /// - Parameter outerEffects: They act after the element's own.
  package init(
    for node: SVGNode, of document: SVGDocument, currentColor: Color, outerEffects: [SVGEffect] = []
  ) {
    shape = if case .shape(let shape) = node.contents { shape } else { nil }
    nodes = if case .picture = node.contents { [SVGNode(node.contents)] } else { [] }
    colors = (
      shape?.fill?.typicalColor(currentColor: currentColor).unlikeAnyWritten,
      shape?.stroke?.typicalColor(currentColor: currentColor).unlikeAnyWritten
    )
    effects = node.effects + outerEffects
    usesCurrentColor = document.usesCurrentColor
  }

  /// The model values of the layer for an element. It is as large as the element, and turns about its centre.
  package func settings(for node: SVGNode) -> [Setting] {
    let bounds = node.bounds.isEmpty ? Rect(size: .zero) : node.bounds.rect
    var values: [(String, Value)] = [
      ("bounds", bounds.value), ("position", node.transform.apply(to: bounds.center).value),
      (
        "transform",
        Transform(matrix: Affine(xAxis: node.transform.xAxis, yAxis: node.transform.yAxis)).value
      ),
      ("opacity", node.opacity.value), ("blendMode", node.blendMode.value),
    ]
    if case .shape(let shape) = node.contents {
      let stroke = shape.strokeStyle
      values += [
        ("path", shape.path.value), ("fillColor", .color(colors.fill)),
        ("fillRule", shape.fillRule.value), ("strokeColor", .color(colors.stroke)),
        ("lineWidth", stroke.width.value), ("lineCap", stroke.cap.value),
        ("lineJoin", stroke.join.value),
        ("miterLimit", stroke.miterLimit.value), ("lineDashPattern", stroke.dashPattern.value),
        ("lineDashPhase", stroke.dashPhase.value),
      ]
    }
    return values.compactMap { name, value in Property.named(name).map { Setting($0, value) } }
  }

  /// Its own picture and its sublayers', with the element's filters, clips and masks.
  func items(of state: LayerState, sublayers: [DisplayItem], currentColor: Color) -> [DisplayItem] {
    var items = nodes.items(currentColor: currentColor)
    if var shape {
      shape.path = state.path
      shape.fillRule = state.fillRule
      shape.strokeStyle = state.stroke
      if state.fillColor != colors.fill || !state.fillGradient.isEmpty {
        shape.fill = state.fillPaint.map(SVGPaint.other)
      }
      if state.strokeColor != colors.stroke || !state.strokeGradient.isEmpty {
        shape.stroke = state.strokePaint.map(SVGPaint.other)
      }
      items = shape.items(currentColor: currentColor)
    }
    return effects.apply(to: items + sublayers, currentColor: currentColor)
  }
}

extension Color {
  /// It looks the same, but is not equal to a colour that a scene can give. So setting any counts as a change.
  fileprivate var unlikeAnyWritten: Color { Color(channels: channels + SIMD4(1e-12, 0, 0, 0)) }
}
