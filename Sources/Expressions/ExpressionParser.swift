import Diagnostics
import Errors
import PortableMath

/// What the words in an expression mean where it stands.
package protocol NameLookup {
  /// - Parameter name: Such as `tint` or `parent.width`.
  func meaning(of name: String) -> Expression.Form?
  /// What to do about a name that has no meaning.
  func advice(for name: String) -> String
  func datum(spelled text: String) -> Datum
}

extension Expression {
  /// Reads a string with `${…}` in it. One that is nothing else keeps the type of its value.
  /// - Parameter locate: Gives the place in the file of a byte of the string.
  package init(
    template: String, names: some NameLookup, locate: @escaping (Int) -> Int
  ) throws(ExpressionError) {
    var parser = ExpressionParser(
      text: Array(template.utf8), names: names, locate: locate)
    self = try parser.template()
  }
}

/// Recursive descent, with C's precedence.
private struct ExpressionParser {
  let text: [UInt8]
  let names: any NameLookup
  let locate: (Int) -> Int
  var position = 0
  /// Every operator makes the tree deeper, and evaluating it recurses that deep.
  var operatorsLeft = Limits.nesting

  /// From the loosest to the tightest. Where one starts another, the longer comes first.
  static let precedence: [[Function]] = [
    [.equal, .unequal], [.atMost, .atLeast, .less, .greater], [.add, .subtract],
    [.multiply, .divide, .remainder],
  ]

  static let constants: [String: Datum] = [
    "pi": .number(.pi), "true": .bool(true), "false": .bool(false), "null": .null,
  ]

  mutating func template() throws(ExpressionError) -> Expression {
    var pieces = [Expression]()
    var literal = [UInt8]()
    func flush() {
      guard !literal.isEmpty else { return }
      pieces.append(node(.constant(.string(String(decoding: literal, as: UTF8.self))), at: 0))
      literal = []
    }
    while position < text.count {
      if takeExactly("$${") {
        literal += "${".utf8
      } else if takeExactly("${") {
        flush()
        operatorsLeft = Limits.nesting
        pieces.append(try conditional())
        try expect("}")
      } else {
        literal.append(text[position])
        position += 1
      }
    }
    flush()
    return pieces.count == 1 ? pieces[0] : node(.text(pieces), at: 0)
  }

  private mutating func conditional() throws(ExpressionError) -> Expression {
    try countOperator()
    let condition = try logical("||")
    guard take("?") else { return condition }
    let yes = try conditional()
    try expect(":")
    return node(.choice(condition, yes, try conditional()), at: position)
  }

  private mutating func logical(_ sign: String) throws(ExpressionError) -> Expression {
    func operand() throws(ExpressionError) -> Expression {
      try sign == "||" ? logical("&&") : binary(level: 0)
    }
    var left = try operand()
    while take(sign) {
      try countOperator()
      // Both give true or false, so that the left side need not be evaluated twice.
      let right = node(
        .call(.not, [node(.call(.not, [try operand()]), at: position)]), at: position)
      let settled = node(.constant(.bool(sign == "||")), at: position)
      left = node(
        sign == "||" ? .choice(left, settled, right) : .choice(left, right, settled), at: position)
    }
    return left
  }

  private mutating func binary(level: Int) throws(ExpressionError) -> Expression {
    guard level < Self.precedence.count else { return try unary() }
    var left = try binary(level: level + 1)
    while isAtSign, let function = Self.precedence[level].first(where: { take($0.rawValue) }) {
      let start = position - function.rawValue.count
      try countOperator()
      left = node(.call(function, [left, try binary(level: level + 1)]), at: start)
    }
    return left
  }

  private mutating func unary() throws(ExpressionError) -> Expression {
    skipSpaces()
    if isAtSign, let function = [Function.subtract, .not].first(where: { take($0.rawValue) }) {
      let start = position - 1
      try countOperator()
      return node(.call(function, [try unary()]), at: start)
    }
    var result = try primary()
    while true {
      if take(".") {
        let start = position
        result = node(.member(result, try name()), at: start)
      } else if take("[") {
        let start = position - 1
        result = node(.call(.element, [result, try conditional()]), at: start)
        try expect("]")
      } else {
        return result
      }
      try countOperator()
    }
  }

  private mutating func primary() throws(ExpressionError) -> Expression {
    skipSpaces()
    let start = position
    if take("(") {
      let inner = try conditional()
      try expect(")")
      return inner
    }
    if take("[") { return node(.list(try arguments(until: "]")), at: start) }
    if let quote = ["'", "\""].first(where: { take($0) }) {
      var bytes: [UInt8] = []
      while !takeExactly(quote) {
        _ = takeExactly("\\")
        guard position < text.count else { throw failure("this string is not closed", at: start) }
        bytes.append(text[position])
        position += 1
      }
      return node(
        .constant(names.datum(spelled: String(decoding: bytes, as: UTF8.self))), at: start)
    }
    if text[position...].first.map("0123456789.".utf8.contains) == true { return try number() }

    var word = try name()
    if take("(") { return try call(word, at: start) }
    if ["self", "parent", "scene"].contains(word), take(".") { word += "." + (try name()) }
    guard
      let form = names.meaning(of: word) ?? Self.constants[word].map(Expression.Form.constant)
    else {
      throw failure("unknown name \(word.quoted); \(names.advice(for: word))", at: start)
    }
    return node(form, at: start)
  }

  /// With a unit, such as `90deg`, it is read as a string would be.
  private mutating func number() throws(ExpressionError) -> Expression {
    let start = position
    var word = run { $0.isWordByte || $0 == UInt8(ascii: ".") }
    if word.last == "e" || word.last == "E",
      let sign = ["-", "+"].first(where: { takeExactly($0) })
    {
      word += sign + run(while: \.isWordByte)
    }
    guard let value = Double(decimal: word) ?? names.datum(spelled: word).number else {
      throw failure("\(word.quoted) is not a number", at: start)
    }
    return node(.constant(.number(value)), at: start)
  }

  private mutating func call(_ name: String, at start: Int) throws(ExpressionError) -> Expression {
    guard let function = Function(rawValue: name) else {
      let advice = Spelling.advice(for: name, among: Function.named.map(\.rawValue))
      throw failure("unknown function \(name.quoted); \(advice)", at: start)
    }
    let arguments = try arguments(until: ")")
    let arity = function.arity
    guard arity.contains(arguments.count) else {
      let wanted =
        "\(arity.lowerBound)"
        + (arity.count == 1 ? "" : arity.count == 2 ? " or \(arity.upperBound)" : " or more")
      throw failure(
        "\(name.quoted) takes \(wanted) in its brackets, not \(arguments.count)", at: start)
    }
    return node(.call(function, arguments), at: start)
  }

  private mutating func arguments(until end: String) throws(ExpressionError) -> [Expression] {
    var items: [Expression] = []
    while !take(end) {
      if !items.isEmpty, !take(",") { try expect(end) }
      items.append(try conditional())
    }
    return items
  }

  // MARK: Bytes

  private mutating func name() throws(ExpressionError) -> String {
    skipSpaces()
    guard case let word = run(while: \.isWordByte), !word.isEmpty else {
      throw unexpected("a value")
    }
    return word
  }

  private mutating func run(while matches: (UInt8) -> Bool) -> String {
    let start = position
    while position < text.count, matches(text[position]), text[position] < 0x80 || !isAt("\u{A0}") {
      position += 1
    }
    return String(decoding: text[start..<position], as: UTF8.self)
  }

  private mutating func skipSpaces() {
    repeat {
      while position < text.count, text[position] <= UInt8(ascii: " ") { position += 1 }
    } while takeExactly("\u{A0}")
  }

  @inline(__always)
  private mutating func take(_ sign: String) -> Bool {
    skipSpaces()
    return takeExactly(sign)
  }

  /// Saves trying every operator where none can start.
  private var isAtSign: Bool {
    guard position < text.count else { return false }
    return switch Unicode.Scalar(text[position]) {
    case "=", "!", "<", ">", "+", "-", "*", "/", "%": true
    default: false
    }
  }

  @inline(__always)
  private func isAt(_ sign: String) -> Bool {
    position < text.count && text[position] == sign.utf8.first
      && (sign.utf8.count == 1 || text[position...].starts(with: sign.utf8))
  }

  @inline(__always)
  private mutating func takeExactly(_ sign: String) -> Bool {
    guard isAt(sign) else { return false }
    position += sign.utf8.count
    return true
  }

  private mutating func expect(_ sign: String) throws(ExpressionError) {
    guard take(sign) else { throw unexpected(sign.quoted) }
  }

  private mutating func countOperator() throws(ExpressionError) {
    operatorsLeft -= 1
    guard operatorsLeft >= 0 else {
      throw failure(
        "this expression has over \(Limits.nesting) parts; move some into params", at: position)
    }
  }

  private func unexpected(_ wanted: String) -> ExpressionError {
    let found = String(decoding: text[position...].prefix(4), as: UTF8.self).first
    return failure(
      "expected \(wanted) in this expression, but found \(found.map { String($0).quoted } ?? "its end")",
      at: position)
  }

  private func failure(_ message: String, at position: Int) -> ExpressionError {
    ExpressionError(at: locate(position), message)
  }

  private func node(_ form: Expression.Form, at position: Int) -> Expression {
    Expression(form, at: locate(position))
  }
}

extension UInt8 {
  /// Letters of any script, digits and the underscore.
  package var isWordByte: Bool {
    self >= 0x80 || self == UInt8(ascii: "_")
      || (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(self)
      || (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(self)
      || (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(self)
  }
}
