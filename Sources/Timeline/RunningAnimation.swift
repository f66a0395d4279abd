import Layers
import PortableMath

/// One thing that a property animator set moving.
final class RunningAnimation {
  /// What it stands for in its layer's timeline.
  enum Counterpart {
    case additive(AdditiveAnimation)
    /// The way to a frame in a new layout, which a change to a key path of some layer has brought about.
    case reflow(AdditiveAnimation, cause: (layer: LayerBuilder, property: Property))
    case correction(AdditiveAnimation)
    case transition(Transition)
    /// An explicit animation, which plays in this stretch of its layer's time.
    case explicit(start: Double, duration: Double)
  }

  /// An endless animation is given this many seconds, so that it can be paused like any other.
  static var endlessDuration: Double { 0x1p24 }

  let layer: LayerBuilder
  let tag: Int
  let counterpart: Counterpart
  let timing: AnimationTiming
  /// The state whose `done` event waits for it.
  var state: ActiveState?
  /// Its row in the history.
  var row: Int?
  private(set) var curve: ProgressCurve
  /// When it comes to rest, at either end. Infinite while it is held.
  private(set) var end: Double
  /// Where it is in its own timing; nil once it has left that.
  private var playhead: Playhead?

  init(
    _ counterpart: Counterpart, on layer: LayerBuilder, tag: Int, timing: AnimationTiming,
    start: Double
  ) {
    self.counterpart = counterpart
    self.layer = layer
    self.tag = tag
    self.timing = timing
    curve = .timed(timing, start: start)
    end = start + timing.totalDuration
    playhead = Playhead(time: start, elapsed: 0, rate: 1)
  }

  var isEndless: Bool { timing.duration == Self.endlessDuration }

  /// Whether a later step has set its key path. It then belongs to that step, and is no longer controlled.
  var isSuperseded: Bool {
    switch counterpart {
    case .additive(let additive): layer.isWritten(additive.property, since: tag)
    case .reflow(_, let cause): cause.layer.isWritten(cause.property, since: tag)
    case .correction, .transition, .explicit: false
    }
  }

  /// For a reflow, the key path that it follows.
  var cause: Property? {
    if case .reflow(_, let cause) = counterpart { cause.property } else { nil }
  }

  // MARK: Controls

  func pause(at time: Double) {
    let elapsed = playhead?.elapsed(at: time)
    follow(.paused(progress: curve.progress(at: time)), from: time, until: .infinity)
    // A spring that was stopped has lost its speed, and will start afresh.
    playhead = timing.isSpring ? nil : elapsed.map { Playhead(time: time, elapsed: $0, rate: 0) }
  }

  /// Gives it another progress curve.
  func follow(_ curve: ProgressCurve, from time: Double, until end: Double) {
    let wasOver = self.curve.isOver(at: time)
    self.curve = curve
    self.end = end
    playhead = nil
    guard !isSuperseded else { return }
    layer.edit(at: time) { install(in: &$0, addsIfMissing: wasOver) }
  }

  /// How long it would take to either end at its own speed.
  /// - Parameter animatorDuration: A shorter animation waits this out on the way back.
  func timeLeft(at time: Double, isReversed: Bool, animatorDuration: Double) -> Double {
    guard let elapsed = elapsed(at: time, animatorDuration: animatorDuration) else {
      return timing.duration
    }
    return isReversed ? elapsed : max(0, timing.totalDuration - elapsed)
  }

  /// Goes on with its own timing.
  func resume(at time: Double, isReversed: Bool, animatorDuration: Double, rate: Double) {
    guard let elapsed = elapsed(at: time, animatorDuration: animatorDuration) else {
      return retime(
        at: time, isReversed: isReversed,
        timing: AnimationTiming(duration: timing.duration / rate, curve: timing.curve))
    }
    let head = Playhead(time: time, elapsed: elapsed, rate: isReversed ? -rate : rate)
    let left = timeLeft(at: time, isReversed: isReversed, animatorDuration: animatorDuration)
    let end = time + left / rate
    follow(.resumed(timing, head, end: end, isReversed: isReversed), from: time, until: end)
    playhead = head
  }

  /// Covers the distance that is left with another timing.
  func retime(at time: Double, isReversed: Bool, timing: AnimationTiming) {
    follow(
      .retimed(timing, from: curve.progress(at: time), start: time, isReversed: isReversed),
      from: time, until: time + timing.totalDuration)
  }

  /// The seconds into its own timing; nil if that cannot be picked up at the present progress.
  private func elapsed(at time: Double, animatorDuration: Double) -> Double? {
    if let playhead {
      return playhead.elapsed(at: time).clamped(to: 0...max(animatorDuration, timing.totalDuration))
    }
    let progress = curve.progress(at: time)
    return timing.isSpring || !(0...1).contains(progress) ? nil : timing.elapsed(reaching: progress)
  }

  // MARK: In its layer

  /// Gives its counterpart the present curve.
  /// - Parameter addsIfMissing: False if a counterpart can only be missing because something has cancelled it.
  func install(in timeline: inout LayerTimeline, addsIfMissing: Bool) {
    switch counterpart {
    case .additive(var additive), .reflow(var additive, _):
      additive.curve = curve
      timeline.setAdditiveAnimation(additive, addsIfMissing: addsIfMissing)
    case .correction(var correction):
      correction.curve = curve
      timeline.setCorrection(correction, addsIfMissing: addsIfMissing)
    case .transition(var transition):
      transition.curve = curve
      timeline.setTransition(transition, addsIfMissing: addsIfMissing)
    case .explicit(let start, let duration):
      timeline.controlAnimation(
        tag: tag, by: AnimationControl(start: start, duration: duration, curve: curve))
    }
  }
}
