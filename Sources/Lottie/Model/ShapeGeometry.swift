import Geometry

enum ShapeGeometryKey: String {
  case path = "ks"
  case isClosed = "closed"
  case center = "p"
  case size = "s"
  case cornerRadius = "r"
  case direction = "d"
}

/// A shape item that makes a path.
package enum ShapeGeometry: Sendable {
  case path(LottieProperty<Path>)
  case rectangle(
    center: LottieProperty<Point>, size: LottieProperty<Point>,
    cornerRadius: LottieProperty<Double>, direction: ShapeDirection)
  case ellipse(
    center: LottieProperty<Point>, size: LottieProperty<Point>, direction: ShapeDirection)
  case polystar(Polystar, direction: ShapeDirection)
}

package enum ShapeDirection: Int, Sendable {
  case clockwise = 1
  case counterclockwise = 3
}

enum PolystarType: Int {
  case star = 1
  case polygon
}

enum PolystarKey: String {
  case type = "sy"
  case center = "p"
  case pointCount = "pt"
  case rotation = "r"
  case outerRadius = "or"
  case outerRoundness = "os"
  case innerRadius = "ir"
  case innerRoundness = "is"
}

/// A star or a regular polygon.
package struct Polystar: Sendable {
  package let center: LottieProperty<Point>
  package let pointCount: LottieProperty<Double>
  package let rotation: LottieProperty<Double>
  /// The outer ring, and for a star then the inner one. The vertices alternate between them.
  package let rings: [PolystarRing]
}

package struct PolystarRing: Sendable {
  package let radius: LottieProperty<Double>
  package let roundness: LottieProperty<Double>
}
