import Diagnostics
import JSONSource
import Layers

/// Gives an animation the form that it has here: one key path with its values, or a group.
extension Corrector {
  /// Each step leaves a form that the later ones understand.
  mutating func correctAnimation() {
    correctTimings()
    separateScaleAxes()
    separateProperties()
    correctRelativeValue()
    correctListOfTargets()
    correctAnimatedValues()
    correctMadeUpAnimations()
  }

  /// Each of the `timings` is corrected as a `timing` would be.
  private mutating func correctTimings() {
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

  /// A scale of `[x, y]`, or Lottie's `[x, y, 100]`, becomes one number if the two are always equal, and
  /// else an object of both. An animation of the whole `transform` would undo the layer's rotation.
  private mutating func separateScaleAxes() {
    guard let keyPath = object["keyPath"],
      ["scale", "scaleeffect", "transform.scale"].contains(keyPathName?.simplified)
    else { return }
    let members = Self.valueKeys.compactMap { object[$0] }
    func scales(of member: JSON.Member) -> [[Double]] {
      (member.key == "values" ? member.value.elements ?? [] : [member.value]).map(\.numbers)
    }
    let all = members.flatMap(scales)
    let arePairs = all.allSatisfy {
      $0.count == 2 || ($0.count == 3 && ($0[2] == 100 || $0 == [$0[0], $0[0], 1]))
    }
    guard arePairs, (1...Self.mostMembers).contains(all.count) else { return }
    let whole = all.joined().contains { $0 >= ForeignValues.smallestPercentage } ? 100.0 : 1
    func factors(of member: JSON.Member, along axis: Int) -> JSONOutput {
      let factors = scales(of: member).map { $0[axis] / whole }
      return member.key == "values" ? .numbers(factors) : .number(factors[0])
    }
    let isUniform = all.allSatisfy { $0[0] == $0[1] }
    let changed = members.map { member in
      let x = factors(of: member, along: 0)
      let value = isUniform ? x : .object(["scaleX": x, "scaleY": factors(of: member, along: 1)])
      return member.with(value: JSON(value, at: member.value.range.lowerBound))
    }
    object.replace(
      members.map(\.key) + ["keyPath"], with: (isUniform ? [keyPath] : []) + changed,
      because: .wrongValue)
  }

  /// GSAP and `UIView.animate` change several properties at once, as in `"to": {"opacity": 1, "scale": 2}`.
  /// That becomes a group, with an animation for each property. In GSAP and Framer Motion, `x` and `y` are offsets.
  private mutating func separateProperties() {
    let written = (Self.valueKeys + ["animations"]).compactMap { object[$0] }
    guard object["keyPath"] == nil, !layer.impliesKeyPath,
      let place = written.first?.value.range.lowerBound,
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
    guard names.allSatisfy(Habit.knowsKeyPath) else { return }
    // A group has no keyframes, so what belongs to those goes to the animations that have them.
    let hasKeyframes = written.contains { $0.key == "values" }
    let ofKeyframes =
      hasKeyframes ? ["keyTimes", "timings", "calculationMode"].compactMap { object[$0] } : []
    let animations = names.map { name in
      let keyPath = ["x": "translateX", "y": "translateY"][name] ?? name
      let first = JSON.Member(
        key: "keyPath", keyOffset: place, value: JSON(JSON.Payload.string(keyPath), at: place))
      let own = values[name, default: []]
      return [first] + own + (own.contains { $0.key == "values" } ? ofKeyframes : [])
    }
    let list = JSON(.array(animations.map { JSON(.object($0), at: place) }), at: place)
    let group = [JSON.Member(key: "animations", keyOffset: place, value: list)]
    object.replace(
      (written + ofKeyframes).map(\.key), with: names.count == 1 ? animations[0] : group,
      because: .wrongValue)
  }

  /// GSAP's `"to": "+=80"` becomes `"by": 80`.
  private mutating func correctRelativeValue() {
    guard let member = object["to"], object["by"] == nil, let name = keyPathName,
      let difference = member.value.string.flatMap(ForeignValues.difference),
      !canBeCorrected(name, to: member.value)
    else { return }
    let isAngle = Property.named(name)?.kind == .angle
    let number = JSON(difference, at: member.value.range.lowerBound)
    let value = (isAngle ? Placeholder.angle.capture(number) : nil) ?? number
    guard canBeCorrected(name, to: value) else { return }
    object.replace(["to"], with: [member.with(key: "by").with(value: value)], because: .wrongValue)
  }

  /// Framer Motion's `"to": [1, 0.5, 1]` for a single number becomes `"values"`.
  private mutating func correctListOfTargets() {
    guard let member = object["to"], object["from"] == nil, object["values"] == nil,
      let name = keyPathName, let items = member.value.elements,
      (2...Self.mostMembers).contains(items.count),
      Property.named(name)?.rejects(member.value, in: origin) != false,
      items.allSatisfy({ canBeCorrected(name, to: $0) })
    else { return }
    object.replace(["to"], with: [member.with(key: "values")], because: .wrongValue)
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
}
