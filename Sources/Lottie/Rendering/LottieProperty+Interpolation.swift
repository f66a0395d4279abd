import Drawing
import Geometry
import PortableMath
import Timing

/// A value that keyframes can interpolate.
protocol KeyframeValue: Equatable, Sendable {
  /// - Parameter progress: One number for each dimension.
  func lerp(to other: Self, progress: SIMD3<Double>) -> Self
  /// Only a point can follow a path. Other values give nil.
  static func position(on path: MotionPath, progress: Double) -> Self?
}

extension KeyframeValue {
  static func position(on path: MotionPath, progress: Double) -> Self? { nil }
}

extension LottieProperty where Value: KeyframeValue {
  /// The value at a frame.
  subscript(frame: Double) -> Value {
    guard !isStatic else { return finalValue }
    // A binary search for the first keyframe after the frame, the very first excepted.
    var low = 1
    var high = keyframes.count
    while low < high {
      let middle = (low + high) / 2
      if keyframes[middle].frame <= frame { low = middle + 1 } else { high = middle }
    }
    guard low < keyframes.count else { return finalValue }
    return keyframes[low - 1].value(at: frame, endFrame: keyframes[low].frame)
  }

  /// Its keyframes' values, and the farthest that their timing curves overshoot them.
  var extremes: [Value] {
    values
      + keyframes.flatMap { keyframe in
        keyframe.overshoots.map {
          keyframe.value.lerp(
            to: keyframe.endValue ?? keyframe.value, progress: SIMD3(repeating: $0))
        }
      }
  }
}

extension LottieKeyframe where Value: KeyframeValue {
  /// The progress outside 0...1 at which a timing curve turns back.
  var overshoots: [Double] { endValue == nil ? [] : timingCurves.flatMap(\.overshoots) }

  fileprivate func value(at now: Double, endFrame: Double) -> Value {
    guard now > frame, let endValue else { return value }
    let time = (now - frame) / (endFrame - frame)
    var progress = SIMD3(repeating: timingCurves.first?.value(at: time) ?? time)
    for dimension in timingCurves.indices.dropFirst() {
      progress[dimension] = timingCurves[dimension].value(at: time)
    }
    return motionPath.flatMap { Value.position(on: $0, progress: progress.x) }
      ?? value.lerp(to: endValue, progress: progress)
  }
}

extension Double: KeyframeValue {
  func lerp(to other: Double, progress: SIMD3<Double>) -> Double { lerp(to: other, by: progress.x) }
}

extension Point: KeyframeValue {
  func lerp(to other: Point, progress: SIMD3<Double>) -> Point {
    Point(x.lerp(to: other.x, by: progress.x), y.lerp(to: other.y, by: progress.y))
  }

  /// Progress is measured by length. Beyond an end, the point goes on along the tangent there.
  static func position(on path: MotionPath, progress: Double) -> Point? {
    let inside = progress.clamped(to: 0...1)
    let (point, direction) = path.measure.pose(at: inside * path.measure.length)
    return point + direction * ((progress - inside) * path.measure.length)
  }
}

extension SIMD3<Double>: KeyframeValue {
  func lerp(to other: Self, progress: SIMD3<Double>) -> Self { self + (other - self) * progress }
}

extension Color: KeyframeValue {
  func lerp(to other: Color, progress: SIMD3<Double>) -> Color {
    Color(channels: channels + (other.channels - channels) * SIMD4(progress, progress.x))
  }
}

extension Path: KeyframeValue {
  func lerp(to other: Path, progress: SIMD3<Double>) -> Path { lerp(to: other, by: progress.x) }
}

extension [Double]: KeyframeValue {
  func lerp(to other: [Double], progress: SIMD3<Double>) -> [Double] {
    count == other.count ? zip(self, other).map { $0.lerp(to: $1, by: progress.x) } : self
  }
}

extension Double {
  /// This many degrees, in radians.
  var radians: Double { self * (.pi / 180) }
  /// This many per cent, as a number from 0 to 1.
  var fraction: Double { (self / 100).clamped(to: 0...1) }
}
