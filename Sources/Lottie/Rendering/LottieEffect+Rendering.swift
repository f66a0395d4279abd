import Diagnostics
import Drawing
import Geometry
import PortableMath

extension LottieEffect {
  /// Whether it is drawn. If it is enabled and is not drawn as it was meant, there is a warning.
  func checkSupport(reporter: LottieReporter) -> Bool {
    guard isEnabled else { return false }
    guard let type else {
      // Controls only feed expressions, which have their own warning.
      let matchName = names.matchName ?? ""
      if !matchName.hasSuffix(" Control"), !matchName.hasPrefix("Pseudo/") {
        reporter.warn("the effect \((names.name ?? matchName).quoted) is not drawn", at: location)
      }
      return false
    }
    let maskControls: [FillControl] = [.mask, .allMasks, .invert]
    if type == .fill, maskControls.contains(where: { number($0)?.isAlwaysZero == false }) {
      reporter.warn("the fill effect covers the whole layer, and not just its masks", at: location)
    }
    return true
  }

  var isStatic: Bool {
    controls.allSatisfy {
      switch $0.value {
      case .number(let property): property.isStatic
      case .color(let property): property.isStatic
      default: true
      }
    }
  }

  func apply(to item: DisplayItem, at frame: Double) -> DisplayItem {
    func value(_ control: some RawRepresentable<Int>, default fallback: Double = 0) -> Double {
      number(control)?[frame] ?? fallback
    }
    func color(_ control: some RawRepresentable<Int>) -> Color {
      if case .color(let property) = self[control] { property[frame] } else { .black }
    }
    switch type {
    case .tint:
      let tint = ColorMatrix(
        blackTo: color(TintControl.black), whiteTo: color(TintControl.white),
        amount: value(TintControl.amount, default: 100).fraction)
      return item.recolored(by: tint)
    case .fill:
      let color = color(FillControl.color)
      let opacity = value(FillControl.opacity, default: 1).clamped(to: 0...1)
      var filled = item.recolored(by: ColorMatrix(blackTo: color, whiteTo: color))
      filled.content = filled.content.faded(to: opacity * color.alpha)
      return filled
    case .gaussianBlur:
      let dimensions = BlurDimensions(rawValue: value(GaussianBlurControl.dimensions))
      let axes = Point(dimensions == .vertical ? 0 : 1, dimensions == .horizontal ? 0 : 1)
      let sigma = value(GaussianBlurControl.blurriness) * DisplayItem.sigmaPerBlurSize
      return item.blurred(by: axes * sigma)
    case .dropShadow:
      // The direction is a compass bearing, and the opacity runs to 255.
      let direction = Point(angle: (value(DropShadowControl.direction) - 90).radians)
      let offset = direction * value(DropShadowControl.distance)
      let opacity = (value(DropShadowControl.opacity, default: 255) / 255).clamped(to: 0...1)
      let sigma = max(0, value(DropShadowControl.softness)) * DisplayItem.sigmaPerBlurSize
      let blur = Blur(
        Group([item]), sigma: sigma,
        shadow: Blur.Shadow(color: color(DropShadowControl.color).faded(to: opacity)))
      guard value(DropShadowControl.shadowOnly) != 0 else {
        return DisplayItem(.dropShadow(blur, offset: offset))
      }
      let shadow = DisplayItem(.blur(blur), transform: Projection(Affine(translation: offset)))
      return DisplayItem(.group(Group([shadow])))
    case nil: return item
    }
  }

  private subscript(control: some RawRepresentable<Int>) -> EffectValue? {
    control.rawValue < controls.count ? controls[control.rawValue].value : nil
  }

  private func number(_ control: some RawRepresentable<Int>) -> LottieProperty<Double>? {
    if case .number(let property) = self[control] { property } else { nil }
  }
}
