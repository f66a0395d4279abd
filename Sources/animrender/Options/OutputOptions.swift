import AnimRenderKit
import Diagnostics
import Posix

/// The options that say what to write, and where.
extension Option {
  private static var endings: String {
    OutputFormat.allCases.map { $0 == .png ? ".png frames/%04d.png" : ".\($0.fileExtension)" }
      .joined(separator: " ")
  }

  static let output = Option(
    name: "output", letter: "o", value: "FILE",
    help: "\(endings) or -; may be repeated",
    isRepeatable: true, affectsOutput: false)
  static let format = Option(
    name: "format", value: "NAME", help: "such as gif or mp4, whatever the extension",
    choices: OutputFormat.allCases.map(\.rawValue), affectsOutput: false)
  /// For the commands that draw one picture.
  static let picture = Option(
    name: "output", letter: "o", value: "FILE", help: "the PNG file to write")
}

extension Arguments {
  /// What `--format` lists; empty without it.
  func formats() throws(UsageError) -> [OutputFormat] {
    try all(.format).flatMap { $0.split(separator: ",", omittingEmptySubsequences: false) }.map {
      name throws(UsageError) in try Self.format(named: name.lowercased(), in: "--format")
    }
  }

  /// What `-o` names; empty without it.
  func outputs() throws(UsageError) -> [Output] {
    let formats = try formats()
    guard formats.count <= 1 || !has(.output) else {
      throw UsageError("with -o, --format takes one name; repeat -o for more outputs")
    }
    return try all(.output).map { path throws(UsageError) in
      try output(at: path, format: formats.first)
    }
  }

  /// Where a sheet or a plot goes: by default beside its scene, with a word added to the name.
  func picturePath(for scene: String, named word: String) throws(UsageError) -> String {
    guard let path = all(.picture).first else {
      guard scene != "-" else { throw .inputHasNoName }
      return FilePath(scene).parent.finding("\(FilePath(scene).stem)-\(word).png").text
    }
    guard FilePath(path).fileExtension == "png" else {
      throw UsageError("a \(word) is a PNG file, so \(path.quoted) must end in .png")
    }
    return path
  }

  private func output(at path: String, format given: OutputFormat?) throws(UsageError) -> Output {
    guard !FilePath(path).name.isEmpty else {
      throw UsageError(
        "-o needs a file name, not \(path.quoted); add %04d.png for frames, or use --out-dir")
    }
    let suffix = FilePath(path).fileExtension
    if given == nil, suffix.isEmpty {
      throw UsageError(
        "\(path.quoted) does not say what to write; add an extension such as .gif, or --format")
    }
    let implied = OutputFormat(of: FilePath(path))
    if let given, let implied, implied != given, implied != .json,
      (given, implied) != (.apng, .png)
    {
      throw UsageError("--format \(given) contradicts \(path.quoted); drop one of them")
    }
    let format =
      if let known = given ?? implied { known } else {
        try Self.format(named: suffix, in: path.quoted)
      }
    let output = Output(path: path, format: format)
    if output.isNumbered, format != .png {
      throw UsageError("only PNG is written frame by frame; take the number out of \(path.quoted)")
    }
    if output.isStandardOutput, has(.json) {
      throw UsageError("--json and -o - both need standard output; drop one of them")
    }
    if output.isStandardOutput, let other = [Option.check, .outDir, .variants].first(where: has) {
      throw UsageError("--\(other.name) works on files, so it does not go with -o -")
    }
    if output.isStandardOutput, File.standardOutput.isTerminal {
      throw UsageError("standard output is a terminal; pipe it, or name a file")
    }
    return output
  }

  private static func format(named name: String, in place: String) throws(UsageError)
    -> OutputFormat
  {
    if let format = OutputFormat(rawValue: name) { return format }
    let advice = Spelling.advice(for: name, among: OutputFormat.allCases.map(\.rawValue))
    throw UsageError("unknown format \(name.quoted) in \(place); \(advice)")
  }
}

extension UsageError {
  static var inputHasNoName: UsageError {
    UsageError("a scene from standard input has no name to give its output; add -o")
  }
}
