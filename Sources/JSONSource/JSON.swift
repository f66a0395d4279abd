import Diagnostics

/// A JSON value that remembers where it was written.
package struct JSON: Sendable {
  package enum Payload: Sendable {
    case null
    case bool(Bool)
    case number(Double)
    case string(String)
    case array([JSON])
    /// In the order written, with no key twice.
    case object([Member])
  }

  package struct Member: Sendable {
    package let key: String
    /// The byte offset of the key's opening quote.
    package let keyOffset: Int
    package let value: JSON

    package init(key: String, keyOffset: Int, value: JSON) {
      self.key = key
      self.keyOffset = keyOffset
      self.value = value
    }
  }

  package let content: Payload
  /// Its bytes in the source.
  package let range: Range<Int>

  package init(content: Payload, range: Range<Int>) {
    self.content = content
    self.range = range
  }

  package var isNull: Bool {
    if case .null = content { true } else { false }
  }

  package var string: String? {
    if case .string(let text) = content { text } else { nil }
  }

  package var output: JSONOutput {
    switch content {
    case .null: .null
    case .bool(let flag): .bool(flag)
    case .number(let number): .number(number)
    case .string(let text): .string(text)
    case .array(let elements): .array(elements.map(\.output))
    case .object(let members): .members(members.map { ($0.key, $0.value.output) })
    }
  }

  package var elements: [JSON]? {
    if case .array(let elements) = content { elements } else { nil }
  }

  package var members: [Member]? {
    if case .object(let members) = content { members } else { nil }
  }

  /// The place of a byte of a string. Escapes would shift it, and then the start of the string has to do.
  package func offset(ofByte index: Int) -> Int {
    guard let string, range.count == string.utf8.count + 2 else { return range.lowerBound }
    return range.lowerBound + 1 + index
  }

  package subscript(key: String) -> JSON? {
    guard case .object(let members) = content else { return nil }
    // By index, so that the members that are passed over are not copied.
    return members.indices.first { members[$0].key == key }.map { members[$0].value }
  }
}
