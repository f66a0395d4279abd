import Checks
import Diagnostics
import Errors

extension Option {
  fileprivate static let ignore = Option(
    name: "ignore", value: "LIST",
    help: "leave some out: \(Finding.Kind.allCases.map(\.rawValue).joined(separator: ","))")
}

extension Command {
  static var check: Command {
    Command(
      name: "check", synopsis: "SCENE|FOLDER... [OPTIONS]",
      summary: "look at the motion for unreadable text, jumps and flashing",
      options: [.ignore, .data] + Option.shared,
      examples: [
        "check scenes/", "check toast.json --data languages.csv --json",
        "check scene.json --appearance dark --ignore seam",
      ], run: runCheck)
  }
}

private func runCheck(_ arguments: Arguments) throws(UsageError) -> ExitStatus {
  guard !arguments.positionals.isEmpty else {
    throw UsageError("name the scene files or folders to check")
  }
  let kinds = try Set(Finding.Kind.allCases).subtracting(arguments.ignoredKinds())
  var sceneCount = 0
  var findings: [JSONOutput] = []
  let diagnostics = try arguments.readEach(arguments.sources()) { reading throws(Failure) in
    sceneCount += 1
    guard let scene = reading.scene else { return [] }
    let found = try MotionCheck.findings(of: kinds, in: scene, deadline: reading.deadline)
    findings += found.map { .members(reading.json + $0.json) }
    return found.map {
      Diagnostic(severity: $0.severity, file: reading.name, message: $0.message).made(
        strict: arguments.has(.strict))
    }
  }
  Console.report(diagnostics, ofScenes: sceneCount, isQuiet: arguments.has(.quiet))
  return Console.conclude(
    diagnostics, failsOnWarnings: true, json: arguments.has(.json) ? ("findings", findings) : nil)
}

extension Arguments {
  fileprivate func ignoredKinds() throws(UsageError) -> [Finding.Kind] {
    let choices = Spelling.list(Finding.Kind.allCases.map(\.rawValue))
    return try value(of: .ignore, "some of \(choices), with commas between them") { text in
      let words = text.split(separator: ",")
      let kinds = words.compactMap { Finding.Kind(rawValue: String($0).folded) }
      return kinds.count == words.count ? kinds : nil
    } ?? []
  }
}

extension Finding {
  fileprivate var json: [(key: String, value: JSONOutput)] {
    [
      ("kind", .string(kind.rawValue)), ("severity", .string(severity.rawValue)),
      ("layer", .string(layer)), ("time", .number(time)), ("message", .string(message)),
    ]
  }
}
