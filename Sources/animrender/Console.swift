import JSONSource
import Posix

/// Results go to standard output; messages and progress go to standard error.
enum Console {
  static func result(_ text: String) -> ExitStatus {
    do {
      try File.standardOutput.write(Array((text + "\n").utf8))
      return .success
    } catch {
      report(Diagnostic(severity: .error, file: File.standardOutput.name, message: error.message))
      return .failure
    }
  }

  /// If standard error cannot be written, there is nowhere left to say so.
  static func message(_ text: String, terminator: String = "\n") {
    try? File.standardError.write(Array((text + terminator).utf8))
  }

  static func report(_ diagnostic: Diagnostic) {
    let color = [.error: "1;31", .warning: "1;35", .note: "1;36"][diagnostic.severity] ?? "0"
    let heading =
      styled(diagnostic.location + ":", "1") + " "
      + styled(diagnostic.severity.rawValue + ":", color)
    message(
      ([heading + " " + diagnostic.message.printable] + diagnostic.excerpt).joined(separator: "\n"))
  }

  /// Whether standard error is a terminal that can redraw a line.
  static var isInteractive: Bool {
    File.standardError.isTerminal && environmentVariable("TERM") != "dumb"
  }

  /// Rows as indented lines, with their cells lined up.
  static func columns(_ rows: [[String]]) -> [String] {
    let widths = (rows.first?.indices ?? 0..<0).map { column in
      rows.map { $0[column].count }.max() ?? 0
    }
    return rows.map { row in
      let row = row[...(row.lastIndex { !$0.isEmpty } ?? 0)]
      let padded = zip(row.dropLast(), widths).map {
        $0 + String(repeating: " ", count: $1 - $0.count)
      }
      return ([""] + padded + row.suffix(1)).joined(separator: "  ")
    }
  }

  /// `1 frame`, `2 frames`.
  static func count(_ count: Int, _ noun: String) -> String {
    "\(count) \(noun)\(count == 1 ? "" : "s")"
  }

  private static func styled(_ text: String, _ code: String) -> String {
    isInteractive && (environmentVariable("NO_COLOR") ?? "").isEmpty
      ? "\u{1B}[\(code)m\(text)\u{1B}[0m" : text
  }
}

extension Diagnostic {
  var json: JSONOutput {
    .object([
      "severity": .string(severity.rawValue), "file": .string(file),
      "line": place.map { .integer($0.line) } ?? .null,
      "column": place.map { .integer($0.column) } ?? .null,
      "message": .string(message),
    ])
  }
}
