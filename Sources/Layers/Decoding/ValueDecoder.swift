import Diagnostics
import Drawing
import Errors
import Expressions
import JSONSource
import PortableMath
import SVG

/// Turns a value that was written in a scene, or that an expression gave, into a typed one.
///
/// A method that finds a mistake logs it and returns nil, and decoding goes on, so that one run finds
/// all the mistakes in a file. A decoder evaluates nothing, and reads a file only through its log's `findImage`.
package struct ValueDecoder {
  package let datum: Datum
  package let label: Label
  /// Where the value is written. For the result of an expression, this is the expression's string.
  package let json: JSON
  /// Whether the JSON itself came from an expression or from outside the scene, so nobody typed it.
  let isData: Bool
  let log: DecodingLog

  package init(_ datum: Datum, label: Label, json: JSON, isData: Bool, log: DecodingLog) {
    self.datum = datum
    self.label = label
    self.json = json
    self.isData = isData
    self.log = log
  }

  /// A decoder for a value inside this one. It points at `place` if there is one, and else at this value.
  func child(_ datum: Datum, label: Label, at place: JSON?) -> ValueDecoder {
    ValueDecoder(datum, label: label, json: place ?? json, isData: isData, log: log)
  }

  // MARK: Mistakes

  package func report(_ message: @autoclosure () -> String, at offset: Int? = nil) {
    log.add(.error, message, in: json, at: offset)
  }

  package func warn(_ message: @autoclosure () -> String) {
    log.add(.warning, message, in: json, at: nil)
  }

  package func fail<Decoded>(_ message: @autoclosure () -> String) -> Decoded? {
    report(message())
    return nil
  }

  /// Reports a value of the wrong form.
  /// - Parameter wanted: Such as "a number".
  package func expected<Decoded>(_ wanted: @autoclosure () -> String) -> Decoded? {
    fail("\(label) must be \(wanted()), not \(description)")
  }

  private var description: String {
    switch datum {
    case .string(let text), .spelled(let text, _):
      let isBareWord = Double(decimal: text) != nil || text == "true" || text == "false"
      let wasTyped = !isData && json.string == text
      return "the string \(text.quoted)" + (isBareWord && wasTyped ? "; remove the quotes" : "")
    case .bool(let flag): return String(flag)
    case .number(let number): return number.shortDescription
    case .list(let items): return "a list of \(items.count)"
    case .null, .color, .object: return datum.kind
    }
  }

  // MARK: Plain values

  package func flag() -> Bool? {
    if case .bool(let flag) = datum { flag } else { expected("true or false") }
  }

  package func number() -> Double? { datum.number ?? expected("a number") }

  /// Passes on a number that was decoded from this value, if it is valid.
  package func check(_ number: Double?, is wanted: String, _ isValid: (Double) -> Bool) -> Double? {
    guard let number, !isValid(number) else { return number }
    return fail("\(label) must be \(wanted), not \(number.shortDescription)")
  }

  /// A number that an expression gives is formatted, as it would be inside a longer string.
  package func string() -> String? {
    if case .number = datum, isData || json.string != nil { return datum.text }
    return datum.string ?? expected("a string")
  }

  /// A string that names something.
  package func name() -> String? {
    guard let name = string() else { return nil }
    return name.utf8.count <= Limits.nameBytes
      ? name : fail("\(label) is over the limit of \(Limits.nameBytes) bytes for a name")
  }

  /// One of some named constants, in any letter case, and with or without CSS's hyphens.
  package func choice(among names: [String]) -> String? {
    guard let text = datum.string else { return expected(Spelling.list(names)) }
    if names.contains(text) { return text }
    let plain = text.lowercased().filter { $0 != "-" }
    return names.first { $0.folded == plain }
      ?? fail("\(label) cannot be \(text.quoted); \(Spelling.advice(for: text, among: names))")
  }

  package func choice<Choice: NamedChoice>(of type: Choice.Type) -> Choice? {
    datum.string.flatMap(Choice.init) ?? choice(among: Choice.names).flatMap(Choice.init)
  }

  // MARK: Lists

  /// Decodes every item, even after one has failed.
  package func list<Item>(_ wanted: String = "a list", of decode: (ValueDecoder) -> Item?)
    -> [Item]?
  {
    guard let items = datum.list else { return expected(wanted) }
    let places = json.elements?.count == items.count ? json.elements : nil
    var decoded: [Item] = []
    decoded.reserveCapacity(items.count)
    for index in items.indices {
      if let item = decode(child(items[index], label: label.item, at: places?[index])) {
        decoded.append(item)
      }
    }
    return decoded.count == items.count ? decoded : nil
  }

  package func numbers(_ wanted: String, counts: ClosedRange<Int>) -> [Double]? {
    guard let items = datum.list, counts.contains(items.count) else { return expected(wanted) }
    return datum.numbers ?? list { $0.number() }
  }
}

/// An enum whose cases a scene chooses by name.
package typealias NamedChoice = CaseIterable & RawRepresentable<String> & Sendable

extension CaseIterable where Self: RawRepresentable<String> {
  package static var names: [String] { allCases.map(\.rawValue) }
}

/// Collects the mistakes that decoders find. Whoever started the decoding passes them on.
package final class DecodingLog {
  package struct Mistake {
    package let severity: Diagnostic.Severity
    package let message: String
    /// The innermost written value that holds the mistake.
    package let json: JSON
    package let offset: Int
  }

  /// Nil while it is not known yet. A colour that depends on it then decodes to nil, which is no mistake.
  package var appearance: Appearance?
  package var entries: [Mistake] = []
  /// Finds the file of a path. While it is nil, such a path is a mistake.
  package var findImage: ((String) throws(Failure) -> ImageContents)?
  /// The segments of all the path data so far.
  var segmentCount = 0
  /// Without messages it only counts, which saves the search for a misspelled word's meaning.
  private let keepsMessages: Bool

  package init(appearance: Appearance?, keepsMessages: Bool = true) {
    self.appearance = appearance
    self.keepsMessages = keepsMessages
  }

  func add(_ severity: Diagnostic.Severity, _ message: () -> String, in json: JSON, at offset: Int?)
  {
    guard entries.count < SourceFile.mostProblems else { return }
    entries.append(
      Mistake(
        severity: severity, message: keepsMessages ? message() : "", json: json,
        offset: offset ?? json.range.lowerBound))
  }
}
