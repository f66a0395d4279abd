import Diagnostics
import Errors
import Layers
import PortableMath
import Timeline

/// Builds the steps of a scene's timeline, and resolves the ids and the layers that they name.
struct StepBuilder {
  /// What a step does other than a transaction, with the keys that go with it.
  private enum StepCommand: String, CaseIterable {
    case pause, reverse, `continue`, stop, scrub, tap, drag

    var otherKeys: [String] {
      switch self {
      case .pause, .stop: []
      case .reverse, .continue: ["timing", "timingFunction", "durationFactor"]
      case .scrub: ["to", "duration"]
      case .tap: ["duration"]
      case .drag: ["duration", "timing", "timingFunction"]
      }
    }

    init?(of step: StepElement) {
      let given = Self.allCases.first { step.source.json[$0.rawValue]?.isNull == false }
      guard let given else { return nil }
      self = given
    }
  }

  private static let startKeys = ["id", "at", "with", "after", "delay"]
  private static let transactionVerbs = ["set", "state", "send", "add", "remove", "show", "hide"]

  let context: BuildContext
  /// Nil where a step is not an object.
  private let elements: [StepElement?]
  private let machines: [ObjectIdentifier: StateMachine]
  private var indexOfID: [String: Int] = [:]

  init(_ list: Field<[Field<StepElement>]>?, machines: [StateMachine], in context: BuildContext) {
    self.context = context
    self.machines = Dictionary(
      uniqueKeysWithValues: machines.map { (ObjectIdentifier($0.owner), $0) })
    elements = (context.value(of: list) ?? []).map { context.element(of: $0) }
    for (index, element) in elements.enumerated() {
      guard let id = context.value(of: element?.id) else { continue }
      if indexOfID.updateValue(index, forKey: id) != nil {
        context.error(at: element?.id, "another step has the id \(id.quoted); give each its own")
      }
    }
  }

  func steps() -> [Step] {
    var steps: [Step] = []
    // Every step runs, so the simulator would come to the same limit, but only much later.
    var changeCount = 0
    for case (let index, let element?) in elements.enumerated() {
      guard let step = step(element, at: index) else { continue }
      steps.append(step)
      guard case .commit(let commit) = step.verb else { continue }
      changeCount += commit.changes.settings.count + commit.orders.count
      guard changeCount <= Limits.timelineChanges else {
        context.error(at: element, Script.tooManyChanges)
        break
      }
    }
    return steps
  }

  private func step(_ element: StepElement, at index: Int) -> Step? {
    let starts = [
      context.startTime(element.at, beside: element.duration).map(Step.Start.at),
      self.index(ofStep: element.with).map(Step.Start.with),
      self.index(ofStep: element.after).map(Step.Start.after),
    ].compactMap(\.self)
    if starts.count > 1 {
      context.error(at: element, #"a step starts in one way; keep one of "at", "with" and "after""#)
    }
    let delay = context.startTime(element.delay, beside: element.duration) ?? 0
    let command = StepCommand(of: element)
    guard let verb = command.map({ verb($0, of: element) }) ?? .commit(transaction(element)) else {
      // Without a mistake, it was an expression that came to `null`.
      guard !context.builder.hasFailed else { return nil }
      return context.fail(at: element, "\((command?.rawValue ?? "").quoted) needs a value")
    }
    let id = context.value(of: element.id)
    let label = id.map { "step \($0.quoted)" } ?? "step \(index + 1)"
    return Step(
      label: label, id: id, start: starts.first ?? .next, delay: delay, verb: verb,
      location: context.location(of: element))
  }

  private func index(ofStep field: Field<String>?) -> Int? {
    guard let id = context.value(of: field) else { return nil }
    return indexOfID[id]
      ?? context.fail(
        at: field,
        "no step has the id \(id.quoted); \(Spelling.advice(for: id, among: indexOfID.keys.sorted()))"
      )
  }

  /// The index of a step that can be controlled as an animator.
  func animator(_ field: Field<String>?) -> Int? {
    guard let index = index(ofStep: field) else { return nil }
    guard let command = elements[index].flatMap(StepCommand.init), command != .tap else {
      return index
    }
    return context.fail(
      at: field,
      "a \(command.rawValue.quoted) step cannot be controlled; name the step that made the change")
  }

  // MARK: Commands

  private func verb(_ command: StepCommand, of step: StepElement) -> Step.Verb? {
    let name = command.rawValue
    let allowed = Self.startKeys + [name] + command.otherKeys
    for field in step.fields where !allowed.contains(field.source.key) {
      let key = field.source.key
      let isVerb = Self.transactionVerbs.contains(key) || StepCommand(rawValue: key) != nil
      let remedy = isVerb ? #"give it a step of its own, "with" this one"# : "remove it"
      context.refuse(field, "does not go with \(name.quoted); \(remedy)")
    }
    func control(_ target: Field<String>?, _ control: Control?) -> Step.Verb? {
      guard let index = animator(target), let control else { return nil }
      return .control(step: index, control)
    }
    switch command {
    case .tap: return tap(step)
    case .drag: return drag(step).map(Step.Verb.drag)
    case .pause: return control(step.pause, .pause)
    case .stop: return control(step.stop, .stop)
    case .scrub:
      let fraction = context.require("to", step.to, of: step, example: "0.5")
      let duration = context.duration(step.duration) ?? 0
      return control(step.scrub, fraction.map { .scrub(to: $0, duration: duration) })
    case .reverse, .continue:
      let resume = Control.resume(
        reversing: command == .reverse, context.retiming(step.timing),
        durationFactor: context.value(of: step.durationFactor) ?? 0)
      return control(command == .reverse ? step.reverse : step.resume, resume)
    }
  }

  // MARK: Transactions

  private func transaction(_ step: StepElement) -> Commit {
    context.refuse(step.to, #"goes with "scrub""#)
    context.refuse(step.durationFactor, #"goes with "continue" or "reverse""#)
    var commit = Commit()
    commit.changes = context.changes(setting: step.set, adding: step.add)
    commit.orders =
      context.layers(named: step.show).map { ($0, true) }
      + context.layers(named: step.hide).map { ($0, false) }
    context.forEachLayer(in: step.remove) { layer, keys, context in
      commit.removals += (context.value(of: keys) ?? []).map { (layer, $0.text) }
    }
    forEachMachine(in: step.state) { machine, field, context in
      guard let name = context.stateName(field, among: machine.states.keys) else { return }
      commit.states.append((machine, name))
    }
    forEachMachine(in: step.send) { machine, field, context in
      guard let event = context.value(of: field) else { return }
      commit.events.append((machine, event))
      guard !machine.states.values.contains(where: { $0.exits[event] != nil }) else { return }
      let known = Set(machine.states.values.flatMap(\.exits.keys)).sorted()
      context.warn(
        at: field, "no state handles \(event.quoted); \(Spelling.advice(for: event, among: known))")
    }
    commit.isPaused = context.value(of: step.paused) ?? false
    commit.action = ownAction(of: step)
    return commit
  }

  /// The action that answers every change of a step, in place of the layers' own.
  private func ownAction(of step: StepElement) -> Deferred<Action> {
    let timingFields: [(any DocumentField)?] = [
      step.duration, step.timing, step.transition, step.subtype, step.fades,
    ]
    guard context.value(of: step.animated) != false else {
      for field in timingFields {
        context.refuse(field, #"does not go with "animated": false; remove one of them"#)
      }
      return { _ in .jump }
    }
    let verbs = Self.transactionVerbs.filter { step.source.json[$0]?.isNull == false }
    if verbs == ["add"], let timing = timingFields.compactMap({ $0?.source }).first {
      context.warn(
        at: timing, "\(timing.label) does not reach the animations that are added; put it in them")
    }
    return context.deferred { $0.action(timedBy: step) }
  }

  private func forEachMachine(
    in dictionary: Field<[Field<String>]>?,
    _ body: (StateMachine, Field<String>, BuildContext) -> Void
  ) {
    context.forEachLayer(in: dictionary) { layer, field, context in
      guard let machine = machines[ObjectIdentifier(layer)] else {
        return context.error(at: field, #"\#(layer.path.quoted) has no "states""#)
      }
      body(machine, field, context)
    }
  }
}
