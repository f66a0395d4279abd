import Geometry

enum TransformKey: String {
  case anchorPoint = "a"
  case position = "p"
  case scale = "s"
  case rotation = "r"
  case rotationX = "rx"
  case rotationY = "ry"
  case rotationZ = "rz"
  case orientation = "or"
  case skew = "sk"
  case skewAxis = "sa"
  case opacity = "o"
  case startOpacity = "so"
  case endOpacity = "eo"
}

/// The transform and opacity of a layer, a group or a repeater's step. Angles are in degrees, and
/// scale and opacity in per cent.
package struct LottieTransform: Sendable {
  package var anchorPoint = LottieProperty(Point.zero)
  package var position = LottiePosition.combined(LottieProperty(.zero))
  package var scale = LottieProperty(Point(100, 100))
  package var rotation = LottieProperty(0.0)
  package var skew = LottieProperty(0.0)
  package var skewAxis = LottieProperty(0.0)
  package var opacity = LottieProperty(100.0)
  /// Only a 3D layer has this.
  package var depth: LottieTransform3D?
}

package enum LottiePosition: Sendable {
  case combined(LottieProperty<Point>)
  case split(x: LottieProperty<Double>, y: LottieProperty<Double>)
}

enum SplitPositionKey: String {
  case isSplit = "s"
  case x, y, z
}

/// What a third dimension adds to a transform. The z axis points away from the viewer.
package struct LottieTransform3D: Sendable {
  /// These three have a depth as their last number, if they have three. A split position has only that.
  package let anchorPoint: LottieProperty<[Double]>
  package let position: LottieProperty<[Double]>
  package let scale: LottieProperty<[Double]>
  package let rotationX: LottieProperty<Double>
  package let rotationY: LottieProperty<Double>
  package let orientation: LottieProperty<[Double]>
}
