import Diagnostics
import Posix

/// The runner of GitHub Actions, which obeys some lines of a step's output.
package enum GitHubActions {
  package static var isRunning: Bool { environmentVariable("GITHUB_ACTIONS") == "true" }

  /// The line that pins a problem to its place in a pull request. Nil for a note.
  package static func annotation(for diagnostic: Diagnostic) -> String? {
    guard diagnostic.severity != .note else { return nil }
    // The runner wants a path from the top of the repository, whichever folder the step is in.
    let path = FilePath(diagnostic.file)
    let top = environmentVariable("GITHUB_WORKSPACE")
    let known = top.flatMap { path.resolved.below(FilePath($0).resolved) }
    let file = (known ?? diagnostic.file).percentEscaped { !"%\r\n:,".utf8.contains($0) }
    let place = diagnostic.place.map { ",line=\($0.line),col=\($0.column)" } ?? ""
    let message = diagnostic.message.printable.percentEscaped { $0 != UInt8(ascii: "%") }
    return "::\(diagnostic.severity.rawValue) file=\(file)\(place)::\(message)"
  }

  /// Text in which the runner finds no command: those start a line with `::`, or hold `##[`.
  package static func escapingCommands(in text: String) -> String {
    var result = String.UnicodeScalarView()
    var line = String.UnicodeScalarView()
    for scalar in text.unicodeScalars {
      let opensLine =
        scalar == ":" && line.drop(while: \.properties.isWhitespace).elementsEqual([":"])
      if opensLine || (scalar == "[" && line.suffix(2).elementsEqual(["#", "#"])) {
        result.append(" ")
      }
      result.append(scalar)
      if scalar == "\n" || scalar == "\r" { line.removeAll() } else { line.append(scalar) }
    }
    return String(result)
  }
}
