import Errors

extension String {
  package static var tooManyMarks: String {
    "this text has over \(Limits.combiningMarks) combining marks in a row"
  }

  /// Comparing or hashing a string normalizes it, and for a run of combining marks that takes the square
  /// of the run's length. So text from outside is checked with this first.
  package var hasTooManyMarks: Bool {
    guard utf8.count > 2 * Limits.combiningMarks, !utf8.isASCII else { return false }
    var run = 0
    return unicodeScalars.contains { scalar in
      run = scalar.value >= 0x300 && scalar.isMark ? run + 1 : 0
      return run > Limits.combiningMarks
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
