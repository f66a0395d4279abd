/// Maps the share of an animation's time that has passed to the share of its change.
package enum TimingFunction: Equatable, Sendable {
  case linear
  case bezier(CubicBezier)
  case steps(Steps)
  case piecewise(PiecewiseLinear)
  /// A spring runs in real seconds, so it carries the length of the time that it is given.
  case spring(Spring, duration: Double)

  package func value(at x: Double, isWaiting: Bool = false) -> Double {
    switch self {
    case .linear: x
    case .bezier(let curve): curve.value(at: x)
    case .steps(let steps): steps.value(at: x, isWaiting: isWaiting)
    case .piecewise(let line): line.value(at: x)
    case .spring(let spring, let duration):
      x <= 0 ? 0 : x >= 1 - timeSlack ? 1 : spring.value(at: x * duration, endingAt: duration)
    }
  }
}

/// Times this close count as equal. Frame times come from a division, so one that should fall
/// exactly on a boundary can land a hair before it.
package var timeSlack: Double { 1e-9 }
