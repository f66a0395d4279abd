import Diagnostics
import Expressions
import Layers
import PortableMath
import Timeline

/// A key that is a key path, once its property is known.
struct Assignment {
  let field: PropertyField
  let property: Property
  private let context: BuildContext
  /// Its place in the layer's cascade.
  private let level: Int
  /// Its expression, if that is evaluated for every frame.
  private var live: (parsed: ParsedExpression, binding: Binding)?
  private let hasExpression: Bool
  /// Whether the expression can change. One that reads only `index` and `item` cannot.
  private var canChange = false

  init(_ entry: StyleCascade.PropertyEntry, to property: Property) {
    field = entry.field
    self.property = property
    context = entry.context
    level = entry.level
    hasExpression = field.constant == nil && field.source.hasExpression
    guard hasExpression, property.isAnimatable, let parsed = context.parse(field.source) else {
      return
    }
    live = context.binding(parsed, as: property.settingKind, at: field.source).map { (parsed, $0) }
    canChange = !parsed.expression.references.isEmpty
  }

  /// Whether it may read the layer's other values.
  var mayReadLayer: Bool { live == nil ? hasExpression : canChange }

  /// What stands in until the expression can be evaluated.
  var provisionalSetting: Setting? {
    guard let live else { return hasExpression ? nil : setting() }
    let initial: Value =
      if case .param(let declared) = property.kind { .datum(declared) } else {
        property.read(.blank)
      }
    return Setting(property, initial, binding: live.binding)
  }

  /// Nil if it is a mistake, or is `null`.
  func setting() -> Setting? {
    guard let value = context.value(of: field, as: property.settingKind, live: live?.parsed) else {
      return nil
    }
    if live == nil, case .number(let number) = value, !(0...1).contains(number),
      property.name == "opacity" || property.name == "shadowOpacity"
    {
      let remedy = (10...100).contains(number) ? "; write \((number / 100).shortDescription)" : ""
      context.warn(at: field, "\(field.source.label) runs from 0 to 1, and is clamped\(remedy)")
    }
    if live == nil, property.name == "minimumScaleFactor", !(0...1).contains(value.number ?? 1) {
      context.error(at: field, "\(field.source.label) is a share of the font's size, from 0 to 1")
    }
    let setting = Setting(property, value, binding: canChange ? live?.binding : nil)
    if setting.startsLayout { context.scope?.layer.usesLayout = true }
    return setting
  }

  /// The assignments of one layer, in the order to apply them. Those that a nearer level of the cascade
  /// replaces are left out.
  static func ordered(_ entries: [StyleCascade.PropertyEntry], among keyPaths: KeyPaths)
    -> [Assignment]
  {
    var assignments: [Assignment] = []
    assignments.reserveCapacity(entries.count)
    for entry in entries {
      let source = entry.field.source
      guard let property = entry.field.property ?? keyPaths.find(source.key),
        keyPaths.includes(property)
      else {
        if !source.json.isNull {
          entry.context.error(atKeyOf: source, keyPaths.mistake(in: source.key))
        }
        continue
      }
      // Without a type, what a value should be is not known either.
      guard keyPaths.type != nil || property.owner == nil else { continue }
      // A param or a cell's property overlaps nothing but itself.
      if entry.field.property == nil || !isReplaced(entry, property, by: assignments) {
        assignments.append(Assignment(entry, to: property))
      }
    }
    guard assignments.count > 1 else { return assignments }
    let ranks = assignments.map(\.rank)
    guard zip(ranks, ranks.dropFirst()).contains(where: >) else { return assignments }
    return assignments.indices.sorted { ranks[$0] < ranks[$1] }.map { assignments[$0] }
  }

  /// Also reports two keys of one object that set the same value.
  private static func isReplaced(
    _ entry: StyleCascade.PropertyEntry, _ property: Property, by earlier: [Assignment]
  ) -> Bool {
    let overlapping = earlier.indices.filter { earlier[$0].property.overlaps(property) }
      .map { earlier[$0] }.filter { !$0.field.source.json.isNull }
    guard !overlapping.isEmpty else { return false }
    let source = entry.field.source
    if !source.json.isNull,
      let rival = overlapping.first(where: {
        $0.level == entry.level && $0.property.conflicts(with: property)
      })
    {
      entry.context.error(
        atKeyOf: source,
        "\(source.label) sets what \(rival.property.name.quoted) already does; keep only one")
    }
    var nearer = ComponentSet()
    for other in overlapping where other.level < entry.level {
      nearer.insert(other.property.components)
    }
    return nearer.contains(property.components)
  }

  /// The anchor comes first, since a frame is placed through it. Then a nearer level comes after a farther
  /// one, and a part after its whole.
  private var rank: (Int, Int, Int) {
    let dots = property.name.utf8.count { $0 == UInt8(ascii: ".") }
    return (property.root == "anchorPoint" ? 0 : 1, -level, dots)
  }
}

extension Property {
  /// For two key paths that overlap: whether one layer may not have both. A part may refine its own whole,
  /// as `position.x` does `position`, but `frame` goes with nothing else.
  fileprivate func conflicts(with other: Property) -> Bool {
    let areWhole = root == name && other.root == other.name
    let mixesFrame = (root == "frame") != (other.root == "frame")
    return areWhole || mixesFrame || components == other.components
  }
}
