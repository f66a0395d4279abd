import Timing

/// A time, as one layer sees it.
package struct Moment: Sendable {
  /// The time on the layer's clock, which its animations run on.
  package var local: Double
  /// The time on the scene's clock, which decides what states and steps have done to the layer.
  package var scene: Double
  /// Changes from this scene time on are left out. This gives the old picture of a transition.
  var cutoff = Double.infinity

  package init(_ time: Double) {
    local = time
    scene = time
  }

  /// The same moment for a sublayer.
  package func on(_ clock: Clock) -> Moment {
    var result = self
    result.local = clock.localTime(atParentTime: local)
    return result
  }

  /// The changes that were made up to this scene time are in effect.
  var changeTime: Double {
    let time = min(scene + timeSlack, cutoff - timeSlack)
    return time.isNaN ? -.infinity : min(time, .greatestFiniteMagnitude)
  }
}
