extension LottieEffect {
  init(_ object: LottieObject<EffectKey>) {
    let isEnabled = !object.has(.isEnabled) || object.flag(.isEnabled)
    let type = object.decoder.ignoringProblems(if: !isEnabled) {
      object.integer(.type).flatMap(LottieEffectType.init)
    }
    let controls = object.decoder.ignoringProblems(if: !isEnabled || type == nil) {
      object.objects(.controls).enumerated().map { index, control in
        EffectControl(control, type: type?.controlType(at: index))
      }
    }
    self.init(
      location: object.location, names: object.names, type: type, isEnabled: isEnabled,
      controls: controls)
  }
}

extension LottieEffectType {
  fileprivate func controlType(at index: Int) -> EffectControlType {
    let isColor =
      switch self {
      case .tint: [.black, .white].contains(TintControl(rawValue: index))
      case .fill: FillControl(rawValue: index) == .color
      case .dropShadow: DropShadowControl(rawValue: index) == .color
      case .gaussianBlur: false
      }
    return isColor ? .color : .slider
  }
}

extension EffectControl {
  /// - Parameter type: The type that its effect expects, which counts for more than the one written.
  fileprivate init(_ object: LottieObject<EffectControlKey>, type: EffectControlType?) {
    names = object.names
    switch type ?? object.integer(.type).flatMap(EffectControlType.init) {
    case .group: value = .group(object.objects(.controls).map { EffectControl($0, type: nil) })
    case _ where !object.has(.value): value = nil
    case .color: value = .color(object.colorProperty(.value))
    case .point: value = .point(object.pointProperty(.value))
    default: value = .number(object.numberProperty(.value))
    }
  }
}
