/// Help text, made from the declarations of the commands and their options.
enum Help {
  /// Without a command, this is the overview, which covers rendering too.
  static func text(for command: Command?) -> String {
    let shown = command ?? .render
    var sections = [
      [
        command.map { $0.summary.prefix(1).uppercased() + $0.summary.dropFirst() + "." }
          ?? "Renders a JSON scene of Core Animation layers to GIF, MP4 or PNG."
      ],
      ["Usage: animrender \(command?.name ?? "[render]") \(shown.synopsis)"],
    ]
    if command == nil {
      sections.append(["Commands:"] + table(Program.commands.map { ($0.name, $0.summary) }))
    }
    let options = (shown.options + [.help, .version]).map { option in
      (
        (option.letter.map { "-\($0), " } ?? "    ") + "--" + option.name
          + (option.value.map { " " + $0 } ?? ""), option.help
      )
    }
    sections.append(["Options:"] + table(options))
    sections.append(["Examples:"] + shown.examples.map { "  animrender " + $0 })
    sections.append([
      "Exit status: 0 success, 1 a scene or an output failed, 2 a wrong call, 128+n signal n."
    ])
    return sections.map { $0.joined(separator: "\n") }.joined(separator: "\n\n")
  }

  private static func table(_ rows: [(String, String)]) -> [String] {
    Console.columns(rows.map { [$0, $1] })
  }
}
