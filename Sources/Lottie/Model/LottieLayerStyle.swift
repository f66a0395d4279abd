import Drawing
import Geometry

package enum LottieLayerStyleType: Int, Sendable {
  case stroke, dropShadow, innerShadow, outerGlow, innerGlow, bevel, satin, colorOverlay,
    gradientOverlay
}

enum LayerStyleKey: String {
  case type = "ty"
  case color = "c"
  case opacity = "o"
  case overlayOpacity = "so"
  case blendMode = "bm"
  case size = "s"
  case choke = "ch"
  case angle = "a"
  case distance = "d"
  case range = "r"
  case noise = "no"
  case knocksOutShadow = "lc"
  case glowSource = "sr"
  case gradient = "gf"
  case gradientShape = "gt"
  case isReversed = "re"
  case offset = "of"
}

/// One of Photoshop's layer styles. Each type uses only some of the properties.
package struct LottieLayerStyle: Sendable {
  package let type: LottieLayerStyleType
  package let blendMode: BlendMode
  package let color: LottieProperty<Color>
  package let opacity: LottieProperty<Double>
  /// How far a stroke, a shadow or a glow reaches. For a gradient, it is the scale in per cent.
  package let size: LottieProperty<Double>
  /// The per cent of the size that is solid, before the rest fades out.
  package let choke: LottieProperty<Double>
  /// Where the light comes from, or a gradient goes to: degrees counterclockwise from the right.
  package let angle: LottieProperty<Double>
  package let distance: LottieProperty<Double>
  /// The per cent of coverage at which a glow has its full strength.
  package let range: LottieProperty<Double>
  /// Whether a drop shadow is hidden where the layer is, even if that is translucent.
  package let knocksOutShadow: Bool
  package let glowsFromCenter: Bool
  package let gradient: GradientOverlay?
}

package struct GradientOverlay: Sendable {
  package enum Shape: Int, Sendable {
    case linear = 1
    case radial, angle, reflected
  }

  package let stops: GradientStops
  package let shape: Shape
  package let isReversed: Bool
  /// Of its centre, in per cent of the layer's size.
  package let offset: LottieProperty<Point>
}
