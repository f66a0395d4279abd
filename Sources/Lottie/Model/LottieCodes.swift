import Drawing
import Geometry

/// The numbers that Lottie writes for the cases of enums that other modules declare.
enum LottieCodes {
  static let blendModes: [Int: BlendMode] = [
    0: .normal, 1: .multiply, 2: .screen, 3: .overlay, 4: .darken, 5: .lighten, 6: .colorDodge,
    7: .colorBurn, 8: .hardLight, 9: .softLight, 10: .difference, 11: .exclusion, 12: .hue,
    13: .saturation, 14: .color, 15: .luminosity, 16: .plusLighter,
  ]
  /// Layer styles have the places in Photoshop's menu.
  static let styleBlendModes: [Int: BlendMode] = [
    1: .normal, 4: .darken, 5: .multiply, 6: .colorBurn, 10: .lighten, 11: .screen, 12: .colorDodge,
    13: .plusLighter, 16: .overlay, 17: .softLight, 18: .hardLight, 24: .difference, 25: .exclusion,
    27: .hue,
    28: .saturation, 29: .color, 30: .luminosity,
  ]
  static let hardMixBlendMode = 17
  static let matteModes: [Int: MaskMode] = [
    1: .alpha, 2: .invertedAlpha, 3: .luma, 4: .invertedLuma,
  ]
  static let fillRules: [Int: FillRule] = [1: .nonZero, 2: .evenOdd]
  static let lineCaps: [Int: LineCap] = [1: .butt, 2: .round, 3: .square]
  static let lineJoins: [Int: LineJoin] = [1: .miter, 2: .round, 3: .bevel]
  static let gradientKinds: [Int: Gradient.Kind] = [1: .axial, 2: .radial, 3: .conic]
  static let mergeModes: [Int: Path.Operation?] = [
    1: .none, 2: .union, 3: .subtraction, 4: .intersection, 5: .exclusion,
  ]
}
