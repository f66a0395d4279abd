import Locales

package enum TextAlignment: String, CaseIterable, Sendable {
  case natural, left, center, right, justified
}

package enum VerticalAlignment: String, CaseIterable, Sendable {
  case top, center, bottom
}

package enum Truncation: String, CaseIterable, Sendable {
  case none, start, middle, end
}

/// Some text, and all that decides its shape.
package struct TextStyle: Equatable, Sendable {
  package var content = StyledText()
  package var font: FontFamily?
  package var size = 17.0
  package var weight = 400.0
  package var isItalic = false
  package var isUnderlined = false
  package var isStruckThrough = false
  package var alignment = TextAlignment.natural
  /// For the last line of a paragraph that is justified, and for a line that has no space to widen.
  package var lastLineAlignment = TextAlignment.natural
  package var verticalAlignment = VerticalAlignment.top
  package var isWrapped = false
  package var truncation = Truncation.none
  /// Text that does not fit may shrink to this share of its size.
  package var minimumScale = 1.0
  /// In points; 0 means the font's own.
  package var lineHeight = 0.0
  /// Points added after each character.
  package var kern = 0.0
  package var hasMonospacedDigits = false
  package var locale: LocaleTag?

  package init() {}

  /// Whether it can be made to fit less width than it would take by itself.
  package var canNarrow: Bool { isWrapped || truncation != .none || minimumScale < 1 }
}
