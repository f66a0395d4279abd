import Timing

package enum FillMode: String, CaseIterable, Sendable {
  case removed, forwards, backwards, both
}

/// A change to one key path, or a group of animations, with its timing.
package struct Animation: Sendable {
  package indirect enum Effect: Sendable {
    case change(PropertyChange)
    case group([Animation])
  }

  package let key: String?
  package let timing: MediaTiming
  package private(set) var effect: Effect
  private let curve: TimingFunction
  private let hasFillMode: Bool
  private let staysAfterEnd: Bool
  private var showsWhileWaiting: Bool

  /// Without a `fillMode` the result stays, and the layer decides whether the start value shows.
  package init(
    key: String? = nil, timing: MediaTiming, curve: TimingFunction = .linear,
    fillMode: FillMode? = nil, isRemovedOnCompletion: Bool = false, effect: Effect
  ) {
    (self.key, self.timing, self.curve, self.effect) = (key, timing, curve, effect)
    hasFillMode = fillMode != nil
    staysAfterEnd = !isRemovedOnCompletion && fillMode != .removed && fillMode != .backwards
    showsWhileWaiting = fillMode != .removed && fillMode != .forwards
  }

  /// Lets only the first animation of each key path show its start value by default.
  /// - Parameter claimed: The footprints of the animations before this one.
  func resolvingDefaultFill(claimed: inout Set<String>) -> Animation {
    var result = self
    switch effect {
    case .change(let change):
      if !hasFillMode {
        result.showsWhileWaiting = claimed.isDisjoint(with: change.property.footprint)
      }
      claimed.formUnion(change.property.footprint)
    case .group(let children):
      result.effect = .group(children.map { $0.resolvingDefaultFill(claimed: &claimed) })
    }
    return result
  }

  func changes(_ propertyName: String) -> Bool {
    switch effect {
    case .change(let change): change.property.name == propertyName
    case .group(let children): children.contains { $0.changes(propertyName) }
    }
  }

  /// - Parameters:
  ///   - parentWaits: The enclosing group has not begun, and leaves it to each child to show or not.
  ///   - parentRests: The enclosing group is at the end of its pass.
  func apply(
    atParentTime time: Double, parentWaits: Bool = false, parentRests: Bool = false,
    to state: inout LayerState
  ) {
    let position = timing.position(atParentTime: time, holdsEnd: parentRests)
    let isWaiting = parentWaits || position.phase == .before
    if (isWaiting && !showsWhileWaiting) || (position.phase == .after && !staysAfterEnd) { return }
    let progress = curve.value(at: position.time / timing.duration, isWaiting: isWaiting)

    switch effect {
    case .change(let change):
      change.apply(
        progress: progress, iteration: timing.autoreverses ? 0 : position.iteration, to: &state)
    case .group(let children):
      // A group's curve bends the clock that its children run on.
      let childTime = curve == .linear ? position.time : progress * timing.duration
      for child in children {
        child.apply(
          atParentTime: childTime, parentWaits: isWaiting && !hasFillMode,
          parentRests: childTime >= timing.duration, to: &state)
      }
    }
  }
}
