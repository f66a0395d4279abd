import Diagnostics
import JSONSource

/// The form of a value that a habit looks for.
package indirect enum JSONPattern: Sendable {
  case placeholder(Placeholder)
  /// Any of these strings, whatever its case and separators.
  case words([String])
  /// A number, a flag or `null`.
  case literal(JSON)
  case list([JSONPattern])
  /// An object with these keys and no others.
  case object([(keys: [String], value: JSONPattern)])

  typealias Captures = [Placeholder: JSON]

  init(_ json: JSON) {
    self =
      switch json.content {
      case .string(let text): Placeholder(text).map(Self.placeholder) ?? .words(text.alternatives)
      case .array(let items): .list(items.map(Self.init))
      case .object(let members): .object(members.map { ($0.key.alternatives, Self($0.value)) })
      case .null, .bool, .number: .literal(json)
      }
  }

  func match(_ json: JSON, into captures: inout Captures) -> Bool {
    switch self {
    case .placeholder(let placeholder):
      captures[placeholder] = placeholder.capture(json)
      return captures[placeholder] != nil
    case .words(let words):
      guard let text = json.string?.simplified else { return false }
      return words.contains { $0.simplified == text }
    case .literal(let literal):
      return json.elements == nil && json.members == nil && json.output.text == literal.output.text
    case .list(let patterns):
      guard let items = json.elements, items.count == patterns.count else { return false }
      return zip(patterns, items).allSatisfy { $0.match($1, into: &captures) }
    case .object(let patterns):
      guard json.members?.count == patterns.count else { return false }
      return patterns.allSatisfy { keys, pattern in
        json.value(forAnyOf: keys).map { pattern.match($0, into: &captures) } ?? false
      }
    }
  }
}

/// A value that the user has written keeps its range in the file. One that a hint has made up has an
/// empty range, at the place of the mistake.
extension JSON {
  var isMadeUp: Bool { range.isEmpty }

  init(_ content: Payload, at offset: Int) {
    self.init(content: content, range: offset..<offset)
  }

  init(_ output: JSONOutput, at offset: Int) {
    let content: Payload =
      switch output {
      case .null: .null
      case .bool(let flag): .bool(flag)
      case .number(let number): .number(number)
      case .string(let text): .string(text)
      case .array(let items): .array(items.map { JSON($0, at: offset) })
      case .members(let members):
        .object(
          members.map { Member(key: $0.key, keyOffset: offset, value: JSON($0.value, at: offset)) })
      }
    self.init(content, at: offset)
  }

  /// Parses one side of a habit, in which a placeholder needs no quotes.
  init(habit text: String) {
    let pieces = text.split(separator: "$", omittingEmptySubsequences: false)
    let quoted = pieces.dropFirst().map { piece in
      let name = piece.prefix(while: \.isLetter)
      return name.isEmpty ? "$\(piece)" : "\"$\(name)\"\(piece[name.endIndex...])"
    }
    let source = SourceFile(name: "habit", bytes: Array((pieces[0] + quoted.joined()).utf8))
    guard let json = JSON.parse(source) else { preconditionFailure("not JSON: \(text)") }
    self = json
  }

  /// A habit's replacement, with the captured values in place of its placeholders.
  func filled(with captures: JSONPattern.Captures, at offset: Int) -> JSON {
    switch content {
    case .string(let text):
      return Placeholder(text).flatMap { captures[$0] } ?? JSON(content, at: offset)
    case .array(let items):
      return JSON(.array(items.map { $0.filled(with: captures, at: offset) }), at: offset)
    case .object(let members):
      let filled = members.flatMap { $0.filled(with: captures, keyOffset: offset, at: offset) }
      return JSON(.object(filled), at: offset)
    case .null, .bool, .number:
      return JSON(content, at: offset)
    }
  }

  func value(forAnyOf keys: [String]) -> JSON? {
    keys.lazy.compactMap { self[$0] }.first
  }

  var number: Double? {
    if case .number(let number) = content { number } else { nil }
  }
}

extension JSON.Member {
  /// One member of a habit's replacement, filled in. A key that ends in `*` gives several.
  func filled(with captures: JSONPattern.Captures, keyOffset: Int, at offset: Int) -> [Self] {
    let value = value.filled(with: captures, at: offset)
    guard key.hasSuffix("*") else { return [Self(key: key, keyOffset: keyOffset, value: value)] }
    let members = (value.elements ?? [value]).flatMap { $0.members ?? [] }
    return members.map { $0.with(key: key.dropLast() + $0.key) }
  }
}

extension String {
  fileprivate static var longestWord: Int { 64 }

  var alternatives: [String] { split(separator: "|").map(String.init) }

  /// In lower case and without separators, so that `font-size` and `font_size` are both `fontSize`.
  var simplified: String {
    let letters = utf8.prefix(Self.longestWord).filter { !"-_".utf8.contains($0) }
    return String(decoding: letters, as: UTF8.self).folded
  }
}
