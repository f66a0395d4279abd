/// A word or a single sign of Swift code. A word includes its `@` or `#`.
struct SwiftToken {
  let text: String
  let range: Range<Int>

  /// The tokens outside comments and the text of string literals. The code inside a literal's `\(…)` counts.
  static func all(in bytes: [UInt8]) -> [SwiftToken] {
    var scanner = SwiftScanner(bytes: bytes)
    return scanner.tokens()
  }
}

private struct SwiftScanner {
  private struct StringLiteral {
    /// What ends it, with the `#`s of a raw one.
    let closing: String
    let escape: String
    /// The parentheses that are open in the code that it interpolates.
    var depth = 0
  }

  let bytes: [UInt8]
  private var offset = 0
  /// The literals whose interpolated code is being read, the innermost last.
  private var literals: [StringLiteral] = []

  init(bytes: [UInt8]) { self.bytes = bytes }

  mutating func tokens() -> [SwiftToken] {
    var tokens: [SwiftToken] = []
    while offset < bytes.count {
      let start = offset
      if bytes[offset] <= UInt8(ascii: " ") {
        offset += 1
      } else if take("//") {
        skip { !$0.endsLine }
      } else if take("/*") {
        skipComment()
      } else if let literal = takeStartOfLiteral() {
        skipText(of: literal)
      } else if literals.last?.depth == 0, take(")") {
        skipText(of: literals.removeLast())
      } else {
        offset += 1
        if Self.isInWord(bytes[start]) || "@#".utf8.contains(bytes[start]) {
          skip(while: Self.isInWord)
        }
        let text = String(decoding: bytes[start..<offset], as: UTF8.self)
        if !literals.isEmpty {
          literals[literals.count - 1].depth += text == "(" ? 1 : text == ")" ? -1 : 0
        }
        tokens.append(SwiftToken(text: text, range: start..<offset))
      }
    }
    return tokens
  }

  private static func isInWord(_ byte: UInt8) -> Bool {
    byte >= 0x80 || byte == UInt8(ascii: "_") || Unicode.Scalar(byte).properties.isXIDContinue
  }

  private mutating func take(_ text: String) -> Bool {
    guard bytes[offset...].starts(with: text.utf8) else { return false }
    offset += text.utf8.count
    return true
  }

  private mutating func skip(while isSkipped: (UInt8) -> Bool) {
    offset += bytes[offset...].prefix(while: isSkipped).count
  }

  /// They nest.
  private mutating func skipComment() {
    var depth = 1
    while depth > 0, offset < bytes.count {
      if take("/*") { depth += 1 } else if take("*/") { depth -= 1 } else { offset += 1 }
    }
  }

  private mutating func takeStartOfLiteral() -> StringLiteral? {
    let hashes = String(
      repeating: "#", count: bytes[offset...].prefix(16).prefix { $0 == UInt8(ascii: "#") }.count)
    guard let quotes = ["\"\"\"", "\""].first(where: { take(hashes + $0) }) else { return nil }
    return StringLiteral(closing: quotes + hashes, escape: "\\" + hashes)
  }

  /// Goes on to the end of a literal, or into the next code that it interpolates.
  private mutating func skipText(of literal: StringLiteral) {
    while offset < bytes.count, !take(literal.closing) {
      if take(literal.escape), take("(") { return literals.append(literal) }
      offset = min(offset + 1, bytes.count)
    }
  }
}

extension UInt8 {
  var endsLine: Bool { self == UInt8(ascii: "\n") || self == UInt8(ascii: "\r") }
}
