import Geometry
import PortableMath
import Timing

/// A finger that moves at constant speed along straight lines.
struct Stroke: Sendable {
  let points: [Point]
  let start: Double
  let duration: Double
  /// How far along each point lies.
  private let distances: [Double]

  init(points: [Point], start: Double, duration: Double) {
    (self.points, self.start, self.duration) = (points, start, duration)
    distances = zip(points, points.dropFirst()).reduce(into: [0]) {
      $0.append($0[$0.count - 1] + ($1.1 - $1.0).length)
    }
  }

  var end: Double { start + duration }
  private var length: Double { distances[distances.count - 1] }

  func translation(at time: Double) -> Point {
    guard length > 0 else { return .zero }
    let distance = ((time - start) / duration).clamped(to: 0...1) * length
    let index = distances.lastIndex(notAbove: distance, in: distances.indices)
    guard index + 1 < points.count else { return points[index] - points[0] }
    let share = (distance - distances[index]) / (distances[index + 1] - distances[index])
    return points[index].lerp(to: points[index + 1], by: share) - points[0]
  }

  /// As it lifts. A last point that is given twice means that it had stopped.
  var velocity: Point {
    (points.suffix(2).first.flatMap { (points[points.count - 1] - $0).normalized } ?? .zero)
      * (length / duration)
  }
}

/// The value that a drag drives, from the touch until it rests.
struct DragMotion: Sendable {
  private let stroke: Stroke
  private let perPoint: Point
  private let range: ClosedRange<Double>
  /// Where the finger holds the value at first, before any clamp or rubber band.
  private let grip: Double
  /// The view's size in the value's units; nil if the range is a hard limit.
  private let extent: Double?
  private var coasting: Coasting?

  /// - Parameter extent: In points.
  init(
    _ drag: Drag, along stroke: Stroke, from start: Double, range: ClosedRange<Double>?,
    extent: Double
  ) {
    (self.stroke, perPoint) = (stroke, drag.perPoint)
    let start = start.isFinite ? start : 0
    let range = range ?? -Double.infinity...Double.infinity
    guard drag.release == .decelerate else {
      (self.range, self.extent, grip) = (range, nil, start)
      return
    }
    // The band must be long enough to have stretched to where the value is caught.
    let edge = start.clamped(to: range)
    let size = max(max(extent, 1) * perPoint.length, 1.1 * abs(start - edge))
    (self.range, self.extent, grip) = (
      range, size, edge + RubberBand.pull(showing: start - edge, extent: size)
    )
    let held = grip + stroke.translation(at: stroke.end).dot(perPoint)
    let give = RubberBand.slope(at: held - held.clamped(to: range), extent: size)
    coasting = Coasting(
      from: value(at: stroke.end), velocity: velocity * give, in: range, unit: perPoint.length)
  }

  var end: Double { stroke.end + (coasting?.duration ?? 0) }
  private var velocity: Double { stroke.velocity.dot(perPoint) }

  func value(at time: Double) -> Double {
    if let coasting, time > stroke.end { return coasting.value(after: time - stroke.end) }
    let held = grip + stroke.translation(at: time).dot(perPoint)
    // A value that is caught outside its range is not snatched into it.
    guard let extent else {
      return held.clamped(to: min(grip, range.lowerBound)...max(grip, range.upperBound))
    }
    let edge = held.clamped(to: range)
    return edge + RubberBand.shown(pulling: held - edge, extent: extent)
  }

  // MARK: Snapping

  /// A finger that has stopped is heading for the nearer end.
  var isHeadingUp: Bool {
    velocity != 0
      ? velocity > 0
      : value(at: stroke.end) >= range.lowerBound.lerp(to: range.upperBound, by: 0.5)
  }

  var snapGoal: Double { isHeadingUp ? range.upperBound : range.lowerBound }

  /// A spring without bounce, which takes over as much of the finger's speed as it can without overshooting.
  var snapPace: AnimationTiming {
    let (distance, frequency) = (
      snapGoal - value(at: stroke.end), Spring(duration: 0.4, bounce: 0).frequency
    )
    let spring = Spring(
      duration: 0.4, bounce: 0,
      initialVelocity: distance == 0 ? 0 : (velocity / distance).clamped(to: 0...frequency))
    return AnimationTiming(
      duration: spring.settlingDuration, curve: .spring(spring, duration: spring.settlingDuration))
  }
}
