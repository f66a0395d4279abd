import Diagnostics
import Errors
import Layers
import PortableMath
import Timing

/// What a scene and its caller say about its length and its frames.
struct SceneTiming {
  static var defaultFPS: Double { 60 }

  private let fps: Double
  private let plays: Plays
  private let start: Double
  private let hold: Double
  /// Nil if it is left to be inferred.
  private let duration: Double?
  /// Where to report a problem with the length.
  private let place: SourceValue

  init(of document: SceneDocument, in context: BuildContext) {
    // The scene's own values are checked even where the caller overrides them.
    let ownFPS = context.value(of: document.fps)
    let ownPlays = context.value(of: document.loop)
    let ownDuration = context.sceneDuration(document.duration)
    let overrides = context.builder.overrides
    fps = overrides.fps ?? ownFPS ?? Self.defaultFPS
    plays = overrides.plays ?? ownPlays ?? .forever
    duration = overrides.duration ?? ownDuration
    start = context.value(of: document.start) ?? 0
    hold = context.value(of: document.hold) ?? 1
    place = document.duration?.source ?? document.source
  }

  var end: Double? { duration.map { start + $0 } }

  /// - Parameter lastStep: When the timeline is over, if there is one.
  func playback(of root: Layer, lastStep: Double?, in context: BuildContext) -> Playback? {
    let span =
      duration.map { (start: start, duration: $0) }
      ?? Activity(of: root, lastStep: lastStep).span(from: start, hold: hold)
    guard let span else {
      return context.fail(
        at: place,
        "the endless animations do not line up within \(Activity.longestLoop.shortDescription) s; "
          + #"give the scene a "duration", or make their periods divide one another"#)
    }
    let playback = Playback(fps: fps, start: span.start, duration: span.duration, plays: plays)
    guard playback.frameCount <= Limits.frames, playback.start.isFinite else {
      return context.fail(
        at: place,
        #"the scene would have over \#(Limits.frames) frames; give it a shorter "duration""#)
    }
    return playback
  }
}
