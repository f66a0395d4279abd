import Diagnostics
import Expressions

/// One key that an object in a scene may have. Decoding, hints and the JSON Schema all come from these.
package protocol KeyDeclaration: Sendable {
  /// Its spellings, the usual one first.
  var names: [String] { get }
  var schema: Schema { get }
  var summary: String { get }
  /// If the key is required, a value to show in the error for its absence.
  var example: String? { get }
}

extension KeyDeclaration {
  package var example: String? { nil }
}

/// A key of an object that is decoded as a single value, such as a transform or a spring.
package struct ValueKey<Decoded>: KeyDeclaration {
  package let names: [String]
  let type: ValueType<Decoded>
  package let summary: String
  package let example: String?

  package init(
    _ name: String, _ type: ValueType<Decoded>, _ summary: String,
    requiredLike example: String? = nil
  ) {
    names = [name]
    self.type = type
    self.summary = summary
    self.example = example
  }

  package var schema: Schema { type.schema() }
}

/// Decodes the values of an object's keys. A key whose value is `null` counts as absent.
package struct ObjectDecoder {
  fileprivate let object: ValueDecoder
  fileprivate let members: [Datum.KeyValue]

  package subscript<Decoded>(key: ValueKey<Decoded>) -> Decoded? {
    decoder(for: key).flatMap(key.type.decode)
  }

  package func decoder(for key: some KeyDeclaration) -> ValueDecoder? {
    let name = key.names[0]
    guard let member = members.first(where: { $0.key == name }), member.value != .null else {
      return nil
    }
    return object.child(member.value, label: Label(key: name), at: object.json[name])
  }

  package func has(_ keys: any KeyDeclaration...) -> Bool {
    keys.contains { decoder(for: $0) != nil }
  }

  /// The same, but an expression that comes to `null` counts too.
  package func mentions(_ keys: any KeyDeclaration...) -> Bool {
    keys.contains { decoder(for: $0) != nil || object.json[$0.names[0]]?.isNull == false }
  }
}

extension ValueDecoder {
  /// Checks that the value is an object with the required keys, and with no others but these and remarks.
  /// - Parameter foreignNames: What other tools call some of the keys, for hints.
  package func object(
    _ wanted: String = "an object", withKeys keys: [any KeyDeclaration],
    foreignNames: [String: String] = [:]
  ) -> ObjectDecoder? {
    guard case .object(let members) = datum else { return expected(wanted) }
    let object = ObjectDecoder(object: self, members: members)
    let names = keys.flatMap(\.names)
    var meantKeys: [String] = []
    for (index, member) in members.enumerated()
    where !names.contains(member.key) && !KeyNames.isRemark(member.key) {
      let place = json.members?.count == members.count ? json.members?[index].keyOffset : nil
      let meant = foreignNames[member.key]
      if let meant { meantKeys.append(meant) }
      report(KeyNames.unknownKeyMessage(member.key, among: names, meaning: meant), at: place)
    }
    for key in keys {
      guard let example = key.example, !object.has(key), !meantKeys.contains(key.names[0]) else {
        continue
      }
      report(KeyNames.missingKeyMessage(key.names[0], in: label, example: example))
    }
    return object
  }
}

/// Rules and messages that hold for the keys of every object in a scene.
package enum KeyNames {
  /// Whether a key is one of those that are allowed anywhere, and mean nothing to the renderer.
  package static func isRemark(_ key: String) -> Bool {
    key == "title" || key == "description" || isAlwaysRemark(key)
  }

  /// Among names of the user's own, such as those of layers, `title` and `description` may be meant as names.
  package static func isAlwaysRemark(_ key: String) -> Bool {
    key == "$schema" || key.hasPrefix("x-")
  }

  package static func unknownKeyMessage(
    _ key: String, among valid: [String], meaning meant: String? = nil
  ) -> String {
    "unknown key \(key.quoted)"
      + (Spelling.hint(for: meant ?? key, among: valid).map { "; \($0)" } ?? "")
  }

  package static func missingKeyMessage(_ key: String, in owner: Label, example: String) -> String {
    "\(owner) needs \(key.quoted), such as \(key.quoted): \(example)"
  }
}
