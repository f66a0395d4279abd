import AnimRenderKit
import JSONSource
import Posix

/// The options that say what to write, and where.
extension Option {
  static let output = Option(
    name: "output", letter: "o", value: "FILE",
    help: ".gif .webp .apng .mp4 .webm .mov .png frames/%04d.png .rgba or -; may be repeated",
    isRepeatable: true)
  static let format = Option(
    name: "format", value: "NAME", help: "such as gif or mp4, whatever the extension")
  static let time = Option(name: "time", value: "T", help: "one still, at this time")
  static let frames = Option(
    name: "frames", value: "A-B", help: "only these frames, counted from 0")
}

extension Arguments {
  func extent() throws(UsageError) -> RenderJob.Extent {
    let time = try value(of: .time, "a time such as 0.5 or 300ms", parse: Self.time)
    let frames = try value(of: .frames, "a frame or a rising range, such as 12 or 0-29") {
      text -> ClosedRange<Int>? in
      let ends = text.split(separator: "-", maxSplits: 1, omittingEmptySubsequences: false).map {
        Int($0)
      }
      guard let first = ends[0], let last = ends[ends.count - 1], first <= last else { return nil }
      return first...last
    }
    if time != nil, frames != nil {
      throw UsageError("--time does not go with --frames; keep only one")
    }
    return time.map(RenderJob.Extent.moment) ?? frames.map(RenderJob.Extent.frames) ?? .whole
  }

  func outputs(for scene: String) throws(UsageError) -> [Output] {
    var formats: [OutputFormat] = []
    for name in all(.format).flatMap({ $0.split(separator: ",", omittingEmptySubsequences: false) })
    {
      formats.append(try Self.format(named: name.lowercased(), in: "--format"))
    }
    var outputs: [Output] = []
    if has(.output) {
      guard formats.count <= 1 else {
        throw UsageError("with -o, --format takes one name; repeat -o for more outputs")
      }
      for path in all(.output) { outputs.append(try output(at: path, format: formats.first)) }
    } else {
      guard scene != "-" else {
        throw UsageError("a scene from standard input has no name to give its output; add -o")
      }
      outputs = (formats.isEmpty ? [.gif] : formats).map {
        Output(path: FilePath(scene).replacingExtension(with: $0.rawValue).text, format: $0)
      }
    }
    try refuseClashes(among: outputs, scene: scene)
    return outputs
  }

  private func output(at path: String, format given: OutputFormat?) throws(UsageError) -> Output {
    guard !FilePath(path).name.isEmpty else {
      throw UsageError("-o needs a file name, not \(path.quoted)")
    }
    let suffix = FilePath(path).fileExtension
    if given == nil, suffix.isEmpty {
      throw UsageError(
        "\(path.quoted) does not say what to write; add an extension such as .gif, or --format")
    }
    if let given, let implied = OutputFormat(rawValue: suffix), implied != given,
      (given, implied) != (.apng, .png)
    {
      throw UsageError("--format \(given) contradicts \(path.quoted); drop one of them")
    }
    let format = if let given { given } else { try Self.format(named: suffix, in: path.quoted) }
    let output = Output(path: path, format: format)
    if output.isNumbered, format != .png {
      throw UsageError("only PNG is written frame by frame; take the number out of \(path.quoted)")
    }
    if output.isStill, case .frames(let range) = try extent(), range.lowerBound < range.upperBound {
      throw UsageError(
        "\(path.quoted) holds one frame; for a range, use a pattern such as frames/%04d.png")
    }
    if output.isStandardOutput, has(.json) {
      throw UsageError("--json and -o - both need standard output; drop one of them")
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

  private func refuseClashes(among outputs: [Output], scene: String) throws(UsageError) {
    var places: [FilePath] = []
    for output in outputs {
      let place = output.isStandardOutput ? FilePath("-") : FilePath(output.path).resolved
      if place == FilePath(scene).resolved, place.kind == .regular {
        throw UsageError("\(output.path.quoted) is the scene itself; write somewhere else")
      }
      if places.contains(place) {
        throw UsageError("\(output.path.quoted) would be written twice; name each output once")
      }
      places.append(place)
    }
  }
}
