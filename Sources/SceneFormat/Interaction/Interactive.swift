import Diagnostics
import Layers
import Timeline

/// A layer's states and actions, which are waiting to be read.
struct Interactive {
  let names: Names
  private let blueprint: Blueprint

  init?(_ names: Names, _ blueprint: Blueprint) {
    let keys = ["state", "states", "actions"]
    guard
      let first = blueprint.levels.lazy.flatMap({ level in keys.compactMap { level[$0] } }).first
    else { return nil }
    guard names.lineage.count(where: { _ in true }) == names.draft.depth + 1 else {
      first.report("a particle cannot have \(first.label); put the emitter in a layer that has")
      return nil
    }
    (self.names, self.blueprint) = (names, blueprint)
  }

  func machine() -> StateMachine? {
    guard let list = blueprint["states"]?.evaluated() else {
      return blueprint["state"]?.fail(#""state" needs "states" to choose from"#)
    }
    let entries = list.definitions(#"an object such as {"off": {}, "on": {}}"#)
    guard let first = entries.first else {
      return list.isObject ? list.fail(#""states" needs at least one state"#) : nil
    }
    let known = entries.map(\.key)
    let states = entries.map {
      ($0.key, $0.value.state(among: known, of: names.draft) ?? StateMachine.State())
    }
    let initial = blueprint["state"]?.evaluated().stateName(among: known) ?? first.key
    return StateMachine(
      owner: names.draft, states: Dictionary(states) { first, _ in first }, initial: initial,
      location: list)
  }

  func actions(states: [String]) -> ActionTable {
    var table = ActionTable()
    let own = blueprint.own.first { $0.json["actions"] != nil }
    for (index, level) in ([own] + blueprint.styles).enumerated() {
      guard let level, let list = level["actions"]?.evaluated() else { continue }
      let entries = list.definitions(#"an object such as {"opacity": {"duration": 0.2}}"#)
        .compactMap {
          entry($0, states: states, isShared: index > 0)
        }
      let source = index == 0 ? names.draft.path : level.label.description
      if list.afford(source.utf8.count / 2) { table.levels.append((source, entries)) }
    }
    return table
  }

  /// - Parameter isShared: A style may serve layers of several types, and with other states.
  private func entry(_ entry: Fields.Entry, states: [String], isShared: Bool) -> ActionTable.Entry?
  {
    var (key, property, keyPaths) = (entry.key, Property?.none, entry.raw.keyPaths(of: names.draft))
    guard entry.raw.afford(Cost.setting + 2 * key.utf8.count) else { return nil }
    let isOrdering = key == "onOrderIn" || key == "onOrderOut"
    if let arrow = key.indices.first(where: { key[$0...].hasPrefix("->") }) {
      let ends = [key[..<arrow], key[arrow...].dropFirst(2)].map { String($0.trimmed) }
      key = ends.joined(separator: "->")
      if !isShared, entry.raw.afford(states.count / 4),
        let unknown = ends.first(where: { $0 != "*" && !states.contains($0) })
      {
        entry.report(
          "this layer has no state \(unknown.quoted); \(entry.raw.advice(for: unknown, among: states))"
        )
      }
    } else if !isOrdering {
      if isShared, key.hasPrefix("params."), keyPaths.find(key) == nil { return nil }
      do {
        property = try keyPaths.property(named: key)
      } catch {
        if isShared, Property.named(key) != nil { return nil }
        let advice = Spelling.advice(for: key, among: keyPaths.names + ["onOrderIn", "onOrderOut"])
        entry.report(
          Property.named(key) != nil
            ? error.message : "an action cannot answer \(key.quoted); \(advice)")
        return nil
      }
    }
    let scope = AnimationScope(
      keyPaths: keyPaths, implied: isOrdering ? Property.named("opacity") : property)
    return ActionTable.Entry(
      key: key, property: property, action: entry.raw.deferred { $0.action(in: scope) })
  }
}

extension Node {
  func stateName(among known: [String]) -> String? {
    guard let name = name(), afford(known.count / 8) else { return nil }
    return known.contains(name)
      ? name : fail("there is no state \(name.quoted); \(advice(for: name, among: known))")
  }

  fileprivate func state(among known: [String], of owner: LayerBuilder) -> StateMachine.State? {
    Fields.read(self, as: #"an object with "set", "add" or "on""#) { fields in
      var state = StateMachine.State()
      state.changes = fields.changes(askedBy: owner)
      for entry in fields.take("on")?.namedEntries(#"an object such as {"tap": "on"}"#) ?? [] {
        guard !Fields.isRemark(entry.key), case let next = entry.value, !next.json.isNull else {
          continue
        }
        // Any name may be sent, so only another letter case or a doubled letter is taken for a slip.
        func squeezed(_ name: String) -> [UInt8] {
          name.folded.utf8.reduce(into: []) { letters, letter in
            if letters.last != letter, !"-_".utf8.contains(letter) { letters.append(letter) }
          }
        }
        afford(Cost.exit + entry.key.utf8.count)
        if let meant = ["tap", "touchDown", "touchUp", "done"].first(where: {
          $0 != entry.key && squeezed($0) == squeezed(entry.key)
        }) {
          entry.raw.warn(
            "nothing sends \(entry.key.quoted) by itself; did you mean \(meant.quoted)?")
        }
        state.exits[entry.key] = next.stateName(among: known)
      }
      return state
    }
  }
}
