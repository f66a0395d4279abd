import Drawing
import Expressions
import JSONSource
import Layers

extension JSON {
  /// Whether it is a string with `${` in it. The escape `$${` counts, since it is the expression parser
  /// that makes `${` of it.
  var isTemplate: Bool {
    guard case .string(let text) = content, text.utf8.contains(UInt8(ascii: "$")) else {
      return false
    }
    return zip(text.utf8, text.utf8.dropFirst()).contains {
      $0 == UInt8(ascii: "$") && $1 == UInt8(ascii: "{")
    }
  }

  var containsTemplate: Bool {
    switch content {
    case .array(let items): items.contains(where: \.containsTemplate)
    case .object(let members): members.contains(where: \.value.containsTemplate)
    default: isTemplate
    }
  }

  /// A computed value as a scene would spell it, with all its parts at one place.
  init(_ datum: Datum, range: Range<Int>, appearance: Appearance) {
    func inner(_ datum: Datum) -> JSON { JSON(datum, range: range, appearance: appearance) }
    let content: Payload =
      switch datum {
      case .null: .null
      case .bool(let flag): .bool(flag)
      case .number(let number): .number(number)
      case .string(let text): .string(text)
      // Part way through an animation, the text no longer says what the value is.
      case .spelled(let text, let meaning):
        Datum(spelled: text, appearance: appearance) == datum
          ? .string(text) : inner(meaning).content
      case .color(let color): .array((0..<4).map { inner(.number(color.clamped.channels[$0])) })
      case .list(let items): .array(items.map(inner))
      case .object(let members):
        .object(
          members.map { Member(key: $0.key, keyOffset: range.lowerBound, value: inner($0.value)) })
      }
    self.init(content: content, range: range)
  }
}

extension Datum {
  /// The JSON value without its places. Strings stay plain strings.
  init(_ json: JSON) {
    self =
      switch json.content {
      case .null: .null
      case .bool(let flag): .bool(flag)
      case .number(let number): .number(number)
      case .string(let text): .string(text)
      case .array(let items): .list(items.map(Datum.init))
      case .object(let members): .object(members.map { KeyValue($0.key, Datum($0.value)) })
      }
  }
}
