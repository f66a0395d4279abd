import PortableMath

/// When one cell's particles are born: particle n, when the integral of the birth rate reaches n.
struct BirthSchedule {
  /// The step of the integration, in seconds.
  static var step: Double { 0.001 }
  /// An integral that falls short of a whole number by less than this has reached it.
  private static var countTolerance: Double { 1e-6 }
  /// These keep the counts of steps and of particles within what an `Int` holds.
  private static var mostSteps: Double { 1e18 }
  private static var mostBirths: Double { 1e15 }
  /// Births this much older than the longest lifespan are still looked at, which allows for the step.
  private static var lifespanMargin: Double { 0.01 }

  /// The integral at each step from `start`.
  var totals = [0.0]
  /// The rate after the last of those steps.
  var steadyRate = 0.0
  /// No particle or descendant of one lasts longer than this.
  var longestLifespan = 0.0
  private let start: Double
  private var end = Double.infinity

  init(start: Double) { self.start = start }

  /// For a rate that does not change.
  init(of cell: EmitterCell, rateFactor: Double, lifetimeFactor: Double) {
    start = cell.beginTime
    end = cell.end
    steadyRate = cell.rate * max(0, rateFactor)
    longestLifespan = cell.longestLifespan(lifetimeFactor: lifetimeFactor)
  }

  /// How many have been born by a time.
  func count(at time: Double) -> Int {
    let steps = ((min(time, end) - start) / Self.step).clamped(to: 0...Self.mostSteps)
    let index = min(Int(steps), totals.count - 1)
    let total = totals[index] + gain(inStep: index) * (steps - Double(index))
    return Int((total + Self.countTolerance).clamped(to: 0...Self.mostBirths))
  }

  /// - Parameter number: From 1, and at most a count that has been reached.
  func time(of number: Int) -> Double {
    let index = totals.lastIndex(
      notAbove: Double(number) - 2 * Self.countTolerance, in: totals.indices)
    let steps = Double(index) + (Double(number) - totals[index]) / gain(inStep: index)
    return start + steps * Self.step
  }

  /// Nothing is left at some time of the particles that were born up to the result.
  func latestExtinctBirth(at time: Double) -> Double {
    time - longestLifespan - Self.lifespanMargin
  }

  private func gain(inStep index: Int) -> Double {
    index + 1 < totals.count ? totals[index + 1] - totals[index] : steadyRate * Self.step
  }
}
