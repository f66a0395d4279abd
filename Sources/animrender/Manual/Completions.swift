/// Completion scripts, made from the declarations of the commands and their options.
enum Completions {
  enum Shell: String, CaseIterable {
    case bash, zsh, fish
  }

  static func script(for shell: Shell) -> String {
    switch shell {
    case .bash: bash
    case .zsh: zsh
    case .fish: fish
    }
  }

  private static var shells: String { Shell.allCases.map(\.rawValue).joined(separator: " ") }

  /// A call that names none is a render, so that one comes last, for any word.
  private static var cases: [(pattern: String, options: [Option])] {
    Program.commands.reversed().map {
      ($0.name == "render" ? "*" : $0.name, $0.options + [.help, .version])
    }
  }

  private static var bash: String {
    let choices = Command.render.options.filter { !$0.choices.isEmpty }.map {
      "    --\($0.name)) words='\($0.choices.joined(separator: " "))' ;;"
    }
    let options = cases.map {
      "        \($0)) words='\($1.map { "--" + $0.name }.joined(separator: " "))' ;;"
    }
    return """
      _animrender() {
        local word=${COMP_WORDS[COMP_CWORD]} words=
        case ${COMP_WORDS[COMP_CWORD - 1]} in
      \(choices.joined(separator: "\n"))
          completions) words='\(shells)' ;;
          *)
            if [[ $word == -* ]]; then
              case ${COMP_WORDS[1]} in
      \(options.map { "  " + $0 }.joined(separator: "\n"))
              esac
            elif ((COMP_CWORD == 1)); then
              words='\(Program.commands.map(\.name).joined(separator: " "))'
            fi
            ;;
        esac
        COMPREPLY=($(compgen -W "$words" -- "$word"))
        if ((COMP_CWORD == 1)) && [[ $word != -* ]]; then
          compopt -o filenames 2>/dev/null
          local file
          while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$word")
        fi
      }
      complete -o default -F _animrender animrender
      """
  }

  private static var zsh: String {
    func specifications(of option: Option) -> [String] {
      let action =
        option.takesPath
        ? "_files" : option.choices.isEmpty ? " " : "(\(option.choices.joined(separator: " ")))"
      return option.spellings.map {
        quoted(
          "\(option.isRepeatable ? "*" : "")\($0)[\(option.help)]"
            + (option.value.map { ":\($0):\(action)" } ?? ""))
      }
    }
    let branches = cases.map { pattern, options in
      let rest = pattern == "completions" ? "*:shell:(\(shells))" : "*:file:_files"
      return "    \(pattern)) _arguments "
        + (options.flatMap(specifications) + [quoted(rest)]).joined(separator: " \\\n      ")
        + " ;;"
    }
    return """
      #compdef animrender
      _animrender() {
        local -a names=(\(Program.commands.map { quoted("\($0.name):\($0.summary)") }.joined(separator: " ")))
        ((CURRENT == 2)) && _describe command names
        case $words[2] in
      \(branches.joined(separator: "\n"))
        esac
      }
      if [[ $funcstack[1] == _animrender ]]; then _animrender "$@"; else compdef _animrender animrender; fi
      """
  }

  private static var fish: String {
    let others = Program.commands.dropFirst().map(\.name).joined(separator: " ")
    let names = Program.commands.map {
      "-n 'test (count (commandline -opc)) = 1' -a \($0.name) -d \(quoted($0.summary))"
    }
    let options = cases.flatMap { pattern, options in
      let condition =
        pattern == "*"
        ? "not __fish_seen_subcommand_from \(others)" : "__fish_seen_subcommand_from \(pattern)"
      return options.map { option in
        let value =
          option.value == nil
          ? ""
          : option.takesPath ? " -r" : " -x -a \(quoted(option.choices.joined(separator: " ")))"
        return "-n '\(condition)' -l \(option.name)" + (option.letter.map { " -s \($0)" } ?? "")
          + value + " -d \(quoted(option.help))"
      }
    }
    return (names + options + ["-n '__fish_seen_subcommand_from completions' -x -a '\(shells)'"])
      .map { "complete -c animrender " + $0 }.joined(separator: "\n")
  }

  private static func quoted(_ text: String) -> String {
    "'" + text.map { $0 == "'" ? #"'\''"# : String($0) }.joined() + "'"
  }
}

extension Option {
  fileprivate var takesPath: Bool { value == "FILE" || value == "FOLDER" }
}
