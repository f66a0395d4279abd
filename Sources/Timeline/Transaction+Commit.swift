import Layers
import PortableMath
import Timing

/// Makes the changes, and then bridges each difference that they made with the action for its key.
extension Transaction {
  /// One key path of one layer, as it was before the transaction.
  private struct Subject {
    let layer: LayerBuilder
    let property: Property
    let visit: Visit?
    let old: Value

    /// Lower than that of anything which may follow it.
    var rank: (depth: Int, links: Int) {
      (
        layer.depth,
        property.root == "anchorPoint"
          ? -1 : property.variables.map { layer.links(to: $0.variable) }.max() ?? .max
      )
    }
  }

  private struct Answer {
    let action: Action
    /// What `inspect` calls it.
    let source: String
    /// Where a transition plays.
    let host: LayerBuilder
  }

  func commit() {
    let time = stage.time
    guard stage.work.afford(Cost.event + Cost.change * edits.count) else { return }
    let written =
      isInitial ? [] : subjects(\.written) { $1.read($0.state(at: time, depth: .resting)) }
    let disturbed =
      isInitial ? [] : subjects(\.unsettled) { $1.read($0.state(at: time, depth: .unclamped)) }
    let spins = disturbed.map { Spin(of: $0.property, on: $0.layer, at: time) }
    for edit in edits {
      guard edit.layer.affordsScan(at: edit.price) else { return }
      edit.layer.edit(at: time, isInitial: isInitial, edit.make)
    }
    for edit in edits where edit.location != nil && edit.layer.recountPasses() != nil {
      edit.location?.report(
        "this expression depends on itself in a cycle, because what is set stays live")
    }
    let stamp = stage.makeTag()
    for subject in written {
      subject.layer.noteWritten(subject.property, tag: stamp)
    }
    // A change that is paused would never be over, so the new one takes its place.
    for subject in written {
      subject.layer.edit(at: time) { $0.settle(subject.property, decaysToo: false, onlyHeld: true) }
    }
    for subject in disturbed {
      subject.layer.edit(at: time) {
        $0.settle(subject.property, offsetsToo: false, onlyHeld: true)
      }
    }
    // What others may follow is mended first, so that no difference is bridged twice.
    let bridges = written.map { subject in (subject.rank, { bridge(subject) }) }
    let decays = zip(disturbed, spins).map { subject, spin in
      (subject.rank, { decay(subject, leaving: spin) })
    }
    for (_, mend) in (bridges + decays).sorted(by: { $0.0 < $1.0 }) where !stage.work.isSpent {
      mend()
    }
  }

  /// Each once.
  private func subjects(_ properties: (Edit) -> [Property], read: (LayerBuilder, Property) -> Value)
    -> [Subject]
  {
    var seen: [ObjectIdentifier: Set<String>] = [:]
    return edits.flatMap { edit in
      properties(edit).filter {
        seen[ObjectIdentifier(edit.layer), default: []].insert($0.name).inserted
      }.map {
        Subject(layer: edit.layer, property: $0, visit: edit.visit, old: read(edit.layer, $0))
      }
    }
  }

  private func differs(_ new: Value, from old: Value) -> Bool {
    func cost(of value: Value) -> Int {
      switch value {
      case .text(let text), .datum(.string(let text)): text.cost
      default: 2 * value.cost
      }
    }
    return stage.work.afford(cost(of: new) + cost(of: old)) && !new.isClose(to: old)
  }

  private func bridge(_ subject: Subject) {
    let (layer, property, time) = (subject.layer, subject.property, stage.time)
    let new = property.read(layer.state(at: time, depth: .resting))
    guard differs(new, from: subject.old) else { return }
    let isOrdering = property.name == Property.visibility.name
    let isHiding =
      isOrdering && Property.hidden.read(layer.state(at: time, depth: .resting)) == .flag(true)
    let answer = answer(for: subject, or: isOrdering ? [isHiding ? "onOrderOut" : "onOrderIn"] : [])

    if case .blend(let pace) = answer.action, pace.length > 0 {
      if new.displaced(by: subject.old, times: -1) == nil {
        layer.edit(at: time) { $0.settle(property, decaysToo: false) }
      }
      return offset(subject, to: new, pace: pace, source: answer.source)
    }
    layer.edit(at: time) { $0.settle(property) }
    run.jumps.append((layer, property))
    switch answer.action {
    case .transition(let kind, let side, let pace):
      let isUnderWay = answer.host.lineage.contains { host in
        host.epoch.transition.map { $0.course.end >= time + pace.length && $0.start == time }
          == true
      }
      guard !isUnderWay else { return record(subject, lasting: pace.length, source: answer.source) }
      start(subject, on: answer.host, pace: pace, source: "\(answer.source) (\(kind))") {
        .transition(Transition(tag: $0, kind, from: side, start: time, course: $1))
      }
    case .animations(let animations):
      play(animations, for: subject, answer)
      // A layer that is leaving has to stay until it has left.
      guard isHiding, let length = answer.action.pace?.length else { return }
      let shown = Subject(layer: layer, property: property, visit: subject.visit, old: .number(1))
      offset(
        shown, to: .number(0), pace: AnimationTiming(delay: length, duration: 0, curve: .linear),
        source: answer.source)
    case .jump, .blend: record(subject, lasting: 0, source: answer.source + " (jump)")
    }
  }

  /// An action's animations replace those of the last action for the key, and start where they were.
  private func play(_ animations: [Animation], for subject: Subject, _ answer: Answer) {
    let (layer, time, key) = (subject.layer, stage.time, "action for \(subject.property.name)")
    let earlier = layer.epoch.animations.filter {
      $0.animation.key?.hasPrefix(key) == true && !$0.isFinished(at: layer.moment(at: time))
    }
    let before = layer.state(at: time, depth: .unclamped)
    for playing in earlier {
      stage.cutShort(tag: playing.tag)
      layer.edit(at: time) { $0.remove(tag: playing.tag) }
    }
    for (index, animation) in animations.enumerated() where layer.affordsScan(at: Cost.claim) {
      let keyed = animation.asAction(forKey: index == 0 ? key : "\(key) \(index + 1)")
      let (added, tag) = begin(
        keyed, on: layer, tag: stage.makeTag(), visit: subject.visit, action: answer.source)
      layer.edit(at: time) { $0.play([added], tag: tag) }
    }
    guard !earlier.isEmpty else { return }
    for property in (earlier.map(\.animation) + animations).flatMap(\.changes).map(\.property) {
      decay(
        Subject(layer: layer, property: property, visit: nil, old: property.read(before)),
        leaving: nil, answer)
    }
  }

  private func decay(_ subject: Subject, leaving spin: Spin?, _ given: Answer? = nil) {
    let (property, time) = (subject.property, stage.time)
    let new = property.read(subject.layer.state(at: time, depth: .unclamped))
    let entered = Spin(of: property, on: subject.layer, at: time)
    let old =
      property.turns ? Spin.angle(subject.old, toward: new, from: spin, into: entered) : subject.old
    guard differs(new, from: old) else { return }
    let answer = given ?? answer(for: subject, or: [])
    guard let pace = answer.action.pace, pace.length > 0 else {
      run.jumps.append((subject.layer, property))
      return record(subject, lasting: 0, source: answer.source + " (jump)")
    }
    // A state does not wait for what is left of the one before.
    let unawaited = Subject(layer: subject.layer, property: property, visit: nil, old: old)
    start(unawaited, on: subject.layer, pace: pace, source: answer.source) {
      .decay(Offset(tag: $0, property, from: old, to: new, course: $1))
    }
  }

  private func offset(_ subject: Subject, to new: Value, pace: AnimationTiming, source: String) {
    start(subject, on: subject.layer, pace: pace, source: source) {
      .offset(Offset(tag: $0, subject.property, from: subject.old, to: new, course: $1))
    }
  }

  private func start(
    _ subject: Subject, on layer: LayerBuilder, pace: AnimationTiming, source: String,
    _ make: (_ tag: Int, Course) -> Strand.Kind
  ) {
    var pace = pace
    if case let speed = layer.clock.speed, speed > 0 {
      (pace.delay, pace.duration) = (pace.delay / speed, pace.duration / speed)
    }
    let tag = stage.makeTag()
    let strand = Strand(
      make(tag, Course(pace, from: stage.time)), on: layer, tag: tag, pace: pace, start: stage.time)
    strand.visit = subject.visit
    strand.row = stage.record(
      subject.property.name, of: subject.layer.path, until: strand.end, in: run, action: source)
    run.strands.append(strand)
    layer.edit(at: stage.time) {
      if case .transition = strand.kind { $0.transition = nil }
      strand.install(in: &$0, isRevived: true)
    }
  }

  private func record(_ subject: Subject, lasting duration: Double, source: String) {
    stage.record(
      subject.property.name, of: subject.layer.path, until: stage.time + duration, in: run,
      action: source)
  }

  private func answer(for subject: Subject, or keys: [String]) -> Answer {
    let layer = subject.layer
    func host(_ owner: LayerBuilder?) -> LayerBuilder {
      layer.lineage.first { $0 === owner } ?? layer
    }
    if let (action, source) = answer?(layer, subject.property) {
      return Answer(action: action, source: source, host: host(subject.visit?.machine.owner))
    }
    func resolve(_ found: (entry: ActionTable.Entry, source: String), of owner: LayerBuilder)
      -> Answer
    {
      Answer(
        action: found.entry.action(owner.scope(at: stage.time)) ?? .jump,
        source: "\(found.entry.key) of \(found.source)",
        host: host(owner))
    }
    for owner in [layer, subject.visit?.machine.owner].compactMap(\.self) {
      stage.work.afford(stage.actions[ObjectIdentifier(owner)]?.count ?? 0)
    }
    if let found = stage.actions[ObjectIdentifier(layer)]?.entry(for: subject.property, or: keys) {
      return resolve(found, of: layer)
    }
    if let visit = subject.visit, let previous = visit.previous,
      let found = stage.actions[ObjectIdentifier(visit.machine.owner)]?.entry(
        from: previous, to: visit.name)
    {
      return resolve(found, of: visit.machine.owner)
    }
    return Answer(action: .blend(.standard), source: "default", host: layer)
  }
}

extension Transaction.Edit {
  /// What it disturbs, and what it writes under a decay that is paused.
  fileprivate var unsettled: [Property] {
    let held = layer.epoch.decays.filter { $0.course.end == .infinity }.map(\.property)
    return disturbed + written.filter { held.contains(where: $0.overlaps) }
  }
}
