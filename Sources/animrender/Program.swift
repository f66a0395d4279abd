import AnimRenderKit
import Diagnostics
import Errors
import Posix

enum ExitStatus: Int32 {
  case success = 0
  /// A scene or an output failed.
  case failure = 1
  case wrongCall = 2
}

/// A call that makes no sense, whatever the files hold.
struct UsageError: Error {
  let message: String

  init(_ message: String) {
    self.message = message
  }

  /// Runs something that can fail only because of how the call was made.
  static func wrapping<Result>(_ file: String? = nil, _ body: () throws(Failure) -> Result)
    throws(UsageError) -> Result
  {
    do {
      return try body()
    } catch {
      throw UsageError((file.map { "cannot use \($0.quoted): " } ?? "") + error.message)
    }
  }
}

struct Command {
  let name: String
  /// What follows the name in a call.
  let synopsis: String
  let summary: String
  let options: [Option]
  let examples: [String]
  let run: (Arguments) throws(UsageError) -> ExitStatus
}

/// Finds the command that a call means, and runs it.
enum Program {
  static var commands: [Command] {
    [
      .render, .validate, .check, .inspect, .sheet, .plot, .preview, .docs, .gallery, .new,
      .reference, .schema,
      .completions, .man,
    ]
  }

  static func run(_ words: [String]) -> ExitStatus {
    let named = commands.first { $0.name == words.first }
    do throws(UsageError) {
      try refuseOtherEncodings()
      if named == nil, let first = words.first {
        try refuseUnknownCommand(first)
      }
      let command = named ?? .render
      let arguments = try Arguments(
        words.dropFirst(named == nil ? 0 : 1), options: command.options + [.help, .version])
      if arguments.has(.version) { return Console.result("animrender \(AnimRender.version)") }
      if arguments.has(.help) { return Console.result(Help.text(for: named)) }
      return try command.run(arguments)
    } catch {
      Console.report(Diagnostic(severity: .error, file: "animrender", message: error.message))
      Console.message("Try 'animrender \(named.map { $0.name + " " } ?? "")--help'.")
      return .wrongCall
    }
  }

  /// Swift replaces the bytes of an argument that are not UTF-8, so it would name another file.
  private static func refuseOtherEncodings() throws(UsageError) {
    for index in (0..<Int(CommandLine.argc)).dropFirst() {
      guard let word = CommandLine.unsafeArgv[index], String(validatingCString: word) == nil else {
        continue
      }
      throw UsageError("\(String(cString: word).quoted) is not UTF-8; rename or retype it")
    }
  }

  /// A bare word that names no file was meant as a command.
  private static func refuseUnknownCommand(_ word: String) throws(UsageError) {
    guard !word.isEmpty, word.allSatisfy(\.isLetter), FilePath(word).kind == nil else { return }
    if FilePath(word + ".json").kind == .regular {
      throw UsageError("there is no file \(word.quoted); did you mean \((word + ".json").quoted)?")
    }
    throw UsageError(
      "there is no file or command \(word.quoted); \(Spelling.advice(for: word, among: commands.map(\.name) + ["--help", "--version"]))"
    )
  }
}
