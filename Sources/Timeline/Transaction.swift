import Layers

/// Changes that take effect together. They are gathered first, because what each one animates from
/// must be seen before any of them is made.
struct Transaction {
  struct LayerEdit {
    let layer: LayerBuilder
    /// The key paths whose model values it may change.
    var written: [Property] = []
    /// The key paths on which it adds or removes an animation. Those must not jump.
    var interrupted: [Property] = []
    /// The state that is being entered, if the edit is a part of that.
    var state: ActiveState?
    /// Where its expression is written, if it sets one.
    var expressionLocation: (any DiagnosticLocation)?
    let apply: (inout LayerTimeline) -> Void
  }

  let simulation: SimulationState
  let animator: PropertyAnimator
  /// Takes the place of the search for an action. The source is what `inspect` calls the action.
  var actionOverride: ((LayerBuilder, Property) -> (action: Action, source: String))?
  /// Nothing is animated into a layer's first state.
  var isInitial = false
  private(set) var edits: [LayerEdit] = []
  /// Animations of the pieces of a text wait for the other edits, which may give it another string.
  private var pieceAnimations: [(layer: LayerBuilder, animation: Animation, state: ActiveState?)] =
    []

  init(in simulation: SimulationState, for animator: PropertyAnimator) {
    self.simulation = simulation
    self.animator = animator
  }

  mutating func add(_ commit: Commit) {
    for (machine, name) in commit.states {
      let active = simulation.activeState(of: machine.owner)
      if active?.name != name || active?.isInterrupted == true { enter(name, of: machine) }
    }
    for (machine, name) in commit.events { send(name, to: machine.owner) }
    for (layer, key) in commit.removals where simulation.count(changes: 1) {
      removeAnimations(from: layer) { $0.animation.key == key }
    }
    for (layer, setting, location) in commit.changes.settings {
      set(setting, on: layer, owner: animator.owner, location: location)
    }
    for (layer, shows) in commit.orders {
      set(Setting(.hidden, .flag(!shows)), on: layer, owner: animator.owner)
    }
    for (layer, animations) in commit.changes.additions { add(animations, to: layer) }
  }

  // MARK: States

  /// The result is nil if the layer's present state does not handle the event.
  @discardableResult
  mutating func send(_ event: String, to layer: LayerBuilder) -> ActiveState? {
    guard let active = simulation.activeState(of: layer), let next = active.definition.exits[event]
    else { return nil }
    return enter(next, of: active.machine, on: event)
  }

  /// The result is nil if the simulation must stop.
  @discardableResult
  mutating func enter(_ name: String, of machine: StateMachine, on event: String? = nil)
    -> ActiveState?
  {
    guard simulation.count(changes: 1) else { return nil }
    let old = simulation.activeState(of: machine.owner)
    let state = ActiveState(
      machine, to: name, from: old?.name, at: simulation.time, owner: simulation.makeTag())
    simulation.activate(state)
    animator.enteredStates.append(state)
    state.animator = animator
    simulation.record(
      "state", key: name, of: machine.owner.recordedPath, in: animator,
      action: event.map { "on \($0)" })
    if let old {
      let written = old.definition.changes.settings.map { ($0.layer, $0.setting.property) }
      for (layer, property) in written + old.stoppedProperties {
        unset(property, on: layer, owner: old.owner, state: state)
      }
      for (layer, tag) in old.animations {
        removeAnimations(from: layer, state: state) { $0.tag == tag }
      }
      animator.undoActions.append { [simulation, oldName = old.name] in
        if simulation.isActive(state) { $0.enter(oldName, of: machine) }
      }
    }
    for (layer, setting, location) in state.definition.changes.settings {
      set(setting, on: layer, owner: state.owner, state: state, location: location)
    }
    for (layer, animations) in state.definition.changes.additions {
      add(animations, to: layer, state: state)
    }
    return state
  }

  // MARK: Model values

  mutating func set(
    _ setting: Setting, on layer: LayerBuilder, owner: Int?, state: ActiveState? = nil,
    location: (any DiagnosticLocation)? = nil
  ) {
    guard simulation.count(changes: 1) else { return }
    let moment = layer.moment(at: simulation.time)
    edits.append(
      LayerEdit(
        layer: layer, written: [setting.property.animated], state: state,
        expressionLocation: setting.binding == nil ? nil : location
      ) { [isInitial] in
        $0.set(setting, owner: owner, at: moment)
        if !isInitial { $0.noteAnimations(hiding: setting.property, at: moment) }
      })
    if let owner, state == nil {
      animator.undoActions.append { $0.unset(setting.property, on: layer, owner: owner) }
    }
  }

  private mutating func unset(
    _ property: Property, on layer: LayerBuilder, owner: Int, state: ActiveState? = nil
  ) {
    edits.append(
      LayerEdit(layer: layer, written: [property.animated], state: state) {
        $0.removeSettings(owner: owner)
      })
  }

  /// Shows the values that were set while animations ran, now that those are over.
  mutating func revealSettings(on layer: LayerBuilder, state: ActiveState? = nil) {
    let moment = layer.moment(at: simulation.time)
    let hidden = layer.timeline.hiddenProperties(at: moment)
    guard !hidden.isEmpty else { return }
    edits.append(
      LayerEdit(layer: layer, interrupted: hidden, state: state) { $0.revealSettings(at: moment) })
  }

  // MARK: Animations

  private mutating func add(
    _ animations: Deferred<[Animation]>, to layer: LayerBuilder, state: ActiveState? = nil
  ) {
    guard !simulation.mustStop else { return }
    for animation in animations(layer.scope(at: simulation.time)) ?? [] {
      if animation.pieces != nil {
        pieceAnimations.append((layer, animation, state))
      } else if let edit = edit(adding: animation, to: layer, state: state) {
        edits.append(edit)
      }
    }
  }

  func addPieceAnimations() {
    for (layer, animation, state) in pieceAnimations {
      let counted = layer.countingPieces(of: animation, at: simulation.time)
      guard let edit = edit(adding: counted, to: layer, state: state) else { return }
      layer.edit(at: simulation.time, isInitial: isInitial, edit.apply)
    }
  }

  private func edit(adding animation: Animation, to layer: LayerBuilder, state: ActiveState?)
    -> LayerEdit?
  {
    // An animation without a tag can be pruned as soon as it is covered.
    let needsTag = state != nil || animator.owner != nil || animation.key != nil
    let tag = needsTag ? simulation.makeTag() : 0
    guard let added = begin(animation, on: layer, tag: tag, state: state) else { return nil }
    state?.animations.append((layer, tag))
    return LayerEdit(layer: layer, interrupted: state == nil ? [] : added.properties, state: state)
    {
      $0.add([added], tag: tag)
    }
  }

  /// Makes an animation a part of the animator, starting now.
  /// - Returns: The animation to add to the layer; nil if the simulation must stop.
  func begin(
    _ animation: Animation, on layer: LayerBuilder, tag: Int, state: ActiveState?,
    action: String? = nil
  ) -> Animation? {
    let clock = layer.clock
    let start = layer.moment(at: simulation.time).local
    let added = animation.added(at: start)
    var entries = TimelineEntry.rows(
      for: added, of: layer.recordedPath, on: clock, cause: animator.cause)
    guard simulation.count(changes: entries.count) else { return nil }
    for replaced in animation.key.map(layer.timeline.currentAnimations(withKey:)) ?? [] {
      simulation.recordRemoval(tag: replaced.tag)
    }
    entries[0].action = action
    let rows = simulation.record(entries)
    if tag != 0 { simulation.rowsByTag[tag] = rows }

    let seconds = max(0, animation.timing.endTime) / clock.speed
    let duration = clock.speed > 0 && seconds.isFinite ? seconds : RunningAnimation.endlessDuration
    let running = RunningAnimation(
      .explicit(start: start, duration: duration * clock.speed), on: layer, tag: tag,
      timing: AnimationTiming(duration: duration, curve: .linear), start: simulation.time)
    running.state = state
    running.row = rows.lowerBound
    animator.animations.append(running)
    return added
  }

  private mutating func removeAnimations(
    from layer: LayerBuilder, state: ActiveState? = nil,
    where matches: @escaping (LayerAnimation) -> Bool
  ) {
    let removed = layer.timeline.currentAnimations(where: matches)
    let properties = removed.flatMap(\.animation.properties)
    for added in removed { simulation.recordRemoval(tag: added.tag) }
    edits.append(
      LayerEdit(layer: layer, interrupted: properties, state: state) {
        $0.removeAnimations(where: matches)
      })
    guard state == nil else { return }
    animator.undoActions.append {
      $0.edits.append(
        LayerEdit(layer: layer, interrupted: properties) { timeline in
          for added in removed { timeline.append(added) }
        })
    }
  }

  /// Removes whatever is left of a running animation.
  mutating func cancel(_ animation: RunningAnimation) {
    guard !animation.isSuperseded else { return }
    var edit = LayerEdit(layer: animation.layer) { $0.remove(tag: animation.tag) }
    switch animation.counterpart {
    case .additive(let additive), .reflow(let additive, _): edit.written = [additive.property]
    case .correction(let correction): edit.interrupted = [correction.property]
    case .explicit, .transition: break
    }
    edits.append(edit)
  }
}

extension Property {
  /// The key path that is animated when this one is set.
  fileprivate var animated: Property { name == Property.hidden.name ? .visibility : self }
}
