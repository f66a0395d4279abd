import PortableMath
import Timing

/// How far a change has come at each time on the scene's clock, from 0 at its start to 1 at its end.
///
/// A change begins as `timed`. The steps that control it, as they would a UIViewPropertyAnimator, give it the
/// other curves. `isReversed` means that it is heading for 0, and that a fraction is counted from the far end.
package enum ProgressCurve: Sendable {
  case timed(AnimationTiming, start: Double)
  case paused(progress: Double)
  /// The fraction moves at constant speed.
  case scrubbed(from: Double, to: Double, start: Double, duration: Double, isReversed: Bool)
  /// It follows its own timing again, from some place and at some rate, and comes to rest at `end`.
  indirect case resumed(AnimationTiming, Playhead, end: Double, isReversed: Bool)
  /// It covers the distance that is left with another timing.
  indirect case retimed(AnimationTiming, from: Double, start: Double, isReversed: Bool)
  /// A finger drives the fraction.
  indirect case dragged(DragMotion, isReversed: Bool)
  /// A finger drives a number itself. The model holds the value that it will rest at, and an additive
  /// animation with a difference of 1 makes up the rest.
  indirect case draggedValue(DragMotion, rest: Double)

  /// From this time on it stays at 1. Infinite while it is held, or on its way back.
  package var end: Double {
    switch self {
    case .timed(let timing, let start): start + timing.totalDuration
    case .paused, .scrubbed, .dragged: .infinity
    case .resumed(_, _, let end, let isReversed): isReversed ? .infinity : end
    case .retimed(let timing, _, let start, let isReversed):
      isReversed ? .infinity : start + timing.totalDuration
    case .draggedValue(let motion, _): motion.end
    }
  }

  package func isOver(at time: Double) -> Bool { time >= end - timeSlack }

  package func progress(at time: Double) -> Double {
    switch self {
    case .timed(let timing, let start): return timing.progress(after: time - start)
    case .paused(let progress): return progress
    case .scrubbed(let from, let to, let start, let duration, let isReversed):
      let share = AnimationTiming(duration: duration, curve: .linear).progress(after: time - start)
      let fraction = from.lerp(to: to, by: share)
      return isReversed ? 1 - fraction : fraction
    case .resumed(let timing, let playhead, let end, let isReversed):
      if isReversed, time >= end - timeSlack { return 0 }
      return timing.progress(after: playhead.elapsed(at: time))
    case .retimed(let timing, let from, let start, let isReversed):
      return from.lerp(to: isReversed ? 0 : 1, by: timing.progress(after: time - start))
    case .dragged(let motion, let isReversed):
      return isReversed ? 1 - motion.value(at: time) : motion.value(at: time)
    case .draggedValue(let motion, let rest): return 1 - (motion.value(at: time) - rest)
    }
  }
}

/// A place in an `AnimationTiming` that moves at a steady rate.
package struct Playhead: Sendable {
  /// A time on the scene's clock.
  package let time: Double
  /// The seconds into the timing at that time.
  package let elapsed: Double
  package let rate: Double

  package init(time: Double, elapsed: Double, rate: Double) {
    self.time = time
    self.elapsed = elapsed
    self.rate = rate
  }

  package func elapsed(at now: Double) -> Double { elapsed + rate * (now - time) }
}
