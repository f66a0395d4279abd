import JSONSource
import Layers

/// The members of an object while they are being corrected. It remembers which of the written members
/// each has come from, so that a chain of changes is reported as one.
struct CorrectedObject {
  private struct Entry {
    let member: JSON.Member
    /// Entries and written members that have been changed together have the same group.
    var group: Int
  }

  private let written: [JSON.Member]
  private var groupOfWritten: [Int]
  private var entries: [Entry]
  /// These are added at the end, unless the object has their keys by then.
  private var defaults: [Entry] = []
  /// By the index of a written member.
  private var mistakes: [Int: Correction.Mistake] = [:]
  private var notes: [(writtenIndex: Int, text: String)] = []

  init(_ members: [JSON.Member]) {
    written = members
    groupOfWritten = Array(members.indices)
    entries = members.enumerated().map { Entry(member: $1, group: $0) }
  }

  var members: [JSON.Member] { entries.map(\.member) }

  subscript(key: String) -> JSON.Member? { entries.first { $0.member.key == key }?.member }

  /// - Parameters:
  ///   - keys: Those to remove, starting with the one that has the mistake.
  ///   - added: A key that ends in `?` is a default.
  mutating func replace(
    _ keys: [String], with added: [JSON.Member], because mistake: Correction.Mistake,
    note: String? = nil
  ) {
    guard let index = entries.firstIndex(where: { $0.member.key == keys.first }) else { return }
    // A group's number is the index of one of its written members.
    let group = entries[index].group
    if mistakes[group] == nil { mistakes[group] = mistake }
    if let note { notes.append((group, note)) }
    join(Set(entries.filter { keys.contains($0.member.key) }.map(\.group)), into: group)

    let place = entries[..<index].count { !keys.contains($0.member.key) }
    entries.removeAll { keys.contains($0.member.key) }
    let new = added.filter { !$0.isDefault }.map { Entry(member: $0, group: group) }
    entries.insert(contentsOf: new, at: place)
    for member in added where member.isDefault {
      let plain = member.with(key: String(member.key.dropLast()))
      defaults.removeAll { $0.member.key == plain.key }
      defaults.append(Entry(member: plain, group: group))
    }
  }

  private mutating func join(_ groups: Set<Int>, into group: Int) {
    groupOfWritten = groupOfWritten.map { groups.contains($0) ? group : $0 }
    for index in entries.indices where groups.contains(entries[index].group) {
      entries[index].group = group
    }
    for index in defaults.indices where groups.contains(defaults[index].group) {
      defaults[index].group = group
    }
  }

  /// - Parameter otherKeys: Those that the layer has from its styles and components.
  mutating func addDefaults(beside otherKeys: Set<String>) {
    for entry in defaults {
      let property = Property.named(entry.member.key)
      let isGiven = (members.map(\.key) + otherKeys).contains { key in
        key == entry.member.key || Property.named(key).flatMap { property?.overlaps($0) } == true
      }
      if !isGiven { entries.append(entry) }
    }
    defaults = []
  }

  /// One for each group that has changed.
  /// - Parameter isKnown: A key that is not has come out of an inner object, and gets an error of its own.
  func corrections(showingKeys isKnown: (String) -> Bool) -> [Correction] {
    var seen: Set<Int> = []
    return mistakes.sorted { $0.key < $1.key }.compactMap { index, mistake in
      let group = groupOfWritten[index]
      guard seen.insert(group).inserted else { return nil }
      let before = written.indices.filter { groupOfWritten[$0] == group }.map { written[$0] }
      let after = entries.filter { $0.group == group }.map(\.member)
      return Correction(
        mistake: mistake, subject: written[index],
        removed: before.filter { !after.contains(where: $0.isEqual) },
        added: after.filter { !before.contains(where: $0.isEqual) && isKnown($0.key) },
        notes: notes.filter { groupOfWritten[$0.writtenIndex] == group }.map(\.text))
    }
  }
}

extension JSON.Member {
  var isDefault: Bool { key.hasSuffix("?") }

  func with(key: String) -> Self { Self(key: key, keyOffset: keyOffset, value: value) }

  func with(value: JSON) -> Self { Self(key: key, keyOffset: keyOffset, value: value) }

  fileprivate func isEqual(to other: Self) -> Bool {
    key == other.key && value.isEqual(to: other.value)
  }
}
