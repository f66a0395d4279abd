import Diagnostics

/// Tells a faulty file of the expected kind, which messages should quote, from some other file, which
/// they must not: a scene can name `.env` as easily as its own parts.
extension SourceFile {
  /// For a file that could not be parsed: whether it was meant to hold an object with one of these keys.
  ///
  /// It must be JSON as far as its first bracket, unless it was pasted with a Markdown fence. The key
  /// must follow soon, in any kind of quotes or none.
  /// - Parameter holdingContainers: Whether the key counts only before a list or an object.
  package func resemblesJSON(withKeys keys: [String], holdingContainers: Bool = false) -> Bool {
    let start = text.prefix(1 << 16)
    guard let bracket = start.firstIndex(where: "{[".utf8.contains),
      start.starts(with: "```".utf8) || bracket <= firstProblemOffset ?? .max
    else { return false }
    let wanted = Set(keys.map(\.folded))
    let pieces = String(decoding: start[bracket...], as: UTF8.self).split(separator: ":")
    return zip(pieces, pieces.dropFirst()).contains { beforeColon, afterColon in
      let words = beforeColon.suffix(80).split { !$0.isLetter && !$0.isNumber && $0 != "_" }
      let isContainer = afterColon.first { !$0.isWhitespace }.map("{[".contains) == true
      return wanted.contains(String(words.last ?? "").folded) && (isContainer || !holdingContainers)
    }
  }
}

extension JSON {
  /// The share of an object's keys that are among `known`, or are misspellings of them. It is 1 for an
  /// empty object, and 0 for what is not an object.
  package func shareOfKeys(like known: [String]) -> Double {
    guard let members = members?.prefix(100) else { return 0 }
    let count = members.count { Spelling.likelyMeaning(of: $0.key, among: known) != nil }
    return members.isEmpty ? 1 : Double(count) / Double(members.count)
  }
}
