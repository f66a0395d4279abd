extension Character {
  /// A space that may hang past the end of a line.
  var isBreakingSpace: Bool { isWhitespace && !"\u{A0}\u{2007}\u{202F}".contains(self) }

  /// Whether a line may end between this character and `next`. These are the common cases of
  /// Unicode's line breaking rules; scripts that need a dictionary, such as Thai, break anywhere
  /// when a line is full.
  func allowsBreak(before next: Character) -> Bool {
    if next.isBreakingSpace { return false }
    if isBreakingSpace || self == "\u{200B}" { return true }
    if Self.neverFirst.contains(next) || Self.neverLast.contains(self) { return false }
    if "-‐–—".contains(self) { return !next.isNumber }
    return standsAlone || next.standsAlone
  }

  private static let neverFirst = Set(
    "!),.:;?]}%’”»…、。，．：；！？）］｝〉》」』】〕・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ\u{A0}\u{2060}")
  private static let neverLast = Set("([{‘“«（［｛〈《「『【〔\u{A0}\u{2060}")

  /// Ideographs, kana, hangul, full-width forms and emoji are each a word.
  private var standsAlone: Bool {
    switch unicodeScalars.first?.value ?? 0 {
    case 0x2E80...0x9FFF, 0xAC00...0xD7AF, 0xF900...0xFAFF, 0xFF00...0xFFEF, 0x20000...0x3FFFF: true
    default: isEmoji
    }
  }
}
