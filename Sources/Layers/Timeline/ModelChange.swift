import Expressions

/// What a state or a step has written over a layer's model values.
package enum ModelChange: Sendable {
  /// - Parameter owner: The tag of the state or the step that may take it back. Until that has happened,
  ///   the changes underneath it must be kept.
  case setting(Setting, owner: Int?)
  /// A finished animation, whose last value lies underneath a later setting.
  case animationResult(Animation)

  var setting: Setting? {
    if case .setting(let setting, _) = self { setting } else { nil }
  }

  var owner: Int? {
    if case .setting(_, let owner) = self { owner } else { nil }
  }

  var properties: [Property] {
    switch self {
    case .setting(let setting, _): [setting.property]
    case .animationResult(let animation): animation.properties
    }
  }

  func apply(in scope: Scope?, to state: inout LayerState) {
    switch self {
    case .setting(let setting, _): setting.apply(in: scope, to: &state)
    case .animationResult(let animation):
      animation.apply(atParentTime: animation.timing.endTime, to: &state)
    }
  }
}
