import Layers

/// All that one step or one `done` event set moving. Like a UIViewPropertyAnimator, it can be paused, scrubbed
/// and reversed.
final class PropertyAnimator {
  enum AnimatorPhase { case running, paused, finished }

  /// What `inspect` and messages call it.
  let cause: String
  /// The index of its step.
  let step: Int?
  /// The tag that its settings are made under, if a later step may take them back.
  var owner: Int?
  var animations: [RunningAnimation] = []
  /// What it changed without an animation. That changes back at once too.
  var jumps: [(layer: LayerBuilder, property: Property)] = []
  var enteredStates: [ActiveState] = []
  /// What puts things back as they were, if it is applied from last to first.
  var undoActions: [(inout Transaction) -> Void] = []
  /// Makes its changes afresh, once they have been undone.
  var redo: (() -> Void)?
  /// It is not complete before this time, even if nothing moves.
  var earliestEnd: Double
  var phase = AnimatorPhase.running
  var isReversed = false
  var isUndone = false
  /// The steps that resumed it. They complete when it next comes to rest.
  var followers: [PropertyAnimator] = []
  /// Raised to cancel the events that were scheduled for it.
  var generation = 0

  init(cause: String, step: Int? = nil, start: Double) {
    self.cause = cause
    self.step = step
    earliestEnd = start
  }

  private var finiteAnimations: [RunningAnimation] { animations.filter { !$0.isEndless } }

  var end: Double {
    (isReversed ? animations : finiteAnimations).map(\.end).reduce(earliestEnd, max)
  }

  /// How far its longest animation has come. When it is reversed, that is counted from the far end.
  func fractionComplete(at time: Double) -> Double {
    let longest = finiteAnimations.max { $0.timing.totalDuration < $1.timing.totalDuration }
    let progress = longest?.curve.progress(at: time) ?? 0
    return isReversed ? 1 - progress : progress
  }

  func pause(at time: Double) {
    for animation in animations { animation.pause(at: time) }
    phase = .paused
    earliestEnd = time
  }

  /// Pauses it, and lets something else move its fraction.
  /// - Parameter curve: Makes the curve for an animation from the fraction that it has now.
  func scrub(at time: Double, along curve: (_ fraction: Double) -> ProgressCurve) {
    pause(at: time)
    for animation in finiteAnimations {
      let progress = animation.curve.progress(at: time)
      animation.follow(curve(isReversed ? 1 - progress : progress), from: time, until: .infinity)
    }
  }

  /// - Parameters:
  ///   - newTiming: Is offered the time left. If it returns nil, each animation keeps its own timing.
  ///   - durationFactor: The time left, as a share of the original duration; 0 for the time that it would
  ///     take by itself.
  func resume(at time: Double, durationFactor: Double, newTiming: (Double) -> AnimationTiming?) {
    let duration = finiteAnimations.map(\.timing.totalDuration).max() ?? 0
    let natural =
      finiteAnimations.map {
        $0.timeLeft(at: time, isReversed: isReversed, animatorDuration: duration)
      }.max() ?? 0
    let wanted = durationFactor > 0 ? durationFactor * duration : natural
    let timing = newTiming(wanted)
    for animation in animations {
      if let timing, !animation.isEndless {
        animation.retime(at: time, isReversed: isReversed, timing: timing)
      } else {
        let rate = animation.isEndless || !(natural > 0 && wanted > 0) ? 1 : natural / wanted
        animation.resume(at: time, isReversed: isReversed, animatorDuration: duration, rate: rate)
      }
    }
    phase = .running
    earliestEnd = time
  }
}
