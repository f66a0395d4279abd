import JSONSource
import Layers
import PortableMath

/// An animation's key path and values are corrected as the same key would be in `set`. So `"rotate"` to
/// `90` becomes `"transform.rotation"` to `"90deg"`.
extension Corrector {
  static let valueKeys = ["from", "fromValue", "to", "toValue", "by", "byValue", "values"]

  /// The key path as it is written, unless it is an expression or names a param or a cell.
  var keyPathName: String? {
    guard let keyPath = object["keyPath"]?.value, !keyPath.isTemplate else { return nil }
    return keyPath.string.flatMap { $0.namesParamOrCell ? nil : $0 }
  }

  mutating func correctAnimatedValues() {
    guard let keyPath = object["keyPath"], let name = keyPathName else { return }
    let members = Self.valueKeys.compactMap { object[$0] }
    let first = members.lazy.compactMap { $0.key == "values" ? $0.value.elements?.first : $0.value }
      .first
    let example = first ?? JSON(JSON.Payload.number(0), at: keyPath.keyOffset)
    guard let (setting, note) = correctedSetting(name, to: example) else { return }

    let unit = sharedUnit(of: members.flatMap(\.value.numbers), for: name)
    func corrected(_ value: JSON) -> JSON {
      let result = correctedSetting(name, to: unit.map(value.inUnit) ?? value)?.setting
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

  /// The unit of a bare number is guessed from its size, but all the numbers of one animation have the same
  /// unit. In scales from 40 to 100 the 40 is a percentage too, and in a turn from 2.5 to 90 both are degrees.
  private func sharedUnit(of numbers: [Double], for keyPath: String) -> String? {
    guard let largest = numbers.map(abs).max(), largest > 0,
      let corrected = correctedSetting(keyPath, to: JSON(JSON.Payload.number(largest), at: 0))?
        .setting.value
    else { return nil }
    // Only an angle is corrected to a string.
    if corrected.string != nil {
      return numbers.contains(where: ForeignValues.looksLikeDegrees) ? "deg" : "rad"
    }
    let wasTakenForPercentage = corrected.number == largest / 100
    return wasTakenForPercentage ? "%" : nil
  }

  func canBeCorrected(_ keyPath: String, to value: JSON) -> Bool {
    guard let setting = correctedSetting(keyPath, to: value)?.setting else { return false }
    return Property.named(setting.key)?.rejects(setting.value, in: origin) == false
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

extension JSON {
  /// The number that it is, or the numbers in its lists.
  var numbers: [Double] { elements?.flatMap(\.numbers) ?? number.map { [$0] } ?? [] }

  /// With a unit after each of those numbers, except 0.
  fileprivate func inUnit(_ unit: String) -> JSON {
    if let elements { return JSON(.array(elements.map { $0.inUnit(unit) }), at: range.lowerBound) }
    guard let number, number != 0 else { return self }
    return JSON(JSON.Payload.string(number.shortDescription + unit), at: range.lowerBound)
  }
}
