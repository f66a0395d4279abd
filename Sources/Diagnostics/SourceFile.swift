/// A file's text, and the problems found in it.
package final class SourceFile {
  package let name: String
  private let contents: SourceText
  package private(set) var isDecoded = true
  private var problems: [Finding] = []
  /// The messages at each offset. A component is built once for each use, and must not repeat itself.
  private var messages: [Int: Set<String>] = [:]
  package private(set) var errorCount = 0
  package private(set) var isQuotable = true
  /// Whether it was refused for its size, so that nothing is known of what it holds.
  package var isTooLarge = false

  /// Further problems in one file are counted, but not shown.
  package static var mostProblems: Int { 1000 }
  package static var mostNotes: Int { 8 }
  private static var mostProblemsAtOnePlace: Int { 8 }

  /// Another place that has to do with a problem.
  package struct Note {
    /// Whoever reads a file keeps it until its problems have been collected.
    unowned let source: SourceFile
    let offset: Int
    let message: String

    package init(in source: SourceFile, at offset: Int, _ message: String) {
      self.source = source
      self.offset = offset
      self.message = message
    }
  }

  private struct Finding {
    let offset: Int
    let severity: Diagnostic.Severity
    let message: String
    let notes: [Note]
  }

  /// Takes UTF-8, or UTF-16 with a byte order mark.
  package init(name: String, bytes: [UInt8]) {
    self.name = name
    let decoded = Self.text(of: bytes)
    contents = SourceText(decoded.text)
    if text.prefix(2).contains(0) {
      error(at: 0, "this is UTF-16 without a byte order mark, UTF-32 or not text; save it as UTF-8")
    } else if !decoded.isValid {
      error(at: text.count, "the file is not valid Unicode from here on; save it as UTF-8")
    }
    isDecoded = errorCount == 0
  }

  package init(name: String, contents: SourceText) {
    self.name = name
    self.contents = contents
  }

  package var text: [UInt8] { contents.bytes }

  private static func text(of bytes: [UInt8]) -> (text: [UInt8], isValid: Bool) {
    let unmarked = bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? Array(bytes[3...]) : bytes
    if unmarked.isASCII || String(validating: unmarked, as: UTF8.self) != nil {
      return (unmarked, true)
    }
    guard bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF]) else {
      return decode(unmarked, as: UTF8.self)
    }
    let low = bytes[0] == 0xFF ? 0 : 1
    let units = stride(from: 2, to: bytes.count - 1, by: 2).map {
      UInt16(bytes[$0 + low]) | UInt16(bytes[$0 + 1 - low]) << 8
    }
    let (text, isValid) = decode(units, as: UTF16.self)
    return (text, isValid && bytes.count.isMultiple(of: 2))
  }

  /// Decodes as far as the first invalid sequence.
  private static func decode<Encoding: Unicode.Encoding>(
    _ units: some Sequence<Encoding.CodeUnit>, as encoding: Encoding.Type
  ) -> (text: [UInt8], isValid: Bool) {
    var text: [UInt8] = []
    let failed = transcode(
      units.makeIterator(), from: encoding, to: UTF8.self, stoppingOnError: true
    ) {
      text.append($0)
    }
    return (text, !failed)
  }

  package func error(at offset: Int, _ message: String, notes: [Note] = []) {
    add(Finding(offset: offset, severity: .error, message: message, notes: notes))
    errorCount += 1
  }

  package func warning(at offset: Int, _ message: String, notes: [Note] = []) {
    add(Finding(offset: offset, severity: .warning, message: message, notes: notes))
  }

  /// Where the first problem is.
  package var firstProblemOffset: Int? { problems.map(\.offset).min() }

  /// For a file that is not what it was taken for, and so may hold secrets. From now on no diagnostic
  /// shows any of its text.
  /// - Parameter reason: Takes the place of the messages so far, since those may quote the file. Nil
  ///   keeps them, for a caller who knows that they do not.
  package func withholdText(saying reason: String?) {
    isQuotable = false
    guard let reason, isDecoded, !text.isEmpty else { return }
    let offset = firstProblemOffset ?? Self.nowhere
    problems = [Finding(offset: offset, severity: .error, message: reason, notes: [])]
    errorCount = 1
  }

  private func add(_ problem: Finding) {
    let isFirstError = problem.severity == .error && errorCount == 0
    let hasRoom =
      problems.count < Self.mostProblems
      && messages[problem.offset, default: []].count < Self.mostProblemsAtOnePlace
    guard hasRoom || isFirstError,
      messages[problem.offset, default: []].insert(problem.message).inserted
    else { return }
    problems.append(problem)
  }

  /// In the order of the file, each followed by its nearest notes.
  package var diagnostics: [Diagnostic] {
    var places: [ObjectIdentifier: [Int: Diagnostic.Place]] = [:]
    let notes = problems.flatMap { $0.notes.prefix(Self.mostNotes) }
    func diagnostic(_ severity: Diagnostic.Severity, _ note: Note) -> Diagnostic {
      let id = ObjectIdentifier(note.source)
      if places[id] == nil {
        let own = note.source === self ? problems.map(\.offset) : []
        places[id] = note.source.contents.places(
          of: own + notes.filter { $0.source === note.source }.map(\.offset))
      }
      var place = places[id]?[note.offset]
      if !note.source.isQuotable { place?.text = nil }
      return Diagnostic(
        severity: severity, file: note.source.name, place: place, message: note.message)
    }
    return problems.enumerated().sorted { ($0.1.offset, $0.0) < ($1.1.offset, $1.0) }.flatMap {
      _, problem in
      [diagnostic(problem.severity, Note(in: self, at: problem.offset, problem.message))]
        + problem.notes.prefix(Self.mostNotes).map { diagnostic(.note, $0) }
    }
  }

  /// The offset for a problem with the source as a whole.
  package static var nowhere: Int { -1 }
}
