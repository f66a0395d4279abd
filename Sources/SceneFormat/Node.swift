import Assets
import Diagnostics
import Expressions
import JSONSource
import Layers
import PortableMath
import Timeline

/// A JSON value that is being read as part of a scene.
///
/// Every reader returns nil once it has reported what is wrong, and reading goes on, so that all of
/// a file's problems are found in one run.
struct Node: DiagnosticLocation {
  enum Provenance {
    case written
    /// From an expression or from outside, and so never an expression itself.
    case data
    /// From an expression that failed, which has been reported.
    case spoiled
  }

  let json: JSON
  let label: Label
  var context: Context
  var provenance = Provenance.written

  var appearance: Appearance { context.reading.appearance }
  var assets: AssetStore { context.assets }

  /// A value inside this one. If it is an expression, its result takes its place.
  func child(_ json: JSON, label: Label) -> Node { raw(json, label: label).evaluated() }

  /// The same, as it is written.
  func raw(_ json: JSON, label: Label) -> Node {
    Node(json: json, label: label, context: context, provenance: provenance)
  }

  func labelled(_ label: Label) -> Node { raw(json, label: label) }

  /// The value of a key, as it is written, unless it is absent or `null`.
  subscript(key: String) -> Node? {
    json[key].flatMap { $0.isNull ? nil : raw($0, label: Label(key: key)) }
  }

  func fail<Result>(_ message: String) -> Result? {
    report(message)
    return nil
  }

  func report(_ message: String) { report(message, at: json.range.lowerBound) }

  func report(_ message: String, at offset: Int) {
    guard provenance != .spoiled, afford(0) else { return }
    context.source.error(at: offset, message, notes: context.notes)
    afford(Cost.error)
  }

  func warn(_ message: String) {
    guard afford(Cost.warning) else { return }
    context.source.warning(at: json.range.lowerBound, message, notes: context.notes)
  }

  /// Pays for some work. Once that has run out, which is reported, nothing more is read or said.
  @discardableResult
  func afford(_ steps: Int) -> Bool {
    if context.reading.work.afford(steps) { return true }
    (context.reading.culprit ?? self).refuse(remedy: "repeat and reuse less")
    return false
  }

  func refuse(remedy: String) {
    guard let refusal = context.reading.work.refusal(remedy: remedy) else { return }
    let message =
      context.reading.hasErrors ? "reading stops here; mend the other errors first" : refusal
    context.source.error(at: json.range.lowerBound, message, notes: context.notes)
  }

  /// For a name that is not among some of the user's own, which may be many.
  func advice(for name: String, among known: [String]) -> String {
    afford(Spelling.cost + Cost.candidate * known.count)
      ? Spelling.advice(for: name, among: known) : ""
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
    json.elements.map { afford(2 * $0.count) ? $0.map { child($0, label: label.item) } : [] }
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

  /// A string that names something, and so is compared and looked up.
  func name() -> String? {
    guard let name = string(), afford(name.utf8.count / 2) else { return nil }
    return name.utf8.count <= String.longestName
      ? name : fail("\(label) is over \(String.longestName) bytes long")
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
    return results.count == json.elements?.count ? results : nil
  }

  func numbers(_ wanted: String, counts: ClosedRange<Int>) -> [Double]? {
    guard counts.contains(json.elements?.count ?? -1) else { return expected(wanted) }
    return list { $0.number() }
  }

  /// One of some named constants, in any letter case, and with or without CSS's hyphens.
  func choice(among names: [String]) -> String? {
    guard let text else { return expected(Spelling.list(names)) }
    if names.contains(text) { return text }
    guard afford(Cost.spelling * names.count + text.utf8.count) else { return nil }
    let plain = text.lowercased().filter { $0 != "-" }
    return names.first { $0.folded == plain }
      ?? fail("\(label) cannot be \(text.quoted); \(Spelling.advice(for: text, among: names))")
  }

  func choice<Choice: CaseIterable & RawRepresentable<String>>(of type: Choice.Type) -> Choice? {
    choice(among: type.allCases.map(\.rawValue)).flatMap(Choice.init)
  }
}
