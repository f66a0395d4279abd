/// Comparing or hashing text that is not ASCII normalizes it first, which is slow.
extension String {
  /// The steps of work that looking it up takes.
  package var cost: Int { utf8.isASCII ? utf8.count / 16 : 2 * utf8.count }

  /// The longest key or name, in bytes.
  package static var longestName: Int { 1000 }
  package static var tooManyMarks: String { "this text has over 32 combining marks in a row" }

  /// Normalizing a run of marks takes the square of its length. No language has 30.
  package var hasTooManyMarks: Bool {
    guard utf8.count > 64, !utf8.isASCII else { return false }
    var run = 0
    return unicodeScalars.contains { scalar in
      run = scalar.value >= 0x300 && scalar.isMark ? run + 1 : 0
      return run > 32
    }
  }
}

extension Unicode.Scalar {
  /// Whether normalizing may reorder it. Three Tibetan vowels only become such marks.
  fileprivate var isMark: Bool {
    properties.canonicalCombiningClass != .notReordered || value == 0xF73 || value == 0xF75
      || value == 0xF81
  }
}
