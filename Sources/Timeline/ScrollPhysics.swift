import PortableMath

/// UIScrollView's resistance past an edge: a pull of x shows 0.55·x·D / (0.55·x + D) in a view of size D.
enum RubberBand {
  private static var give: Double { 0.55 }

  static func shown(pulling pull: Double, extent: Double) -> Double {
    give * pull * extent / (give * abs(pull) + extent)
  }

  static func pull(showing shown: Double, extent: Double) -> Double {
    shown * extent / (give * (extent - abs(shown)))
  }

  /// How much of the finger's speed gets through.
  static func slope(at pull: Double, extent: Double) -> Double {
    let share = extent / (give * abs(pull) + extent)
    return pull == 0 ? 1 : give * share * share
  }
}

/// UIScrollView after the finger has lifted: it slows down, and bounces if it reaches an edge.
struct Coasting: Sendable {
  private let start: Double
  private let velocity: Double
  /// How long it runs free.
  private var glide = 0.0
  private var bounce: (edge: Double, overshoot: Double, velocity: Double, isAtRest: Bool)?
  private(set) var duration = 0.0

  /// The share of its speed that is left after each millisecond.
  private static var rate: Double { 0.998 }
  /// The whole distance, in seconds at the starting speed.
  private static var reach: Double { rate / (1000 * (1 - rate)) }
  private static var decay: Double { 1000 * Math.log(rate) }

  /// - Parameter unit: What one point is in the value's units.
  init(from start: Double, velocity: Double, in range: ClosedRange<Double>, unit: Double) {
    (self.start, self.velocity) = (start, velocity)
    if case let edge = start.clamped(to: range), edge != start {
      bounce = (edge, start - edge, velocity, abs(velocity) < 50 * unit)
    } else if abs(velocity) > 10 * unit {
      glide = Math.log(10 * unit / abs(velocity)) / Self.decay
      if case let rest = gliding(for: glide), case let edge = rest.clamped(to: range), edge != rest
      {
        let impact = velocity - (edge - start) / Self.reach
        (glide, bounce) = (Math.log(impact / velocity) / Self.decay, (edge, 0, impact, false))
      }
    }
    // A bounce is over when it stays within a twentieth of a point.
    let hundredths =
      bounce == nil ? nil : (0...300).last { abs(overshoot(after: Double($0) / 100)) > unit / 20 }
    duration = glide + (hundredths.map { Double($0 + 1) / 100 } ?? 0)
  }

  func value(after time: Double) -> Double {
    guard let bounce, time >= glide else { return gliding(for: min(time, glide)) }
    return bounce.edge + (time < duration - 1e-9 ? overshoot(after: time - glide) : 0)
  }

  private func gliding(for time: Double) -> Double {
    start + velocity * Self.reach * (1 - Math.exp(Self.decay * time))
  }

  private func overshoot(after time: Double) -> Double {
    guard let (_, start, velocity, isAtRest) = bounce else { return 0 }
    return isAtRest
      ? start * (46 * Math.exp(-9 * time) - 9 * Math.exp(-46 * time)) / 37
      : (start + (velocity + 11 * start) * time) * Math.exp(-11 * time)
  }
}
