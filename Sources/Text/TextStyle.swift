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
  package var string = ""
  package var font: FontFamily?
  package var size = 17.0
  package var weight = 400.0
  package var alignment = TextAlignment.natural
  package var verticalAlignment = VerticalAlignment.top
  package var isWrapped = false
  package var truncation = Truncation.none
  /// In points; 0 means the font's own.
  package var lineHeight = 0.0
  /// Points added after each character.
  package var kern = 0.0
  package var hasMonospacedDigits = false

  package init() {}
}
