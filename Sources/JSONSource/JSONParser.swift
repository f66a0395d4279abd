import Diagnostics
import Errors

extension JSON {
  /// Reads a source file, allowing comments and trailing commas. Faults go to its diagnostics; the
  /// result is nil if one of them stopped the reading.
  /// - Parameter allowsRepeats: Whether a document may have a key twice in one object. The last counts.
  package static func parse(_ source: SourceFile, allowsRepeats: (JSON) -> Bool = { _ in false })
    -> JSON?
  {
    read(source, allowsRepeats: allowsRepeats) { parser throws(SyntaxError) in try parser.document()
    }
  }

  /// Reads any number of values, one after another, as a list.
  package static func parseSequence(_ source: SourceFile) -> JSON? {
    read(source) { parser throws(SyntaxError) in try parser.sequence() }
  }

  private static func read(
    _ source: SourceFile, allowsRepeats: (JSON) -> Bool = { _ in false },
    with body: (inout JSONParser) throws(SyntaxError) -> JSON
  ) -> JSON? {
    guard source.isDecoded else { return nil }
    var parser = JSONParser(bytes: source.text)
    var json: JSON?
    do {
      json = try body(&parser)
    } catch {
      source.error(at: error.offset, error.message)
      source.isTooLarge = parser.valueCount > Limits.values
    }
    guard json.map(allowsRepeats) != true else { return json }
    for member in parser.repeats.prefix(SourceFile.mostProblems) {
      source.error(at: member.keyOffset, "repeated key \(member.key.quoted); keep only one")
    }
    return json
  }
}

private struct SyntaxError: Error {
  let offset: Int
  let message: String
}

/// Recursive descent over UTF-8.
private struct JSONParser {
  let bytes: [UInt8]
  var offset = 0
  var valueCount = 0
  /// The members whose keys had come before in their objects.
  var repeats: [JSON.Member] = []

  mutating func document() throws(SyntaxError) -> JSON {
    guard try peek() != nil else {
      throw error("the file is empty; a scene is an object such as {\"size\": [200, 200]}")
    }
    let root = try value(depth: 0)
    guard try peek() == nil else { throw unexpected(wanted: "the end of the file") }
    return root
  }

  mutating func sequence() throws(SyntaxError) -> JSON {
    var values: [JSON] = []
    while try peek() != nil { values.append(try value(depth: 0)) }
    return JSON(content: .array(values), range: 0..<offset)
  }

  private mutating func value(depth: Int) throws(SyntaxError) -> JSON {
    let first = try peek()
    guard depth < Limits.nesting else {
      throw error("values are nested more than \(Limits.nesting) deep")
    }
    valueCount += 1
    guard valueCount <= Limits.values else {
      throw error("the file passes the limit of \(Limits.values) values here")
    }
    let start = offset
    let content: JSON.Payload =
      switch first {
      case "{": try object(depth: depth)
      case "[": try array(depth: depth)
      case "\"": .string(try checkedString())
      default: try word()
      }
    return JSON(content: content, range: start..<offset)
  }

  private mutating func array(depth: Int) throws(SyntaxError) -> JSON.Payload {
    var elements: [JSON] = []
    let start = offset
    while try hasElement(openedAt: start, closedBy: "]") {
      if elements.isEmpty { elements.reserveCapacity(2) }
      elements.append(try value(depth: depth + 1))
    }
    return .array(elements)
  }

  private mutating func object(depth: Int) throws(SyntaxError) -> JSON.Payload {
    // Most objects are too small to be worth an index of their keys.
    let mostKeysWithoutIndex = 32
    var members: [JSON.Member] = []
    var indexOfKey: [String: Int] = [:]
    let start = offset
    while try hasElement(openedAt: start, closedBy: "}") {
      guard try peek() == "\"" else { throw unexpected(wanted: "a key in double quotes") }
      let keyOffset = offset
      let key = try checkedString()
      guard key.utf8.count <= Limits.nameBytes else {
        throw SyntaxError(
          offset: keyOffset, message: "this key is over the limit of \(Limits.nameBytes) bytes")
      }
      guard try peek() == ":" else { throw unexpected(wanted: "\":\" after the key") }
      offset += 1
      let member = JSON.Member(key: key, keyOffset: keyOffset, value: try value(depth: depth + 1))
      if members.isEmpty { members.reserveCapacity(4) }
      while members.count > mostKeysWithoutIndex, indexOfKey.count < members.count {
        indexOfKey[members[indexOfKey.count].key] = indexOfKey.count
      }
      let earlier =
        indexOfKey.isEmpty ? members.indices.first { members[$0].key == key } : indexOfKey[key]
      if let earlier {
        members[earlier] = member
        repeats.append(member)
      } else {
        members.append(member)
      }
    }
    return .object(members)
  }

  /// Steps over the opening bracket or a comma, and then over the closing bracket if that is next.
  private mutating func hasElement(openedAt start: Int, closedBy closer: Unicode.Scalar)
    throws(SyntaxError) -> Bool
  {
    let separator = try peek()
    if offset == start || separator == "," {
      offset += 1
    } else if separator != nil, separator != closer {
      throw unexpected(wanted: "\",\" or \"\(closer)\"")
    }
    guard let next = try peek() else {
      throw SyntaxError(
        offset: start, message: "the file ends before this is closed; add \"\(closer)\"")
    }
    if next == closer { offset += 1 }
    return next != closer
  }

  /// A number, `true`, `false` or `null`.
  private mutating func word() throws(SyntaxError) -> JSON.Payload {
    if let number = shortNumber() { return .number(number) }
    let text = bytes[offset...].prefix(while: Self.isWordByte)
    let word = String(decoding: text, as: UTF8.self)
    defer { offset += text.count }
    if Self.isNumber(text), let number = Double(word) {
      guard number.isFinite else { throw error("this number is too large") }
      return .number(number)
    }
    switch word {
    case "true": return .bool(true)
    case "false": return .bool(false)
    case "null": return .null
    case "": throw unexpected(wanted: "a value")
    case _ where ["true", "false", "null"].contains(word.lowercased()):
      throw error("\(word) is not JSON; write \(word.lowercased())")
    case _ where Double(word) != nil:
      throw error("\(word) is not a JSON number; write numbers like 0.5, -2 or 1e3")
    default: throw error("\(word.quoted) needs double quotes")
    }
  }

  /// The fast way for most numbers. With no exponent and at most 15 digits, both the digits and the power
  /// of ten are exact doubles, so one division gives the nearest double (Clinger, 1990).
  private mutating func shortNumber() -> Double? {
    let mostDigits = 15
    let zero = UInt8(ascii: "0")
    let isNegative = current == "-"
    let first = isNegative ? offset + 1 : offset
    var end = first
    var digits = 0.0
    var digitCount = 0
    var divisor = 1.0
    var hasPoint = false
    while end < bytes.count, digitCount <= mostDigits {
      if case let digit = bytes[end] &- zero, digit < 10 {
        digits = digits * 10 + Double(digit)
        digitCount += 1
        if hasPoint { divisor *= 10 }
      } else if bytes[end] == UInt8(ascii: "."), !hasPoint, digitCount > 0 {
        hasPoint = true
      } else {
        break
      }
      end += 1
    }
    // Anything odd, such as `1.`, `1e3` or `007`, is left to the slow way.
    guard (1...mostDigits).contains(digitCount), !hasPoint || divisor > 1,
      end == bytes.count || !Self.isWordByte(bytes[end]),
      bytes[first] != zero || digitCount == 1 || bytes[first + 1] == UInt8(ascii: ".")
    else { return nil }
    offset = end
    return (isNegative ? -digits : digits) / divisor
  }

  private static func isWordByte(_ byte: UInt8) -> Bool {
    switch Unicode.Scalar(byte) {
    case "0"..."9", "a"..."z", "A"..."Z", "+", "-", ".", "_", "#": true
    default: false
    }
  }

  private static func isNumber(_ text: ArraySlice<UInt8>) -> Bool {
    var place = text.startIndex
    func skip(where matches: (Unicode.Scalar) -> Bool) -> Bool {
      guard place < text.endIndex, matches(Unicode.Scalar(text[place])) else { return false }
      place += 1
      return true
    }
    func skipDigits() -> Bool {
      let start = place
      while skip(where: { $0 >= "0" && $0 <= "9" }) {}
      return place > start
    }
    _ = skip { $0 == "-" }
    guard skip(where: { $0 == "0" }) || skipDigits() else { return false }
    if skip(where: { $0 == "." }), !skipDigits() { return false }
    if skip(where: { $0 == "e" || $0 == "E" }) {
      _ = skip { $0 == "+" || $0 == "-" }
      guard skipDigits() else { return false }
    }
    return place == text.endIndex
  }

  private mutating func checkedString() throws(SyntaxError) -> String {
    let start = offset
    let text = try string()
    if text.hasTooManyMarks { throw SyntaxError(offset: start, message: String.tooManyMarks) }
    return text
  }

  private mutating func string() throws(SyntaxError) -> String {
    let start = offset
    offset += 1
    let plain = bytes[offset...].prefix {
      $0 >= UInt8(ascii: " ") && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\")
    }
    offset = plain.endIndex
    if current == "\"" {
      offset += 1
      return String(decoding: plain, as: UTF8.self)
    }
    var text = Array(plain)
    while let byte = current, byte != "\n", byte != "\r" {
      guard byte >= " " else {
        throw error("a control character in a string must be escaped, as in \\t")
      }
      offset += 1
      if byte == "\"" { return String(decoding: text, as: UTF8.self) }
      if byte == "\\" {
        text += try escape().utf8
      } else {
        text.append(bytes[offset - 1])
      }
    }
    throw SyntaxError(
      offset: start, message: "this string is not closed on its line; add a double quote")
  }

  private mutating func escape() throws(SyntaxError) -> Unicode.Scalar {
    let start = offset - 1
    let letter = current
    offset += 1
    switch letter {
    case "\"": return "\""
    case "\\": return "\\"
    case "/": return "/"
    case "b": return "\u{8}"
    case "f": return "\u{C}"
    case "n": return "\n"
    case "r": return "\r"
    case "t": return "\t"
    case "u":
      var code = hexadecimal()
      // A character past U+FFFF is written as two UTF-16 surrogates, with ten of its bits in each.
      if let high = code, UTF16.isLeadSurrogate(UInt16(high)),
        bytes[offset...].starts(with: "\\u".utf8)
      {
        offset += 2
        code = hexadecimal().flatMap { low in
          UTF16.isTrailSurrogate(UInt16(low)) ? 0x10000 + (high & 0x3FF) << 10 + low & 0x3FF : nil
        }
      }
      if let scalar = code.flatMap(Unicode.Scalar.init) { return scalar }
      throw SyntaxError(
        offset: start, message: "\\u must be followed by the four hex digits of a character")
    default: throw SyntaxError(offset: start, message: "unknown escape; write \\\\ for a backslash")
    }
  }

  private mutating func hexadecimal() -> UInt32? {
    let digits = bytes[offset...].prefix(4)
    guard digits.count == 4, digits.allSatisfy({ $0 >= UInt8(ascii: "0") }) else { return nil }
    offset += 4
    return UInt32(String(decoding: digits, as: UTF8.self), radix: 16)
  }

  /// The byte at `offset`, for comparing with ASCII.
  private var current: Unicode.Scalar? {
    offset < bytes.count ? Unicode.Scalar(bytes[offset]) : nil
  }

  /// Skips white space and comments, and returns what follows.
  private mutating func peek() throws(SyntaxError) -> Unicode.Scalar? {
    while let byte = current {
      if byte == " " || byte == "\n" || byte == "\r" || byte == "\t" {
        offset += 1
      } else if byte == "/", bytes[offset...].starts(with: "//".utf8) {
        while let next = current, next != "\n", next != "\r" { offset += 1 }
      } else if byte == "/", bytes[offset...].starts(with: "/*".utf8) {
        guard
          let end = (offset + 3..<max(offset + 3, bytes.count)).first(where: {
            bytes[$0] == UInt8(ascii: "/") && bytes[$0 - 1] == UInt8(ascii: "*")
          })
        else { throw error("this comment is not closed; add */") }
        offset = end + 1
      } else {
        return byte
      }
    }
    return nil
  }

  private func unexpected(wanted: String) -> SyntaxError {
    guard
      let found = String(decoding: bytes[offset...].prefix(4), as: UTF8.self).unicodeScalars.first
    else { return error("expected \(wanted), but the file ends") }
    let description =
      switch found {
      case "\u{201C}", "\u{201D}", "\u{201E}", "\u{2018}", "\u{2019}":
        "a curly quote; use straight double quotes"
      case "'": "a single quote; use double quotes"
      case "`": "a backtick; remove the Markdown fence, or use double quotes"
      case "\"": "a string"
      case "\u{2212}", "\u{2013}": "a typographic minus; use -"
      case _ where found.properties.isWhitespace || found.properties.isDefaultIgnorableCodePoint:
        "the invisible character U+\(String(found.value, radix: 16, uppercase: true)); use a plain space"
      default: String(found).quoted
      }
    return error("expected \(wanted), but found \(description)")
  }

  private func error(_ message: String) -> SyntaxError {
    SyntaxError(offset: offset, message: message)
  }
}
