import Diagnostics
import Drawing
import PortableMath

extension LottieLayerStyle {
  /// Nil, with a warning, for one that is not drawn.
  init?(_ object: LottieObject<LayerStyleKey>) {
    let name = object.names.name?.quoted ?? "\(object[.type]?.wholeNumber ?? 0)"
    guard let type = object.integer(.type).flatMap(LottieLayerStyleType.init), type != .bevel,
      type != .satin
    else {
      object.value.warn("the layer style \(name) is not drawn")
      return nil
    }
    /// Menus and checkboxes are written as properties. Their first value counts.
    func setting(_ key: LayerStyleKey, default fallback: Int) -> Int {
      let property = object.numberProperty(key, default: Double(fallback))
      if !property.hasStaticKeyframes {
        object[key]?.warn("this setting of the layer style \(name) does not change")
      }
      return Int(property.values[0].clamped(to: 0...1000))
    }
    func known<Choice>(_ choice: Choice?, or fallback: Choice, named part: String) -> Choice {
      if choice == nil { object.value.warn("the layer style \(name) is drawn without its \(part)") }
      return choice ?? fallback
    }

    self.type = type
    let mode = LottieCodes.styleBlendModes[max(1, setting(.blendMode, default: 1))]
    blendMode = known(mode, or: .normal, named: "blend mode")
    if setting(.noise, default: 0) != 0 {
      object.value.warn("the layer style \(name) is drawn without its noise")
    }
    color = object.colorProperty(.color)
    opacity = object.numberProperty(
      object.has(.overlayOpacity) ? .overlayOpacity : .opacity, default: 100)
    size = object.numberProperty(.size, default: type == .gradientOverlay ? 100 : 0)
    choke = object.numberProperty(.choke)
    angle = object.numberProperty(.angle, default: 90)
    distance = object.numberProperty(.distance)
    range = object.numberProperty(.range, default: 100)
    knocksOutShadow = setting(.knocksOutShadow, default: 1) != 0
    glowsFromCenter = type == .innerGlow && setting(.glowSource, default: 1) == 2
    guard type == .gradientOverlay else {
      gradient = nil
      return
    }
    gradient = GradientOverlay(
      stops: GradientStops(object.require(.gradient)),
      shape: known(
        GradientOverlay.Shape(rawValue: setting(.gradientShape, default: 1)), or: .linear,
        named: "diamond shape"),
      isReversed: setting(.isReversed, default: 0) != 0, offset: object.pointProperty(.offset))
  }
}
