import Geometry
import JSONSource
import Layers
import Timeline

extension Fields {
  /// The states and actions of every layer, and the scene's timeline.
  mutating func script() -> Script {
    var script = Script()
    for layer in node.context.reading.interactive where node.afford(Cost.machine) {
      let machine = layer.machine()
      script.machines += machine.map { [$0] } ?? []
      script.actions[ObjectIdentifier(layer.names.draft)] = layer.actions(
        states: machine?.states.keys.sorted() ?? [])
    }
    script.showsTouches = take("showsTouches")?.flag() ?? true
    guard let list = take("timeline"), let root = node.context.names?.draft else { return script }
    let steps = (list.elements ?? list.expected("a list of steps") ?? []).map {
      $0.labelled("a step")
    }
    let reader = TimelineReader(steps, root: root, machines: script.machines)
    script.steps = steps.indices.compactMap { reader.step(steps[$0], at: $0) }
    return script
  }
}

struct TimelineReader {
  let root: LayerBuilder
  private let steps: [Node]
  private let machines: [ObjectIdentifier: StateMachine]
  private var ids: [String: Int] = [:]

  private static let transactionVerbs = ["set", "state", "send", "add", "remove", "show", "hide"]
  private static let loneVerbs = ["pause", "reverse", "continue", "stop", "scrub", "tap", "drag"]

  init(_ steps: [Node], root: LayerBuilder, machines: [StateMachine]) {
    (self.steps, self.root) = (steps, root)
    self.machines = Dictionary(machines.map { (ObjectIdentifier($0.owner), $0) }) { first, _ in
      first
    }
    for (index, step) in steps.enumerated() {
      guard let node = step["id"]?.evaluated(), let id = node.name() else { continue }
      if ids.updateValue(index, forKey: id) != nil {
        node.report("another step has the id \(id.quoted); give each its own")
      }
    }
  }

  func step(_ node: Node, at index: Int) -> Step? {
    Fields.read(node, as: #"an object such as {"tap": "button"}"#) { fields in
      let label = fields.take("id")?.text.map { "step \($0.quoted)" } ?? "step \(index + 1)"
      let starts = [
        fields.take("at")?.nonNegativeTime().map(Step.Start.at),
        fields.take("with").flatMap(place).map(Step.Start.with),
        fields.take("after").flatMap(place).map(Step.Start.after),
      ].compactMap { $0 }
      if starts.count > 1 {
        node.report(#"a step starts in one way; keep one of "at", "with" and "after""#)
      }
      let delay = fields.take("delay")?.nonNegativeTime() ?? 0
      let verb = verb(&fields)
      fields.offer(Self.transactionVerbs + Self.loneVerbs)
      return verb.map {
        Step(label: label, start: starts.first ?? .next, delay: delay, verb: $0, location: node)
      }
    }
  }

  private func place(of node: Node) -> Int? {
    guard let id = node.name() else { return nil }
    return ids[id]
      ?? node.fail(
        "no step has the id \(id.quoted); \(node.advice(for: id, among: ids.keys.sorted()))")
  }

  /// A step that can be controlled as an animator.
  func animator(_ node: Node) -> Int? {
    guard let index = place(of: node) else { return nil }
    guard let verb = Self.loneVerbs.first(where: { $0 != "tap" && steps[index][$0] != nil }) else {
      return index
    }
    return node.fail(
      #"a \#(verb.quoted) step cannot be controlled; name the step that made the change"#)
  }

  private func verb(_ fields: inout Fields) -> Step.Verb? {
    guard let name = Self.loneVerbs.first(where: { fields.has($0) }) else {
      fields.pass(over: Self.loneVerbs)
      return .commit(commit(&fields))
    }
    guard let subject = fields.take(name) else {
      return fields.node.fail("\(name.quoted) needs a value")
    }
    fields.refuse(Self.transactionVerbs + Self.loneVerbs) {
      #"\#($0) does not go with \#(name.quoted); give it a step of its own, "with" this one"#
    }
    var control: Control?
    switch name {
    case "tap":
      return .tap(spots(subject), duration: fields.take("duration")?.positiveTime() ?? 0.15)
    case "drag": return drag(subject, in: &fields).map(Step.Verb.drag)
    case "pause": control = .pause
    case "stop": control = .stop
    case "scrub":
      let goal = fields.require("to", example: "0.5")?.number(
        "from 0 to 1", where: (0...1).contains)
      let duration = fields.take("duration")?.nonNegativeTime() ?? 0
      control = goal.map { .scrub(to: $0, duration: duration) }
    default:
      control = .resume(
        reversing: name == "reverse", fields.take("timing", "timingFunction")?.retiming(),
        durationFactor: fields.take("durationFactor")?.nonNegativeNumber() ?? 0)
    }
    return animator(subject).flatMap { index in control.map { .control(step: index, $0) } }
  }

  private func commit(_ fields: inout Fields) -> Commit {
    var commit = Commit()
    commit.changes = fields.changes(askedBy: root)
    for (key, shows) in [("show", true), ("hide", false)] {
      commit.orders += fields.take(key)?.layers(askedBy: root).map { ($0, shows) } ?? []
    }
    fields.take("remove")?.forEachLayer(#"{"dot": "spin"}"#, askedBy: root) { layer, keys in
      let keys = keys.evaluated()
      commit.removals += (keys.elements ?? [keys]).compactMap { $0.name() }.map { (layer, $0) }
    }
    forEachMachine(in: fields.take("state"), #"{"wifi": "on"}"#) { machine, node in
      guard node.afford(Cost.value * machine.states.count) else { return }
      commit.states +=
        node.stateName(among: machine.states.keys.sorted()).map { [(machine, $0)] } ?? []
    }
    forEachMachine(in: fields.take("send"), #"{"loader": "finish"}"#) { machine, node in
      guard let event = node.name(),
        node.afford(machine.states.values.reduce(0) { $0 + Cost.value * (1 + $1.exits.count) })
      else { return }
      commit.events.append((machine, event))
      let known = Set(machine.states.values.flatMap(\.exits.keys)).sorted()
      if !known.contains(event) {
        node.warn("no state handles \(event.quoted); \(node.advice(for: event, among: known))")
      }
    }

    commit.isPaused = fields.take("paused")?.flag() ?? false
    if fields.take("animated")?.flag() == false {
      fields.refuse(Fields.actionKeys) {
        #"\#($0) does not go with "animated": false; remove one of them"#
      }
      commit.action = { _ in .jump }
    } else {
      // Only the keys of the action are read again when the step starts.
      let entries = fields.takeAll(where: Fields.actionKeys.contains)
      let members = entries.map {
        JSON.Member(key: $0.key, keyOffset: $0.keyOffset, value: $0.raw.json)
      }
      let own = fields.node.raw(
        JSON(content: .object(members), range: fields.node.json.range), label: fields.node.label)
      commit.action = own.deferred { Fields.read($0) { $0.action() } }
      fields.offer(Fields.actionKeys)
      if fields.has("add"), !fields.has("set", "state", "send", "remove", "show", "hide") {
        entries.first?.raw.warn(
          "\(entries[0].raw.label) does not reach the animations that are added; put it in them")
      }
    }
    return commit
  }

  private func forEachMachine(
    in node: Node?, _ example: String, _ body: (StateMachine, Node) -> Void
  ) {
    node?.forEachLayer(example, askedBy: root) { layer, value in
      guard let machine = machines[ObjectIdentifier(layer)] else {
        return value.report(#"\#(layer.path.quoted) has no "states""#)
      }
      body(machine, value.evaluated())
    }
  }
}
