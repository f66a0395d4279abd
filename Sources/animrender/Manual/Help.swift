/// Help text, made from the declarations of the commands and their options.
enum Help {
  static let overview =
    "Renders JSON scenes, Core Animation code, Lottie, SVG and recordings to GIF, WebP, PNG, video, Lottie and SVG."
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
    sections += optionSections(of: shown)
    sections.append(["Examples:"] + shown.examples.map { "  animrender " + $0 })
    sections.append(["Exit status: " + exitStatuses])
    return sections.map { $0.joined(separator: "\n") }.joined(separator: "\n\n")
  }

  /// Each heading, with the options that go under it. Any other option is a command's own.
  private static var purposes: [(heading: String, options: [Option])] {
    [
      ("Size and colours", [.scale, .width, .height, .background, .appearance, .matte]),
      ("Time", [.fps, .duration, .plays, .time, .frames, .motionBlur]),
      ("Quality and file size", [.quality, .maxSize, .codec]),
      (
        "Values and parts of the input",
        [.set, .params, .data, .marker, .animation, .theme, .sources]
      ),
      ("Batches and CI", [.variants, .shard, .force, .check, .diff, .report, .jobs]),
      ("Files from strangers", [.root, .timeout]),
      ("Messages", [.strict, .json, .quiet, .stats, .help, .version]),
    ]
  }

  private static func optionSections(of command: Command) -> [[String]] {
    let options = command.options + [.help, .version]
    let lines = Console.columns(options.map { [$0.synopsis, $0.help] })
    let linesByName = Dictionary(uniqueKeysWithValues: zip(options.map(\.name), lines))
    let grouped = Set(purposes.flatMap(\.options).map(\.name))
    let own = (
      heading: command.name == "render" ? "Outputs" : "Options",
      options: options.filter { !grouped.contains($0.name) }
    )
    return ([own] + purposes).compactMap { heading, options in
      let lines = options.compactMap { linesByName[$0.name] }
      return lines.isEmpty ? nil : [heading + ":"] + lines
    }
  }
}

extension Option {
  /// Such as `-o, --output FILE`. Long names line up, whether or not there is a letter.
  fileprivate var synopsis: String {
    (letter == nil ? "    " : "") + spellings.joined(separator: ", ")
      + (value.map { " " + $0 } ?? "")
  }
}

extension Command {
  var sentence: String { summary.prefix(1).uppercased() + summary.dropFirst() + "." }
}
