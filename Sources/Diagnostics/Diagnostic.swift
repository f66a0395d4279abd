/// A problem with a user's file: where it is, what is wrong and, if known, how to mend it.
package struct Diagnostic: Error, Hashable, Sendable {
  package enum Severity: String, Sendable {
    case error, warning, note
  }

  package struct Place: Hashable, Sendable {
    /// Both count from 1; a column is a Unicode scalar.
    package let line: Int
    package let column: Int
    /// The line's text on either side of the place; nil if the file must not be quoted.
    var text: LineText?
  }

  struct LineText: Hashable, Sendable {
    let before: String
    let after: String
  }

  package var severity: Severity
  package let file: String
  package let place: Place?
  private let problem: String
  /// Nil unless it came up with a row of data.
  var rows: Rows?

  package var message: String { (rows.map { "in \($0.description), " } ?? "") + problem }

  package init(severity: Severity, file: String, place: Place? = nil, message: String) {
    self.severity = severity
    self.file = file
    self.place = place
    problem = message
  }

  /// When strict, a warning is an error.
  package func made(strict: Bool) -> Diagnostic {
    var result = self
    if strict, severity == .warning { result.severity = .error }
    return result
  }

  /// `file:line:column`, or the file alone.
  package var location: String { file.printable + (place.map { ":\($0.line):\($0.column)" } ?? "") }

  /// The source line and a caret under the place.
  package var excerpt: [String] {
    guard let line = place?.text else { return [] }
    let room = 80
    let before = (line.before.count > room ? "..." : "") + line.before.suffix(room)
    let after = line.after.prefix(room) + (line.after.count > room ? "..." : "")
    return [(before + after).printable, before.map { $0 == "\t" ? "\t" : " " }.joined() + "^"]
  }

  /// As it is printed, without colours.
  package var text: String {
    (["\(location): \(severity.rawValue): \(message.printable)"] + excerpt).joined(separator: "\n")
  }

  package var json: JSONOutput {
    .object([
      "severity": .string(severity.rawValue), "file": .string(file),
      "line": place.map { .integer($0.line) } ?? .null,
      "column": place.map { .integer($0.column) } ?? .null,
      "row": rows?.numbers.first.map(JSONOutput.integer) ?? .null,
      "message": .string(message),
    ])
  }
}

extension [Diagnostic] {
  package var hasErrors: Bool { contains { $0.severity == .error } }

  /// A note with a place explains the problem before it. One without stands alone.
  package var withTheirNotes: [[Diagnostic]] {
    reduce(into: []) { groups, diagnostic in
      if diagnostic.severity == .note, diagnostic.place != nil, !groups.isEmpty {
        groups[groups.count - 1].append(diagnostic)
      } else {
        groups.append([diagnostic])
      }
    }
  }

  /// The errors and the warnings, each with the notes that explain it.
  package var withoutLoneNotes: [Diagnostic] {
    Array(withTheirNotes.filter { $0[0].severity != .note }.joined())
  }

  /// For a text that the user has not written, and so cannot look into. Each message stands once.
  package var withoutPlaces: [Diagnostic] {
    var seen = Set<Diagnostic>()
    return map { Diagnostic(severity: $0.severity, file: $0.file, message: $0.message) }.filter {
      seen.insert($0).inserted
    }
  }
}

extension String {
  /// The text with nothing in it that a terminal would obey.
  package var printable: String {
    String(UnicodeScalarView(unicodeScalars.map { $0.isControl && $0 != "\t" ? "\u{FFFD}" : $0 }))
  }

  /// The text as a message quotes it: escaped, and cut short if it is long.
  package var quoted: String {
    // One character may be of any length.
    let start = utf8.count > 60 ? String(unicodeScalars.prefix(600)).prefix(60) : self[...]
    return JSONOutput.string(start.utf8.count < utf8.count ? start + "..." : self).text
  }
}

extension Unicode.Scalar {
  var isControl: Bool { value < 0x20 || (0x7F..<0xA0).contains(value) }
}
