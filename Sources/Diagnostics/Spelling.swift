/// Helps with a name that is not one of the valid ones.
package enum Spelling {
  /// More choices than these are not listed.
  private static var mostListed: Int { 17 }
  /// Of very many names only the first are tried, so that a search takes under a millisecond.
  private static var mostLettersTried: Int { 8000 }

  /// The end of a message: the name that was probably meant, or else the choices.
  package static func advice(for name: String, among candidates: [String]) -> String {
    hint(for: name, among: candidates)
      ?? (candidates.isEmpty ? "there are none" : "none is spelled like that")
  }

  /// The same, but nil if there is no good guess, and there are too many choices to list.
  package static func hint(for name: String, among candidates: [String]) -> String? {
    if let meant = likelyMeaning(of: name, among: candidates) {
      return "did you mean \(meant.quoted)?"
    }
    return (1...mostListed).contains(candidates.count) ? "use \(list(candidates))" : nil
  }

  /// The candidate that a name is, or is probably a misspelling of.
  package static func likelyMeaning(of name: String, among candidates: [String]) -> String? {
    let typed = letters(of: name)
    var best: (name: String, slips: Int)?
    var completions: [String] = []
    var lettersTried = 0
    for candidate in candidates where lettersTried < mostLettersTried {
      let spelled = letters(of: candidate)
      lettersTried += spelled.count + 1
      if isMostOf(spelled, typed) { completions.append(candidate) }
      let allowed = best.map { $0.slips - 1 } ?? mostSlips(inLetters: typed.count)
      guard abs(spelled.count - typed.count) <= allowed else { continue }
      let slips = editDistance(typed, spelled)
      if slips <= allowed { best = (candidate, slips) }
    }
    return best?.name ?? (completions.count == 1 ? completions[0] : nil)
  }

  /// `"a", "b" or "c"`.
  package static func list(_ names: [String], joinedBy conjunction: String = "or") -> String {
    let quoted = names.map(\.quoted)
    guard let last = quoted.last, quoted.count > 1 else { return quoted.joined() }
    return quoted.dropLast().joined(separator: ", ") + " \(conjunction) " + last
  }

  private static func letters(of word: String) -> [UInt8] {
    Array(String(word.unicodeScalars.prefix(64)).folded.utf8)
  }

  /// With more slips than these, a word is more likely another word.
  private static func mostSlips(inLetters count: Int) -> Int {
    switch count {
    case ...1: 0
    case ...6: 1
    case ...13: 2
    default: 3
    }
  }

  /// Whether what was typed is the start or the end of a name, and at least half of it.
  private static func isMostOf(_ name: [UInt8], _ typed: [UInt8]) -> Bool {
    typed.count > 3 && 2 * typed.count >= name.count
      && (name.starts(with: typed) || name.suffix(typed.count).elementsEqual(typed))
  }

  /// The optimal string alignment distance: insertions, deletions, changes and swaps of neighbours each
  /// count as one.
  private static func editDistance(_ a: [UInt8], _ b: [UInt8]) -> Int {
    var above = Array(0...b.count)
    var older = above
    var row = above
    for i in a.indices {
      row[0] = i + 1
      for j in b.indices {
        var best = min(row[j] + 1, above[j + 1] + 1, above[j] + (a[i] == b[j] ? 0 : 1))
        if i > 0, j > 0, a[i] == b[j - 1], a[i - 1] == b[j] { best = min(best, older[j - 1] + 1) }
        row[j + 1] = best
      }
      swap(&older, &above)
      swap(&above, &row)
    }
    return above[b.count]
  }
}
