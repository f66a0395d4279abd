import Layers
import PortableMath
import Timing

/// What a scene says about its length and its frames.
struct SceneTiming {
  fileprivate var fps = 60.0
  fileprivate var plays = Plays.forever
  fileprivate var start = 0.0
  fileprivate var hold = 1.0
  fileprivate var duration: Double?
  /// The duration, or else the scene.
  fileprivate var location: Node

  /// Nil if it is left to be inferred.
  var end: Double? { duration.map { start + $0 } }

  func playback(of activity: @autoclosure () -> Activity) -> Playback? {
    guard
      let span = duration.map({ (start: start, duration: $0) })
        ?? activity().span(from: start, hold: hold)
    else {
      return location.fail(
        "the endless animations do not line up within \(Activity.longestLoop.shortDescription) s; "
          + #"give the scene a "duration", or make their periods divide one another"#)
    }
    let playback = Playback(fps: fps, start: span.start, duration: span.duration, plays: plays)
    guard playback.frameCount <= Playback.largestFrameCount, playback.start.isFinite else {
      return location.fail(
        #"the scene would have over \#(Playback.largestFrameCount) frames; give it a shorter "duration""#
      )
    }
    return playback
  }
}

extension Fields {
  mutating func sceneTiming(overrides: SceneOverrides) -> SceneTiming {
    let (range, durationNode) = (Playback.fpsRange, take("duration"))
    let fps = take("fps")?.number(
      "from \(range.lowerBound) to \(range.upperBound.shortDescription)", where: range.contains)
    let (plays, duration) = (take("loop")?.plays(), durationNode?.positiveTime())
    var timing = SceneTiming(location: durationNode ?? node)
    timing.fps = overrides.fps ?? fps ?? timing.fps
    timing.plays = overrides.plays ?? plays ?? timing.plays
    timing.duration = overrides.duration ?? duration
    timing.start = take("start")?.time() ?? timing.start
    timing.hold = take("hold")?.nonNegativeTime() ?? timing.hold
    return timing
  }
}

extension Node {
  fileprivate func plays() -> Plays? {
    switch json.content {
    case .bool(let loops): loops ? .forever : .count(1)
    case .number(let count)
    where count == count.rounded() && (1...Double(Plays.largestCount)).contains(count):
      .count(Int(count))
    default: expected("true, false or a count of plays from 1 to \(Plays.largestCount)")
    }
  }
}
