import Diagnostics
import JSONSource
import Layers

/// One error about an object: some members as they are written, and those that should stand in their place.
struct Correction {
  enum Mistake {
    case unknownKey
    case keyOfOtherLayers(LayerType)
    case wrongValue
  }

  let mistake: Mistake
  /// The member with the mistake. It may be right once others are added, and is then not among `removed`.
  let subject: JSON.Member
  let removed: [JSON.Member]
  let added: [JSON.Member]
  let notes: [String]

  var offset: Int {
    if case .wrongValue = mistake { subject.value.range.lowerBound } else { subject.keyOffset }
  }

  var message: String {
    guard !added.isEmpty || notes.isEmpty else { return "\(problem); \(notes[0])" }
    return "\(problem); \(remedy)" + (notes.isEmpty ? "" : " (\(notes.joined(separator: "; ")))")
  }

  private var problem: String {
    let key = subject.key.quoted
    return switch mistake {
    case .unknownKey: "unknown key \(key)"
    case .keyOfOtherLayers(let type): "\(key) belongs to \(type) layers"
    case .wrongValue: "\(key) cannot be \(subject.value.text(abridging: subject.value.isLong))"
    }
  }

  private var remedy: String {
    let json = added.map { "\($0.key.quoted): \($0.value.hintText)" }.joined(separator: ", ")
    if removed.isEmpty { return "add \(json)" }
    guard removed.map(\.key) == [subject.key] else {
      let keys = Spelling.list(removed.map(\.key), joinedBy: "and")
      return added.isEmpty ? "remove \(keys)" : "replace \(keys) with \(json)"
    }
    if added.isEmpty { return "remove it" }
    return meantWord.map { "did you mean \($0.quoted)?" } ?? "write \(json)"
  }

  /// The key, if only that changes, or the value, if that is only misspelled.
  private var meantWord: String? {
    guard added.count == 1, let new = added.first else { return nil }
    guard case .wrongValue = mistake else {
      return new.value.isEqual(to: subject.value) ? new.key : nil
    }
    guard new.key == subject.key, let old = subject.value.string, let word = new.value.string else {
      return nil
    }
    return Spelling.likelyMeaning(of: old, among: [word])
  }
}

extension JSON {
  func isEqual(to other: JSON) -> Bool { output.text == other.output.text }

  fileprivate var isLong: Bool { output.text.utf8.count > 60 }

  /// The user's own objects are left out, since they may have mistakes of their own, and so are long values.
  fileprivate var hintText: String {
    guard isMadeUp else {
      let hasObjects = members != nil || elements?.contains { $0.members != nil } == true
      return text(abridging: hasObjects || isLong)
    }
    if let elements { return "[\(elements.map(\.hintText).joined(separator: ", "))]" }
    guard let members else { return output.text }
    return "{\(members.map { "\($0.key.quoted): \($0.value.hintText)" }.joined(separator: ", "))}"
  }

  fileprivate func text(abridging: Bool) -> String {
    guard abridging else { return output.text }
    return members != nil ? "{...}" : elements != nil ? "[...]" : #""...""#
  }
}
