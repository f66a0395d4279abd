import PortableMath
import Text
import Timing

package enum FillMode: String, CaseIterable, Sendable {
  case removed, forwards, backwards, both
}

/// A change to one key path, or a group of animations, with its timing.
package struct Animation: Sendable {
  package enum Effect: Sendable {
    case change(PropertyChange)
    case group([Animation])
    /// It changes no property of the layer itself.
    case pieces(PieceAnimation)
  }

  package private(set) var key: String?
  package private(set) var timing: MediaTiming
  package private(set) var effect: Effect
  package let curve: TimingFunction
  package let hasFillMode: Bool
  package private(set) var staysAfterEnd: Bool
  package private(set) var showsWhileWaiting: Bool

  /// Without a `fillMode` the result stays, and the layer decides whether the start value shows.
  package init(
    key: String? = nil, timing: MediaTiming, curve: TimingFunction = .linear,
    fillMode: FillMode? = nil, isRemovedOnCompletion: Bool = false, effect: Effect
  ) {
    self.key = key
    self.timing = timing
    self.curve = curve
    self.effect = effect
    hasFillMode = fillMode != nil
    staysAfterEnd = !isRemovedOnCompletion && fillMode != .removed && fillMode != .backwards
    showsWhileWaiting = fillMode != .removed && fillMode != .forwards
  }

  /// Plays an animation on each piece of a text.
  package init(_ pieces: PieceAnimation) {
    self.init(
      key: pieces.animation.key, timing: MediaTiming(duration: pieces.duration),
      isRemovedOnCompletion: !pieces.animation.staysAfterEnd, effect: .pieces(pieces))
  }

  package var pieces: PieceAnimation? {
    if case .pieces(let pieces) = effect { pieces } else { nil }
  }

  /// If it animates pieces, this makes it last as long as those of some text take.
  package func countingPieces(in text: () -> TextLayout) -> Animation {
    guard let pieces else { return self }
    let counted = PieceAnimation(
      pieces.animation, per: pieces.kind, stagger: pieces.stagger,
      count: text().count(of: pieces.kind))
    var result = self
    result.effect = .pieces(counted)
    result.timing.duration = counted.duration
    return result
  }

  /// Without a fill mode, only the first animation of a key path shows its start value while it waits.
  /// - Parameter isAnimated: Whether an earlier animation overlaps a key path.
  func resolvingDefaultFill(isAnimated: (Property) -> Bool) -> Animation {
    var result = self
    switch effect {
    case .change(let change):
      if !hasFillMode { result.showsWhileWaiting = !isAnimated(change.property) }
    case .pieces(let pieces):
      result.effect = .pieces(
        PieceAnimation(
          pieces.animation.resolvingDefaultFill(isAnimated: isAnimated), per: pieces.kind,
          stagger: pieces.stagger, count: pieces.count))
    case .group(let children):
      result.effect = .group(
        children.indices.map { index in
          children[index].resolvingDefaultFill { property in
            children[..<index].reversed().contains { $0.hasChange(of: property) }
              || isAnimated(property)
          }
        })
    }
    return result
  }

  /// What it does to each key path, however deep in groups.
  package var changes: [PropertyChange] {
    switch effect {
    case .change(let change): [change]
    case .group(let children): children.flatMap(\.changes)
    case .pieces: []
    }
  }

  package var properties: [Property] { changes.map(\.property) }

  func hasChange(where matches: (PropertyChange) -> Bool) -> Bool {
    switch effect {
    case .change(let change): matches(change)
    case .group(let children): children.contains { $0.hasChange(where: matches) }
    case .pieces: false
    }
  }

  /// Whether it changes any part of a key path.
  package func hasChange(of property: Property) -> Bool {
    hasChange { $0.property.overlaps(property) }
  }

  /// With only some of its changes; nil if that leaves none.
  func filtered(_ keeps: (PropertyChange) -> Bool) -> Animation? {
    guard case .group(let children) = effect else { return hasChange(where: keeps) ? self : nil }
    var result = self
    let kept = children.compactMap { $0.filtered(keeps) }
    result.effect = .group(kept)
    return kept.isEmpty ? nil : result
  }

  /// The animation, with its `beginTime` counted from a time on its layer's clock.
  package func added(at time: Double) -> Animation {
    var result = self
    result.timing.clock.beginTime += time
    return result
  }

  /// The animation as an action runs it: it replaces the last one with its key, and is removed when it ends.
  package func asAction(forKey key: String) -> Animation {
    var result = self
    result.key = key
    result.staysAfterEnd = false
    return result
  }

  /// - Parameters:
  ///   - parentIsWaiting: The enclosing group has not begun, and leaves it to each child to show or not.
  ///   - parentIsAtEnd: The enclosing group is at the end of its pass.
  ///   - overshoot: How far the enclosing group's curve has carried its clock past either end.
  package func apply(
    atParentTime time: Double, parentIsWaiting: Bool = false, parentIsAtEnd: Bool = false,
    overshoot: Double = 0,
    to state: inout LayerState
  ) {
    let position = timing.position(atParentTime: time, holdsEnd: parentIsAtEnd)
    let isWaiting = parentIsWaiting || position.phase == .before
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
    case .pieces: break
    case .group(let children):
      // A group's curve eases the time that its children run on.
      let isEased = curve != .linear || (overshoot != 0 && timing.duration.isFinite)
      let easedTime = isEased ? progress * timing.duration : position.time
      let childTime = isEased ? easedTime.clamped(to: 0...timing.duration) : easedTime
      for child in children {
        child.apply(
          atParentTime: childTime, parentIsWaiting: isWaiting && !hasFillMode,
          parentIsAtEnd: childTime >= timing.duration, overshoot: easedTime - childTime, to: &state)
      }
    }
  }
}
