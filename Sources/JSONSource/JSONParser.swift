import Diagnostics

extension JSON {
  /// Reads a source file, allowing comments and trailing commas. Faults go to its diagnostics; the
  /// result is nil if one of them stopped the reading.
  /// - Parameter allowsRepeats: Whether a document may have a key twice in one object. The last counts.
  package static func parse(
    _ source: SourceFile, within work: WorkBudget = WorkBudget(),
    allowsRepeats: (JSON) -> Bool = { _ in false }
  ) -> JSON? {
    read(source, within: work, allowsRepeats: allowsRepeats) { parser throws(SyntaxError) in
      try parser.document()
    }
  }

  /// Reads any number of values, one after another, as a list.
  package static func parseSequence(_ source: SourceFile, within work: WorkBudget) -> JSON? {
    read(source, within: work) { parser throws(SyntaxError) in try parser.sequence() }
  }

  private static func read(
    _ source: SourceFile, within work: WorkBudget, allowsRepeats: (JSON) -> Bool = { _ in false },
    with body: (inout JSONParser) throws(SyntaxError) -> JSON
  ) -> JSON? {
    guard source.isDecoded else { return nil }
    var parser = JSONParser(bytes: source.text, work: work)
    var json: JSON?
    do {
      json = try body(&parser)
    } catch {
      if !error.message.isEmpty { source.error(at: error.offset, error.message) }
    }
    for member in json.map(allowsRepeats) == true ? [] : parser.repeats.prefix(1000) {
      source.error(at: member.keyOffset, "repeated key \(member.key.quoted); keep only one")
    }
    return json
  }
}

private struct SyntaxError: Error {
  let offset: Int
  /// Empty if it has been said elsewhere.
  let message: String
}

private struct JSONParser {
  /// Deep enough for a hundred levels of layers, and shallow enough for any thread's stack.
  static var depthLimit: Int { 256 }

  let bytes: [UInt8]
  let work: WorkBudget
  var offset = 0
  var repeats: [JSON.Member] = []

  func afford(_ steps: Int) throws(SyntaxError) {
    guard work.afford(steps) else {
      throw error(work.refusal(remedy: "make the file smaller") ?? "")
    }
  }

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
    guard depth < Self.depthLimit else {
      throw error("values are nested more than \(Self.depthLimit) deep")
    }
    try afford(first == "{" || first == "[" || first == "\"" ? 2 : 1)
    let start = offset
    let content: JSON.Content =
      switch first {
      case "{": try object(depth: depth)
      case "[": try array(depth: depth)
      case "\"": .string(try string(paying: 1))
      default: try word()
      }
    return JSON(content: content, range: start..<offset)
  }

  private mutating func array(depth: Int) throws(SyntaxError) -> JSON.Content {
    var elements: [JSON] = []
    let start = offset
    while try hasElement(openedAt: start, closedBy: "]") {
      // Making room for a list takes time, and a long one is copied as it grows.
      if elements.isEmpty || elements.count > 1000 { try afford(3) }
      if elements.isEmpty { elements.reserveCapacity(2) }
      elements.append(try value(depth: depth + 1))
    }
    return .array(elements)
  }

  private mutating func object(depth: Int) throws(SyntaxError) -> JSON.Content {
    var (members, places) = ([JSON.Member](), [String: Int]())
    let start = offset
    while try hasElement(openedAt: start, closedBy: "}") {
      guard try peek() == "\"" else { throw unexpected(wanted: "a key in double quotes") }
      let (keyOffset, key) = try (offset, string(paying: min(members.count, 32) + 2))
      guard key.utf8.count <= String.longestName else {
        throw SyntaxError(
          offset: keyOffset, message: "this key is over \(String.longestName) bytes long")
      }
      guard try peek() == ":" else { throw unexpected(wanted: "\":\" after the key") }
      offset += 1
      let member = JSON.Member(key: key, keyOffset: keyOffset, value: try value(depth: depth + 1))
      try afford(members.isEmpty ? 7 : members.count < 4 ? 1 : members.count < 32 ? 3 : 8)
      if members.isEmpty { members.reserveCapacity(4) }
      // Most objects are too small to be worth an index.
      while members.count > 32, places.count < members.count {
        places[members[places.count].key] = places.count
      }
      if let place = places.isEmpty ? members.firstIndex(where: { $0.key == key }) : places[key] {
        members[place] = member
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
  private mutating func word() throws(SyntaxError) -> JSON.Content {
    if let number = shortNumber() { return .number(number) }
    let text = bytes[offset...].prefix(while: Self.isWordByte)
    try afford(text.count / 3)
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

  /// With at most 15 digits and no exponent, one division gives the nearest double.
  private mutating func shortNumber() -> Double? {
    var (end, digits, count, divisor, hasPoint) = (offset, 0.0, 0, 1.0, false)
    let isNegative = current == "-"
    if isNegative { end += 1 }
    let first = end
    while end < bytes.count, count <= 15 {
      if case let digit = bytes[end] &- 48, digit < 10 {
        (digits, count, divisor) = (
          digits * 10 + Double(digit), count + 1, hasPoint ? divisor * 10 : 1
        )
      } else if bytes[end] == UInt8(ascii: "."), !hasPoint, count > 0 {
        hasPoint = true
      } else {
        break
      }
      end += 1
    }
    guard (1...15).contains(count), !hasPoint || divisor > 1,
      end == bytes.count || !Self.isWordByte(bytes[end]),
      bytes[first] != 48 || count == 1 || bytes[first + 1] == UInt8(ascii: ".")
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

  /// - Parameter comparisons: How many times it is about to be compared, which is slow unless it is ASCII.
  private mutating func string(paying comparisons: Int) throws(SyntaxError) -> String {
    let (start, text) = try (offset, string())
    guard bytes[start..<offset].contains(where: { $0 >= 0x80 || $0 == UInt8(ascii: "\\") }) else {
      return text
    }
    try afford(text.cost * comparisons / 2)
    guard !text.hasTooManyMarks else {
      throw SyntaxError(offset: start, message: String.tooManyMarks)
    }
    return text
  }

  private mutating func string() throws(SyntaxError) -> String {
    let start = offset
    offset += 1
    let plain = bytes[offset...].prefix {
      $0 >= 32 && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\")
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
        try afford(2)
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
      if let high = code, (0xD800..<0xDC00).contains(high),
        bytes[offset...].starts(with: "\\u".utf8)
      {
        offset += 2
        code = hexadecimal().flatMap {
          $0 >> 10 == 0x37 ? 0x10000 + (high & 0x3FF) << 10 + $0 & 0x3FF : nil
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
