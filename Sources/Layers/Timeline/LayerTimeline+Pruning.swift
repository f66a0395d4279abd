import Timing

/// Dropping what can no longer be seen keeps the lists short, however many steps have gone before.
extension LayerTimeline {
  /// Drops the model changes that final settings have overwritten.
  mutating func pruneModelChanges() {
    var covered = ComponentSet()
    var edits: [ListEdit<ModelChange>] = []
    for change in scripted.modelChanges.reversed() {
      switch change {
      case .animationResult(let animation):
        if animation.hasChange(where: { covered.contains($0.property.components) }) {
          let rest = animation.filtered { !covered.contains($0.property.components) }
          edits.append(rest.map { .replace(.animationResult($0)) } ?? .remove)
        } else {
          edits.append(.keep)
        }
      case .setting(let setting, let owner):
        edits.append(covered.contains(setting.property.components) ? .remove : .keep)
        if owner == nil { covered.insert(setting.property.components) }
      }
    }
    scripted.modelChanges.apply(edits.reversed())
  }

  mutating func pruneAnimations(at moment: Moment) {
    guard moment.local >= nextPruningTime - timeSlack else { return }
    dropFinishedAnimations(at: moment)
    mergeFinishedShifts(at: moment)
    let pending = animations.lazy.filter { $0.isPrunable && !$0.isFinished(at: moment) }
    nextPruningTime = pending.map(\.animation.timing.endTime).min() ?? .infinity
  }

  /// Drops the finished animations that do not stay, and those that later finished ones cover.
  private mutating func dropFinishedAnimations(at moment: Moment) {
    var covered = ComponentSet()
    var edits: [ListEdit<LayerAnimation>] = []
    for added in animations.reversed() {
      guard added.isPrunable, added.isFinished(at: moment) else {
        edits.append(.keep)
        continue
      }
      let animation = added.animation
      guard animation.staysAfterEnd else {
        edits.append(.remove)
        continue
      }
      edits.append(added.removingChanges { covered.contains($0.property.components) })
      if case .change(let change) = animation.effect, change.hasFixedEndValue,
        animation.timing.endsAtItsEnd
      {
        covered.insert(change.property.components)
      }
    }
    animations.apply(edits.reversed())
  }

  /// Replaces a series of finished animations that each added something to a key path by one that adds
  /// their sum.
  private mutating func mergeFinishedShifts(at moment: Moment) {
    var edits = [ListEdit<LayerAnimation>](repeating: .keep, count: animations.count)
    var kept: [(position: Int, added: LayerAnimation)] = []
    for (position, added) in animations.enumerated() {
      guard let later = added.finishedShift(at: moment),
        let index = kept.lastIndex(where: { $0.added.animation.hasChange(of: later.property) }),
        let earlier = kept[index].added.finishedShift(at: moment),
        earlier.property.name == later.property.name
      else {
        kept.append((position, added))
        continue
      }
      let sum = PropertyChange(
        later.property, .basic(from: nil, to: nil, by: earlier.shift.adding(later.shift)))
      // The sum is over already, so any duration will do.
      let timing = MediaTiming(duration: 1)
      let end = min(kept[index].added.animation.timing.endTime, added.animation.timing.endTime)
      kept[index].added = LayerAnimation(
        Animation(timing: timing, effect: .change(sum)).added(at: end - timing.duration))
      edits[kept[index].position] = .replace(kept[index].added)
      edits[position] = .remove
    }
    animations.apply(edits)
  }
}

extension LayerAnimation {
  /// Whether it may be dropped or merged once it has finished. One that stays and may yet be removed must be
  /// kept, with all that it covers.
  var isPrunable: Bool { isFinal || (control == nil && !animation.staysAfterEnd) }

  /// What it has added to a key path, if it is over, did nothing else and cannot be removed. Opacities are left
  /// out, because they are clamped after each animation.
  fileprivate func finishedShift(at moment: Moment) -> (property: Property, shift: Value)? {
    guard isFinal, isFinished(at: moment), animation.staysAfterEnd,
      case .change(let change) = animation.effect, change.isRelative,
      change.property.root != "emitterCells",
      [.number, .angle, .point, .size].contains(change.property.kind),
      change.property.name != "opacity", change.property.name != "shadowOpacity"
    else { return nil }
    var state = LayerState.blank
    let before = change.property.read(state)
    animation.apply(atParentTime: animation.timing.endTime, to: &state)
    return (change.property, change.property.read(state).adding(before, times: -1))
  }
}
