import Assets
import Choreography
import Expressions
import JSONSource
import Layers
import PortableMath

/// A JSON value that is being read as part of a scene.
///
/// Every reader returns nil once it has reported what is wrong, and reading goes on, so that all of
/// a file's problems are found in one run.
struct Node: Blame {
  enum Provenance {
    case written
    /// From an expression or from outside, and so never an expression itself.
    case data
    /// From an expression that failed, which has been reported.
    case spoiled
  }

  let json: JSON
  /// What messages call the value, such as `"opacity"`.
  var label: String
  var context: Context
  var provenance = Provenance.written

  var appearance: Appearance { context.reading.appearance }
  var assets: AssetStore { context.assets }

  /// A value inside this one. If it is an expression, its result takes its place.
  func child(_ json: JSON, label: String) -> Node { raw(json, label: label).evaluated() }

  /// The same, as it is written.
  func raw(_ json: JSON, label: String) -> Node {
    Node(json: json, label: label, context: context, provenance: provenance)
  }

  func labelled(_ label: String) -> Node { raw(json, label: label) }

  /// The value of a key, as it is written, unless it is absent or `null`.
  subscript(key: String) -> Node? {
    json[key].flatMap { $0.isNull ? nil : raw($0, label: key.quoted) }
  }

  func fail<Result>(_ message: String) -> Result? {
    report(message)
    return nil
  }

  func report(_ message: String) { report(message, at: json.range.lowerBound) }

  func report(_ message: String, at offset: Int) {
    guard provenance != .spoiled, context.reading.workLeft >= 0 else { return }
    context.source.error(at: offset, message, notes: context.notes)
    // Advice is slow to find, and a repeat finds it each time.
    afford(10_000)
  }

  /// Counts some work against the scene's limit. Past that, which is reported once, nothing more is read.
  @discardableResult
  func afford(_ work: Int) -> Bool {
    guard work <= context.reading.workLeft else {
      stopReading(because: "with all that is repeated and reused, " + Reading.tooManyValues)
      return false
    }
    context.reading.workLeft -= work
    return true
  }

  func stopReading(because reason: String) {
    let reading = context.reading
    guard reading.workLeft >= 0 else { return }
    let message = reading.hasErrors ? "reading stops here; mend the other errors first" : reason
    context.source.error(at: json.range.lowerBound, message, notes: context.notes)
    reading.workLeft = -1
  }

  func warn(_ message: String) {
    guard context.reading.workLeft >= 0 else { return }
    context.source.warning(at: json.range.lowerBound, message, notes: context.notes)
  }

  func note(_ message: String) -> SourceFile.Note {
    SourceFile.Note(in: context.source, at: json.range.lowerBound, message)
  }

  /// The place of a byte of a string. Escapes would shift it, and then the start of the string has to do.
  func offset(ofByte index: Int) -> Int {
    guard provenance == .written, case .string(let text) = json.content,
      json.range.count == text.utf8.count + 2
    else { return json.range.lowerBound }
    return json.range.lowerBound + 1 + index
  }

  /// Reports a value of the wrong form.
  func expected<Result>(_ wanted: String) -> Result? {
    let found: String
    switch json.content {
    case .string(let text):
      let isBare =
        provenance == .written
        && (Double(decimal: text) != nil || text == "true" || text == "false")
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

  var text: String? { json.string }

  var elements: [Node]? {
    guard case .array(let elements) = json.content else { return nil }
    return elements.map { child($0, label: "an item of \(label)") }
  }

  var isObject: Bool { json.members != nil }

  // MARK: Plain values

  /// A number that an expression gives is formatted, as it would be inside a longer string.
  func string() -> String? {
    if provenance == .data, case .number(let number) = json.content {
      return Datum.number(number).text
    }
    return text ?? expected("a string")
  }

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
