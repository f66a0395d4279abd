import Authoring
import Diagnostics
import Layers
import SceneFormat

/// The commands that describe the product to other programs.
extension Command {
  static var reference: Command {
    printing(
      "reference", summary: "print the whole scene format on a few pages",
      example: "reference > reference.md"
    ) { FormatReference.text }
  }

  static var schema: Command {
    printing(
      "schema", summary: "print the JSON Schema of scenes", example: "schema > scene.schema.json"
    ) { Scene.schema.text }
  }

  static var man: Command {
    printing("man", summary: "print the manual page", example: "man > animrender.1") {
      ManPage.text
    }
  }

  static var completions: Command {
    let shells = Completions.Shell.allCases.map(\.rawValue)
    return Command(
      name: "completions", synopsis: shells.joined(separator: "|"),
      summary: "print a shell's completion script", options: [],
      examples: ["completions fish > ~/.config/fish/completions/animrender.fish"]
    ) { arguments throws(UsageError) in
      guard arguments.positionals.count == 1,
        let shell = Completions.Shell(rawValue: arguments.positionals[0])
      else {
        throw UsageError("name one shell: \(Spelling.list(shells))")
      }
      return Console.result(Completions.script(for: shell))
    }
  }

  private static func printing(
    _ name: String, summary: String, example: String, _ text: @escaping () -> String
  ) -> Command {
    Command(name: name, synopsis: "", summary: summary, options: [], examples: [example]) {
      arguments throws(UsageError) in
      guard arguments.positionals.isEmpty else { throw UsageError("\(name) takes no arguments") }
      return Console.result(text())
    }
  }
}
