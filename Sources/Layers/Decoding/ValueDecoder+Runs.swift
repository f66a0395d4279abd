import Assets
import Diagnostics
import Errors
import Expressions
import Posix
import Text

/// Finds the fonts and the styles that the runs of one text name.
package final class RunResources: @unchecked Sendable {
  private let stores: [AssetStore]
  /// These two change only while the scene is read, on one thread.
  private var styles: [String: RunAttributes] = [:]
  private var readStyle: ((String) -> RunAttributes)?

  /// - Parameter readStyle: Reports what is wrong with a style itself.
  package init(stores: [AssetStore], readStyle: @escaping (String) -> RunAttributes) {
    self.stores = stores
    self.readStyle = readStyle
  }

  /// From now on, only the styles that have been named so far are known.
  package func finishReading() { readStyle = nil }

  package func style(named name: String) -> RunAttributes? {
    if styles[name] == nil, let read = readStyle?(name) { styles[name] = read }
    return styles[name]
  }

  fileprivate func font(named name: String) throws(Failure) -> FontFamily? {
    try stores.first?.shared.live.font(name, in: stores)
  }
}

extension Expression {
  /// Whether its result is a list of runs. Any other list is formatted, as it is inside a longer string.
  package func givesRuns(_ result: Datum) -> Bool {
    if case .list = form { return true }
    return result.list?.contains { if case .object = $0 { true } else { false } } == true
  }
}

extension RunAttributes {
  /// The properties of a text layer that a run may have too.
  package static let properties = [
    "font", "fontSize", "fontWeight", "italic", "foregroundColor", "backgroundColor", "kern",
    "underline", "strikethrough",
  ].compactMap(Property.named)

  package mutating func set(_ property: Property, to value: Value) {
    switch (property.name, value) {
    case ("font", .font(let family)): font = family
    case ("fontSize", .number(let number)): size = number
    case ("fontWeight", .number(let number)): weight = number
    case ("kern", .number(let number)): kern = number
    case ("italic", .flag(let flag)): isItalic = flag
    case ("underline", .flag(let flag)): isUnderlined = flag
    case ("strikethrough", .flag(let flag)): isStruckThrough = flag
    case ("foregroundColor", .color(let color)): foregroundColor = color
    case ("backgroundColor", .color(let color)): backgroundColor = color
    default: break
    }
  }

  /// One for each of `properties`.
  package var values: [Value?] {
    [
      font.map(Value.font), size.map(Value.number), weight.map(Value.number),
      isItalic.map(Value.flag), foregroundColor.map(Value.color), backgroundColor.map(Value.color),
      kern.map(Value.number), isUnderlined.map(Value.flag), isStruckThrough.map(Value.flag),
    ]
  }
}

private enum RunKeys {
  static let string = ValueKey(
    "string", ValueType(.text) { $0.text() }, "The run's text.", requiredLike: #""some words""#)
  static let style = ValueKey("style", .name, "A style to take the other keys from.")
  static let attributes = RunAttributes.properties.map { property in
    let type = ValueType(Schema(property.kind)) { $0.value(of: property.kind) }
    return (property: property, key: ValueKey(property.name, type, "For this run alone."))
  }
  static var all: [any KeyDeclaration] { [string, style] + attributes.map(\.key) }
  static let foreignNames = [
    "text": "string", "color": "foregroundColor", "textColor": "foregroundColor",
    "weight": "fontWeight",
  ]
}

extension Schema {
  static var run: Schema {
    object(RunKeys.all).described(as: "A part of a text, with its own look.")
  }
}

extension ValueDecoder {
  package func runs(using resources: RunResources) -> Value? {
    guard let runs = list(of: { $0.run(using: resources) }) else { return nil }
    let text = StyledText(runs: runs)
    guard text.string.utf8.count <= Limits.textBytes else {
      return fail("\(label) is over the limit of \(Limits.textBytes) bytes for a text")
    }
    return text.string.hasTooManyMarks ? fail(String.tooManyMarks) : .text(text)
  }

  private func run(using resources: RunResources) -> TextRun? {
    if datum.string != nil || datum.number != nil { return text().map { TextRun($0) } }
    guard
      let object = object(
        #"a string, or an object such as {"string": "word", "fontWeight": "bold"}"#,
        withKeys: RunKeys.all, foreignNames: RunKeys.foreignNames)
    else { return nil }
    var attributes = RunAttributes()
    for (property, key) in RunKeys.attributes {
      guard let decoder = object.decoder(for: key) else { continue }
      let value = property.kind == .font ? decoder.font(using: resources) : object[key]
      if let value { attributes.set(property, to: value) }
    }
    if let name = object[RunKeys.style] {
      guard let style = resources.style(named: name) else {
        return fail("the style \(name.quoted) was not named while the scene was read")
      }
      attributes = attributes.falling(backOn: style)
    }
    return object[RunKeys.string].map { TextRun($0, attributes: attributes) }
  }

  private func font(using resources: RunResources) -> Value? {
    guard let name = string() else { return nil }
    do {
      return .font(try resources.font(named: name))
    } catch {
      return fail(error.message)
    }
  }
}
