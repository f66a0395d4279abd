import Diagnostics
import Errors

extension Command {
  static var validate: Command {
    Command(
      name: "validate", synopsis: "SCENE|FOLDER... [OPTIONS]",
      summary: "report every problem in scenes, without rendering",
      options: [.data] + Option.shared,
      examples: ["validate scenes/ --strict", "validate toast.json --data languages.csv"],
      run: runValidate)
  }
}

private func runValidate(_ arguments: Arguments) throws(UsageError) -> ExitStatus {
  guard !arguments.positionals.isEmpty else {
    throw UsageError("name the scene files or folders to validate")
  }
  var scenes: [JSONOutput] = []
  let diagnostics = try arguments.readEach(arguments.sources()) { reading in
    scenes.append(.members(reading.json + [("ok", .bool(reading.scene != nil))]))
    return []
  }
  Console.report(diagnostics, ofScenes: scenes.count, isQuiet: arguments.has(.quiet))
  return Console.conclude(diagnostics, json: arguments.has(.json) ? ("scenes", scenes) : nil)
}
