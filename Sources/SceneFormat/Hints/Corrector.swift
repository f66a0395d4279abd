import Diagnostics
import JSONSource
import Layers

/// Works out what an object with mistakes was meant to be, from habits and from spelling.
///
/// The hints show the corrected members, and the reader goes on with the same ones. So it finds in one run
/// whatever would be left once the hints were followed.
struct Corrector {
  let vocabulary: Vocabulary
  let origin: SourceOrigin
  var object: CorrectedObject
  private let facts: LayerFacts
  /// Each habit is applied once at most, so the work ends.
  private var usedHabits: Set<Int> = []
  /// For the same reason, each key's spelling is looked up once.
  private var keysLookedUp: Set<String> = []

  /// The work grows faster than the count, and nobody writes an object with more by hand.
  static var mostMembers: Int { 100 }

  init(_ members: [JSON.Member], vocabulary: Vocabulary, facts: LayerFacts, in origin: SourceOrigin)
  {
    object = CorrectedObject(members)
    self.vocabulary = vocabulary
    self.facts = facts
    self.origin = origin
  }

  var corrections: [Correction] { object.corrections(showingKeys: isKnown) }

  /// Keys are corrected first, since the values that are right depend on them.
  mutating func correct() {
    if vocabulary.kind == .layer { correctStar() }
    while applyHabit() || respellKey() {}
    switch vocabulary.kind {
    case .layer:
      respellType()
      correctProperties()
      correctMadeUpAnimations()
    case .settings:
      // It gets no defaults, since a change leaves the layer's other properties as they are.
      return correctProperties()
    case .animation:
      correctAnimation()
    case .other:
      break
    }
    object.addDefaults(beside: facts.otherKeys)
  }

  // MARK: Mistakes

  /// The layer as it is with the corrections so far.
  var layer: LayerFacts { layer(withType: object["type"]) }

  private func layer(withType member: JSON.Member?) -> LayerFacts {
    guard vocabulary.kind == .layer, !facts.overriddenKeys.contains("type"),
      let name = member?.value.string
    else { return facts }
    var layer = facts
    layer.type = Spelling.likelyMeaning(of: name, among: LayerType.names).flatMap(LayerType.init)
    return layer
  }

  private func property(named key: String) -> Property? {
    vocabulary.hasLayerProperties ? Property.named(key) : nil
  }

  func isKnown(_ key: String) -> Bool {
    vocabulary.keys.contains(key) || property(named: key) != nil || KeyNames.isRemark(key)
      || (vocabulary.hasLayerProperties && key.namesParamOrCell)
  }

  private func mistake(in member: JSON.Member) -> Correction.Mistake? {
    guard isKnown(member.key) else { return .unknownKey }
    guard !member.value.isNull, !facts.overriddenKeys.contains(member.key) else { return nil }
    guard let property = property(named: member.key) else {
      return vocabulary.rejects(member) ? .wrongValue : nil
    }
    if let owner = property.owner, !layer.has(property) { return .keyOfOtherLayers(owner) }
    return property.rejects(member.value, in: origin) ? .wrongValue : nil
  }

  // MARK: Habits

  private mutating func applyHabit() -> Bool {
    let members = Dictionary(object.members.map { ($0.key.simplified, $0) }) { first, _ in first }
    for (index, habit) in vocabulary.habits.enumerated() where !usedHabits.contains(index) {
      guard apply(habit, to: members) else { continue }
      usedHabits.insert(index)
      return true
    }
    return false
  }

  /// - Parameter members: By their simplified keys.
  private mutating func apply(_ habit: Habit, to members: [String: JSON.Member]) -> Bool {
    let candidates = habit.simplifiedKeys.map { $0.compactMap { members[$0] } }
    guard !candidates.contains(where: \.isEmpty), habit.condition.map(holds) ?? true else {
      return false
    }
    for subject in candidates[0] {
      let matched = [subject] + candidates.dropFirst().map { $0[0] }
      var captures = JSONPattern.Captures()
      guard zip(habit.pattern, matched).allSatisfy({ $0.value.match($1.value, into: &captures) }),
        let mistake = mistake(in: subject)
      else { continue }
      // A key that is right here stays, whatever is wrong with its value.
      if case .wrongValue = mistake, case .placeholder(.value) = habit.pattern[0].value { continue }
      let replacement = habit.members(with: captures, for: subject)
      if replace(matched, with: replacement, because: mistake, note: habit.note) { return true }
    }
    return false
  }

  private func holds(_ condition: Habit.Condition) -> Bool {
    switch condition {
    case .lacks(let keys): !keys.contains { object[$0] != nil || facts.otherKeys.contains($0) }
    case .has(let keys): keys.contains { object[$0] != nil }
    case .isLayer(let types): layer.type.map(types.contains) ?? false
    case .hasFrame: facts.hasFrame
    }
  }

  /// False if the layer lacks one of the new properties, or if the object has one of the new keys already
  /// and the two values cannot be merged.
  private mutating func replace(
    _ old: [JSON.Member], with new: [JSON.Member], because mistake: Correction.Mistake,
    note: String?
  ) -> Bool {
    let newType = new.first { $0.key == "type" }
    var layer = layer(withType: newType ?? object["type"])
    guard new.count <= Self.mostMembers else { return false }
    // Without a type, only the properties of every layer are safe to suggest. But a habit that gives
    // a type, even one for the next habit to correct, knows which properties go with it.
    if newType == nil { layer.type = layer.type ?? .layer }
    var keys = old.map(\.key)
    var added: [JSON.Member] = []
    for member in new {
      let name = member.isDefault ? String(member.key.dropLast()) : member.key
      if let property = property(named: name), !layer.has(property) { return false }
      guard !keys.contains(member.key), let present = object[member.key] else {
        added.append(member)
        continue
      }
      guard let merged = present.value.merging(member.value) else { return false }
      keys.append(member.key)
      added.append(member.with(value: merged))
    }
    object.replace(keys, with: added, because: mistake, note: note)
    return true
  }

  // MARK: Spelling

  private mutating func respellKey() -> Bool {
    for member in object.members where !isKnown(member.key) {
      guard keysLookedUp.insert(member.key).inserted else { continue }
      let properties = vocabulary.hasLayerProperties ? Property.all.filter(layer.has) : []
      guard
        let meant = Spelling.likelyMeaning(
          of: member.key, among: vocabulary.keys + properties.map(\.name)), object[meant] == nil
      else { continue }
      object.replace([member.key], with: [member.with(key: meant)], because: .unknownKey)
      return true
    }
    return false
  }

  private mutating func respellType() {
    guard let member = object["type"], mistake(in: member) != nil,
      member.value.string != nil, let type = layer.type
    else { return }
    replaceValue(of: member, with: JSON(JSON.Payload.string(type.rawValue), at: member.keyOffset))
  }

  // MARK: Values

  /// Lottie's star becomes a path. No habit can say that, since it is computed from three keys.
  private mutating func correctStar() {
    let measures = ["points", "innerRadius", "outerRadius"]
    let numbers = measures.compactMap { object[$0]?.value.length }
    let kinds = ["type", "shape"].compactMap { object[$0] }
    guard let star = kinds.first(where: { $0.value.string?.folded == "star" }),
      numbers.count == measures.count, object["path"] == nil,
      let keys = ForeignValues.star(
        points: numbers[0], innerRadius: numbers[1], outerRadius: numbers[2]),
      let mistake = mistake(in: star)
    else { return }
    let members = JSON(keys, at: star.keyOffset).members ?? []
    object.replace([star.key, "type"] + measures, with: members, because: mistake)
  }

  private mutating func correctProperties() {
    for member in object.members where !facts.overriddenKeys.contains(member.key) {
      guard let property = property(named: member.key), layer.has(property),
        let value = property.corrected(member.value, in: origin)
      else { continue }
      replaceValue(of: member, with: value)
    }
  }

  mutating func replaceValue(of member: JSON.Member, with value: JSON) {
    object.replace([member.key], with: [member.with(value: value)], because: .wrongValue)
  }
}

extension JSON {
  /// The members of both, if both are objects and no key has two values that are not objects in turn.
  fileprivate func merging(_ other: JSON) -> JSON? {
    guard var merged = members, let others = other.members, others.count <= Corrector.mostMembers
    else { return nil }
    for member in others {
      guard let index = merged.firstIndex(where: { $0.key == member.key }) else {
        merged.append(member)
        continue
      }
      guard let value = merged[index].value.merging(member.value) else { return nil }
      merged[index] = member.with(value: value)
    }
    return JSON(.object(merged), at: range.lowerBound)
  }
}
