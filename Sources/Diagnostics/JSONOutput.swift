import PortableMath

/// A JSON value to be printed. Numbers read back exactly.
package indirect enum JSONOutput: Sendable {
  case null
  case bool(Bool)
  /// One that is not finite prints as `null`.
  case number(Double)
  case string(String)
  case array([JSONOutput])
  case members([(key: String, value: JSONOutput)])

  package static func object(_ members: KeyValuePairs<String, JSONOutput>) -> JSONOutput {
    .members(Array(members))
  }
  package static func integer(_ value: Int) -> JSONOutput { .number(Double(value)) }
  package static func numbers(_ values: [Double]) -> JSONOutput { .array(values.map(number)) }

  /// On one line.
  package var text: String {
    switch self {
    case .null: "null"
    case .bool(let value): String(value)
    case .number(let value): value.isFinite ? value.shortDescription : "null"
    case .string(let value) where value.utf8.allSatisfy(Self.isPlain): "\"" + value + "\""
    case .string(let value): "\"" + value.unicodeScalars.map(Self.escaped).joined() + "\""
    case .array(let elements): "[" + elements.map(\.text).joined(separator: ", ") + "]"
    case .members(let members):
      "{" + members.map { "\(Self.string($0).text): \($1.text)" }.joined(separator: ", ") + "}"
    }
  }

  private static func isPlain(_ byte: UInt8) -> Bool {
    (0x20..<0x7F).contains(byte) && byte != UInt8(ascii: "\"") && byte != UInt8(ascii: "\\")
  }

  private static func escaped(_ scalar: Unicode.Scalar) -> String {
    if scalar == "\"" || scalar == "\\" { return "\\\(scalar)" }
    return scalar.isControl
      ? "\\u" + String(0x10000 + scalar.value, radix: 16).dropFirst() : String(scalar)
  }
}
