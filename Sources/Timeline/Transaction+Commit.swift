import Layers

/// One key path of one layer, with the value that it had before a transaction.
struct ChangedProperty {
  let layer: LayerBuilder
  let property: Property
  /// The state that is being entered, if the change is a part of that.
  var state: ActiveState?
  var old: Value
  /// Whether it is a number that a laid-out text shows.
  var isCounter = false
}

extension Transaction {
  /// Makes the edits, and then animates each difference that they made with the action for its key path.
  mutating func commit() {
    defer { addPieceAnimations() }
    guard !edits.isEmpty, !simulation.mustStop else { return }
    let time = simulation.time
    cancelHeldReflows()
    let oldLayout = !isInitial && mayChangeLayout ? simulation.root.slot(at: time) : nil
    var written = changedProperties(\.written, level: .resting)
    let interrupted = changedProperties(\.needingCorrection, level: .unclamped)
    let rotations = interrupted.map { EndlessRotation(of: $0.property, on: $0.layer, at: time) }
    for edit in edits where !simulation.mustStop {
      edit.layer.edit(at: time, isInitial: isInitial, edit.apply)
    }
    reportCircularExpressions()
    if oldLayout != nil, edits.contains(where: \.mayCloseLayoutCycle) { simulation.checkLayout() }

    // A change that is paused would never be over, so the new one takes its place.
    let tag = simulation.makeTag()
    for change in written {
      change.layer.noteWritten(change.property, tag: tag)
      change.layer.edit(at: time) {
        $0.cancelAdditiveAnimations(of: change.property, onlyHeld: true)
      }
    }
    for change in interrupted {
      change.layer.edit(at: time) { $0.cancelCorrections(of: change.property, onlyHeld: true) }
    }

    // This comes first, so that a change which follows from a parent's new size is not animated again.
    if let oldLayout, !simulation.mustStop {
      startCounters(among: &written, after: oldLayout)
      reflow(from: oldLayout, written: written, interrupted: interrupted)
    }

    for index in dependencyOrder(of: written + interrupted) where !simulation.mustStop {
      if index < written.count {
        animate(written[index])
      } else {
        correct(interrupted[index - written.count], leaving: rotations[index - written.count])
      }
    }
  }

  /// The key paths that the edits name, each once, with their present values.
  private func changedProperties(
    _ properties: (LayerEdit) -> [Property], level: LayerTimeline.EvaluationLevel
  ) -> [ChangedProperty] {
    struct PropertyOfLayer: Hashable {
      let layer: ObjectIdentifier
      let name: String
    }
    guard !isInitial else { return [] }
    var changes: [ChangedProperty] = []
    var seen: Set<PropertyOfLayer> = []
    var state = LayerState.blank
    for edit in edits {
      for property in properties(edit)
      where seen.insert(PropertyOfLayer(layer: ObjectIdentifier(edit.layer), name: property.name))
        .inserted
      {
        if changes.last?.layer !== edit.layer {
          state = edit.layer.state(at: simulation.time, level: level)
        }
        changes.append(
          ChangedProperty(
            layer: edit.layer, property: property, state: edit.state, old: property.read(state)))
      }
    }
    return changes
  }

  private func reportCircularExpressions() {
    var isCircular: [ObjectIdentifier: Bool] = [:]
    for edit in edits {
      guard let location = edit.expressionLocation else { continue }
      let layer = ObjectIdentifier(edit.layer)
      isCircular[layer] = isCircular[layer] ?? (edit.layer.countPasses() != nil)
      if isCircular[layer] == true {
        location.report(
          "this expression depends on itself in a cycle, because what is set stays live")
      }
    }
  }

  /// Parents and inputs are animated before the properties that depend on them, so that an inherited change is
  /// animated once.
  /// - Returns: The indices of the changes in that order.
  private func dependencyOrder(of changes: [ChangedProperty]) -> [Int] {
    var graphs: [ObjectIdentifier: DependencyGraph] = [:]
    let ranks = changes.map { change -> (layer: Int, property: Int) in
      let layer = change.layer
      // An automatic position depends on the anchor. Nothing depends on a key path that has no variables.
      if change.property.root == "anchorPoint" { return (layer.depth, -1) }
      if change.property.variables.isEmpty { return (layer.depth, .max) }
      let graph = graphs[ObjectIdentifier(layer)] ?? layer.timeline.currentDependencies
      graphs[ObjectIdentifier(layer)] = graph
      let depths = change.property.variables.map { graph?.depth(of: $0.variable) ?? 0 }
      return (layer.depth, depths.max() ?? 0)
    }
    return changes.indices.sorted { ranks[$0] < ranks[$1] }
  }
}

extension Transaction.LayerEdit {
  /// Showing a layer, or giving it other words or numbers, does not change what depends on what.
  fileprivate var mayCloseLayoutCycle: Bool {
    layer.timeline.passes > 0
      || written.contains { $0.mayChangeLayout && $0.kind != .text && $0.name != "hidden" }
  }

  /// The key paths that it interrupts, and those that it writes underneath a paused correction.
  fileprivate var needingCorrection: [Property] {
    let held = layer.timeline.heldCorrections
    return interrupted + written.filter { held.contains(where: $0.overlaps) }
  }
}
