/// A value that is set while an animation of its key path runs is hidden by that animation. In Core
/// Animation it shows when the animation ends and is removed. Here a finished animation stays, so it
/// has to give way.
extension LayerTimeline {
  /// Notes which animations hide the latest setting, and would go on hiding it once they have ended.
  package mutating func noteAnimations(hiding property: Property, at moment: Moment) {
    for index in animations.indices where animations[index].willHide(property, at: moment) {
      animations[index].firstHiddenSetting = scripted.lastSerial
    }
  }

  /// The key paths on which finished animations still hide a setting.
  package func hiddenProperties(at moment: Moment) -> [Property] {
    animations.flatMap { settings(hiddenBy: $0, at: moment) }.map(\.property)
  }

  /// Moves the results of finished animations underneath the settings that they hide. A result still
  /// shows where a setting covers only a part of it, and shows again if the setting is taken back.
  package mutating func revealSettings(at moment: Moment) {
    var edits: [ListEdit<LayerAnimation>] = []
    for index in animations.indices {
      let hidden = settings(hiddenBy: animations[index], at: moment)
      if animations[index].isFinished(at: moment) { animations[index].firstHiddenSetting = nil }
      func hidesSetting(_ change: PropertyChange) -> Bool {
        hidden.contains { $0.property.overlaps(change.property) }
      }
      guard let serial = hidden.first?.serial,
        let position = scripted.modelChanges.firstIndex(where: { $0.setting?.serial == serial }),
        let result = animations[index].animation.filtered(hidesSetting)
      else {
        edits.append(.keep)
        continue
      }
      scripted.modelChanges.insert(.animationResult(result), at: position)
      edits.append(animations[index].removingChanges(where: hidesSetting))
    }
    animations.apply(edits)
    nextPruningTime = -.infinity
    if animatesLayout { layoutRevision += 1 }
  }

  /// Empty unless the animation has finished.
  private func settings(hiddenBy added: LayerAnimation, at moment: Moment) -> [Setting] {
    guard let first = added.firstHiddenSetting, added.isFinished(at: moment) else { return [] }
    return scripted.modelChanges.compactMap(\.setting).filter { setting in
      setting.serial >= first
        && added.animation.hasBegunToReplace(setting.property, atParentTime: .infinity)
    }
  }
}

extension LayerAnimation {
  fileprivate func willHide(_ property: Property, at moment: Moment) -> Bool {
    firstHiddenSetting == nil && animation.timing.endTime.isFinite && !isFinished(at: moment)
      && animation.hasBegunToReplace(property, atParentTime: time(at: moment))
  }
}

extension Animation {
  /// Whether it is under way on a key path, and will leave a value of its own there. One that only adds
  /// to the value underneath hides nothing.
  fileprivate func hasBegunToReplace(_ property: Property, atParentTime time: Double) -> Bool {
    let position = timing.position(atParentTime: time)
    guard staysAfterEnd, position.phase != .before else { return false }
    switch effect {
    case .change(let change):
      return !change.isRelative && change.property.overlaps(property)
    case .pieces: return false
    case .group(let children):
      let childTime = position.phase == .after || position.iteration > 0 ? .infinity : position.time
      return children.contains { $0.hasBegunToReplace(property, atParentTime: childTime) }
    }
  }
}
