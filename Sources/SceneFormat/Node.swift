import Assets
import JSONSource
import Layers
import PortableMath

/// A JSON value that is being read as part of a scene.
///
/// Every reader returns nil once it has reported what is wrong, and reading goes on, so that all of
/// a file's problems are found in one run.
struct Node {
  let json: JSON
  /// What messages call the value, such as `"opacity"`.
  let label: String
  let source: SourceFile
  let assets: AssetStore
  var appearance = Appearance.light

  func child(_ json: JSON, label: String) -> Node {
    Node(json: json, label: label, source: source, assets: assets, appearance: appearance)
  }

  func fail<Result>(_ message: String) -> Result? {
    report(message)
    return nil
  }

  func report(_ message: String) { source.error(at: json.range.lowerBound, message) }
  func warn(_ message: String) { source.warning(at: json.range.lowerBound, message) }

  /// Reports a value of the wrong form.
  func expected<Result>(_ wanted: String) -> Result? {
    let found: String
    switch json.content {
    case .string(let text) where text.isExpression: return fail(Unbuilt.message("expressions"))
    case .string(let text):
      let isBare = Double(decimal: text) != nil || text == "true" || text == "false"
      found = "the string \(text.quoted)" + (isBare ? "; remove the quotes" : "")
    case .null: found = "null"
    case .bool(let value): found = String(value)
    case .number(let value): found = value.shortDescription
    case .array(let elements): found = "a list of \(elements.count)"
    case .object: found = "an object"
    }
    return fail("\(label) must be \(wanted), not \(found)")
  }

  // MARK: Looking without reporting

  /// The string, unless it is an expression.
  var text: String? {
    if case .string(let text) = json.content, !text.isExpression { text.unescaped } else { nil }
  }

  var elements: [Node]? {
    guard case .array(let elements) = json.content else { return nil }
    return elements.map { child($0, label: "an item of \(label)") }
  }

  var isObject: Bool {
    if case .object = json.content { true } else { false }
  }

  // MARK: Plain values

  func string() -> String? { text ?? expected("a string") }

  func flag() -> Bool? {
    if case .bool(let value) = json.content { value } else { expected("true or false") }
  }

  func number() -> Double? {
    if case .number(let value) = json.content { value } else { expected("a number") }
  }

  /// Reads a number with `read`, and checks it.
  func number(
    _ wanted: String, read: (Node) -> Double? = { $0.number() }, where isValid: (Double) -> Bool
  ) -> Double? {
    read(self).flatMap {
      isValid($0) ? $0 : fail("\(label) must be \(wanted), not \($0.shortDescription)")
    }
  }

  func positiveNumber() -> Double? { number("above 0") { $0 > 0 } }
  func nonNegativeNumber() -> Double? { number("0 or more") { $0 >= 0 } }

  /// Reads every element, even after one has failed.
  func list<Element>(_ wanted: String = "a list", of read: (Node) -> Element?) -> [Element]? {
    guard let elements else { return expected(wanted) }
    let results = elements.compactMap(read)
    return results.count == elements.count ? results : nil
  }

  func numbers(_ wanted: String, counts: ClosedRange<Int>) -> [Double]? {
    guard counts.contains(elements?.count ?? -1) else { return expected(wanted) }
    return list { $0.number() }
  }

  /// One of some named constants, in any letter case, and with or without CSS's hyphens.
  func choice(among names: [String]) -> String? {
    guard let text else { return expected(Spelling.list(names)) }
    return names.first { $0.lowercased() == text.lowercased().filter { $0 != "-" } }
      ?? fail("\(label) cannot be \(text.quoted); \(Spelling.advice(for: text, among: names))")
  }

  func choice<Choice: CaseIterable & RawRepresentable<String>>(of type: Choice.Type) -> Choice? {
    choice(among: type.allCases.map(\.rawValue)).flatMap(Choice.init)
  }
}

extension String {
  /// With each `$${` as the `${` that it stands for.
  fileprivate var unescaped: String {
    guard utf8.contains(UInt8(ascii: "$")) else { return self }
    var bytes: [UInt8] = []
    for byte in utf8 {
      if byte == UInt8(ascii: "{"), bytes.suffix(2).elementsEqual("$$".utf8) { bytes.removeLast() }
      bytes.append(byte)
    }
    return String(decoding: bytes, as: UTF8.self)
  }

  /// Whether the string holds a `${` that is not the literal `$${`.
  fileprivate var isExpression: Bool {
    var recent: (UInt8, UInt8) = (0, 0)
    let dollar = UInt8(ascii: "$")
    for byte in utf8 {
      if byte == UInt8(ascii: "{"), recent.1 == dollar, recent.0 != dollar { return true }
      recent = (recent.1, byte)
    }
    return false
  }
}
