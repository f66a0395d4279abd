/// Tells a faulty file of the expected kind, which messages should quote, from some other file, which
/// they must not: a scene can name `.env` as easily as its own parts.
extension SourceFile {
  /// Whether the file was meant as an object with some of these keys.
  /// - Parameter json: What was parsed of it; nil if that failed.
  package func resemblesObject(_ json: JSON?, withKeys keys: [String]) -> Bool {
    guard let json else { return isBrokenObject(withKeys: keys) }
    guard let members = json.members?.prefix(100) else { return false }
    let known = members.count { Spelling.likelyMeaning(of: $0.key, among: keys) != nil }
    return 2 * known >= members.count
  }

  /// It must be JSON as far as its first brace, unless it was pasted with a Markdown fence. One of the
  /// keys must follow soon, in any kind of quotes or none.
  private func isBrokenObject(withKeys keys: [String]) -> Bool {
    let start = text.prefix(1 << 16)
    guard let brace = start.firstIndex(of: UInt8(ascii: "{")),
      start.starts(with: "```".utf8) || brace < firstProblemOffset ?? .max
    else { return false }
    let wanted = Set(keys.map(\.folded))
    let beforeColons = String(decoding: start[brace...], as: UTF8.self).split(separator: ":")
    return beforeColons.dropLast().contains { piece in
      let words = piece.suffix(80).split { !$0.isLetter && !$0.isNumber && $0 != "_" }
      return words.last.map { wanted.contains(String($0).folded) } ?? false
    }
  }
}
