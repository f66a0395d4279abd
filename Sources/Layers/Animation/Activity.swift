import Timing

/// When a layer tree moves, on the scene's clock. This is what a duration is inferred from.
package struct Activity {
  /// The longest seamless loop that is inferred, in seconds.
  package static var longestLoop: Double { 30 }
  /// How many multiples of the longest period are tried as the length of that loop.
  private static var mostMultiples: Int { 100_000 }
  /// A period that divides a loop to within this many seconds fits it.
  private static var periodTolerance: Double { 1e-6 }

  /// When the last thing that has an end is over.
  private var finiteEnd: Double?
  private var endlessPeriods: Set<Double> = []
  /// When the last endless animation begins or the last layer appears.
  private var lastDelay = 0.0
  /// The length of the longest recording or scene that a layer shows. A loop may be as long as that.
  private var longestFile = 0.0

  /// - Parameter lastStep: When the timeline is over, if there is one.
  package init(of root: Layer, lastStep: Double?) {
    finiteEnd = lastStep
    add(LayerAddress(root: root), parentClock: Clock(), lag: 0)
  }

  /// The stretch of time that shows everything, or nil if endless animations take longer than
  /// `longestLoop` to line up. A still has a duration of 0.
  package func span(from start: Double, hold: Double) -> (start: Double, duration: Double)? {
    let longest = endlessPeriods.max() ?? 0
    if finiteEnd != nil || (endlessPeriods.isEmpty && lastDelay > 0) {
      return (start, max(max(finiteEnd ?? 0, lastDelay) + hold - start, longest))
    }
    if endlessPeriods.isEmpty { return (start, 0) }

    let candidates = (1...Self.mostMultiples).lazy.map { Double($0) * longest }.prefix {
      $0 <= max(Self.longestLoop, longestFile) + timeSlack
    }
    // The longest periods are the likeliest to rule a candidate out.
    let periods = endlessPeriods.sorted(by: >)
    let loop = candidates.first { length in
      periods.allSatisfy { abs(length.remainder(dividingBy: $0)) < Self.periodTolerance }
    }
    guard let loop else { return nil }
    let skippedLoops = max(0, ((lastDelay - start) / loop - timeSlack).rounded(.up))
    return (start + skippedLoops * loop, loop)
  }

  /// Only the latest times matter, so of all the copies that replicators make of a layer, this visits the
  /// one that runs latest.
  /// - Parameters:
  ///   - parentClock: Converts the scene's time to the parent's, in that copy.
  ///   - lag: The longest that replicators hold back what states and steps do to the layer.
  private mutating func add(_ address: LayerAddress, parentClock: Clock, lag: Double) {
    guard parentClock.speed != 0 else { return }
    let layer = address.layer
    if layer.clock.beginTime > 0 { addDelay(until: layer.clock.beginTime, on: parentClock) }
    let clock = parentClock.driving(layer.clock)
    if layer.duration.isFinite {
      addEnd(parentClock.parentTime(atLocalTime: layer.clock.beginTime + layer.duration))
    } else if let (duration, loops) = layer.embedded?.play, clock.speed != 0 {
      let period = duration / abs(clock.speed)
      let end = clock.parentTime(atLocalTime: clock.speed > 0 ? duration : 0)
      if loops { endlessPeriods.insert(period) }
      if layer.type != .lottie {
        longestFile = max(longestFile, period)
        // One that starts late is a part of a sequence, and is shown to its end once.
        if !loops || end > period + timeSlack { addEnd(end) }
      }
    }
    var lastAnimationEnd = 0.0
    for added in layer.timeline.animations where added.control == nil {
      add(added.animation, parentClock: clock)
      let end = added.animation.timing.endTime
      if end.isFinite { lastAnimationEnd = max(lastAnimationEnd, end) }
    }
    let lastChangeEnd = layer.timeline.endOfChanges
    if let lastChangeEnd { addEnd(lastChangeEnd + lag) }

    var copyLag = 0.0
    if layer.type == .replicator || layer.type == .emitter, clock.speed != 0 {
      // Counts, delays and lifetimes are sampled at the start, and when the layer has come to rest.
      let ownClock = address.clock
      let changesEnd = ownClock.localTime(atParentTime: lastChangeEnd ?? .nan)
      let restTime = changesEnd.isFinite ? max(lastAnimationEnd, changesEnd) : lastAnimationEnd
      let states = [0, restTime].map {
        address.presentation(at: ownClock.parentTime(atLocalTime: $0))
      }
      let lags = states.map { max(0, $0.replication.count.rounded() - 1) * $0.replication.delay }
      if let longest = lags.max(by: { abs($0) < abs($1) }), longest.isFinite { copyLag = longest }
      let lastChange = max(lastAnimationEnd, clock.localTime(atParentTime: lastChangeEnd ?? .nan))
      for state in states { add(state.emission, changingUntil: lastChange, on: clock) }
    }

    let copyClock = copyLag / clock.speed > 0 ? clock.driving(Clock(beginTime: copyLag)) : clock
    for child in address.children {
      if child.layer === layer.mask {
        add(child, parentClock: clock, lag: lag)
      } else {
        add(child, parentClock: copyClock, lag: lag + max(0, copyLag))
      }
    }
  }

  /// Particles never repeat, so an emitter lasts until those born after its last change are gone.
  private mutating func add(_ emission: Emission, changingUntil time: Double, on clock: Clock) {
    for cell in emission.cells {
      let lastBirth = max(time, cell.end.isFinite ? cell.end : cell.beginTime)
      let end = lastBirth + cell.longestLifespan(lifetimeFactor: emission.lifetime)
      addEnd(clock.parentTime(atLocalTime: end))
    }
  }

  private mutating func add(_ animation: Animation, parentClock: Clock) {
    guard parentClock.speed != 0 else { return }
    let timing = animation.timing
    if timing.clock.speed == 0 {
      addDelay(until: timing.clock.beginTime, on: parentClock)
    } else if timing.endTime.isFinite || parentClock.speed < 0 {
      // On a clock that runs backward, an animation is over when it gets back to its beginning.
      let last = parentClock.speed > 0 ? timing.endTime : timing.clock.beginTime
      addEnd(parentClock.parentTime(atLocalTime: last))
    } else if let pieces = animation.pieces {
      let lastStart = timing.clock.beginTime + Double(pieces.count - 1) * abs(pieces.stagger)
      add(pieces.animation.added(at: lastStart), parentClock: parentClock)
    } else if case .group(let children) = animation.effect, !timing.duration.isFinite {
      addDelay(until: timing.clock.beginTime, on: parentClock)
      for child in children { add(child, parentClock: parentClock.driving(timing.clock)) }
    } else {
      addDelay(until: timing.clock.beginTime, on: parentClock)
      endlessPeriods.insert(timing.period / abs(timing.clock.speed * parentClock.speed))
    }
  }

  private mutating func addEnd(_ time: Double) {
    finiteEnd = max(finiteEnd ?? 0, time)
  }

  private mutating func addDelay(until time: Double, on clock: Clock) {
    lastDelay = max(lastDelay, clock.parentTime(atLocalTime: time))
  }
}
