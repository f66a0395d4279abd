import Diagnostics
import Drawing
import Expressions
import JSONSource
import Layers

/// Finds what the names in one expression mean, and remembers which params it reads.
final class NameResolver: NameLookup {
  /// The layer that the expression is on, then its parent, and so on up to the scene.
  private let scopes: [LayerScope]
  private let author: LayerScope?
  private let appearance: Appearance
  /// Whether the expression gives the value of a param.
  private let isForParam: Bool
  private var readParams: [LayerScope.Param] = []

  private static var measures: KeyValuePairs<String, Variable> {
    ["width": .width, "height": .height, "cornerRadius": .cornerRadius]
  }

  init(in context: BuildContext, isForParam: Bool) {
    scopes = context.scope.map { Array($0.outward) } ?? []
    author = context.author
    appearance = context.builder.appearance
    self.isForParam = isForParam
  }

  func parse(_ source: SourceValue) throws(ExpressionError) -> ParsedExpression {
    let expression = try expression(of: source.json, isData: source.origin.isData)
    return ParsedExpression(expression: expression, params: readParams)
  }

  private func expression(of json: JSON, isData: Bool) throws(ExpressionError) -> Expression {
    func inner(_ json: JSON) throws(ExpressionError) -> Expression {
      try expression(of: json, isData: isData)
    }
    let form: Expression.Form
    switch json.content {
    case .string(let text) where !isData && json.isTemplate:
      return try Expression(template: text, names: self, locate: json.offset(ofByte:))
    case .string(let text): form = .constant(datum(spelled: text))
    case .null, .bool, .number: form = .constant(Datum(json))
    case .array(let items): form = .list(try items.map(inner))
    case .object(let members):
      if members.count == 2, let light = json["light"], let dark = json["dark"] {
        // Both halves are parsed, so that a mistake in one does not wait for the other appearance.
        let both = try [light, dark].map(inner)
        return both[appearance == .light ? 0 : 1]
      }
      form = .object(Array(zip(members.map(\.key), try members.map(\.value).map(inner))))
    }
    return Expression(form, at: json.range.lowerBound)
  }

  // MARK: NameLookup

  func meaning(of name: String) -> Expression.Form? {
    guard let own = scopes.first else { return nil }
    if let dot = name.utf8.firstIndex(of: UInt8(ascii: ".")) {
      return meaning(of: String(name[dot...].dropFirst()), in: name[..<dot])
    }
    if let form = meaningForAuthor(of: name) { return form }
    // A param's own expression looks outward first, so that it can pass on a param of the same name.
    if isForParam, let item = repeatValue(name, of: own) { return item }
    for level in isForParam ? scopes.indices.dropFirst() + [0] : Array(scopes.indices) {
      if let form = param(name, at: level) ?? repeatValue(name, of: scopes[level]) { return form }
    }
    return nil
  }

  func advice(for name: String) -> String {
    if let dot = name.firstIndex(of: ".") {
      return Spelling.advice(for: name, among: Self.measures.map { "\(name[..<dot]).\($0.key)" })
    }
    if name == "index" || name == "item" {
      return #"it is known only inside a layer with "repeat""#
    }
    if Self.measures.contains(where: { $0.key == name }) {
      return #"did you mean "self.\#(name)"?"#
    }
    let known = scopes.flatMap { $0.params + $0.repeatValues }.map(\.name)
    return known.isEmpty ? #"declare it in "params""# : Spelling.advice(for: name, among: known)
  }

  func datum(spelled text: String) -> Datum { Datum(spelled: text, appearance: appearance) }

  /// - Parameter owner: `self`, `parent` or `scene`.
  private func meaning(of name: String, in owner: Substring) -> Expression.Form? {
    let outermost = scopes.count - 1
    let level = owner == "self" ? 0 : owner == "parent" ? min(1, outermost) : outermost
    guard let measure = Self.measures.first(where: { $0.key == name }) else {
      return param(name, at: level)
    }
    return reference(to: measure.value, at: level)
  }

  /// A state's own names count even where it changes a layer outside its own. They cannot be followed
  /// from there, so they keep their first values.
  private func meaningForAuthor(of name: String) -> Expression.Form? {
    guard let author else { return nil }
    for scope in author.outward where !scopes.contains(where: { $0 === scope }) {
      if let slot = read(name, of: scope) {
        return .constant(scope.layer.initialScope.params[slot])
      }
      if let item = repeatValue(name, of: scope) { return item }
    }
    return nil
  }

  private func repeatValue(_ name: String, of scope: LayerScope) -> Expression.Form? {
    guard let param = scope.repeatValues.first(where: { $0.name == name }) else { return nil }
    readParams.append(param)
    return .constant(param.value ?? .null)
  }

  private func param(_ name: String, at level: Int) -> Expression.Form? {
    read(name, of: scopes[level]).map { reference(to: .param($0), at: level) }
  }

  /// Notes that a param is read, and returns its slot.
  private func read(_ name: String, of scope: LayerScope) -> Int? {
    guard let slot = scope.slot(ofParam: name) else { return nil }
    scope.params[slot].isUsed = true
    readParams.append(scope.params[slot])
    return slot
  }

  /// A particle is no part of the layer tree, so it sees the layers around its emitter as they are at first.
  private func reference(to variable: Variable, at level: Int) -> Expression.Form {
    guard level > scopes[0].layer.depth else {
      return .reference(Reference(variable, levelsUp: level))
    }
    return .constant(scopes[level].layer.initialScope[Reference(variable, levelsUp: 0)] ?? .null)
  }
}
