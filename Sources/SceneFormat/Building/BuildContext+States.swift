import Diagnostics
import Layers
import Timeline

/// Builds what the timeline's simulator plays: the states and actions of every layer, and the steps.
extension BuildContext {
  /// Keeps a layer for `script(of:)`, if it has states or actions.
  func noteStatesAndActions(of layer: ExpandedLayer) {
    guard let cascade = layer.cascade else { return }
    for level in cascade.levels {
      let element = level.element
      let source =
        element.state.isGiven
        ? element.state?.source
        : element.states.isGiven
          ? element.states?.source : element.actions.isGiven ? element.actions?.source : nil
      guard let source else { continue }
      guard layer.scope.isInParticle else { return builder.interactiveLayers.append(layer) }
      return level.context.error(
        at: source, "a particle cannot have \(source.label); put the emitter in a layer that has")
    }
  }

  func script(of document: SceneDocument) -> Script {
    var script = Script()
    for layer in builder.interactiveLayers {
      guard let cascade = layer.cascade else { continue }
      let owner = layer.scope.layer
      let machine = stateMachine(of: owner, from: cascade)
      if let machine { script.machines.append(machine) }
      script.actions[ObjectIdentifier(owner)] = actions(of: owner, from: cascade, machine: machine)
    }
    script.showsTouches = value(of: document.showsTouches) ?? true
    script.steps = StepBuilder(document.timeline, machines: script.machines, in: self).steps()
    return script
  }

  private func stateMachine(of owner: LayerBuilder, from cascade: StyleCascade) -> StateMachine? {
    let initial = cascade.nearest(\.state)
    guard let (field, context) = cascade.nearest(\.states) else {
      return initial?.context.fail(at: initial?.field, #""state" needs "states" to choose from"#)
    }
    guard let entries = context.value(of: field)?.definitions else { return nil }
    guard let first = entries.first else {
      return context.fail(at: field, #""states" needs at least one state"#)
    }
    let names = Set(entries.map(\.source.key))
    var states: [String: StateMachine.State] = [:]
    for entry in entries {
      states[entry.source.key] = context.state(entry, among: names)
    }
    let initialName = initial?.context.stateName(initial?.field, among: names)
    return StateMachine(
      owner: owner, states: states, initial: initialName ?? first.source.key,
      location: context.location(of: field))
  }

  func stateName(_ field: Field<String>?, among names: some Collection<String>) -> String? {
    guard let name = value(of: field) else { return nil }
    guard !names.contains(name) else { return name }
    return fail(
      at: field,
      "there is no state \(name.quoted); \(Spelling.advice(for: name, among: names.sorted()))")
  }

  private func state(_ field: Field<StateElement>, among names: Set<String>) -> StateMachine.State {
    var state = StateMachine.State()
    guard let element = element(of: field) else { return state }
    state.changes = changes(setting: element.set, adding: element.add)
    for entry in value(of: element.on) ?? [] where !KeyNames.isRemark(entry.source.key) {
      guard let next = stateName(entry, among: names) else { continue }
      state.exits[entry.source.key] = next
      checkSpelling(ofEvent: entry)
    }
    return state
  }

  /// Any name may be sent, so only another letter case, a separator or a doubled letter counts as a slip.
  private func checkSpelling(ofEvent entry: Field<String>) {
    func simplified(_ name: String) -> [UInt8] {
      name.folded.utf8.reduce(into: []) { letters, letter in
        if letters.last != letter, !"-_".utf8.contains(letter) { letters.append(letter) }
      }
    }
    let event = entry.source.key
    let builtIn = ["tap", "touchDown", "touchUp", "done"]
    guard !builtIn.contains(event),
      let meant = builtIn.first(where: { simplified($0) == simplified(event) })
    else { return }
    warn(at: entry, "nothing sends \(event.quoted) by itself; did you mean \(meant.quoted)?")
  }

  // MARK: Changes

  /// The `set` and the `add` of a state or a step.
  func changes(
    setting set: Field<StateElement.Settings>?, adding add: Field<StateElement.Additions>?
  )
    -> Changes
  {
    var changes = Changes()
    forEachLayer(in: set) { layer, field, context in
      let entries = (context.element(of: field)?.properties ?? []).map {
        StyleCascade.PropertyEntry(field: $0, context: context)
      }
      for assignment in Assignment.ordered(entries, among: KeyPaths(of: layer)) {
        guard let setting = context.changedSetting(assignment) else { continue }
        changes.settings.append((layer, setting, context.location(of: assignment.field)))
      }
    }
    forEachLayer(in: add) { layer, field, context in
      let defaults = AnimationDefaults(keyPaths: KeyPaths(of: layer))
      changes.additions.append((layer, context.deferred { $0.animations(field, in: defaults) }))
    }
    return changes
  }

  /// Here `null` gives a key path its default.
  private func changedSetting(_ assignment: Assignment) -> Setting? {
    let source = assignment.field.source
    let property = assignment.property
    guard property.isAnimatable else {
      return fail(at: source, "\(source.label) cannot be changed; write it on the layer")
    }
    noteChange(of: property)
    guard source.json.isNull, property.kind != .color else { return assignment.setting() }
    let followsParent = Property.named("frame").map(property.overlaps) ?? false
    guard property.root != "params", property.kind != .font, !followsParent else {
      return fail(
        at: source, "\(source.label) has no default for null to stand for; give it a value")
    }
    return Setting(property, property.read(.blank))
  }
}
