import Geometry
import PortableMath

/// A finger that moves at constant speed along straight lines.
package struct TouchPath: Sendable {
  package let points: [Point]
  package let start: Double
  package let duration: Double
  /// How far along the path each point lies.
  private let distances: [Double]

  /// - Parameter points: At least one.
  package init(points: [Point], start: Double, duration: Double) {
    self.points = points
    self.start = start
    self.duration = duration
    distances = zip(points, points.dropFirst()).reduce(into: [0]) { distances, line in
      distances.append(distances[distances.count - 1] + (line.1 - line.0).length)
    }
  }

  package var end: Double { start + duration }
  private var length: Double { distances[distances.count - 1] }

  func translation(at time: Double) -> Point {
    guard length > 0 else { return .zero }
    let distance = ((time - start) / duration).clamped(to: 0...1) * length
    let index = distances.lastIndex(notAbove: distance, in: distances.indices)
    guard index + 1 < points.count else { return points[index] - points[0] }
    let share = (distance - distances[index]) / (distances[index + 1] - distances[index])
    return points[index].lerp(to: points[index + 1], by: share) - points[0]
  }

  /// The velocity as the finger lifts. A last point that is given twice means that it had stopped.
  var endVelocity: Point {
    let lastLine = points[points.count - 1] - points[max(0, points.count - 2)]
    return (lastLine.normalized ?? .zero) * (length / duration)
  }
}
