import Drawing
import Geometry
import PortableMath
import Timing

/// A value that keyframes can interpolate.
protocol KeyframeValue: Equatable, Sendable {
  /// - Parameter progress: One number for each dimension.
  func lerp(to other: Self, progress: SIMD3<Double>) -> Self
  /// With its x and y on a path. Only a position has one.
  func placed(on path: MotionPath, progress: Double) -> Self
  /// Nil if the numbers are too few.
  init?(expressionResult numbers: [Double])
}

extension KeyframeValue {
  func placed(on path: MotionPath, progress: Double) -> Self { self }
}

extension LottieProperty where Value: KeyframeValue {
  /// The value at a frame.
  subscript(frame: Double) -> Value {
    inputs?.expression?.numbers(at: frame).flatMap(Value.init(expressionResult:))
      ?? keyframedValue(at: frame)
  }

  func keyframedValue(at frame: Double) -> Value {
    guard !hasStaticKeyframes else { return finalValue }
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
    let between = value.lerp(to: endValue, progress: progress)
    return motionPath.map { between.placed(on: $0, progress: progress.x) } ?? between
  }
}

extension Double: KeyframeValue {
  func lerp(to other: Double, progress: SIMD3<Double>) -> Double { lerp(to: other, by: progress.x) }

  init?(expressionResult numbers: [Double]) {
    guard let first = numbers.first else { return nil }
    self = first
  }
}

extension Point: KeyframeValue {
  func lerp(to other: Point, progress: SIMD3<Double>) -> Point {
    Point(x.lerp(to: other.x, by: progress.x), y.lerp(to: other.y, by: progress.y))
  }

  /// Progress is measured by length. Beyond an end, the point goes on along the tangent there.
  func placed(on path: MotionPath, progress: Double) -> Point {
    let inside = progress.clamped(to: 0...1)
    let (point, direction) = path.measure.pose(at: inside * path.measure.length)
    return point + direction * ((progress - inside) * path.measure.length)
  }

  init?(expressionResult numbers: [Double]) {
    guard numbers.count >= 2 else { return nil }
    self.init(numbers[0], numbers[1])
  }
}

extension Color: KeyframeValue {
  func lerp(to other: Color, progress: SIMD3<Double>) -> Color {
    Color(channels: channels + (other.channels - channels) * SIMD4(progress, progress.x))
  }

  init?(expressionResult numbers: [Double]) {
    guard numbers.count >= 3 else { return nil }
    self.init(lottieLevels: numbers.prefix(3))
  }
}

extension Path: KeyframeValue {
  func lerp(to other: Path, progress: SIMD3<Double>) -> Path { lerp(to: other, by: progress.x) }

  /// Takes whether it is closed, and then the point and the two tangents of each vertex.
  init?(expressionResult numbers: [Double]) {
    func point(_ index: Int) -> Point { Point(numbers[index], numbers[index + 1]) }
    let vertices = stride(from: 1, to: numbers.count - 5, by: 6).map {
      BezierVertex(point: point($0), inTangent: point($0 + 2), outTangent: point($0 + 4))
    }
    self.init(through: vertices, closed: numbers.first == 1)
  }
}

/// A vector with any count of dimensions, or a gradient's stops.
extension [Double]: KeyframeValue {
  func lerp(to other: [Double], progress: SIMD3<Double>) -> [Double] {
    guard count == other.count else { return self }
    return indices.map { self[$0].lerp(to: other[$0], by: progress[count > 4 || $0 > 2 ? 0 : $0]) }
  }

  func placed(on path: MotionPath, progress: Double) -> [Double] {
    let point = Point.zero.placed(on: path, progress: progress)
    return [point.x, point.y] + dropFirst(2)
  }

  init?(expressionResult numbers: [Double]) { self = numbers }
}

extension LottieProperty<Double> {
  var isAlwaysZero: Bool { isAlways(0) }

  func isAlways(_ number: Double) -> Bool { isStatic && self[0] == number }
}

extension Double {
  /// This many degrees, in radians.
  var radians: Double { self * (.pi / 180) }
  /// This many per cent, as a number from 0 to 1.
  var fraction: Double { (self / 100).clamped(to: 0...1) }
}
