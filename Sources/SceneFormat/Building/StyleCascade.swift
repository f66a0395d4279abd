import Diagnostics
import Layers

/// The objects that one layer's keys come from: its own, then its components, then its styles. For each
/// key the nearest object that has it wins, even if its value is `null`.
struct StyleCascade {
  struct Level {
    var element: LayerElement
    let context: BuildContext
    /// What messages call it.
    let label: String
  }

  /// A key path's value in one of the levels.
  struct PropertyEntry {
    let field: PropertyField
    let context: BuildContext
    /// 0 is the layer's own object.
    var level = 0
  }

  /// The nearest first.
  var levels: [Level]
  /// How many of the levels come before the styles.
  let ownCount: Int

  /// Follows the `use`s. The styles are added later, since the layer's params may choose them.
  init(_ element: LayerElement, in context: BuildContext) {
    levels = [Level(element: element, context: context, label: "a layer")]
    while let last = levels.last, let name = last.element.use,
      let component = context.builder.definitions.level(.component, named: name, in: last.context)
    {
      levels.append(component)
    }
    ownCount = levels.count
  }

  mutating func addStyles() {
    var next = nearest(\.style)
    while let (field, context) = next, let style = Self.style(field, in: context) {
      for key: (any DocumentField)? in [
        style.element.use, style.element.repeating, style.element.itemName,
      ] {
        guard let source = key?.source, !source.json.isNull else { continue }
        style.context.error(
          at: source,
          "a style cannot have \(source.label); put it on the layer, or make a component")
      }
      levels.append(style)
      next = style.element.style.map { ($0, style.context) }
    }
  }

  private static func style(_ field: Field<LayerOrName>, in context: BuildContext) -> Level? {
    switch context.value(of: field) {
    case .name(let name): context.builder.definitions.level(.style, named: name, in: context)
    case .layer(let element): Level(element: element, context: context, label: "its style")
    case nil: nil
    }
  }

  /// A key's field and the context to build it in. Nil if it is absent or `null`.
  @inline(__always)
  func nearest<Content>(_ key: (LayerElement) -> Field<Content>?)
    -> (field: Field<Content>, context: BuildContext)?
  {
    for index in levels.indices {
      guard let field = key(levels[index].element) else { continue }
      return field.source.json.isNull ? nil : (field, levels[index].context)
    }
    return nil
  }

  /// The nearest value of each key that is a key path.
  var properties: [PropertyEntry] {
    var entries: [PropertyEntry] = []
    entries.reserveCapacity(levels[0].element.properties.count)
    var keys: Set<String> = []
    for (index, level) in levels.enumerated() {
      for field in level.element.properties
      where levels.count == 1 || keys.insert(field.source.key).inserted {
        entries.append(PropertyEntry(field: field, context: level.context, level: index))
      }
    }
    return entries
  }

  /// Where a key path is written, unless it is absent or `null`.
  func location(ofProperty key: String) -> BuildLocation? {
    guard let entry = properties.first(where: { $0.field.source.key == key }),
      !entry.field.source.json.isNull
    else { return nil }
    return entry.context.location(of: entry.field)
  }

  /// Where the layer itself is written.
  var location: BuildLocation { levels[0].context.location(of: levels[0].element) }
}
