extension Character {
  static var softHyphen: Character { "\u{AD}" }

  /// A space that may hang past the end of a line. The three others are no-break spaces.
  var isBreakingSpace: Bool { isWhitespace && !"\u{A0}\u{2007}\u{202F}".contains(self) }

  /// False for spaces, controls and marks of direction, and for the blank pattern of Braille.
  var hasInk: Bool {
    if let ascii = asciiValue { return (0x21...0x7E).contains(ascii) }
    return self != "\u{2800}"
      && unicodeScalars.contains {
        !$0.properties.isWhitespace && !$0.properties.isDefaultIgnorableCodePoint
          && ![.control, .format].contains($0.properties.generalCategory)
      }
  }

  /// Whether it is shown as a picture: by default, by a variation selector, or as a keycap.
  var isEmoji: Bool {
    !isASCII && !unicodeScalars.contains("\u{FE0E}")
      && unicodeScalars.contains {
        $0.properties.isEmojiPresentation || $0 == "\u{FE0F}" || $0 == "\u{20E3}"
      }
  }

  /// Han and Hangul have thousands of characters, and asking fontconfig about each would be slow. The
  /// font that has the script's first character is tried for all of them first.
  var representativeOfScript: Character? {
    guard unicodeScalars.count == 1 else { return nil }
    return switch unicodeScalars[unicodeScalars.startIndex] {
    case "\u{4E00}"..."\u{9FFF}": "\u{4E00}"
    case "\u{AC00}"..."\u{D7A3}": "\u{AC00}"
    default: nil
    }
  }
}
