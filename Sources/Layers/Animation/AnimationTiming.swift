import Timing

/// When a change begins, how long it takes and how it is eased.
package struct AnimationTiming: Sendable {
  package var delay: Double
  package var duration: Double
  package var curve: TimingFunction

  package init(delay: Double = 0, duration: Double, curve: TimingFunction) {
    self.delay = delay
    self.duration = duration
    self.curve = curve
  }

  /// A spring that runs until it settles.
  package init(_ spring: Spring) {
    let duration = spring.settlingDuration
    self.init(duration: duration, curve: .spring(spring, duration: duration))
  }

  /// Core Animation's implicit animation.
  package static let standard = AnimationTiming(duration: 0.25, curve: .bezier(.ease))

  package var totalDuration: Double { delay + duration }

  package var isSpring: Bool {
    if case .spring = curve { true } else { false }
  }

  func progress(after elapsed: Double) -> Double {
    if elapsed >= totalDuration - timeSlack { return 1 }
    return elapsed < delay ? 0 : curve.value(at: (elapsed - delay) / duration)
  }

  /// The first time at which it reaches some progress. A curve need not rise steadily, so it is sampled to
  /// find the first crossing, and that is refined by bisection.
  package func elapsed(reaching progress: Double) -> Double {
    guard progress > 0 else { return 0 }
    let samples = 256
    let bisections = 50
    let crossing =
      (1...samples).first { curve.value(at: Double($0) / Double(samples)) >= progress } ?? samples
    var low = Double(crossing - 1) / Double(samples)
    var high = Double(crossing) / Double(samples)
    for _ in 0..<bisections {
      let middle = (low + high) / 2
      if curve.value(at: middle) >= progress { high = middle } else { low = middle }
    }
    return delay + high * duration
  }
}
