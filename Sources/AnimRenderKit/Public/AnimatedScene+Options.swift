import Diagnostics
import Drawing
import Errors
import Layers
import Posix
import SceneFormat
import Timing

extension AnimatedScene {
  /// Values that take the place of a scene's own. Each that is nil is left to the scene.
  public struct Options: Sendable {
    /// Values for params or Lottie slots, written as for `--set`.
    public var params: [String: String]
    /// Whether adaptive colours take their dark form.
    public var isDark: Bool?
    /// Pixels per point.
    public var scale: Double?
    /// From 0.01 to 1000.
    public var framesPerSecond: Double?
    /// In seconds.
    public var duration: Double?
    /// A colour as a scene would spell it; `clear` keeps alpha.
    public var background: String?
    /// A folder that holds all the files that the scene and `params` may name, as for `--root`. Without it,
    /// a scene reads only inside its project, and a Lottie file only inside its own folder.
    public var root: String?
    /// The seconds that loading may take, and that each `render(toFile:)` may. Past them, it throws
    /// `AnimRender.Error.timedOut`. Nil sets no limit.
    public var timeout: Double?
    /// Whether warnings count as errors.
    public var isStrict = false

    /// Options that change nothing but the params.
    public init(params: [String: String] = [:]) {
      self.params = params
    }
  }
}

extension AnimatedScene.Options {
  func overrides(for name: String) throws(AnimRender.Error) -> SceneOverrides {
    try AnimRender.Error.requireOption(
      scale.map { $0 > 0 && $0.isFinite }, in: name, "scale must be above 0")
    try AnimRender.Error.requireOption(
      duration.map { $0 > 0 && $0.isFinite }, in: name, "duration must be above 0")
    try AnimRender.Error.requireOption(
      framesPerSecond.map(Playback.fpsRange.contains), in: name,
      "framesPerSecond must be in \(Playback.fpsRange)")
    try AnimRender.Error.requireOption(timeout.map { $0 > 0 }, in: name, "timeout must be above 0")
    var overrides = SceneOverrides()
    overrides.deadline = Deadline(after: timeout)
    overrides.params = params.sorted { $0.key < $1.key }.map { ($0, $1) }
    overrides.appearance = isDark.map { $0 ? .dark : .light }
    overrides.background = background
    overrides.fps = framesPerSecond
    overrides.duration = duration
    overrides.sizing = scale.map(Viewport.Sizing.scale)
    overrides.root = try rootFolder(for: name)
    return overrides
  }

  func rootFolder(for name: String) throws(AnimRender.Error) -> Root? {
    let folder = root.map { Root(FilePath($0)) }
    try AnimRender.Error.requireOption(folder.map { $0 != nil }, in: name, "root must be a folder")
    return folder ?? nil
  }
}
