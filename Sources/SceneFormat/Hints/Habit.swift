import JSONSource
import Layers

/// What people who know UIKit, SwiftUI, CSS or Lottie tend to write in an object, and what the format
/// has for it. A habit never makes a scene valid: it only words the error, and lets the reader go on.
///
/// Both sides are the members of a JSON object, with these additions:
/// - `$name` is a `Placeholder`, which carries the user's value from one side to the other.
/// - In the pattern, `|` separates alternatives in a key or a string.
/// - In the replacement, `"key?"` is a default, for an object that ends up without that key.
/// - In the replacement, `"*"` stands for all the members of an object, or of a list of objects.
///   `"shadow.*"` stands for the same, with a prefix on each key.
///
/// A habit applies if its first key is a mistake, and if the layer has every property in the
/// replacement. What it gives may match another habit in turn.
package struct Habit: Sendable {
  package enum Condition: Sendable {
    /// The object has none of these keys, nor do its styles.
    case lacks([String])
    /// The object has one of these keys.
    case has([String])
    /// The layer has one of these types.
    case isLayer([LayerType])
    /// The layer is placed by its top left corner, and not by its `position`.
    case hasFrame
  }

  package let pattern: [(keys: [String], value: JSONPattern)]
  /// The keys of the pattern, in the form in which they are compared.
  let simplifiedKeys: [[String]]
  package let replacement: [JSON.Member]
  package let condition: Condition?
  /// Follows the JSON in the message. Without a replacement, it is all the advice.
  package let note: String?

  init(
    _ pattern: String, _ replacement: String, if condition: Condition? = nil, note: String? = nil
  ) {
    self.pattern = (JSON(habit: "{\(pattern)}").members ?? []).map {
      ($0.key.alternatives, JSONPattern($0.value))
    }
    simplifiedKeys = self.pattern.map { $0.keys.map(\.simplified) }
    self.replacement = JSON(habit: "{\(replacement)}").members ?? []
    self.condition = condition
    self.note = note
  }

  /// Other names for a key, with the same value.
  init(_ keys: String, means key: String, if condition: Condition? = nil, note: String? = nil) {
    self.init(#""\#(keys)": $value"#, #""\#(key)": $value"#, if: condition, note: note)
  }

  /// Keys for which no JSON can stand in the same object.
  init(_ keys: String, advice: String) {
    self.init(#""\#(keys)": $value"#, "", note: advice)
  }

  /// Whether a name is a key path, or one that a habit makes into one.
  static func knowsKeyPath(_ name: String) -> Bool {
    Property.named(name) != nil
      || ofKeyPaths.contains { $0.simplifiedKeys[0].contains(name.simplified) }
  }

  /// The replacement with the user's values in it, at the place of the member with the mistake.
  func members(with captures: JSONPattern.Captures, for subject: JSON.Member) -> [JSON.Member] {
    replacement.flatMap {
      $0.filled(with: captures, keyOffset: subject.keyOffset, at: subject.value.range.lowerBound)
    }
  }
}

/// A habit in a property's value, wherever it stands: on a layer, in `set` or in an animation. It
/// applies to a value that is a mistake, if the replacement is none.
package struct ValueHabit: Sendable {
  package let keyPaths: [String]
  /// Whether the key paths are only examples, of all that the replacement is valid for.
  let isGeneral: Bool
  package let pattern: JSONPattern
  let replacement: JSON

  init(of keyPaths: String, _ pattern: String, _ replacement: String) {
    self.init(keyPaths, isGeneral: false, pattern, replacement)
  }

  init(like keyPaths: String, _ pattern: String, _ replacement: String) {
    self.init(keyPaths, isGeneral: true, pattern, replacement)
  }

  private init(_ keyPaths: String, isGeneral: Bool, _ pattern: String, _ replacement: String) {
    self.keyPaths = keyPaths.alternatives
    self.isGeneral = isGeneral
    self.pattern = JSONPattern(JSON(habit: pattern))
    self.replacement = JSON(habit: replacement)
  }

  /// Nil if the value does not match.
  func applied(to value: JSON, of property: Property) -> JSON? {
    var captures = JSONPattern.Captures()
    guard isGeneral || keyPaths.contains(property.name), pattern.match(value, into: &captures)
    else { return nil }
    return replacement.filled(with: captures, at: value.range.lowerBound)
  }
}
