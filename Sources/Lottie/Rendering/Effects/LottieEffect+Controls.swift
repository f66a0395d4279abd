import Diagnostics
import Drawing
import Geometry

/// What is known of an effect before any frame is drawn.
extension LottieEffect {
  /// Whether it changes its layer's picture. If it is enabled and is not drawn as it was meant, there is a warning.
  func checkSupport(inFileWithExpressions: Bool, reporter: LottieReporter) -> Bool {
    guard isEnabled else { return false }
    func warn(_ message: String) { reporter.warn(message, at: location) }
    switch type {
    case nil where !isExpressionControl || (names.matchName == nil && !inFileWithExpressions):
      warn("the effect \((names.name ?? names.matchName ?? "").quoted) is not drawn")
    case .fill where [FillControl.mask, .allMasks, .invert].contains { !isAlwaysZero($0) }:
      warn("the fill effect covers the whole layer, and not just its masks")
    case .stroke
    where number(at: StrokeControl.spacing.rawValue)?.extremes.contains { $0 > 50 } == true:
      warn("the stroke effect is drawn as a line, and not as dots")
    case .gradientRamp where !isAlwaysZero(GradientRampControl.scatter):
      warn("the gradient ramp is drawn without its scatter")
    case .setMatte
    where SetMatteChannel(rawValue: Values(self, frame: 0)[SetMatteControl.channel, or: 4]) == nil:
      warn("the Set Matte effect takes the matte's alpha, in place of another channel")
    default: break
    }
    return type != nil && type != .setMatte
  }

  var isStatic: Bool {
    controls.allSatisfy {
      switch $0 {
      case .number(let property): property.isStatic
      case .color(let property): property.isStatic
      case .point(let property): property.isStatic
      case nil: true
      }
    }
  }

  /// How many times it may draw its layer.
  var copyCount: Double {
    switch type {
    case .gaussianBlur: isAlwaysZero(GaussianBlurControl.repeatsEdges) ? 1 : 3
    case .boxBlur: isAlwaysZero(BoxBlurControl.repeatsEdges) ? 1 : 3
    case .tritone: isAlwaysZero(TritoneControl.blendWithOriginal) ? 1 : 2
    case .gradientRamp: isAlwaysZero(GradientRampControl.blendWithOriginal) ? 1 : 2
    default: 1
    }
  }

  /// The index of the layer that a Set Matte effect names, and how that masks.
  var matte: (layer: LottieLocated<Int>, mode: MaskMode)? {
    let values = Values(self, frame: 0)
    guard type == .setMatte, isEnabled, let index = Int(exactly: values[SetMatteControl.layer]),
      index > 0
    else { return nil }
    let isInverted = values[SetMatteControl.isInverted] != 0
    let mode: MaskMode =
      SetMatteChannel(rawValue: values[SetMatteControl.channel]) == .luminance
      ? (isInverted ? .invertedLuma : .luma) : (isInverted ? .invertedAlpha : .alpha)
    return (LottieLocated(value: index, location: location), mode)
  }

  private func isAlwaysZero(_ control: some RawRepresentable<Int>) -> Bool {
    number(at: control.rawValue)?.isAlwaysZero != false
  }

  private func control(at index: Int) -> EffectValue? {
    index < controls.count ? controls[index] : nil
  }

  private func number(at index: Int) -> LottieProperty<Double>? {
    if case .number(let property) = control(at: index) { property } else { nil }
  }

  /// The values of an effect's controls in one frame.
  struct Values {
    private let effect: LottieEffect
    private let frame: Double

    init(_ effect: LottieEffect, frame: Double) {
      self.effect = effect
      self.frame = frame
    }

    /// - Parameter offset: Counts on from that control to a later one.
    subscript(control: some RawRepresentable<Int>, offset offset: Int = 0, or fallback: Double = 0)
      -> Double
    {
      effect.number(at: control.rawValue + offset)?[frame] ?? fallback
    }

    func color(_ control: some RawRepresentable<Int>) -> Color {
      if case .color(let property) = effect.control(at: control.rawValue) {
        property[frame]
      } else {
        .black
      }
    }

    func point(_ control: some RawRepresentable<Int>) -> Point {
      if case .point(let property) = effect.control(at: control.rawValue) {
        property[frame]
      } else {
        .zero
      }
    }
  }
}
