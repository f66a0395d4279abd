import AnimRenderKit
import JSONSource
import Posix

extension Command {
  static var validate: Command {
    Command(
      name: "validate", synopsis: "SCENE|FOLDER... [OPTIONS]",
      summary: "report every problem in scenes, without rendering",
      options: Option.shared, examples: ["validate scenes/ --strict"], run: runValidate)
  }
}

private func runValidate(_ arguments: Arguments) throws(UsageError) -> ExitStatus {
  guard !arguments.positionals.isEmpty else {
    throw UsageError("name the scene files or folders to validate")
  }
  let overrides = try arguments.sceneOverrides()
  var (checked, diagnostics) = ([(name: String, isValid: Bool)](), [Diagnostic]())
  for path in arguments.positionals {
    let before = checked.count
    SceneFile.forEach(at: FilePath(path), overrides: overrides, isStrict: arguments.has(.strict)) {
      checked.append(($0.name, $0.scene != nil))
      diagnostics += $0.diagnostics
    }
    if checked.count == before {
      diagnostics.append(
        Diagnostic(severity: .error, file: path, message: "this folder holds no scenes"))
    }
  }

  diagnostics.forEach(Console.report)
  let errors = diagnostics.count { $0.severity == .error }
  if !arguments.has(.quiet) {
    let counts = [
      (checked.count, "scene"), (errors, "error"),
      (diagnostics.count { $0.severity == .warning }, "warning"),
    ]
    Console.message(counts.map(Console.count).joined(separator: ", "))
  }
  let status: ExitStatus = errors == 0 ? .success : .failure
  guard arguments.has(.json) else { return status }
  let json = JSONOutput.object([
    "ok": .bool(errors == 0),
    "scenes": .array(checked.map { .object(["file": .string($0.name), "ok": .bool($0.isValid)]) }),
    "diagnostics": .array(diagnostics.map(\.json)),
  ])
  return Console.result(json.text) == .success ? status : .failure
}
