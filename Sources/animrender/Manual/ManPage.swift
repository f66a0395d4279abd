import AnimRenderKit

/// The manual page in roff, made from the declarations of the commands and their options.
enum ManPage {
  static var text: String {
    var lines = [
      #".TH ANIMRENDER 1 "" "animrender \#(AnimRender.version)" "User Commands""#, ".SH NAME",
      #"animrender \- render Core Animation scenes and Lottie files"#, ".SH SYNOPSIS", ".nf",
    ]
    lines += Program.commands.map {
      #"\fBanimrender \#($0.name == "render" ? "[render]" : $0.name)\fR \#(escaped($0.synopsis))"#
    }
    lines += [
      ".fi", ".SH DESCRIPTION", escaped(Help.overview),
      "Results go to standard output, and messages to standard error.",
    ]
    lines +=
      [
        ".SH OPTIONS",
        "These go with every command that reads scenes; for docs, some go in its comments.",
      ]
      + (Option.shared + [.help, .version]).flatMap(entry)
    lines.append(".SH COMMANDS")
    for command in Program.commands {
      lines += [".SS \(command.name)", escaped(command.sentence)]
      lines += command.options.filter { option in !Option.shared.contains { $0.name == option.name }
      }.flatMap(entry)
      lines += [".PP", ".EX"] + command.examples.map { "animrender " + escaped($0) } + [".EE"]
    }
    lines += [
      ".SH ENVIRONMENT", ".TP", ".B NO_COLOR", "Turns colours off.", ".TP", ".B GITHUB_ACTIONS",
      "If true, problems are also printed as annotations.", ".TP", ".B TMPDIR",
      escaped("Where --check renders."),
      ".SH EXIT STATUS", Help.exitStatuses,
    ]
    return lines.joined(separator: "\n")
  }

  private static func entry(for option: Option) -> [String] {
    [
      ".TP",
      #"\fB\#(escaped(option.spellings.joined(separator: ", ")))\fR"#
        + (option.value.map { #" \fI\#(escaped($0))\fR"# } ?? ""), #"\&"# + escaped(option.help),
    ]
  }

  private static func escaped(_ text: String) -> String {
    text.map { ["-": #"\-"#, "'": #"\(aq"#, "~": #"\(ti"#, "\\": #"\e"#][$0] ?? String($0) }
      .joined()
  }
}
