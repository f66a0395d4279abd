/// Help text, made from the declarations of the commands and their options.
enum Help {
  static let overview =
    "Renders scenes of Core Animation layers, Lottie, SVG and recordings to GIF, WebP, PNG and video."
  static let exitStatuses =
    "0 success, 1 a scene or an output failed, 2 a wrong call, 128+n signal n."

  /// Without a command, this is the overview, which covers rendering too.
  static func text(for command: Command?) -> String {
    let shown = command ?? .render
    var sections = [
      [command?.sentence ?? overview],
      ["Usage: animrender \(command?.name ?? "[render]") \(shown.synopsis)"],
    ]
    if command == nil {
      sections.append(
        ["Commands:"] + Console.columns(Program.commands.map { [$0.name, $0.summary] }))
    }
    let options = (shown.options + [.help, .version]).map { option in
      let names = (option.letter == nil ? "    " : "") + option.spellings.joined(separator: ", ")
      return [names + (option.value.map { " " + $0 } ?? ""), option.help]
    }
    sections.append(["Options:"] + Console.columns(options))
    sections.append(["Examples:"] + shown.examples.map { "  animrender " + $0 })
    sections.append(["Exit status: " + exitStatuses])
    return sections.map { $0.joined(separator: "\n") }.joined(separator: "\n\n")
  }
}

extension Command {
  var sentence: String { summary.prefix(1).uppercased() + summary.dropFirst() + "." }
}
