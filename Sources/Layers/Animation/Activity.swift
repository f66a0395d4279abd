import Diagnostics
import Expressions
import Geometry
import Timing

/// When a layer tree moves, on the scene's clock. This is what a duration is inferred from.
package struct Activity {
  /// The longest seamless loop that is inferred, in seconds.
  package static var longestLoop: Double { 30 }

  private var finiteEnd: Double?
  private var endlessPeriods: [Double] = []
  /// When the last endless animation begins or the last layer appears.
  private var lastDelay = 0.0
  /// How many replicators' last copies enclose the layer in hand. Each doubles the work.
  private var copies = 0
  private let work: WorkBudget

  /// - Parameter lastStep: When the timeline is over, if there is one.
  package init(of root: Layer, lastStep: Double?, within work: WorkBudget) {
    (finiteEnd, self.work) = (lastStep, work)
    add(LayerAddress(layer: root, ancestors: []), parentClock: Clock(), lag: 0)
  }

  /// The stretch of time that shows everything, or nil if endless animations take longer than
  /// `longestLoop` to line up. A still has a duration of 0.
  package func span(from start: Double, hold: Double) -> (start: Double, duration: Double)? {
    let longest = endlessPeriods.max() ?? 0
    if finiteEnd != nil || (endlessPeriods.isEmpty && lastDelay > 0) {
      return (start, max(max(finiteEnd ?? 0, lastDelay) + hold - start, longest))
    }
    if endlessPeriods.isEmpty { return (start, 0) }

    let candidates = (1...100_000).lazy.map { Double($0) * longest }.prefix {
      $0 <= Self.longestLoop + timeSlack
    }
    // The longest are the likeliest to rule a length out.
    let periods = Set(endlessPeriods).sorted(by: >)
    let common = candidates.first { length in
      periods.allSatisfy { work.afford(2) && abs(length.remainder(dividingBy: $0)) < 1e-6 }
    }
    return common.map {
      (start + max(0, ((lastDelay - start) / $0 - timeSlack).rounded(.up)) * $0, $0)
    }
  }

  /// - Parameters:
  ///   - parentClock: From the scene's time to the parent's.
  ///   - lag: How far replicators hold back what happens to the layer.
  private mutating func add(_ address: LayerAddress, parentClock: Clock, lag: Double) {
    let layer = address.layer
    guard parentClock.speed != 0, let epoch = layer.timeline.epochs.last,
      work.afford(12 + 5 * address.ancestors.count + 4 * epoch.load + layer.cells.totalCount)
    else { return }
    if layer.clock.beginTime > 0 { addDelay(until: layer.clock.beginTime, on: parentClock) }
    let clock = parentClock.driving(layer.clock)
    let animations = epoch.animations.filter { $0.warp == nil }.map(\.animation)
    if let embedded = layer.embedded, clock.speed != 0 {
      endlessPeriods.append(embedded.duration / abs(clock.speed))
    }
    for animation in animations { add(animation, parentClock: clock) }
    let ends =
      [epoch.start, epoch.transition?.course.end ?? .nan]
      + (epoch.offsets + epoch.decays).map(\.course.end)
    let lastChange = ends.filter(\.isFinite).max()
    if let lastChange { finiteEnd = max(finiteEnd ?? 0, lastChange + lag) }
    for child in layer.children { add(address.appending(child), parentClock: clock, lag: lag) }
    guard layer.type == .replicator || layer.type == .emitter, clock.speed != 0,
      work.afford(50 * address.ancestors.count)
    else { return }

    let settled =
      (animations.map(\.timing.endTime) + [clock.localTime(atParentTime: lastChange ?? .nan), 0])
      .filter(\.isFinite).max() ?? 0
    let states = [0, settled].map {
      address.presentation(at: address.clock.parentTime(atLocalTime: $0), in: Scope(charging: work))
        .state
    }
    // The copies between the first and the last begin and end between them.
    let lags = states.map { max(0, $0.replication.count.rounded() - 1) * $0.replication.delay }
    if let own = lags.max(by: { abs($0) < abs($1) }), own != 0, own.isFinite, copies < 12 {
      copies += 1
      for sublayer in layer.sublayers {
        add(
          address.appending(sublayer), parentClock: clock.driving(Clock(beginTime: own)),
          lag: lag + own)
      }
      copies -= 1
    }
    // Particles never repeat, so an emitter lasts until those born after its last change are gone.
    for emission in states.map(\.emission) {
      for cell in emission.cells {
        let last = max(settled, cell.end.isFinite ? cell.end : cell.beginTime)
        let end = last + cell.longestLine(lifetimeFactor: emission.lifetime)
        finiteEnd = max(finiteEnd ?? 0, clock.parentTime(atLocalTime: end))
      }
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
      finiteEnd = max(finiteEnd ?? 0, parentClock.parentTime(atLocalTime: last))
    } else if case .group(let children) = animation.effect, !timing.duration.isFinite {
      addDelay(until: timing.clock.beginTime, on: parentClock)
      for child in children { add(child, parentClock: parentClock.driving(timing.clock)) }
    } else {
      addDelay(until: timing.clock.beginTime, on: parentClock)
      endlessPeriods.append(timing.period / abs(timing.clock.speed * parentClock.speed))
    }
  }

  private mutating func addDelay(until time: Double, on clock: Clock) {
    lastDelay = max(lastDelay, clock.parentTime(atLocalTime: time))
  }
}
