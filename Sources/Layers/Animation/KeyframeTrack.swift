import Geometry
import PortableMath

/// The segments that join a list of keyframes, without any timing.
package enum KeyframeTrack: Sendable {
  /// At least one value, joined by straight lines.
  case straight([Value])
  /// A chain of cubic Béziers: a keyframe, two controls, a keyframe and so on.
  case spline([Value])
  /// Each line or curve is a segment, and a move is a jump.
  case path(Path)

  /// `path` must not be empty.
  package init(following path: Path) {
    var drawn = Path()
    for subpath in path.subpaths {
      drawn.addSubpath(path.segments[path.drawnIndices(of: subpath)], closed: false)
    }
    self = .path(drawn)
  }

  package var segmentCount: Int {
    switch self {
    case .straight(let values): values.count - 1
    case .spline(let controls): controls.count / 3
    case .path(let path): path.segments.count
    }
  }

  /// Key times run from 0 to 1 without falling, one for each keyframe. Discrete ones say when each
  /// value starts, so they need not reach 1, and may have one more to say so.
  package func accepts(keyTimes: [Double], mode: CalculationMode) -> Bool {
    guard keyTimes.first == 0,
      zip(keyTimes, keyTimes.dropFirst()).allSatisfy({ $0 <= $1 && $1 <= 1 })
    else { return false }
    let extra = keyTimes.count - (segmentCount + 1)
    return mode == .discrete
      ? extra == 0 || extra == 1 : extra == 0 && (keyTimes.last == 1 || segmentCount == 0)
  }

  package func evenKeyTimes(mode: CalculationMode) -> [Double] {
    // Each discrete value gets an interval of its own. Otherwise each segment does.
    var intervals = max(1, segmentCount)
    if case .straight(let values) = self, mode == .discrete { intervals = values.count }
    return (0...segmentCount).map { Double($0) / Double(intervals) }
  }

  /// The Catmull–Rom spline through the values. At the ends, the missing neighbour continues the
  /// nearest step.
  var smoothed: KeyframeTrack {
    guard case .straight(let values) = self, values.count > 2 else { return self }
    func control(of index: Int, towards step: Int) -> Value {
      let ahead = values[index].lerp(to: values[index + step], by: 1 / 3)
      guard values.indices.contains(index - step) else { return ahead }
      return ahead.lerp(to: values[index].lerp(to: values[index - step], by: -1 / 3), by: 0.5)
    }
    return .spline(
      [values[0]]
        + (1..<values.count).flatMap {
          [control(of: $0 - 1, towards: 1), control(of: $0, towards: -1), values[$0]]
        })
  }

  func value(segment: Int, t: Double) -> Value {
    switch self {
    case .straight(let values):
      return values[segment].lerp(to: values[min(segment + 1, values.count - 1)], by: t)
    case .spline(let controls):
      // De Casteljau's algorithm.
      func level(_ index: Int, _ depth: Int) -> Value {
        depth == 0
          ? controls[index]
          : level(index, depth - 1).lerp(to: level(index + 1, depth - 1), by: t)
      }
      return level(3 * segment, 3)
    case .path(let path):
      // An overshoot goes on along the tangent.
      let curve = path.segments[segment]
      let within = t.clamped(to: 0...1)
      if t == within { return .pair(curve.point(at: t)) }
      let beyond = (curve.direction(at: within) ?? .zero) * ((t - within) * curve.controlLength)
      return .pair(curve.point(at: within) + beyond)
    }
  }

  /// A path's unit tangent. While it stands still it keeps the direction that it had.
  func direction(segment: Int, t: Double) -> Point? {
    guard case .path(let path) = self else { return nil }
    return path.segments[segment].direction(at: t.clamped(to: 0...1))
      ?? path.segments[..<segment].last { !$0.isPoint }?.direction(at: 1)
      ?? path.segments[segment...].first { !$0.isPoint }?.direction(at: 0)
  }
}
