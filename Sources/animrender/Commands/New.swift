import AnimRenderKit
import Errors
import Posix

extension Command {
  static var new: Command {
    Command(
      name: "new", synopsis: "NAME", summary: "write a scene to start from", options: [.quiet],
      examples: ["new button"], run: runNew)
  }
}

private let starter = """
  {
    "version": 1,
    "size": [320, 160],
    "background": "systemBackground",
    "params": { "tint": "systemBlue" },
    "layers": [
      {
        "name": "dot",
        "size": [48, 48],
        "position": [60, 80],
        "cornerRadius": 24,
        "backgroundColor": "${tint}"
      }
    ],
    "timeline": [
      { "at": 0.3, "set": { "dot": { "position.x": 260, "cornerRadius": 10 } }, "timing": "bouncy" },
      { "set": { "dot": { "position.x": 60, "cornerRadius": 24 } }, "timing": "smooth" }
    ]
  }

  """

private func runNew(_ arguments: Arguments) throws(UsageError) -> ExitStatus {
  guard arguments.positionals.count == 1, let name = arguments.positionals.first,
    !FilePath(name).name.isEmpty, name != "-"
  else {
    throw UsageError("give the scene one name, such as button")
  }
  let path = FilePath(FilePath(name).fileExtension == "json" ? name : name + ".json")
  return Console.attempt(on: path.text) { () throws(Failure) in
    guard path.kind == nil else { throw Failure("it already exists; choose another name") }
    try FileWriter().save(starter.utf8, to: path)
    if !arguments.has(.quiet) {
      Console.message("\(path.text.printable): see it with `animrender preview`")
    }
  }
}
