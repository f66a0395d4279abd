import Layers

/// A key that is a key path.
struct Assignment {
  let entry: Fields.Entry
  let property: Property
  let live: (binding: Binding, origins: [Names.Param])?
  /// Whether it is an expression that can change. One that reads only `index` and `item` cannot.
  private let isBound: Bool

  init(_ entry: Fields.Entry, _ property: Property) {
    (self.entry, self.property, live) = (entry, property, entry.raw.binding(for: property))
    isBound = live?.binding.expression.references.isEmpty == false
  }

  var mayReadLayer: Bool { live == nil ? entry.raw.hasExpression : isBound }

  /// What stands in until the expression can be evaluated.
  var provisional: Setting? {
    guard let live else { return entry.raw.hasExpression ? nil : setting() }
    let initial: Value =
      if case .param(let declared) = property.kind { .datum(declared) } else {
        property.read(.blank)
      }
    return Setting(property, initial, binding: live.binding)
  }

  /// Nil if it is at fault, or is `null`.
  func setting() -> Setting? {
    guard let value = entry.raw.value(for: property, live: live) else { return nil }
    if live == nil, ["opacity", "shadowOpacity"].contains(property.name),
      !(0...1).contains(value.number ?? 0)
    {
      entry.raw.warn("\(entry.raw.label) runs from 0 to 1, and is clamped")
    }
    return Setting(property, value, binding: isBound ? live?.binding : nil)
  }
}

extension Fields {
  /// Takes the keys that are key paths, in the order to apply them.
  mutating func assignments(among keyPaths: KeyPaths, where matches: (String) -> Bool)
    -> [Assignment]
  {
    var found: [Assignment] = []
    for entry in takeAll(where: matches) where node.afford(Cost.setting + found.count) {
      if entry.raw.json.isNull, keyPaths.find(entry.key) == nil { continue }
      let property: Property
      do {
        property = try keyPaths.property(named: entry.key)
      } catch {
        if !entry.raw.json.isNull { entry.report(error.message) }
        continue
      }
      // Without a type, what a value should be is not known either.
      guard keyPaths.type != nil || property.owner == nil else { continue }
      let rivals = found.indices.filter { found[$0].property.overlaps(property) }.map { found[$0] }
        .filter { !$0.entry.raw.json.isNull }
      if !entry.raw.json.isNull,
        let rival = rivals.first(where: {
          $0.entry.level == entry.level && $0.property.competes(with: property)
        })
      {
        entry.report(
          "\(entry.key.quoted) sets what \(rival.property.name.quoted) already does; keep only one")
      }
      var nearer = ComponentSet()
      for rival in rivals where rival.entry.level < entry.level {
        nearer.insert(rival.property.components)
      }
      if !nearer.contains(property.components) {
        found.append(Assignment(entry, property))
      }
    }
    // A frame is placed through the anchor, a nearer object overrides a farther one, and a part refines its whole.
    func rank(_ one: Assignment) -> (Int, Int, Int) {
      (
        one.property.root == "anchorPoint" ? 0 : 1, -one.entry.level,
        one.property.name.utf8.count { $0 == UInt8(ascii: ".") }
      )
    }
    let ranks = found.map(rank)
    return found.indices.sorted { ranks[$0] < ranks[$1] }.map { found[$0] }
  }
}

extension Property {
  /// Whether two keys of one layer fight over a value. A part may refine its own whole, as
  /// `position.x` does `position`, but `frame` mixes with nothing else.
  fileprivate func competes(with other: Property) -> Bool {
    let areWhole = root == name && other.root == other.name
    let mixesFrame = (root == "frame") != (other.root == "frame")
    return overlaps(other)
      && (areWhole || mixesFrame || components == other.components)
  }
}
