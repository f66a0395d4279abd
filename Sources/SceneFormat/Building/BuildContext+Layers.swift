import Diagnostics
import Errors
import Expressions
import Layers
import Timeline

/// Expands layer elements into layers inside the layer in `scope`.
extension BuildContext {
  func layers(_ list: Field<[Field<LayerElement>]>?) -> [LayerBuilder] {
    var layers: [LayerBuilder] = []
    for field in value(of: list) ?? [] {
      guard let element = value(of: field).map(correctedIfUnstyled) else { continue }
      for repeatValues in repeats(of: element) ?? [[]] {
        if let scope = layer(element, repeatValues: repeatValues) { layers.append(scope.layer) }
      }
    }
    return layers
  }

  /// A mask, or the contents of a particle.
  func singleLayer(_ element: LayerElement, isParticle: Bool = false) -> LayerScope? {
    if repeats(of: element) != nil {
      error(
        at: element, "\(element.source.label) is a single layer; repeat a layer inside it instead")
    }
    return layer(element, isParticle: isParticle)
  }

  /// The context for what is inside a layer or a cell; nil if that would be nested too deep.
  func nested(in element: DocumentElement) -> BuildContext? {
    let inner = copy()
    // As in JSON, it is an object in a list.
    inner.depth += 2
    guard inner.depth > Limits.nesting else { return inner }
    return fail(at: element, "layers are nested over \(Limits.nesting / 2) deep here")
  }

  private func layer(
    _ element: LayerElement, repeatValues: [LayerScope.Param] = [], isParticle: Bool = false
  ) -> LayerScope? {
    guard builder.countLayer(at: element, in: self), let context = nested(in: element) else {
      return nil
    }
    let scope = LayerScope(inside: scope, isParticle: isParticle)
    scope.repeatValues = repeatValues
    scope.layer.repeatsSibling = (repeatValues.first?.value?.number ?? 0) > 0
    context.scope = scope

    var cascade = StyleCascade(element, in: context)
    func declareParams() {
      context.declareParams(of: cascade.levels.map { ($0.element.params, $0.context) })
    }
    // A param may choose the style, and a style may have params of its own.
    if cascade.nearest(\.style)?.field.source.hasExpression == true { declareParams() }
    cascade.addStyles()
    cascade.correctLevels()
    scope.writtenName = cascade.nearest(\.name)?.field.source.json.string
    if cascade.levels.contains(where: { $0.element.params != nil }) { declareParams() }

    let expanded = ExpandedLayer(scope: scope, cascade: cascade)
    builder.layers[ObjectIdentifier(scope.layer)] = expanded
    let hasType = context.build(scope, from: cascade)
    context.noteStatesAndActions(of: expanded)
    return hasType ? scope : nil
  }

  /// - Returns: False if the layer's type is a mistake. Its other keys are checked all the same.
  private func build(_ scope: LayerScope, from cascade: StyleCascade) -> Bool {
    let layer = scope.layer
    var type: LayerType? = .layer
    if let (field, context) = cascade.nearest(\.type) {
      type = context.value(of: field) ?? (context.isAbsent(field) ? .layer : nil)
    }
    layer.type = type ?? .layer
    layer.usesLayout = type == .stack
    let keyPaths = defineProperties(of: scope, as: type, from: cascade)
    for level in cascade.levels {
      level.context.checkKeys(of: level.element, suggesting: keyPaths.names)
    }
    if cascade.nearest(\.repeating) == nil, let (field, context) = cascade.nearest(\.itemName) {
      context.error(at: field, #""as" goes with "repeat""#)
    }

    if let (field, context) = cascade.nearest(\.name), let name = context.value(of: field) {
      // A name that is written out is numbered for each repeat. An expression can number itself.
      let isWrittenOut = !field.source.isExpression && !field.source.origin.isData
      let index = isWrittenOut ? scope.repeatValues.first?.value : nil
      layer.name = index.map { "\(name)[\($0.text)]" } ?? name
      builder.index.add(layer)
    }
    if let (field, context) = cascade.nearest(\.animations) {
      let play = {
        layer.play(context.animations(field, in: AnimationDefaults(keyPaths: keyPaths)))
      }
      // Expressions may read sizes, and the pieces of a text depend on where its lines break.
      if type == .text || field.source.hasExpression, scope.waitsForLayout {
        scope.root.afterLayout.append(play)
      } else {
        play()
      }
    }
    if case .svg(let document)? = layer.embedded {
      addLayers(of: document, at: cascade.levels[0].element)
    }
    if let (field, context) = cascade.nearest(\.sublayers) {
      layer.sublayers += context.layers(field)
    }
    if let (field, context) = cascade.nearest(\.mask), let mask = context.value(of: field) {
      layer.mask = context.singleLayer(mask)?.layer
    }
    return type != nil
  }

  // MARK: Repeats

  /// The `index` and the `item` of each layer that an element stands for; nil if it is not repeated.
  private func repeats(of element: LayerElement) -> [[LayerScope.Param]]? {
    guard element.repeating != nil || element.use != nil else { return nil }
    // The expression stands on the layer, but cannot see the params of layers that it has yet to make.
    let outside = copy()
    outside.scope = LayerScope(inside: scope)
    // A "use" that is an expression may need the `item`, so it is followed only if there is no own "repeat".
    let holder =
      element.repeating != nil
      ? StyleCascade.Level(element: element, context: outside, label: "")
      : StyleCascade(element, in: outside).levels.first { $0.element.repeating != nil }
    guard let holder, let source = holder.element.repeating?.source, !source.json.isNull else {
      return nil
    }
    guard let parsed = holder.context.parse(source),
      let items = holder.context.repeatItems(parsed, at: source)
    else { return [] }
    if items.isEmpty {
      for empty in [element, holder.element] { builder.index.addNames(ofEmptyRepeat: empty) }
    }

    let itemName =
      element.itemName.isGiven
      ? itemName(element.itemName) : holder.context.itemName(holder.element.itemName)
    // Messages and file names go by where the list itself is written.
    let list = parsed.params.first ?? LayerScope.Param("", value: nil, source: source)
    return items.enumerated().map { index, item in
      [
        LayerScope.Param("index", value: .number(Double(index)), source: list.source),
        LayerScope.Param(itemName, value: item, source: list.source, assets: list.assets),
      ]
    }
  }

  private func repeatItems(_ parsed: ParsedExpression, at source: SourceValue) -> [Datum]? {
    guard let datum = evaluateOnce(parsed, at: source) else { return nil }
    let count = datum.list.map { Double($0.count) } ?? datum.number
    guard let count, count >= 0, count == count.rounded() else {
      return decode(source, as: datum) { $0.expected("a whole number from 0, or a list") }
    }
    guard builder.hasRoom(forLayers: Int(min(count, 1e15)), at: source, in: self) else {
      return nil
    }
    return datum.list ?? (0..<Int(count)).map { .number(Double($0)) }
  }

  private func itemName(_ field: Field<String>?) -> String {
    guard let name = value(of: field) else { return "item" }
    if !name.isIdentifier || name == "index" {
      error(at: field, "an expression could not tell \(name.quoted) apart; choose another name")
    }
    return name
  }
}
