/// What an animation does to one key path as its progress goes from 0 to 1.
package final class PropertyChange: Sendable {
  package enum Values: Sendable {
    /// A missing end is worked out from the others and the value underneath.
    case basic(from: Value?, to: Value?, by: Value?)
    case keyframes(Keyframes, rotation: RotationMode?)
  }

  package let property: Property
  package let values: Values
  package let isAdditive: Bool
  package let isCumulative: Bool

  package init(
    _ property: Property, _ values: Values, isAdditive: Bool = false, isCumulative: Bool = false
  ) {
    self.property = property
    self.values = values
    self.isAdditive = isAdditive
    self.isCumulative = isCumulative
  }

  /// Whether its last value is the same whatever lies underneath.
  var hasFixedEndValue: Bool {
    if case .basic(let from, nil, let by) = values, from == nil || by == nil {
      false
    } else {
      !isAdditive
    }
  }

  /// Whether it only adds to the value underneath.
  var isRelative: Bool {
    switch values {
    case .basic(nil, nil, _): !isCumulative || isAdditive
    case .keyframes(_, rotation: .some): false
    default: isAdditive
    }
  }

  /// The values that the scene gives for it to pass through.
  var namedValues: [Value] {
    switch values {
    case .basic(let from, let to, _): [from, to].compactMap { $0 }
    case .keyframes(let keyframes, _): keyframes.values
    }
  }

  func apply(progress: Double, iteration: Int, to state: inout LayerState) {
    let cycles = isCumulative ? iteration : 0
    var value: Value
    switch values {
    case .basic(let from, let to, let by):
      // An additive animation is added to the value underneath later, so here that value counts as zero.
      func underneath() -> Value {
        (isAdditive ? (from ?? to ?? by)?.zero : nil) ?? property.read(state)
      }
      let start = from ?? to.flatMap { to in by.map { to.adding($0, times: -1) } } ?? underneath()
      let end = to ?? by.map { start.adding($0) } ?? underneath()
      if case .transform? = by, let by, from == nil || to == nil {
        // The sum of two transforms may have lost count of the turns, so a share is added instead.
        value = start.adding(by.zero.lerp(to: by, by: progress))
      } else {
        value = start.lerp(to: end, by: progress)
      }
      if cycles != 0 { value = value.adding(end, times: cycles) }
    case .keyframes(let keyframes, let rotation):
      value = keyframes.value(at: progress)
      if cycles != 0 { value = value.adding(keyframes.value(at: 1), times: cycles) }
      if let rotation, let heading = keyframes.heading(at: progress) {
        state.pathRotation = heading + (rotation == .autoReverse ? .pi : 0)
      }
    }
    property.write(isAdditive ? property.read(state).adding(value) : value, &state)
    state.clampOpacities()
  }
}

/// How a layer turns as it follows a path.
package enum RotationMode: String, CaseIterable, Sendable {
  case auto, autoReverse
}
