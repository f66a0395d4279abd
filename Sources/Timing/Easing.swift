/// A curve or a spring. It becomes a timing function once its duration is known.
package enum Easing: Sendable {
  case curve(TimingFunction)
  case spring(Spring)
  /// UIKit's spring, which is fitted to the time that it is given.
  case fittedSpring(dampingRatio: Double, initialVelocity: Double)

  /// The duration that the easing asks for by itself.
  package var naturalDuration: Double? {
    switch self {
    case .curve: nil
    case .spring(let spring): spring.settlingDuration
    case .fittedSpring: 0.5
    }
  }

  package func function(lasting duration: Double) -> TimingFunction {
    switch self {
    case .curve(let function): return function
    case .spring(let spring): return .spring(spring, duration: duration)
    case .fittedSpring(let ratio, let velocity):
      guard duration > 0 else { return .linear }
      let spring = Spring(dampingRatio: ratio, settlingAt: duration, initialVelocity: velocity)
      return .spring(spring, duration: duration)
    }
  }
}
