import JSONSource
import Layers
import PortableMath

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

    let unit = unit(of: members.flatMap(\.value.numbers), for: name)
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

  /// GSAP's `"to": "+=80"` becomes `"by": 80`.
  mutating func correctRelativeValue() {
    guard let member = object["to"], object["by"] == nil,
      let name = object["keyPath"]?.value.string, Property.named(name)?.kind != .text,
      let difference = member.value.string.flatMap(ForeignValues.difference)
    else { return }
    let value = JSON(difference, at: member.value.range.lowerBound)
    object.replace(["to"], with: [member.with(key: "by").with(value: value)], because: .wrongValue)
  }

  /// Framer Motion's `"to": [1, 0.5, 1]` for a single number becomes `"values"`.
  mutating func correctListOfTargets() {
    guard let member = object["to"], object["from"] == nil, object["values"] == nil,
      let name = object["keyPath"]?.value.string, let items = member.value.elements,
      (2...Self.mostMembers).contains(items.count),
      Property.named(name)?.rejects(member.value, in: origin) != false,
      items.allSatisfy({ canBeCorrected(name, to: $0) })
    else { return }
    // A scale may also be a pair, or Lottie's three percentages, of which the last is 100.
    let mayBeScales = items.count == 2 || items.last?.number == 100
    if mayBeScales, canBeCorrected(name, to: member.value) { return }
    object.replace(["to"], with: [member.with(key: "values")], because: .wrongValue)
  }

  /// Each of the `timings` is corrected as a `timing` would be.
  mutating func correctTimings() {
    guard let member = object["timings"] ?? object["timingFunctions"],
      let items = member.value.elements, items.count <= Self.mostMembers
    else { return }
    let corrected = items.map { item in
      var corrector = Corrector(
        [member.with(key: "timing").with(value: item)], vocabulary: vocabulary, facts: layer,
        in: origin)
      corrector.correct()
      return corrector.object["timing"]?.value ?? item
    }
    let list = JSON(.array(corrected), at: member.value.range.lowerBound)
    if !list.isEqual(to: member.value) { replaceValue(of: member, with: list) }
  }

  /// GSAP and `UIView.animate` change several properties at once, as in `"to": {"opacity": 1, "scale": 2}`.
  /// That becomes a group, with an animation for each property. In GSAP and Framer Motion, `x` and `y` are offsets.
  mutating func separateProperties() {
    let written = (Self.valueKeys + ["animations"]).compactMap { object[$0] }
    guard object["keyPath"] == nil, let place = written.first?.value.range.lowerBound,
      written.allSatisfy({ (1...Self.mostMembers).contains($0.value.members?.count ?? 0) })
    else { return }
    var names: [String] = []
    var values: [String: [JSON.Member]] = [:]
    for member in written {
      let role = member.key == "animations" ? "to" : member.key
      for change in member.value.members ?? [] {
        if values[change.key] == nil { names.append(change.key) }
        // Keyframes have their own start.
        if role == "values" { values[change.key] = [] }
        values[change.key, default: []].append(change.with(key: role))
      }
    }
    guard names.allSatisfy(isKeyPathOrHabit) else { return }
    let animations = names.map { name in
      let keyPath = JSON(
        JSON.Payload.string(["x": "translateX", "y": "translateY"][name] ?? name), at: place)
      return [JSON.Member(key: "keyPath", keyOffset: place, value: keyPath)]
        + values[name, default: []]
    }
    let list = JSON(.array(animations.map { JSON(.object($0), at: place) }), at: place)
    let group = [JSON.Member(key: "animations", keyOffset: place, value: list)]
    object.replace(
      written.map(\.key), with: names.count == 1 ? animations[0] : group, because: .wrongValue)
  }

  /// The user cannot be told of mistakes in an animation that a hint has made up, so the hint must show
  /// it without any.
  mutating func correctMadeUpAnimations() {
    guard let member = object["animations"], let animations = member.value.elements,
      animations.allSatisfy(\.isMadeUp)
    else { return }
    let place = member.value.range.lowerBound
    var facts = layer
    facts.hasFrame = facts.hasFrame || object["frame"] != nil
    let corrected = animations.map { animation in
      var corrector = Corrector(
        animation.members ?? [], vocabulary: Vocabulary(of: AnimationElement.self, in: origin),
        facts: facts, in: origin)
      corrector.correct()
      return JSON(.object(corrector.object.members), at: place)
    }
    let list = JSON(.array(corrected), at: place)
    if !list.isEqual(to: member.value) { replaceValue(of: member, with: list) }
  }

  private func isKeyPathOrHabit(_ name: String) -> Bool {
    Property.named(name) != nil
      || Habit.ofKeyPaths.contains { $0.simplifiedKeys[0].contains(name.simplified) }
  }

  /// The unit of a bare number is guessed from its size. All the numbers of one animation have the same
  /// unit, so the largest decides: in scales from 40 to 100, the 40 is a percentage too.
  private func unit(of numbers: [Double], for keyPath: String) -> String? {
    guard let largest = numbers.map(abs).max(), largest > 0,
      let value = correctedSetting(keyPath, to: JSON(JSON.Payload.number(largest), at: 0))?.setting
        .value
    else { return nil }
    return value.string?.hasSuffix("deg") == true
      ? "deg" : value.number == largest / 100 ? "%" : nil
  }

  private func canBeCorrected(_ keyPath: String, to value: JSON) -> Bool {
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
  fileprivate var numbers: [Double] { elements?.flatMap(\.numbers) ?? number.map { [$0] } ?? [] }

  /// With a unit after each of those numbers, except 0.
  fileprivate func inUnit(_ unit: String) -> JSON {
    if let elements { return JSON(.array(elements.map { $0.inUnit(unit) }), at: range.lowerBound) }
    guard let number, number != 0 else { return self }
    return JSON(JSON.Payload.string(number.shortDescription + unit), at: range.lowerBound)
  }
}
