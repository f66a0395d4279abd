import Diagnostics

/// A JSON Schema, or a part of one.
struct Schema {
  typealias Keys = [(names: [String], schema: Schema)]

  var members: [(key: String, value: JSONOutput)]

  init(_ members: KeyValuePairs<String, JSONOutput>) {
    self.members = Array(members)
  }

  var json: JSONOutput { .members(members) }

  static var anything: Schema { Schema([:]) }
  static var null: Schema { Schema(["type": .string("null")]) }
  static var flag: Schema { Schema(["type": .string("boolean")]) }
  static var text: Schema { Schema(["type": .string("string")]) }
  static var number: Schema { Schema(["type": .string("number")]) }
  static var count: Schema { Schema(["type": .string("integer"), "minimum": .number(0)]) }

  /// One of the document's definitions.
  static func named(_ name: String) -> Schema { Schema(["$ref": .string("#/$defs/" + name)]) }

  static func text(matching pattern: String) -> Schema { text.with(["pattern": .string(pattern)]) }

  static func choice(_ names: [String]) -> Schema {
    Schema(["enum": .array(names.map { .string($0) })])
  }

  static func choice<Choice: CaseIterable & RawRepresentable<String>>(of type: Choice.Type)
    -> Schema
  {
    choice(type.allCases.map(\.rawValue))
  }

  static func either(_ forms: Schema...) -> Schema { Schema(["anyOf": .array(forms.map(\.json))]) }

  static func list(of item: Schema, counts: ClosedRange<Int>? = nil) -> Schema {
    let list = Schema(["type": .string("array"), "items": either(item, named("expression")).json])
    return counts.map {
      list.with(["minItems": .integer($0.lowerBound), "maxItems": .integer($0.upperBound)])
    } ?? list
  }

  /// An object with these keys and remarks, and no others. Any key may be an expression, or null for its default.
  static func object(_ keys: Keys, requiring required: [String] = [], prefixes: [String] = [])
    -> Schema
  {
    let properties = keys.flatMap { names, schema in
      var (plain, form) = (schema, Schema.anything)
      plain.members.removeAll { $0.key == "description" }
      form.members =
        schema.members.filter { $0.key == "description" }
        + either(plain, named("expression"), null).members
      return names.map { (key: $0, value: form.json) }
    }
    let open = (["x-", "\\$schema$", "title$", "description$"] + prefixes).joined(separator: "|")
    let object = Schema([
      "type": .string("object"), "properties": .members(properties),
      "patternProperties": .members([("^(\(open))", anything.json)]),
      "additionalProperties": .bool(false),
    ])
    return required.isEmpty
      ? object : object.with(["required": .array(required.map { .string($0) })])
  }

  /// An object whose keys are the user's own names.
  static func names(for value: Schema) -> Schema {
    let remarks = "^(x-|\\$schema$)"
    return Schema([
      "type": .string("object"), "patternProperties": .members([(remarks, anything.json)]),
      "properties": .members(["title", "description"].map { ($0, either(text, value).json) }),
      "additionalProperties": either(value, named("expression"), null).json,
    ])
  }

  func with(_ more: KeyValuePairs<String, JSONOutput>) -> Schema {
    var result = self
    result.members += more
    return result
  }

  /// A key, under any of its spellings.
  static func key(_ names: String..., is form: Schema, _ description: String) -> Keys {
    [(names, form.with(["description": .string(description)]))]
  }
}
