/// Helps with a name that is not one of the valid ones.
package enum Spelling {
  /// The end of a message: the name that was probably meant, or else the choices.
  package static func advice(for name: String, among candidates: [String]) -> String {
    guard let best = nearest(to: name, among: candidates) else { return "there are none" }
    if best.isClose { return "did you mean \(best.name.quoted)?" }
    return candidates.count <= 12 ? "use \(list(candidates))" : "the nearest is \(best.name.quoted)"
  }

  /// The candidate that a name is, or is probably a misspelling of.
  package static func likelyMeaning(of name: String, among candidates: [String]) -> String? {
    nearest(to: name, among: candidates).flatMap { $0.isClose ? $0.name : nil }
  }

  private static func nearest(to name: String, among candidates: [String])
    -> (name: String, isClose: Bool)?
  {
    func letters(_ word: String) -> [UInt8] {
      Array(String(word.unicodeScalars.prefix(64)).folded.utf8)
    }
    let typed = letters(name)
    // Of very many names only the first are tried, so that this takes under a millisecond.
    let mostLettersTried = 8000
    var scored: [(name: String, distance: Double)] = []
    var lettersTried = 0
    for candidate in candidates where lettersTried < mostLettersTried {
      let spelled = letters(candidate)
      scored.append((candidate, distance(from: typed, to: spelled)))
      lettersTried += spelled.count + 1
    }
    return scored.min { $0.distance < $1.distance }.map {
      ($0.name, $0.distance <= max(1, Double(typed.count) / 3))
    }
  }

  /// `"a", "b" or "c"`.
  package static func list(_ names: [String]) -> String {
    let quoted = names.map(\.quoted)
    guard let last = quoted.last, quoted.count > 1 else { return quoted.joined() }
    return quoted.dropLast().joined(separator: ", ") + " or " + last
  }

  /// Leaving out the start or the end of a name, as in `rotation` for `transform.rotation`, counts
  /// as little more than one slip.
  private static func distance(from typed: [UInt8], to name: [UInt8]) -> Double {
    let isAffix =
      typed.count > 3 && (name.starts(with: typed) || name.suffix(typed.count).elementsEqual(typed))
    let edits = Double(editDistance(typed, name))
    return isAffix ? min(edits, 1 + edits / 100) : edits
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
