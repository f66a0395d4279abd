import Diagnostics

/// A part of the JSON Schema of scenes, put into words.
struct SchemaDescription {
  /// One key of an object, or several that are described alike.
  struct Key {
    var names: [String]
    let value: SchemaDescription
    let isRequired: Bool
  }

  let json: JSONOutput

  subscript(keyword: String) -> SchemaDescription? {
    members.first { $0.key == keyword }?.value
  }

  var members: [(key: String, value: SchemaDescription)] {
    guard case .members(let members) = json else { return [] }
    return members.map { ($0.key, SchemaDescription(json: $0.value)) }
  }

  private var elements: [SchemaDescription] {
    if case .array(let elements) = json { elements.map(SchemaDescription.init) } else { [] }
  }

  private var string: String? {
    if case .string(let string) = json { string } else { nil }
  }

  var summary: String { self["description"]?.string ?? "" }

  /// The forms that it may take. An expression and `null` are left out, since any value may be one of those.
  private var alternatives: [SchemaDescription] {
    guard let forms = self["anyOf"] else { return [self] }
    return forms.elements.flatMap(\.alternatives).filter {
      $0.definitionName != "expression" && $0["type"]?.string != "null"
    }
  }

  private var definitionName: String? {
    self["$ref"]?.string?.split(separator: "/").last.map(String.init)
  }

  /// The value for each name of the user's own, if it is such a dictionary.
  private var entry: SchemaDescription? {
    self["additionalProperties"].flatMap { $0.members.isEmpty ? nil : $0 }
  }

  /// Such as `number | "infinite"` or `[color]`.
  var form: String {
    var seen: Set<String> = []
    return alternatives.map(\.singleForm).filter { seen.insert($0).inserted }.joined(
      separator: " | ")
  }

  private var singleForm: String {
    if let definitionName { return definitionName }
    if let choices = self["enum"] {
      return choices.elements.map(\.json.text).joined(separator: " | ")
    }
    if let entry { return "{name: \(entry.form)}" }
    guard let item = self["items"] else { return self["type"]?.string ?? "any" }
    guard let fewest = self["minItems"]?.json.text, let most = self["maxItems"]?.json.text else {
      return "[\(item.form)]"
    }
    return "[\(item.form) × \(fewest == most ? most : fewest + "-" + most)]"
  }

  /// The keys of the objects among its forms, also inside lists.
  var keys: [Key] {
    alternatives.flatMap { $0.entry?.keys ?? $0["items"]?.keys ?? $0.ownKeys }
  }

  private var ownKeys: [Key] {
    let required = self["required"]?.elements.compactMap(\.string) ?? []
    return (self["properties"]?.members ?? []).reduce(into: []) { keys, member in
      // Neighbours with the same form and the same words share a line.
      if keys.last?.value.json.text == member.value.json.text {
        keys[keys.count - 1].names.append(member.key)
      } else {
        keys.append(
          Key(names: [member.key], value: member.value, isRequired: required.contains(member.key)))
      }
    }
  }
}
