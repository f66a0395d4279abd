import PortableMath

/// CAMediaTiming: when an animation plays, how fast and how often.
package struct MediaTiming: Equatable, Sendable {
  package var clock = Clock()
  /// One pass, in local seconds. Only a group of endless animations has an infinite one.
  package var duration: Double
  /// The total count of cycles; 0 means one.
  package var repeatCount = 0.0
  /// The total local time, which overrides the count; 0 means unset.
  package var repeatDuration = 0.0
  package var autoreverses = false

  package init(duration: Double) {
    self.duration = duration
  }

  /// Where in its run an animation is.
  package struct Position: Equatable, Sendable {
    package enum TimingPhase: Sendable { case before, active, after }

    package var phase: TimingPhase
    /// Seconds into the pass. Before and after the run, this is what a fill would show.
    package var time: Double
    /// How many cycles are complete.
    package var iteration: Int
  }

  /// One cycle in local seconds: there and back, if it autoreverses.
  package var period: Double { autoreverses ? 2 * duration : duration }

  /// All cycles, in local seconds.
  package var activeDuration: Double {
    repeatDuration > 0 ? repeatDuration : period * (repeatCount > 0 ? repeatCount : 1)
  }

  /// Whether the run stops at the end of a pass, and not part way or back at the start.
  package var endsAtItsEnd: Bool { position(atParentTime: endTime).time == duration }

  /// When the run ends, on the parent's clock; infinite if it is endless or frozen.
  package var endTime: Double { clock.beginTime + activeDuration / abs(clock.speed) }

  /// - Parameter holdsEnd: Whether the parent has stopped at `parentTime`. A cycle that ends just
  ///   then is still shown, rather than whatever would follow it.
  package func position(atParentTime parentTime: Double, holdsEnd: Bool = false) -> Position {
    let length = activeDuration
    let hasEnded = parentTime >= endTime + (holdsEnd ? timeSlack : -timeSlack)
    let phase: Position.TimingPhase =
      parentTime < clock.beginTime - timeSlack ? .before : hasEnded ? .after : .active

    var elapsed =
      hasEnded ? length : min(max(0, parentTime - clock.beginTime) * abs(clock.speed), length)
    if clock.speed < 0 { elapsed = (length.isFinite ? length : 0) - elapsed }
    let local = elapsed + clock.timeOffset
    guard duration.isFinite else { return Position(phase: phase, time: local, iteration: 0) }

    // The instant between two cycles belongs to the one that is being played into, unless the run
    // stops there.
    let stops = hasEnded || (holdsEnd && phase == .active && elapsed != 0)
    let isEndOfCycle = stops != (clock.speed < 0)
    let iteration = (local / period + (isEndOfCycle ? -timeSlack : timeSlack)).rounded(.down)
    var time = (local - iteration * period).clamped(to: 0...period)
    if time < period * timeSlack {
      time = 0
    } else if time > period * (1 - timeSlack) {
      time = period
    }
    return Position(
      phase: phase, time: time > duration ? period - time : time,
      iteration: Int(iteration.clamped(to: -1e15...1e15)))
  }
}
