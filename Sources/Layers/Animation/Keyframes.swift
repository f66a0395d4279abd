import Geometry
import PortableMath
import Timing

package enum CalculationMode: String, CaseIterable, Sendable {
  case linear, discrete, paced, cubic, cubicPaced

  /// A paced animation sets its own times, and has no use for key times or curves.
  package var isPaced: Bool { self == .paced || self == .cubicPaced }
}

/// A track of values, and the pacing that says where on it an animation is.
package struct Keyframes: Sendable {
  private enum Pacing: Sendable {
    /// Each segment has its stretch of the time, and perhaps a curve.
    case keyed([Double], curves: [TimingFunction])
    /// Each keyframe holds from its time on.
    case held([Double])
    /// The distance at each of a number of equal steps in every segment.
    case sampled([Double], stepsPerSegment: Int)
    /// It moves along a path at constant speed.
    case measured(PathMeasure)
  }

  private static var samplesPerSplineSegment: Int { 64 }

  /// For the cubic modes, this is the spline through the values.
  package let track: KeyframeTrack
  package let mode: CalculationMode
  private let pacing: Pacing

  /// - Parameter keyTimes: Times that `KeyframeTrack.accepts(keyTimes:mode:)`, or nil for even ones.
  package init(
    _ track: KeyframeTrack, mode: CalculationMode, keyTimes: [Double]? = nil,
    curves: [TimingFunction] = []
  ) {
    self.track = mode == .cubic || mode == .cubicPaced ? track.smoothed : track
    self.mode = mode
    let times = keyTimes ?? track.evenKeyTimes(mode: mode)
    if mode == .discrete {
      pacing = .held(Array(times.prefix(track.segmentCount + 1)))
    } else if mode.isPaced {
      pacing =
        Self.constantSpeed(along: self.track) ?? .keyed(track.evenKeyTimes(mode: mode), curves: [])
    } else {
      pacing = .keyed(times, curves: curves)
    }
  }

  /// The value at each keyframe.
  package var values: [Value] {
    if case .straight(let values) = track { return values }
    return [track.value(segment: 0, t: 0)]
      + (0..<track.segmentCount).map { track.value(segment: $0, t: 1) }
  }

  /// Nil if the speed is constant.
  package var keyTimes: [Double]? {
    switch pacing {
    case .keyed(let times, _), .held(let times): times
    case .sampled, .measured: nil
    }
  }

  /// The timing function of each segment. Segments after the last of these are linear.
  package var curves: [TimingFunction] {
    if case .keyed(_, let curves) = pacing { curves } else { [] }
  }

  func value(at progress: Double) -> Value {
    let (segment, t) = place(at: progress)
    return track.value(segment: segment, t: t)
  }

  /// The angle of a path's tangent.
  func heading(at progress: Double) -> Double? {
    let (segment, t) = place(at: progress)
    return track.direction(segment: segment, t: t)?.angle
  }

  /// A segment and the parameter in it, which leaves 0...1 when the progress overshoots.
  private func place(at progress: Double) -> (segment: Int, t: Double) {
    guard track.segmentCount > 0 else { return (0, 0) }
    switch pacing {
    case .keyed(let times, let curves):
      let (segment, t) = Self.locate(progress, among: times)
      return (segment, segment < curves.count ? curves[segment].value(at: t) : t)
    case .held(let times):
      let keyframe = times.lastIndex(notAbove: progress + timeSlack, in: times.indices)
      return keyframe < track.segmentCount ? (keyframe, 0) : (keyframe - 1, 1)
    case .sampled(let shares, let steps):
      let (step, t) = Self.locate(progress, among: shares)
      return (step / steps, (Double(step % steps) + t) / Double(steps))
    case .measured(let measure):
      let within = progress.clamped(to: 0...1)
      let (index, t) = measure.place(at: within * measure.length, in: measure.path.segments.indices)
      let size = measure.path.segments[index].controlLength
      return (index, size > 0 ? t + (progress - within) * measure.length / size : t)
    }
  }

  /// The interval that holds `progress`, and how far into it that is. Of equal marks the later wins.
  private static func locate(_ progress: Double, among marks: [Double]) -> (index: Int, t: Double) {
    let index = marks.lastIndex(notAbove: progress + timeSlack, in: 0..<marks.count - 1)
    let width = marks[index + 1] - marks[index]
    if width <= 0 { return (index, progress < 0 ? 0 : 1) }
    let within = progress - marks[index]
    return (index, abs(within) <= timeSlack ? 0 : within / width)
  }

  /// Nil if the track has no length, or its values have no distance.
  private static func constantSpeed(along track: KeyframeTrack) -> Pacing? {
    let steps: Int
    switch track {
    case .path(let path):
      let measure = PathMeasure(path)
      return measure.length > 0 && measure.length.isFinite ? .measured(measure) : nil
    case .straight: steps = 1
    case .spline: steps = samplesPerSplineSegment
    }
    var distances = [0.0]
    var previous = track.value(segment: 0, t: 0)
    for step in 0..<track.segmentCount * steps {
      let next = track.value(segment: step / steps, t: Double(step % steps + 1) / Double(steps))
      guard let distance = previous.distance(to: next) else { return nil }
      distances.append(distances[step] + distance)
      previous = next
    }
    guard let total = distances.last, total > 0, total.isFinite else { return nil }
    return .sampled(distances.map { $0 / total }, stepsPerSegment: steps)
  }
}
