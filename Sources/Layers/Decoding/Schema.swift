import Diagnostics

/// A JSON Schema, or a part of one. Whether a string is a real colour, path or easing is left to
/// `validate`.
package struct Schema {
  package var members: [(key: String, value: JSONOutput)]

  package init(_ members: KeyValuePairs<String, JSONOutput>) {
    self.members = Array(members)
  }

  package var json: JSONOutput { .members(members) }

  package static var anything: Schema { Schema([:]) }
  package static var flag: Schema { Schema(["type": .string("boolean")]) }
  package static var text: Schema { Schema(["type": .string("string")]) }
  package static var number: Schema { Schema(["type": .string("number")]) }
  package static var count: Schema { Schema(["type": .string("integer"), "minimum": .number(0)]) }
  private static var null: Schema { Schema(["type": .string("null")]) }

  /// A reference to one of the whole schema's definitions.
  package static func named(_ name: String) -> Schema {
    Schema(["$ref": .string("#/$defs/" + name)])
  }

  package static func text(matching pattern: String) -> Schema {
    text.with(["pattern": .string(pattern)])
  }

  package static func choice(_ names: [String]) -> Schema {
    Schema(["enum": .array(names.map { .string($0) })])
  }

  package static func either(_ forms: Schema...) -> Schema {
    Schema(["anyOf": .array(forms.map(\.json))])
  }

  package static func list(of item: Schema, counts: ClosedRange<Int>? = nil) -> Schema {
    let list = Schema(["type": .string("array"), "items": either(item, named("expression")).json])
    guard let counts else { return list }
    return list.with([
      "minItems": .integer(counts.lowerBound), "maxItems": .integer(counts.upperBound),
    ])
  }

  /// An object with these keys and remarks. Any key's value may be an expression, or null for its default.
  /// - Parameter prefixes: Patterns for the starts of other keys that it may have.
  package static func object(_ keys: [any KeyDeclaration], prefixes: [String] = []) -> Schema {
    let properties = keys.flatMap { key in
      let form = either(key.schema, named("expression"), null).described(as: key.summary)
      return key.names.map { (key: $0, value: form.json) }
    }
    let open = (["x-", "\\$schema$", "title$", "description$"] + prefixes).joined(separator: "|")
    let object = Schema([
      "type": .string("object"), "properties": .members(properties),
      "patternProperties": .members([("^(\(open))", anything.json)]),
      "additionalProperties": .bool(false),
    ])
    let required = keys.filter { $0.example != nil }.map { JSONOutput.string($0.names[0]) }
    return required.isEmpty ? object : object.with(["required": .array(required)])
  }

  /// An object whose keys are names of the user's own.
  package static func dictionary(of value: Schema) -> Schema {
    Schema([
      "type": .string("object"),
      "patternProperties": .members([("^(x-|\\$schema$)", anything.json)]),
      "properties": .members(["title", "description"].map { ($0, either(text, value).json) }),
      "additionalProperties": either(value, named("expression"), null).json,
    ])
  }

  package func with(_ more: KeyValuePairs<String, JSONOutput>) -> Schema {
    var result = self
    result.members += more
    return result
  }

  package func described(as help: String) -> Schema {
    var result = self
    result.members.insert(("description", .string(help)), at: 0)
    return result
  }
}
