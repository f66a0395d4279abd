import JSONSource
import Layers

/// An animation's key path and values are corrected as the same key would be in `set`. So `"rotate"` to
/// `90` becomes `"transform.rotation"` to `"90deg"`.
extension Corrector {
  private static let valueKeys = ["from", "fromValue", "to", "toValue", "by", "byValue", "values"]

  mutating func correctAnimatedValues() {
    guard let keyPath = object["keyPath"], let name = keyPath.value.string,
      !keyPath.value.isTemplate, !name.namesParamOrCell
    else { return }
    let members = Self.valueKeys.compactMap { object[$0] }
    let first = members.lazy.compactMap { $0.key == "values" ? $0.value.elements?.first : $0.value }
      .first
    let example = first ?? JSON(JSON.Payload.number(0), at: keyPath.keyOffset)
    guard let (setting, note) = correctedSetting(name, to: example) else { return }

    func corrected(_ value: JSON) -> JSON {
      let result = correctedSetting(name, to: value)?.setting
      return result?.key == setting.key ? result?.value ?? value : value
    }
    let changed = members.compactMap { member -> JSON.Member? in
      let place = member.value.range.lowerBound
      let list = member.key == "values" ? member.value.elements : nil
      guard list?.count ?? 0 <= Self.mostMembers else { return nil }
      let value = list.map { JSON(.array($0.map(corrected)), at: place) } ?? corrected(member.value)
      return value.isEqual(to: member.value) ? nil : member.with(value: value)
    }
    guard setting.key != name else {
      for member in changed { object.replace([member.key], with: [member], because: .wrongValue) }
      return
    }
    let newName = JSON(JSON.Payload.string(setting.key), at: keyPath.value.range.lowerBound)
    let all = [keyPath.with(value: newName)] + changed
    object.replace(all.map(\.key), with: all, because: .wrongValue, note: note)
  }

  /// Keyframes of several properties have become a group, whose hint must be right throughout.
  mutating func correctMadeUpGroup() {
    guard let group = object["animations"], let animations = group.value.elements,
      !animations.isEmpty,
      animations.allSatisfy(\.isMadeUp)
    else { return }
    let place = group.value.range.lowerBound
    let corrected = animations.map { animation in
      var corrector = Corrector(
        animation.members ?? [], vocabulary: vocabulary, facts: layer, in: origin)
      corrector.correctAnimatedValues()
      return JSON(.object(corrector.object.members), at: place)
    }
    let list = JSON(.array(corrected), at: place)
    if !list.isEqual(to: group.value) { replaceValue(of: group, with: list) }
  }

  /// Nil unless it comes to one property of this layer.
  private func correctedSetting(_ keyPath: String, to value: JSON) -> (
    setting: JSON.Member, note: String?
  )? {
    if let property = Property.named(keyPath), layer.has(property),
      !property.rejects(value, in: origin)
    {
      return (JSON.Member(key: keyPath, keyOffset: value.range.lowerBound, value: value), nil)
    }
    var corrector = Corrector(
      [JSON.Member(key: keyPath, keyOffset: value.range.lowerBound, value: value)],
      vocabulary: Vocabulary(of: SettingsElement.self, in: origin), facts: layer, in: origin)
    corrector.correct()
    let members = corrector.object.members
    guard members.count == 1, Property.named(members[0].key).map(layer.has) == true else {
      return nil
    }
    return (members[0], corrector.corrections.first?.notes.first)
  }
}
