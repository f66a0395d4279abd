import Layers

/// Changes that take effect together. They are gathered first, because what each one animates from
/// must be seen before any of them is made.
struct Transaction {
  struct Edit {
    let layer: LayerBuilder
    /// The key paths whose model values it may change.
    var written: [Property] = []
    /// The key paths on which an animation comes or goes, without a jump.
    var disturbed: [Property] = []
    /// The change of state that it is a part of.
    var visit: Visit?
    var location: (any DiagnosticLocation)?
    /// The work that making it takes, for each thing that acts on the layer.
    var price = 0
    let make: (inout Epoch) -> Void
  }

  let stage: Stage
  let run: Run
  /// Takes the place of the search for an action.
  var answer: ((LayerBuilder, Property) -> (action: Action, source: String))?
  /// Nothing is animated into a layer's first state.
  var isInitial = false
  private(set) var edits: [Edit] = []

  init(on stage: Stage, for run: Run) {
    (self.stage, self.run) = (stage, run)
  }

  mutating func add(_ commit: Commit) {
    for (machine, name) in commit.states {
      let present = stage.visit(of: machine.owner)
      if present?.name != name || present?.isInDoubt == true { enter(name, of: machine) }
    }
    for (machine, name) in commit.events { send(name, to: machine.owner) }
    for (layer, key) in commit.removals { remove(from: layer) { $0.animation.key == key } }
    for (layer, setting, location) in commit.changes.settings {
      set(setting, on: layer, owner: run.owner, location: location)
    }
    for (layer, shows) in commit.orders {
      set(Setting(.hidden, .flag(!shows)), on: layer, owner: run.owner)
    }
    for (layer, animations) in commit.changes.additions {
      play(animations(layer.scope(at: stage.time)) ?? [], on: layer)
    }
  }

  // MARK: States

  /// The result is nil if the layer's present state does not handle the event.
  @discardableResult
  mutating func send(_ event: String, to layer: LayerBuilder) -> Visit? {
    guard let visit = stage.visit(of: layer), let next = visit.state.exits[event] else {
      return nil
    }
    return enter(next, of: visit.machine, on: event)
  }

  @discardableResult
  mutating func enter(_ name: String, of machine: StateMachine, on event: String? = nil) -> Visit {
    let old = stage.visit(of: machine.owner)
    let visit = Visit(machine, to: name, from: old?.name, at: stage.time, owner: stage.makeTag())
    stage.visits[ObjectIdentifier(machine.owner)] = visit
    run.visits.append(visit)
    visit.run = run
    stage.record(
      "state", key: name, of: machine.owner.path, in: run, action: event.map { "on \($0)" })
    if let old {
      for (layer, property) in old.state.changes.settings.map({ ($0.layer, $0.setting.property) })
        + old.held
      {
        withdraw(property, from: layer, owner: old.owner, visit: visit)
      }
      for (layer, tag) in old.animations { remove(from: layer, visit: visit) { $0.tag == tag } }
      run.undoing.append { [stage] in
        if stage.visit(of: machine.owner) === visit { $0.enter(old.name, of: machine) }
      }
    }
    for (layer, setting, location) in visit.state.changes.settings {
      set(setting, on: layer, owner: visit.owner, visit: visit, location: location)
    }
    for (layer, animations) in visit.state.changes.additions {
      play(animations(layer.scope(at: stage.time)) ?? [], on: layer, visit: visit)
    }
    return visit
  }

  // MARK: Model values

  mutating func set(
    _ setting: Setting, on layer: LayerBuilder, owner: Int?, visit: Visit? = nil,
    location: (any DiagnosticLocation)? = nil
  ) {
    let moment = layer.moment(at: stage.time)
    edits.append(
      Edit(
        layer: layer, written: [setting.property.animated], visit: visit,
        location: setting.binding == nil ? nil : location
      ) { [isInitial] in
        $0.write(setting, owner: owner, at: moment)
        if !isInitial { $0.noteAnimations(hiding: setting.property, at: moment) }
      })
    if let owner, visit == nil {
      run.undoing.append { $0.withdraw(setting.property, from: layer, owner: owner) }
    }
  }

  private mutating func withdraw(
    _ property: Property, from layer: LayerBuilder, owner: Int, visit: Visit? = nil
  ) {
    edits.append(
      Edit(layer: layer, written: [property.animated], visit: visit) { $0.withdraw(owner: owner) })
  }

  /// Shows the values that were set while animations ran, now that those are over.
  mutating func revealSettings(on layer: LayerBuilder, visit: Visit? = nil) {
    let moment = layer.moment(at: stage.time)
    guard layer.affordsScan(), case let hidden = layer.epoch.hiddenProperties(at: moment),
      !hidden.isEmpty
    else { return }
    edits.append(
      Edit(layer: layer, disturbed: hidden, visit: visit) { $0.revealSettings(at: moment) })
  }

  // MARK: Animations

  private mutating func play(_ animations: [Animation], on layer: LayerBuilder, visit: Visit? = nil)
  {
    for animation in animations where layer.affordsScan() {
      // One that nothing can find again is dropped as soon as it is covered.
      let isFindable = visit != nil || run.owner != nil || animation.key != nil
      let (added, tag) = begin(
        animation, on: layer, tag: isFindable ? stage.makeTag() : 0, visit: visit)
      visit?.animations.append((layer, tag))
      let disturbed = visit == nil ? [] : added.changes.map(\.property)
      edits.append(
        Edit(layer: layer, disturbed: disturbed, visit: visit, price: Cost.claim) {
          $0.play([added], tag: tag)
        })
    }
  }

  /// Makes an animation a part of the run, starting now.
  func begin(
    _ animation: Animation, on layer: LayerBuilder, tag: Int, visit: Visit?, action: String? = nil
  ) -> (Animation, tag: Int) {
    for replaced in layer.epoch.animations
    where animation.key != nil && replaced.animation.key == animation.key {
      stage.cutShort(tag: replaced.tag)
    }
    let (clock, start) = (layer.clock, layer.moment(at: stage.time).local)
    let added = animation.added(at: start)
    let seconds = max(0, animation.timing.endTime) / clock.speed
    let duration = clock.speed > 0 && seconds.isFinite ? seconds : Strand.endlessLength
    let strand = Strand(
      .animation(start: start, length: duration * clock.speed), on: layer, tag: tag,
      pace: AnimationTiming(duration: duration, curve: .linear), start: stage.time)
    var entries = TimelineEntry.rows(for: added, of: layer.path, on: clock, cause: run.cause)
    entries[0].action = action
    let rows = stage.record(entries)
    (strand.visit, strand.row, stage.rows[tag]) = (visit, rows.lowerBound, tag == 0 ? nil : rows)
    run.strands.append(strand)
    return (added, tag)
  }

  private mutating func remove(
    from layer: LayerBuilder, visit: Visit? = nil, where matches: @escaping (Epoch.Playing) -> Bool
  ) {
    guard layer.affordsScan() else { return }
    let found = layer.epoch.animations.filter(matches)
    let properties = found.flatMap(\.animation.changes).map(\.property)
    for playing in found { stage.cutShort(tag: playing.tag) }
    edits.append(
      Edit(layer: layer, disturbed: properties, visit: visit) {
        $0.animations.removeAll(where: matches)
      })
    guard visit == nil else { return }
    run.undoing.append {
      $0.edits.append(Edit(layer: layer, disturbed: properties) { $0.animations += found })
    }
  }

  /// Takes away whatever is left of something that a step set moving.
  mutating func end(_ strand: Strand) {
    guard !strand.isOvertaken else { return }
    var edit = Edit(layer: strand.layer) { $0.remove(tag: strand.tag) }
    switch strand.kind {
    case .offset(let offset): edit.written = [offset.property]
    case .decay(let decay): edit.disturbed = [decay.property]
    case .animation, .transition: break
    }
    edits.append(edit)
  }
}

extension Property {
  /// What moves when this is set.
  fileprivate var animated: Property { name == Property.hidden.name ? .visibility : self }
}
