import Assets
import Expressions
import JSONSource
import Layers
import Text

/// Texts that are lists of runs.
extension BuildContext {
  func runs(_ list: Datum, at source: SourceValue) -> Value? {
    let stores = stores(for: source.isExpression ? parse(source) : nil, at: source)
    let resources = runResources(at: source, stores: stores)
    // A style is decoded in its own file, so that must not happen in the middle of this list.
    for case .object(let members) in list.list ?? [] {
      if let name = members.first(where: { $0.key == "style" })?.value.string {
        _ = resources.style(named: name)
      }
    }
    return decode(source, as: list) { $0.runs(using: resources) }
  }

  func runResources(at source: SourceValue, stores: [AssetStore]) -> RunResources {
    let resources = RunResources(stores: stores) {
      self.runAttributes(ofStyle: $0, namedIn: source)
    }
    builder.runResources.append(resources)
    return resources
  }

  /// The keys of a style, and of its own styles, that a run can have.
  private func runAttributes(ofStyle name: String, namedIn text: SourceValue) -> RunAttributes {
    let written = text.json.elements?.lazy.compactMap { $0["style"] }.first { $0.string == name }
    let place = SourceValue(
      JSON(content: .string(name), range: (written ?? text.json).range), label: Label(key: "style"),
      in: SourceOrigin(text.origin.file, assets: text.origin.assets, isData: true))
    var attributes = RunAttributes()
    guard
      let style = builder.definitions.level(
        .style, named: Field(place, as: FieldType(.name)), in: self)
    else { return attributes }
    var cascade = StyleCascade(style.element, in: style.context)
    cascade.addStyles()
    for level in cascade.levels {
      level.context.checkKeys(of: level.element, suggesting: RunAttributes.properties.map(\.name))
    }
    for entry in cascade.properties {
      guard let property = RunAttributes.properties.first(where: { $0 === entry.field.property }),
        let value = entry.context.value(of: entry.field, as: property.kind)
      else { continue }
      attributes.set(property, to: value)
    }
    return attributes
  }
}
