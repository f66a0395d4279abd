import PortableMath
import Timing

/// UIScrollView's resistance past an edge: a pull of x shows 0.55·x·D / (0.55·x + D) in a view of size D.
enum RubberBand {
  private static var coefficient: Double { 0.55 }

  static func shown(pulling pull: Double, extent: Double) -> Double {
    coefficient * pull * extent / (coefficient * abs(pull) + extent)
  }

  static func pull(showing shown: Double, extent: Double) -> Double {
    shown * extent / (coefficient * (extent - abs(shown)))
  }

  /// The share of the finger's speed that the value has.
  static func slope(at pull: Double, extent: Double) -> Double {
    let share = extent / (coefficient * abs(pull) + extent)
    return pull == 0 ? 1 : coefficient * share * share
  }
}

/// UIScrollView after the finger has lifted: it slows down, and bounces if it reaches an edge.
package struct Deceleration: Sendable {
  package struct Bounce: Sendable {
    package let edge: Double
    /// How far past the edge it begins.
    package let overshoot: Double
    package let velocity: Double
    /// Whether the finger let go past the edge with hardly any speed.
    package let startsAtRest: Bool

    /// The decay rate, per second, of the critically damped spring that stops a moving value.
    private static var decay: Double { 11 }
    /// The two decay rates of the overdamped spring that pulls back a value from rest.
    private static var slowDecay: Double { 9 }
    private static var fastDecay: Double { 46 }

    fileprivate func overshoot(after time: Double) -> Double {
      guard startsAtRest else {
        return (overshoot + (velocity + Self.decay * overshoot) * time)
          * Math.exp(-Self.decay * time)
      }
      let slow = Self.fastDecay * Math.exp(-Self.slowDecay * time)
      let fast = Self.slowDecay * Math.exp(-Self.fastDecay * time)
      return overshoot * (slow - fast) / (Self.fastDecay - Self.slowDecay)
    }
  }

  /// UIScrollView's normal deceleration rate: the share of the speed that is left after each millisecond.
  private static var rate: Double { 0.998 }
  /// The whole distance, in seconds at the starting speed.
  private static var reach: Double { rate / (1000 * (1 - rate)) }
  private static var decay: Double { 1000 * Math.log(rate) }
  /// Scrolling stops at this speed, in points a second.
  private static var stoppingSpeed: Double { 10 }
  /// A release past an edge counts as one from rest below this speed, in points a second.
  private static var restingSpeed: Double { 50 }
  /// The end of a bounce is looked for in hundredths of a second, up to this many.
  private static var mostBounceHundredths: Int { 300 }

  package let start: Double
  package let velocity: Double
  /// How long it runs free, before any bounce.
  package private(set) var freeDuration = 0.0
  package private(set) var bounce: Bounce?
  package private(set) var duration = 0.0

  /// - Parameter unit: What one point is in the value's units.
  init(from start: Double, velocity: Double, in range: ClosedRange<Double>, unit: Double) {
    self.start = start
    self.velocity = velocity
    if case let edge = start.clamped(to: range), edge != start {
      bounce = Bounce(
        edge: edge, overshoot: start - edge, velocity: velocity,
        startsAtRest: abs(velocity) < Self.restingSpeed * unit)
    } else if abs(velocity) > Self.stoppingSpeed * unit {
      freeDuration = Math.log(Self.stoppingSpeed * unit / abs(velocity)) / Self.decay
      let rest = freeValue(after: freeDuration)
      if case let edge = rest.clamped(to: range), edge != rest {
        let impact = velocity - (edge - start) / Self.reach
        freeDuration = Math.log(impact / velocity) / Self.decay
        bounce = Bounce(edge: edge, overshoot: 0, velocity: impact, startsAtRest: false)
      }
    }
    // A bounce is over when it stays within a twentieth of a point.
    let hundredths = bounce.flatMap { bounce in
      (0...Self.mostBounceHundredths).last {
        abs(bounce.overshoot(after: Double($0) / 100)) > unit / 20
      }
    }
    duration = freeDuration + (hundredths.map { Double($0 + 1) / 100 } ?? 0)
  }

  func value(after time: Double) -> Double {
    guard let bounce, time >= freeDuration else { return freeValue(after: min(time, freeDuration)) }
    return bounce.edge
      + (time < duration - timeSlack ? bounce.overshoot(after: time - freeDuration) : 0)
  }

  private func freeValue(after time: Double) -> Double {
    start + velocity * Self.reach * (1 - Math.exp(Self.decay * time))
  }
}
