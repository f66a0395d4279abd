import Drawing
import Locales

/// How one run is set, with all that it takes from the rest of its text.
final class RunStyle: Sendable {
  let size: Double
  let kern: Double
  /// Nil for the text's own.
  let foregroundColor: Color?
  let backgroundColor: Color?
  let isUnderlined: Bool
  let isStruckThrough: Bool
  let hasMonospacedDigits: Bool
  /// Chooses the forms of the letters.
  let locale: LocaleTag?
  /// Draws all the characters that it has.
  let primary: any GlyphSource
  /// These come before any font.
  private let outlines: GlyphOutlines?
  private let family: FontFamily?
  private let weight: Double
  private let isItalic: Bool
  private let hasItalicTypeface: Bool

  /// Nil if there is nothing to draw with.
  init?(_ run: RunAttributes, in text: TextStyle, locale: LocaleTag?, outlines: GlyphOutlines?) {
    self.outlines = outlines
    family = run.font ?? text.font
    weight = run.weight ?? text.weight
    isItalic = run.isItalic ?? text.isItalic
    let italic = isItalic ? family?.italicTypeface(weight: weight) : nil
    guard let primary: any GlyphSource = italic ?? family?.typeface(weight: weight) ?? outlines
    else {
      return nil
    }
    self.primary = primary
    self.locale = locale
    hasItalicTypeface = italic != nil
    let wanted = run.size ?? text.size
    size = wanted > 0 && wanted.isFinite ? wanted : 0
    kern = run.kern ?? text.kern
    foregroundColor = run.foregroundColor
    backgroundColor = run.backgroundColor
    isUnderlined = run.isUnderlined ?? text.isUnderlined
    isStruckThrough = run.isStruckThrough ?? text.isStruckThrough
    hasMonospacedDigits = text.hasMonospacedDigits
  }

  /// Whether letters of both can be shaped as one. Colours and lines play no part, so they move no glyph.
  func isShaped(like other: RunStyle) -> Bool {
    self === other || (size == other.size && kern == other.kern && isItalic == other.isItalic)
  }

  /// Whether glyphs are slanted to stand in for an italic that their font lacks.
  func slants(_ source: any GlyphSource) -> Bool {
    isItalic && source !== outlines && !(hasItalicTypeface && source === primary)
  }

  /// - Parameter previous: What draws the character before, if that is of the same script.
  func source(for character: Character, after previous: (any GlyphSource)?) -> any GlyphSource {
    if let outlines, outlines.covers(character) { return outlines }
    guard let family, let primary = primary as? Typeface else { return primary }
    // A word stays in the font that it began in, or its letters could not join.
    if let previous, previous !== primary, !character.isEmoji, !primary.covers(character),
      let typeface = previous as? Typeface, typeface.covers(character)
    {
      return typeface
    }
    return family.typeface(for: character, primary: primary, weight: weight, locale: locale)
      ?? primary
  }
}
