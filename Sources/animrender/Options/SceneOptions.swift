import AnimRenderKit
import Diagnostics
import Drawing
import Errors
import Layers
import Playgrounds
import PortableMath
import Posix
import SceneFormat
import Timing

/// The options that every command shares.
extension Option {
  static let fps = Option(name: "fps", value: "N", help: "frames a second; a GIF takes 50 at most")
  static let duration = Option(name: "duration", value: "T", help: "length, as 2, 1.5s or 300ms")
  static let scale = Option(name: "scale", value: "N", help: "pixels per point")
  static let width = Option(
    name: "width", value: "PIXELS", help: "width; alone, it keeps the aspect")
  static let height = Option(
    name: "height", value: "PIXELS", help: "height; with --width, fits and centres")
  static let background = Option(
    name: "background", value: "COLOR", help: "any colour; clear keeps alpha")
  static let appearance = Option(
    name: "appearance", value: "NAME", help: "light or dark", choices: ["light", "dark"])
  static let plays = Option(name: "plays", value: "N", help: "total plays, or forever")
  static let set = Option(
    name: "set", value: "NAME=VALUE", help: "a value for a scene's param or a Lottie slot",
    isRepeatable: true)
  static let params = Option(
    name: "params", value: "FILE", help: "a JSON object of values for params")
  static let marker = Option(
    name: "marker", value: "NAME", help: "the part of a Lottie file to play")
  static let animation = Option(
    name: "animation", value: "ID", help: "the animation to take from a dotLottie or zip file")
  static let theme = Option(
    name: "theme", value: "ID", help: "the theme to apply from a dotLottie file")
  static let sources = Option(
    name: "sources", value: "PATH", help: "a library's Swift file or folder, for Swift code",
    isRepeatable: true)

  static let root = Option(
    name: "root", value: "FOLDER", help: "the folder that scenes may read; by default their project"
  )
  static let timeout = Option(
    name: "timeout", value: "T", help: "fail a job that takes longer, as 30 or 500ms",
    affectsOutput: false)
  static let strict = Option(name: "strict", help: "treat warnings as errors")
  static let json = Option(name: "json", help: "print the result as JSON", affectsOutput: false)
  static let quiet = Option(
    name: "quiet", letter: "q", help: "print only warnings and errors", affectsOutput: false)

  static var shared: [Option] {
    [
      fps, duration, scale, width, height, background, appearance, plays, set, params, marker,
      animation, theme, sources,
      root, timeout, strict, json, quiet,
    ]
  }
}

extension Arguments {
  /// With a deadline for a job that starts now.
  func sceneOverrides() throws(UsageError) -> SceneOverrides {
    var overrides = SceneOverrides()
    overrides.deadline = Deadline(after: try timeout())
    let range = Playback.fpsRange
    overrides.fps = try value(
      of: .fps, "a number from \(range.lowerBound) to \(range.upperBound.shortDescription)"
    ) {
      Double(decimal: $0).flatMap { range.contains($0) ? $0 : nil }
    }
    overrides.duration = try positiveTime(of: .duration)
    overrides.appearance = try value(of: .appearance, "light or dark") {
      Appearance(rawValue: $0.lowercased())
    }
    overrides.plays = try value(
      of: .plays, "forever, or the total count of plays from 1 to \(Plays.largestCount)"
    ) {
      $0.lowercased() == "forever"
        ? .forever : Int($0).flatMap { (1...Plays.largestCount).contains($0) ? .count($0) : nil }
    }
    overrides.marker = all(.marker).first
    overrides.archiveChoice.animation = all(.animation).first
    overrides.archiveChoice.theme = all(.theme).first
    overrides.root = try root()
    overrides.paramsFile = all(.params).first
    if let file = overrides.paramsFile {
      try UsageError.wrapping(file) { [root = overrides.root] () throws(Failure) in
        try root?.refuseEscape(FilePath(file))
      }
    }
    overrides.params = try all(.set).map { word throws(UsageError) in
      let pieces = word.unicodeScalars.split(
        separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
      guard pieces.count == 2, !pieces[0].isEmpty else {
        throw UsageError(
          "--set must be a name, = and a value, such as tint=red, not \(word.quoted)")
      }
      return (String(pieces[0]), String(pieces[1]))
    }
    overrides.sizing = try sizing()
    if try color(of: .background, appearance: .light) != nil {
      overrides.background = all(.background).first
    }
    return overrides
  }

  func root() throws(UsageError) -> Root? {
    try value(of: .root, "a folder that exists") { Root(FilePath($0)) }
  }

  func libraries() throws(UsageError) -> [FilePath] {
    let paths = all(.sources).map { FilePath($0) }
    guard paths.isEmpty || namesSwiftCode else {
      throw UsageError("--sources adds to Swift code; name a .swift file or a playground too")
    }
    if let missing = paths.first(where: { $0.kind == nil }) {
      throw UsageError(
        "--sources must be a Swift file or a folder, and there is no \(missing.text.quoted)")
    }
    return paths
  }

  /// In seconds.
  func timeout() throws(UsageError) -> Double? { try positiveTime(of: .timeout) }

  private func positiveTime(of option: Option) throws(UsageError) -> Double? {
    try value(of: option, "a time above 0, such as 2 or 300ms") {
      Self.time($0).flatMap { $0 > 0 ? $0 : nil }
    }
  }

  /// - Parameter times: Those that the command will look at, if they were given. Swift code must be followed that far.
  func sceneOverrides(for times: [Double]?) throws(UsageError) -> SceneOverrides {
    var overrides = try sceneOverrides()
    if namesSwiftCode { overrides.moment = times?.max() }
    return overrides
  }

  private var namesSwiftCode: Bool { positionals.contains { Playground.recognizes(FilePath($0)) } }

  /// The one scene that a command works on.
  func onlySource() throws(UsageError) -> SceneSource {
    SceneSource(argument: try onlyScene(), libraries: try libraries(), root: try root())
  }

  /// - Parameter times: Those that the command will look at, if they were given.
  func sceneFile(for times: [Double]? = nil) throws(UsageError) -> SceneFile {
    let overrides = try sceneOverrides(for: times)
    return SceneFile(try onlySource(), overrides: overrides, isStrict: has(.strict))
  }

  func times(of option: Option) throws(UsageError) -> [Double]? {
    try value(of: option, "times such as 0,0.25,500ms") { text in
      let pieces = text.split(separator: ",", omittingEmptySubsequences: false)
      let times = pieces.compactMap { Self.time($0.filter { $0 != " " }) }
      return times.count == pieces.count ? times : nil
    }
  }

  static func time(_ text: String) -> Double? { Double(decimal: text) ?? Double(time: text) }

  func color(of option: Option, appearance: Appearance) throws(UsageError) -> Color? {
    guard let text = all(option).first else { return nil }
    do {
      return try Color(text, appearance: appearance)
    } catch {
      throw UsageError("--\(option.name): \(error.message)")
    }
  }

  private func sizing() throws(UsageError) -> Viewport.Sizing? {
    let scale = try value(of: .scale, "a number above 0") {
      Double(decimal: $0).flatMap { $0 > 0 ? $0 : nil }
    }
    let sides = 1...Limits.pixelsOnASide
    switch (scale, try integer(of: .width, in: sides), try integer(of: .height, in: sides)) {
    case (_, nil, nil): return scale.map(Viewport.Sizing.scale)
    case (nil, let width?, nil): return .width(width)
    case (nil, nil, let height?): return .height(height)
    case (nil, let width?, let height?): return .fit(width: width, height: height)
    default:
      throw UsageError("--scale does not go with --width or --height; keep one way to set the size")
    }
  }
}
