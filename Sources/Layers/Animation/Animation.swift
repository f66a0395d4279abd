import PortableMath
import Timing

package enum FillMode: String, CaseIterable, Sendable {
  case removed, forwards, backwards, both
}

/// A change to one key path, or a group of animations, with its timing.
package struct Animation: Sendable {
  package enum Effect: Sendable {
    case change(PropertyChange)
    case group([Animation])
  }

  package private(set) var key: String?
  package private(set) var timing: MediaTiming
  package private(set) var effect: Effect
  /// About how many changes and groups are gone through in listing its `changes`.
  package let size: Int
  private let curve: TimingFunction
  private let hasFillMode: Bool
  private(set) var staysAfterEnd: Bool
  private var showsWhileWaiting: Bool

  /// Without a `fillMode` the result stays, and the layer decides whether the start value shows.
  package init(
    key: String? = nil, timing: MediaTiming, curve: TimingFunction = .linear,
    fillMode: FillMode? = nil, isRemovedOnCompletion: Bool = false, effect: Effect
  ) {
    (self.key, self.timing, self.curve, self.effect) = (key, timing, curve, effect)
    size =
      if case .group(let children) = effect {
        children.reduce(1) { $0 + $1.size + $1.changes.count / 4 }
      } else { 1 }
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

  /// What it does to each key path, however deep in groups.
  package var changes: [PropertyChange] {
    switch effect {
    case .change(let change): [change]
    case .group(let children): children.flatMap(\.changes)
    }
  }

  /// With only some of its changes; nil if that leaves none.
  func filtered(_ keeps: (PropertyChange) -> Bool) -> Animation? {
    guard case .group(let children) = effect else { return changes.allSatisfy(keeps) ? self : nil }
    var result = self
    let kept = children.compactMap { $0.filtered(keeps) }
    result.effect = .group(kept)
    return kept.isEmpty ? nil : result
  }

  /// As it is when it is added at a time on its layer's clock.
  package func added(at time: Double) -> Animation {
    var result = self
    result.timing.clock.beginTime += time
    return result
  }

  /// As an action runs it: in place of the last one for its key, and only until it ends.
  package func asAction(forKey key: String) -> Animation {
    var result = self
    (result.key, result.staysAfterEnd) = (key, false)
    return result
  }

  /// - Parameters:
  ///   - parentWaits: The enclosing group has not begun, and leaves it to each child to show or not.
  ///   - parentRests: The enclosing group is at the end of its pass.
  ///   - overshoot: How far the enclosing group's curve has carried its clock past either end.
  package func apply(
    atParentTime time: Double, parentWaits: Bool = false, parentRests: Bool = false,
    overshoot: Double = 0,
    to state: inout LayerState
  ) {
    let position = timing.position(atParentTime: time, holdsEnd: parentRests)
    let isWaiting = parentWaits || position.phase == .before
    if (isWaiting && !showsWhileWaiting) || (position.phase == .after && !staysAfterEnd) { return }
    var progress = curve.value(at: position.time / timing.duration, isWaiting: isWaiting)
    if overshoot != 0, curve == .linear, position.phase == .active, progress == 0 || progress == 1,
      !timing.autoreverses
    {
      // An animation that shares that end with its group overshoots with it.
      progress += overshoot * timing.clock.speed / timing.duration
    }

    switch effect {
    case .change(let change):
      change.apply(
        progress: progress, iteration: timing.autoreverses ? 0 : position.iteration, to: &state)
    case .group(let children):
      // A group's curve bends the clock that its children run on.
      let isBent = curve != .linear || (overshoot != 0 && timing.duration.isFinite)
      let bent = isBent ? progress * timing.duration : position.time
      let childTime = isBent ? bent.clamped(to: 0...timing.duration) : bent
      for child in children {
        child.apply(
          atParentTime: childTime, parentWaits: isWaiting && !hasFillMode,
          parentRests: childTime >= timing.duration, overshoot: bent - childTime, to: &state)
      }
    }
  }
}
