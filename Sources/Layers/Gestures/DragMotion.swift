import Geometry
import PortableMath
import Timing

/// The value that a drag drives, from the touch until it rests.
package struct DragMotion: Sendable {
  /// A rubber band never stretches to its full extent, so one that catches a value outside the range is
  /// made this much longer than that distance.
  private static var extentMargin: Double { 1.1 }
  /// The perceived duration of the spring that snaps a value to an end of its range.
  private static var snapDuration: Double { 0.4 }

  package let path: TouchPath
  /// The change in the value for each point that the finger moves in x and in y.
  package let perPoint: Point
  package let range: ClosedRange<Double>
  /// Where the finger holds the value at first, before any clamp or rubber band.
  package let startValue: Double
  /// The view's size in the value's units; nil if the range is a hard limit.
  package let rubberBandExtent: Double?
  package private(set) var deceleration: Deceleration?

  /// - Parameter scrollExtent: The size in points of a view that scrolls as a UIScrollView does. Nil if the
  ///   value stops at the ends of its range, and stays where the finger leaves it.
  package init(
    along path: TouchPath, perPoint: Point, from start: Double, range: ClosedRange<Double>?,
    scrollExtent: Double?
  ) {
    let start = start.isFinite ? start : 0
    let range = range ?? -Double.infinity...Double.infinity
    self.path = path
    self.perPoint = perPoint
    self.range = range
    guard let scrollExtent else {
      startValue = start
      rubberBandExtent = nil
      return
    }
    let edge = start.clamped(to: range)
    let extent = max(max(scrollExtent, 1) * perPoint.length, Self.extentMargin * abs(start - edge))
    startValue = edge + RubberBand.pull(showing: start - edge, extent: extent)
    rubberBandExtent = extent
    let held = heldValue(at: path.end)
    let slope = RubberBand.slope(at: held - held.clamped(to: range), extent: extent)
    deceleration = Deceleration(
      from: value(at: path.end), velocity: velocity * slope, in: range, unit: perPoint.length)
  }

  package var end: Double { path.end + (deceleration?.duration ?? 0) }
  private var velocity: Double { path.endVelocity.dot(perPoint) }

  package func value(at time: Double) -> Double {
    if let deceleration, time > path.end { return deceleration.value(after: time - path.end) }
    let held = heldValue(at: time)
    guard let rubberBandExtent else {
      // A value that is caught outside its range does not jump into it.
      return held.clamped(to: min(startValue, range.lowerBound)...max(startValue, range.upperBound))
    }
    let edge = held.clamped(to: range)
    return edge + RubberBand.shown(pulling: held - edge, extent: rubberBandExtent)
  }

  /// Where the finger would hold the value if there were no range.
  private func heldValue(at time: Double) -> Double {
    startValue + path.translation(at: time).dot(perPoint)
  }

  // MARK: Snapping

  /// It snaps in the direction of the finger, or to the nearer end if the finger has stopped.
  package var snapsToUpperBound: Bool {
    velocity != 0
      ? velocity > 0 : value(at: path.end) >= range.lowerBound.lerp(to: range.upperBound, by: 0.5)
  }

  package var snapTarget: Double { snapsToUpperBound ? range.upperBound : range.lowerBound }

  /// A spring without bounce, which takes over as much of the finger's speed as it can without overshooting.
  package var snapTiming: AnimationTiming {
    let distance = snapTarget - value(at: path.end)
    let fastest = Spring(duration: Self.snapDuration, bounce: 0).frequency
    let speed = distance == 0 ? 0 : (velocity / distance).clamped(to: 0...fastest)
    return AnimationTiming(Spring(duration: Self.snapDuration, bounce: 0, initialVelocity: speed))
  }
}
