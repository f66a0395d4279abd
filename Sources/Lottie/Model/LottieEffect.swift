import Drawing
import Geometry

/// The effects that can be drawn.
package enum LottieEffectType: Sendable {
  case tint, fill, stroke, tritone, levels, channelLevels, gradientRamp
  case dropShadow, gaussianBlur, boxBlur, transform, setMatte

  /// Exporters give many effects the number of a custom one, so the match name counts first.
  static let byMatchName: [String: LottieEffectType] = [
    "ADBE Tint": .tint, "ADBE Fill": .fill, "ADBE Stroke": .stroke, "ADBE Tritone": .tritone,
    "ADBE Easy Levels2": .levels, "ADBE Pro Levels2": .channelLevels, "ADBE Ramp": .gradientRamp,
    "ADBE Drop Shadow": .dropShadow, "ADBE Gaussian Blur 2": .gaussianBlur,
    "ADBE Gaussian Blur": .gaussianBlur,
    "ADBE Fast Blur": .gaussianBlur, "ADBE Box Blur2": .boxBlur, "ADBE Geometry2": .transform,
    "ADBE Set Matte3": .setMatte,
  ]
  static let byNumber: [Int: LottieEffectType] = [
    20: .tint, 21: .fill, 22: .stroke, 23: .tritone, 24: .channelLevels, 25: .dropShadow,
    28: .setMatte,
    29: .gaussianBlur, 35: .transform,
  ]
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
  /// Whether it draws nothing, and only holds values for expressions to read.
  package let isExpressionControl: Bool
  package let isEnabled: Bool
  /// In their order. Only an effect that has a type has any here.
  package let controls: [EffectValue?]
}

enum EffectControlKey: String {
  case value = "v"
}

package enum EffectValue: Sendable {
  case number(LottieProperty<Double>)
  case color(LottieProperty<Color>)
  case point(LottieProperty<Point>)
}

// Players know the controls of each effect by their order, which these types give.

enum TintControl: Int {
  case black, white, amount
}

enum FillControl: Int {
  case mask, allMasks, color, invert, horizontalFeather, verticalFeather, opacity
}

enum StrokeControl: Int {
  case mask, allMasks, isSequential, color, radius, hardness, opacity, start, end, spacing,
    paintStyle
}

enum StrokePaintStyle: Double {
  case onOriginal = 1
  case onTransparent, revealOriginal
}

enum TritoneControl: Int {
  case highlights, midtones, shadows, blendWithOriginal
}

/// The five controls of Levels start at these places. The simple effect has one set, for the channel that its first
/// control names, and the other has one for all colours and then one for each channel.
enum LevelsControl: Int {
  case channel = 0
  case ofChosenChannel = 2
  case ofAllColors = 3
  case ofRed = 10
  case ofGreen = 17
  case ofBlue = 24
  case ofAlpha = 31
}

enum GradientRampControl: Int {
  case start, startColor, end, endColor, shape, scatter, blendWithOriginal
}

enum DropShadowControl: Int {
  case color, opacity, direction, distance, softness, shadowOnly
}

enum GaussianBlurControl: Int {
  case blurriness, dimensions, repeatsEdges
}

enum BoxBlurControl: Int {
  case radius, iterations, dimensions, repeatsEdges
}

enum BlurDimensions: Double {
  case both = 1
  case horizontal, vertical
}

enum TransformControl: Int {
  case anchorPoint, position, hasUniformScale, heightScale, widthScale, skew, skewAxis, rotation,
    opacity
}

enum SetMatteControl: Int {
  case layer, channel, isInverted
}

enum SetMatteChannel: Double {
  case alpha = 4
  case luminance
}
