import Drawing
import Geometry

enum ShapeStyleKey: String {
  case color = "c"
  case opacity = "o"
  case fillRule = "r"
  case blendMode = "bm"
}

/// A fill or a stroke, in a colour or a gradient.
package struct ShapeStyle: Sendable {
  package let paint: ShapePaint
  package let opacity: LottieProperty<Double>
  /// Nil for a fill.
  package let stroke: ShapeStroke?
  package let fillRule: FillRule
  package let blendMode: BlendMode
}

package enum ShapePaint: Sendable {
  case color(LottieProperty<Color>)
  indirect case gradient(ShapeGradient)
}

enum ShapeStrokeKey: String {
  case width = "w"
  case lineCap = "lc"
  case lineJoin = "lj"
  case miterLimit = "ml"
  case animatedMiterLimit = "ml2"
  case dashes = "d"
}

package struct ShapeStroke: Sendable {
  package let width: LottieProperty<Double>
  package let lineCap: LineCap
  package let lineJoin: LineJoin
  package let miterLimit: LottieProperty<Double>
  /// Lengths that are drawn and skipped by turns.
  package let dashPattern: [DashElement]
  package let dashOffset: DashElement?
}

enum DashElementType: String {
  case dash = "d"
  case gap = "g"
  case offset = "o"
}

enum DashElementKey: String {
  case type = "n"
  case length = "v"
}

package struct DashElement: Sendable {
  package let names: LottieNames
  package let length: LottieProperty<Double>
}

enum ShapeGradientKey: String {
  case kind = "t"
  case stops = "g"
  case start = "s"
  case end = "e"
  case highlightLength = "h"
  case highlightAngle = "a"
}

package struct ShapeGradient: Sendable {
  package let kind: Gradient.Kind
  package let stops: GradientStops
  package let start: LottieProperty<Point>
  package let end: LottieProperty<Point>
  /// Where a radial gradient's first colour lies: per cent of the radius, and degrees from the axis.
  package let highlightLength: LottieProperty<Double>
  package let highlightAngle: LottieProperty<Double>
}

package struct GradientStops: Sendable {
  static var numbersPerColor: Int { 4 }
  static var numbersPerOpacity: Int { 2 }

  /// A location, red, green and blue for each colour, and then a location and an alpha for each opacity.
  package let numbers: LottieProperty<[Double]>
  package let colorCount: Int
}

enum GradientStopsKey: String {
  case colorCount = "p"
  case numbers = "k"
}
