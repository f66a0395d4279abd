import PortableMath

/// A damped spring that travels from 0 to 1: the closed-form solution of the damped harmonic oscillator.
package struct Spring: Equatable, Sendable {
  /// The undamped angular frequency ω, in radians a second.
  package let frequency: Double
  /// The damping ratio ζ: under 1 the spring overshoots, over 1 it creeps.
  package let dampingRatio: Double
  /// In whole distances a second; positive is towards the target.
  package let initialVelocity: Double

  /// Within this of its target, a spring counts as settled.
  private static var settlingDistance: Double { 0.001 }

  /// CASpringAnimation's form, which treats any heavier damping as critical unless told otherwise.
  package init(
    mass: Double = 1, stiffness: Double = 100, damping: Double = 10,
    allowsOverdamping: Bool = false, initialVelocity: Double = 0
  ) {
    let ratio = damping / (2 * (stiffness * mass).squareRoot())
    self.init(
      frequency: (stiffness / mass).squareRoot(),
      dampingRatio: allowsOverdamping ? ratio : min(ratio, 1),
      initialVelocity: initialVelocity)
  }

  /// SwiftUI's form. `duration` is the period of the undamped spring, not its running time.
  package init(duration: Double, bounce: Double, initialVelocity: Double = 0) {
    self.init(
      response: duration, dampingFraction: bounce >= 0 ? 1 - bounce : 1 / (1 + bounce),
      initialVelocity: initialVelocity)
  }

  package init(response: Double, dampingFraction: Double, initialVelocity: Double = 0) {
    self.init(
      frequency: 2 * .pi / response, dampingRatio: dampingFraction, initialVelocity: initialVelocity
    )
  }

  /// UIKit's form: the stiffest spring whose amplitude has just died down to `settlingDistance` at `duration`.
  package init(dampingRatio: Double, settlingAt duration: Double, initialVelocity: Double = 0) {
    let ratio = min(dampingRatio, 1)
    let velocity = initialVelocity * duration
    // In terms of ω × duration.
    func isSettled(_ x: Double) -> Bool {
      let amplitude =
        ratio < 1 ? (ratio - velocity / x) / (1 - ratio * ratio).squareRoot() : 1 + x - velocity
      return abs(amplitude) * Math.exp(-ratio * x) < Self.settlingDistance
    }
    // There can be three roots. The search steps down from far above them all, and then bisects the
    // step in which it passed the highest.
    var low = 60 / ratio
    var high = 60 / ratio
    for _ in 0..<400 where isSettled(low) {
      high = low
      low *= 0.98
    }
    for _ in 0..<60 {
      let middle = (low + high) / 2
      if isSettled(middle) { high = middle } else { low = middle }
    }
    self.init(frequency: high / duration, dampingRatio: ratio, initialVelocity: initialVelocity)
  }

  private init(frequency: Double, dampingRatio: Double, initialVelocity: Double) {
    self.frequency = frequency
    // The other two solutions lose their digits this close to critical damping. A damping of -0
    // would settle at minus infinity.
    self.dampingRatio = abs(dampingRatio - 1) < 1e-9 ? 1 : abs(dampingRatio)
    self.initialVelocity = initialVelocity
  }

  /// The share of the distance made after `time` seconds.
  package func value(at time: Double) -> Double {
    let lead = decay - initialVelocity
    if dampingRatio < 1 {
      let (sine, cosine) = Math.sinCos(spread * time)
      return 1 - Math.exp(-decay * time) * (cosine + lead / spread * sine)
    }
    if dampingRatio == 1 { return 1 - Math.exp(-decay * time) * (1 + lead * time) }
    let slow = (spread + lead) * Math.exp((spread - decay) * time)
    let fast = (spread - lead) * Math.exp(-(spread + decay) * time)
    return 1 - (slow + fast) / (2 * spread)
  }

  /// The share of the distance made by a spring that must be on its target at `end`.
  ///
  /// A spring never quite arrives. At its settling time it is still up to a thousandth of the distance
  /// away, which is a visible jump on a long one. So that gap is closed gradually, by a smoothstep
  /// over the last quarter of the time.
  package func value(at time: Double, endingAt end: Double) -> Double {
    let share = (time / end - 0.75) * 4
    guard share > 0 else { return value(at: time) }
    return value(at: time) + (1 - value(at: end)) * share * share * (3 - 2 * share)
  }

  /// CASpringAnimation's `settlingDuration`; infinite for a spring that takes hours or for ever.
  package var settlingDuration: Double {
    if dampingRatio < 1 {
      let time =
        Math.log((1 + abs((decay - initialVelocity) / spread)) / Self.settlingDistance) / decay
      return time <= 10_000 ? time : .infinity
    }
    let tenths = (1...100_000).first { abs(1 - value(at: Double($0) / 10)) < Self.settlingDistance }
    return tenths.map { Double($0) / 10 } ?? .infinity
  }

  private var decay: Double { dampingRatio * frequency }

  /// The damped frequency or, when overdamped, how far the two decay rates lie from `decay`.
  private var spread: Double { frequency * abs(1 - dampingRatio * dampingRatio).squareRoot() }
}
