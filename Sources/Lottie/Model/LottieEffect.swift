import Drawing
import Geometry

/// The effects that can be drawn.
package enum LottieEffectType: Int, Sendable {
  case tint = 20
  case fill = 21
  case dropShadow = 25
  case gaussianBlur = 29
}

enum EffectKey: String {
  case type = "ty"
  case isEnabled = "en"
  case controls = "ef"
}

package struct LottieEffect: Sendable {
  package let location: LottieLocation
  package let names: LottieNames
  /// Nil for any other effect, such as a slider that only expressions read.
  package let type: LottieEffectType?
  package let isEnabled: Bool
  package let controls: [EffectControl]
}

enum EffectControlKey: String {
  case type = "ty"
  case value = "v"
  case controls = "ef"
}

/// One parameter of an effect.
package struct EffectControl: Sendable {
  package let names: LottieNames
  package let value: EffectValue?
}

enum EffectControlType: Int {
  case slider, angle, color, point, checkbox, group
}

package enum EffectValue: Sendable {
  case number(LottieProperty<Double>)
  case color(LottieProperty<Color>)
  case point(LottieProperty<Point>)
  case group([EffectControl])
}

// Players know the controls of each effect by their order, which these types give.

enum TintControl: Int {
  case black, white, amount
}

enum FillControl: Int {
  case mask, allMasks, color, invert, horizontalFeather, verticalFeather, opacity
}

enum DropShadowControl: Int {
  case color, opacity, direction, distance, softness, shadowOnly
}

enum GaussianBlurControl: Int {
  case blurriness, dimensions
}

enum BlurDimensions: Double {
  case both = 1
  case horizontal, vertical
}
