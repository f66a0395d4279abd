/// A value that is set while an animation of its key path runs is hidden by that animation. In Core
/// Animation it shows when the animation ends and is removed. Here a finished animation stays, so it
/// has to give way.
extension Epoch {
  /// Notes which animations hide the latest setting, and would go on hiding it once they have ended.
  package mutating func noteAnimations(hiding property: Property, at moment: Moment) {
    for index in animations.indices where animations[index].firstHiddenSetting == nil {
      let playing = animations[index]
      guard playing.animation.timing.endTime.isFinite, !playing.isFinished(at: moment) else {
        continue
      }
      let time = playing.warp?(moment.scene) ?? moment.local
      if playing.animation.hasBegunToReplace(property, atParentTime: time) {
        animations[index].firstHiddenSetting = latestSetting
      }
    }
  }

  /// The key paths on which finished animations still hide a setting.
  package func hiddenProperties(at moment: Moment) -> [Property] {
    animations.filter { $0.isFinished(at: moment) }.flatMap(settings(hiddenBy:)).map(\.property)
  }

  /// Moves the results of finished animations underneath the settings that they hide. A result still
  /// shows where a setting covers only a part of it, and shows again if the setting is taken back.
  package mutating func revealSettings(at moment: Moment) {
    animations = animations.compactMap { playing in
      guard playing.isFinished(at: moment) else { return playing }
      let hidden = settings(hiddenBy: playing)
      var playing = playing
      playing.firstHiddenSetting = nil
      func hides(_ change: PropertyChange) -> Bool {
        hidden.contains { $0.property.overlaps(change.property) }
      }
      let place = writes.firstIndex {
        if case .setting(let setting, _) = $0 {
          setting.serial == hidden.first?.serial
        } else {
          false
        }
      }
      guard let place, let result = playing.animation.filtered(hides) else { return playing }
      writes.insert(.result(result), at: place)
      return playing.animation.filtered { !hides($0) }.map(playing.with)
    }
  }

  private func settings(hiddenBy playing: Playing) -> [Setting] {
    guard let first = playing.firstHiddenSetting else { return [] }
    return settings.filter { setting in
      setting.serial >= first
        && playing.animation.hasBegunToReplace(setting.property, atParentTime: .infinity)
    }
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
    case .group(let children):
      let childTime = position.phase == .after || position.iteration > 0 ? .infinity : position.time
      return children.contains { $0.hasBegunToReplace(property, atParentTime: childTime) }
    }
  }
}
