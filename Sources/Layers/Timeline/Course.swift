import Timing

/// How far a change has come at each time on the scene's clock, from 0 to 1.
package struct Course: Sendable {
  /// From here on it stays at 1. Infinite while it is paused, or on its way back.
  package let end: Double
  package let progress: @Sendable (_ time: Double) -> Double

  package init(end: Double, progress: @escaping @Sendable (Double) -> Double) {
    (self.end, self.progress) = (end, progress)
  }

  package func isOver(at time: Double) -> Bool { time >= end - timeSlack }
}
