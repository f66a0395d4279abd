import Errors
import Expressions
import PortableMath
import Posix

/// Works out the births of an emitter whose rates or lifetimes are animated, by the midpoint rule. It goes only
/// as far as any frame has asked, and how far that is changes no answer.
///
/// A rate that goes on changing is followed for `Limits.birthRateSeconds`. Its mean stands in for it after that,
/// with a warning.
final class BirthRateIntegrator: Sendable {
  /// So many cells of a scene are followed for the full time, which takes about 100 MB. More share that time.
  private static var mostCellsInFull: Int { 20 }
  /// Keeps an integral finite.
  private static var highestRate: Double { 1e12 }
  private static var stepsPerSecond: Int { 1000 }

  private let address: LayerAddress
  /// Nothing changes after this time on the layer's clock.
  private let horizon: Double
  /// How many cells are integrated in the whole scene. It is final before the first frame.
  private let integratedCells: Monitor<Int>
  private let schedules = Monitor<[BirthSchedule]>([])

  /// Nil if the layer's births are steady.
  init?(_ address: LayerAddress, setup: LayerNodeSetup) {
    let names = ["birthRate", "isEnabled", "beginTime", "duration", "lifetime", "lifetimeRange"]
    func affectsBirths(_ property: Property) -> Bool {
      property.owner == .emitter && names.contains(where: property.name.hasSuffix)
    }
    let timeline = address.layer.timeline
    let cells = address.layer.cells
    guard !cells.isEmpty, timeline.mayChange(where: affectsBirths) else { return nil }
    let isBound = timeline.settings.contains { $0.binding != nil && affectsBirths($0.property) }
    let animationEnds = timeline.animations.map(\.animation)
      .filter { $0.properties.contains(where: affectsBirths) }.map(\.timing.endTime)
    let cellTimes = cells.flatMap { [$0.beginTime, $0.end] }.filter(\.isFinite)
    horizon =
      isBound || timeline.hasLaterChanges ? .infinity : (animationEnds + cellTimes).max() ?? 0
    self.address = address
    integratedCells = setup.integratedCells
    integratedCells.update { $0 += cells.count }
  }

  /// The schedule of each cell, which is right up to a time on the layer's clock.
  func schedules(upTo time: Double, counter: FrameCounter) -> [BirthSchedule] {
    let longest = Double(Limits.birthRateSeconds)
    let sharers = integratedCells.update { $0 }
    let span = min(longest, longest * Double(Self.mostCellsInFull) / Double(sharers))
    let isCutShort = horizon > span
    let firstBirth = address.layer.cells.map(\.beginTime).min() ?? 0
    let start = firstBirth.clamped(to: -span...0)
    if (isCutShort && time > span) || firstBirth < start {
      counter.warn(
        "a birth rate that changes is followed for only \(span.description(decimals: 3)) s, so the count of "
          + "particles is approximate; give the emitter a steady rate, or render less of it")
    }

    let stepCount = Int((horizon.clamped(to: 0...span) - start) / BirthSchedule.step) + 2
    // It goes on a whole second at a time, because a list that another thread is reading must be copied to grow.
    let seconds = Int(time.clamped(to: 0...longest) - start) + 2
    let wanted = min(stepCount, seconds * Self.stepsPerSecond)
    return schedules.update { schedules in
      if schedules.isEmpty {
        schedules = address.layer.cells.map { _ in BirthSchedule(start: start) }
      }
      while case let done = schedules[0].totals.count - 1, done < wanted {
        let middle = start + (Double(done) + 0.5) * BirthSchedule.step
        let emission = address.emission(atLocalTime: middle)
        for (index, cell) in emission.cells.enumerated() {
          let isOn = middle >= cell.beginTime && middle < cell.end
          let rate = isOn ? (cell.rate * emission.birthRate).clamped(to: 0...Self.highestRate) : 0
          let total = schedules[index].totals[done] + rate * BirthSchedule.step
          schedules[index].totals.append(total)
          schedules[index].steadyRate = isCutShort ? total / (middle - start) : rate
          schedules[index].longestLifespan = max(
            schedules[index].longestLifespan,
            cell.longestLifespan(lifetimeFactor: emission.lifetime))
        }
      }
      return schedules
    }
  }
}

extension LayerAddress {
  func emission(atLocalTime time: Double) -> Emission {
    let clock = clock
    if clock.speed != 0 { return presentation(at: clock.parentTime(atLocalTime: time)).emission }
    var moment = Moment(0)
    moment.local = time
    return layer.timeline.presentation(at: moment, in: .nowhere).emission
  }
}
