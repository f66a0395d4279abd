import AnimRenderKit
import Batches
import Diagnostics
import Errors
import Posix

/// Results go to standard output; messages and progress go to standard error.
enum Console {
  static func result(_ text: String) -> ExitStatus {
    attempt(on: File.standardOutput.name) { () throws(Failure) in
      try File.standardOutput.write(Array((text + "\n").utf8))
    }
  }

  /// Prints the result as JSON if that is wanted, and gives the exit status for some diagnostics.
  static func conclude(
    _ diagnostics: [Diagnostic], failsOnWarnings: Bool = false,
    json list: (key: String, items: [JSONOutput])?
  ) -> ExitStatus {
    let hasFailed = diagnostics.map { $0.made(strict: failsOnWarnings) }.hasErrors
    let status: ExitStatus = hasFailed ? .failure : .success
    guard let list else { return status }
    let json = JSONOutput.members([
      ("ok", .bool(status == .success)), (list.key, .array(list.items)),
      ("diagnostics", .array(diagnostics.map(\.json))),
    ])
    return result(json.text) == .success ? status : .failure
  }

  /// Runs `body`, and reports its failure as an error in a file.
  static func attempt(on file: String, _ body: () throws(Failure) -> Void) -> ExitStatus {
    do {
      try body()
      return .success
    } catch {
      report(Diagnostic(error, in: file))
      return .failure
    }
  }

  static func message(_ text: String, terminator: String = "\n") {
    write((GitHubActions.isRunning ? GitHubActions.escapingCommands(in: text) : text) + terminator)
  }

  /// If standard error cannot be written, there is nowhere left to say so.
  private static func write(_ text: String) { try? File.standardError.write(Array(text.utf8)) }

  static func report(_ diagnostic: Diagnostic) {
    // These are ANSI codes for bold red, magenta and cyan.
    let color = [.error: "1;31", .warning: "1;35", .note: "1;36"][diagnostic.severity] ?? "0"
    let heading =
      styled(diagnostic.location + ":", "1") + " "
      + styled(diagnostic.severity.rawValue + ":", color)
    message(
      ([heading + " " + diagnostic.message.printable] + diagnostic.excerpt).joined(separator: "\n"))
    if GitHubActions.isRunning, let line = GitHubActions.annotation(for: diagnostic) {
      write(line + "\n")
    }
  }

  /// Prints the diagnostics of some scenes, and a tally.
  static func report(_ diagnostics: [Diagnostic], ofScenes sceneCount: Int, isQuiet: Bool) {
    let merged = diagnostics.mergingRows
    (isQuiet ? merged.withoutLoneNotes : merged).forEach(report)
    guard !isQuiet else { return }
    let counts = [
      (sceneCount, "scene"), (merged.count { $0.severity == .error }, "error"),
      (merged.count { $0.severity == .warning }, "warning"),
    ]
    message(counts.map(count).joined(separator: ", "))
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
