extension LottieEffect {
  init(_ object: LottieObject<EffectKey>) {
    location = object.location
    names = object.names
    isEnabled = !object.has(.isEnabled) || object.flag(.isEnabled)
    let type =
      names.matchName.flatMap { LottieEffectType.byMatchName[$0] }
      ?? object[.type]?.wholeNumber.flatMap { LottieEffectType.byNumber[$0] }
    self.type = type
    // Old exporters write no match name. Each kind of control has a single value.
    isExpressionControl =
      names.matchName.map { $0.hasSuffix(" Control") || $0.hasPrefix("Pseudo/") }
      ?? (object[.controls]?.elements?.count == 1)
    guard let type, isEnabled else {
      controls = []
      return
    }
    controls = object.objects(.controls, keyedBy: EffectControlKey.self).enumerated().map {
      index, control in
      // A heading or a histogram has no value, or a bare 0.
      guard control.has(.value), control[.value]?.json.members?.isEmpty != true else { return nil }
      if type.colorControls.contains(index) { return .color(control.colorProperty(.value)) }
      if type.pointControls.contains(index) { return .point(control.pointProperty(.value)) }
      return .number(control.numberProperty(.value))
    }
  }
}

/// What an effect expects of each control counts for more than the type that is written on it.
extension LottieEffectType {
  fileprivate var colorControls: [Int] {
    switch self {
    case .tint: [TintControl.black, .white].map(\.rawValue)
    case .fill: [FillControl.color.rawValue]
    case .stroke: [StrokeControl.color.rawValue]
    case .tritone: [TritoneControl.highlights, .midtones, .shadows].map(\.rawValue)
    case .gradientRamp: [GradientRampControl.startColor, .endColor].map(\.rawValue)
    case .dropShadow: [DropShadowControl.color.rawValue]
    default: []
    }
  }

  fileprivate var pointControls: [Int] {
    switch self {
    case .gradientRamp: [GradientRampControl.start, .end].map(\.rawValue)
    case .transform: [TransformControl.anchorPoint, .position].map(\.rawValue)
    default: []
    }
  }
}
