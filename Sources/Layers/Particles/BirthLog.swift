import Expressions
import Geometry
import PortableMath
import Posix

/// When one cell's particles are born: particle n, when the integral of the rate reaches n.
struct Births {
  /// The integral at each step from `start`. After the last, the rate is steady.
  fileprivate var totals = [0.0]
  fileprivate var start = 0.0
  fileprivate var steadyRate = 0.0
  fileprivate var end = Double.infinity
  /// No particle or descendant of one lasts longer than this.
  fileprivate(set) var longestLine = 0.0

  fileprivate static var step: Double { 0.001 }

  fileprivate init(start: Double) { self.start = start }

  /// For a rate that does not change.
  init(of cell: EmitterCell, rateFactor: Double, lifetimeFactor: Double) {
    (start, end, steadyRate) = (cell.beginTime, cell.end, cell.rate * max(0, rateFactor))
    longestLine = cell.longestLine(lifetimeFactor: lifetimeFactor)
  }

  /// How many have been born by a time.
  func count(at time: Double) -> Int {
    let steps = ((min(time, end) - start) / Self.step).clamped(to: 0...1e18)
    let index = min(Int(steps), totals.count - 1)
    let gain = index + 1 < totals.count ? totals[index + 1] - totals[index] : steadyRate * Self.step
    return Int((totals[index] + gain * (steps - Double(index)) + 1e-6).clamped(to: 0...1e15))
  }

  /// - Parameter number: From 1, and at most a count that has been reached.
  func time(of number: Int) -> Double {
    let index = totals.lastIndex(notAbove: Double(number) - 2e-6, in: totals.indices)
    let gain = index + 1 < totals.count ? totals[index + 1] - totals[index] : steadyRate * Self.step
    return start + (Double(index) + (Double(number) - totals[index]) / gain) * Self.step
  }
}

/// The births of an emitter whose rates or lifetimes are animated. They are summed step by step, as
/// far as any frame has asked; how far that is changes no answer.
final class BirthLog: Sendable {
  private let address: LayerAddress
  /// The steps until nothing changes any more. What may change for ever is followed for ten minutes, or
  /// less among many emitters, and its mean rate stands in for it after that.
  private let stepCount: Int
  private let isCutShort: Bool
  /// Before 0 if a cell begins then.
  private let start: Double
  private let births: Monitor<[Births]>

  /// Nil if the layer's births are steady.
  init?(_ address: LayerAddress) {
    let names = ["birthRate", "isEnabled", "beginTime", "duration", "lifetime", "lifetimeRange"]
    func matters(_ property: Property) -> Bool {
      property.owner == .emitter && names.contains(where: property.name.hasSuffix)
    }
    let (timeline, cells) = (address.layer.timeline, address.layer.cells)
    var ends = timeline.epochs[0].animations.map(\.animation).filter {
      $0.changes.map(\.property).contains(where: matters)
    }
    .map(\.timing.endTime)
    let isScripted =
      timeline.epochs.count > 1 && timeline.changingProperties.contains(where: matters)
    if isScripted
      || timeline.settings.contains(where: { $0.binding != nil && matters($0.property) })
    {
      ends.append(.infinity)
    }
    guard let last = ends.max() else { return nil }
    let horizon = max(last, cells.flatMap { [$0.beginTime, $0.end] }.filter(\.isFinite).max() ?? 0)
    // All the logs of a scene then take some 200 MB at most.
    let sharers = (address.ancestors.first ?? address.layer).openEnds * cells.count
    let span = min(600, 12_000 / Double(max(1, sharers)))
    (self.address, isCutShort) = (address, horizon > span)
    let start = (cells.map(\.beginTime).min() ?? 0).clamped(to: -span...0)
    (self.start, stepCount) = (
      start, Int((horizon.clamped(to: 0...span) - start) / Births.step) + 2
    )
    births = Monitor(cells.map { _ in Births(start: start) })
  }

  /// For each cell, good up to `time`.
  func births(upTo time: Double) -> [Births] {
    // A second at a time, because a list that another thread is reading must be copied to grow.
    let wanted = min(stepCount, (Int(time.clamped(to: 0...600) - start) + 2) * 1000)
    return births.update { births in
      while let done = births.first.map({ $0.totals.count - 1 }), done < wanted {
        let middle = start + (Double(done) + 0.5) * Births.step
        let emission = address.emission(atLocalTime: middle)
        for (index, cell) in emission.cells.enumerated() {
          let isOn = middle >= cell.beginTime && middle < cell.end
          let rate = isOn ? (cell.rate * emission.birthRate).clamped(to: 0...1e12) : 0
          let total = births[index].totals[done] + rate * Births.step
          births[index].totals.append(total)
          births[index].steadyRate = isCutShort ? total / (middle - start) : rate
          births[index].longestLine = max(
            births[index].longestLine, cell.longestLine(lifetimeFactor: emission.lifetime))
        }
      }
      return births
    }
  }
}

extension LayerAddress {
  func emission(atLocalTime time: Double) -> Emission {
    guard clock.speed == 0 else {
      return presentation(at: clock.parentTime(atLocalTime: time)).state.emission
    }
    var moment = Moment(0)
    moment.local = time
    return layer.timeline.presentation(at: moment, in: .nowhere).emission
  }
}
