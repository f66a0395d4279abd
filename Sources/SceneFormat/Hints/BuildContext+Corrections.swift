import Diagnostics
import JSONSource
import Layers

/// Reports the mistakes that hints can mend, and goes on with what was meant. An element without
/// mistakes is given back at once.
extension BuildContext {
  /// For any element but a layer or an animation.
  func corrected<Element: KeyedElement>(_ element: Element) -> Element {
    isRight(element) ? element : corrected(element, facts: layerFacts)
  }

  /// - Parameter impliesKeyPath: Whether it stands in an action whose key is a key path, and so needs none.
  func corrected(_ element: AnimationElement, impliesKeyPath: Bool) -> AnimationElement {
    let saysWhatMoves = impliesKeyPath || element.keyPath != nil || element.animations != nil
    let hasWrongTimings = element.timings?.constant?.contains(where: \.isMistake) == true
    if saysWhatMoves, !hasWrongTimings, isRight(element) { return element }
    var facts = layerFacts
    facts.impliesKeyPath = impliesKeyPath && element.keyPath == nil
    return corrected(element, facts: facts)
  }

  private func isRight(_ element: some KeyedElement) -> Bool {
    !element.hasMistakes && element.fits(scope?.layer.type ?? .layer)
  }

  private var layerFacts: LayerFacts {
    let cascade = scope.flatMap { builder.layers[ObjectIdentifier($0.layer)]?.cascade }
    let hasFrame = cascade?.properties.contains { $0.field.property?.root == "frame" } ?? false
    return LayerFacts(type: scope?.layer.type, hasFrame: hasFrame)
  }

  /// A layer that has no style or component is corrected before its `repeat` and its `use` are looked
  /// for, since those may be misspelled too.
  func correctedIfUnstyled(_ element: LayerElement) -> LayerElement {
    guard element.style == nil, element.use == nil, element.hasMistakes else { return element }
    return corrected(element, facts: LayerFacts(type: element.type.isGiven ? nil : .layer))
  }

  func corrected<Element: KeyedElement>(_ element: Element, facts: LayerFacts) -> Element {
    let source = element.source
    guard !element.isCorrected, !builder.isStopped, let members = source.json.members,
      members.count <= Corrector.mostMembers
    else { return element }
    var corrector = Corrector(
      members, vocabulary: Vocabulary(of: Element.self, in: source.origin), facts: facts,
      in: source.origin)
    corrector.correct()
    let corrections = corrector.corrections
    guard !corrections.isEmpty else { return element }
    for correction in corrections {
      report(.error, correction.message, at: correction.offset, in: source.origin)
    }
    let json = JSON(content: .object(corrector.object.members), range: source.json.range)
    let meant = Element.decode(
      SourceValue(json, label: source.label, keyOffset: source.keyOffset, in: source.origin))
    meant?.isCorrected = true
    return meant ?? element
  }
}

extension StyleCascade {
  /// Corrects each level for the layer's type, starting with the level that gives the type.
  mutating func correctLevels() {
    let type = writtenType
    guard levels.contains(where: { $0.element.hasMistakes || !$0.element.fits(type ?? .layer) })
    else { return }
    let first = levels.firstIndex { $0.element.type != nil } ?? 0
    for index in [first] + levels.indices.filter({ $0 != first }) {
      let nearer = keys(of: levels[..<index])
      let facts = LayerFacts(
        type: writtenType, otherKeys: nearer.union(keys(of: levels[(index + 1)...])),
        overriddenKeys: nearer.union(overlappedKeys(ofLevel: index)))
      levels[index].element = levels[index].context.corrected(levels[index].element, facts: facts)
    }
  }

  /// Nil if it is a mistake or an expression.
  private var writtenType: LayerType? {
    guard let (field, _) = nearest(\.type) else { return .layer }
    return field.constant
  }

  /// Such as a style's `position`, where the layer has a `frame`.
  private func overlappedKeys(ofLevel index: Int) -> [String] {
    let nearer = levels[..<index].flatMap(\.element.properties).compactMap(\.property)
    let overlapped = levels[index].element.properties.filter { field in
      nearer.contains { field.property?.overlaps($0) == true }
    }
    return overlapped.map(\.source.key)
  }

  private func keys(of levels: ArraySlice<Level>) -> Set<String> {
    Set(levels.flatMap { $0.element.source.json.members ?? [] }.map(\.key))
  }
}
