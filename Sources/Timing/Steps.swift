/// CSS's `steps()` easing.
package struct Steps: Equatable, Sendable {
  package let count: Double
  package let jumpsAtStart: Bool
  package let jumps: Double

  /// Fails unless there is at least one interval and one jump.
  package init?(count: Int, jumpsAtStart: Bool, jumpsAtEnd: Bool) {
    self.count = Double(count)
    self.jumpsAtStart = jumpsAtStart
    jumps = Double(count) - 1 + (jumpsAtStart ? 1 : 0) + (jumpsAtEnd ? 1 : 0)
    guard count > 0, jumps > 0 else { return nil }
  }

  /// While an animation waits to begin, a jump exactly at `x` has not happened yet.
  package func value(at x: Double, isWaiting: Bool) -> Double {
    let position = x * count + (isWaiting ? -timeSlack : timeSlack)
    var step = position.rounded(.down) + (jumpsAtStart ? 1 : 0)
    if x >= 0 { step = max(step, 0) }
    if x <= 1 { step = min(step, jumps) }
    return step / jumps
  }
}
