import Geometry
import Locales
import Posix

/// A text with all the work done that does not depend on the room that it has. Any thread may use it.
package final class ShapedText: Sendable {
  /// A paragraph, and how it comes out on a single line.
  struct ShapedParagraph {
    let paragraph: Paragraph
    let whole: TextLine
    let advances: [Double]
  }

  private struct KeptWork {
    /// By the index of the paragraph.
    var breaks: [Int: Set<Int>] = [:]
    var latest: TextLayout?
  }

  private static var spacesPerTab: Int { 4 }

  package let style: TextStyle
  let paragraphs: [ShapedParagraph]
  private let kept = Monitor(KeptWork())

  /// - Parameter outlines: Take the place of the fonts, for the characters that they have.
  package init(_ style: TextStyle, outlines: GlyphOutlines? = nil) {
    self.style = style
    paragraphs = Self.paragraphs(of: style, outlines: outlines).map {
      let whole = TextLine($0.letters, of: $0)
      return ShapedParagraph(paragraph: $0, whole: whole, advances: whole.advances)
    }
  }

  /// Loads the libraries ahead of the first text. If one is missing, that text gets the error.
  package static func loadLibraries() {
    _ = Paragraph.friBidi
    _ = Typeface.harfBuzz
  }

  /// Wraps, shrinks and truncates it to fit a size, either side of which may be infinite.
  package func layout(in room: Point) -> TextLayout {
    if let latest = kept.update(\.latest), latest.isSame(in: room) { return latest }
    let layout = Typesetter(text: self, room: room).layout()
    kept.update { $0.latest = layout }
    return layout
  }

  /// The letters of a paragraph that may start a line. Only one that overflows asks, so other text never
  /// loads ICU.
  func breakOpportunities(inParagraph index: Int) -> Set<Int> {
    if let known = kept.update({ $0.breaks[index] }) { return known }
    let characters = paragraphs[index].paragraph.letters.map(\.character)
    var found: Set<Int> = []
    do {
      found = try TextBoundaries.lines.indices(in: characters, locale: style.locale)
    } catch {
      style.font?.inputs.warn("lines are broken in the middle of words: \(error.message)")
    }
    kept.update { [found] in $0.breaks[index] = found }
    return found
  }

  private static func paragraphs(of style: TextStyle, outlines: GlyphOutlines?) -> [Paragraph] {
    let string = style.content.string
    let runs = style.content.runs.isEmpty ? [TextRun(string)] : style.content.runs
    let locale = outlines == nil ? LocaleTag.forLetterForms(of: string, given: style.locale) : nil
    let styles = runs.compactMap {
      RunStyle($0.attributes, in: style, locale: locale, outlines: outlines)
    }
    guard styles.count == runs.count, styles.contains(where: { $0.size > 0 }) else { return [] }

    // A character that two runs share belongs to the first.
    var paragraphs: [Paragraph] = []
    var letters: [Letter] = []
    var run = 0
    var bytesLeftInRun = runs[0].string.utf8.count
    for (index, character) in string.enumerated() {
      while bytesLeftInRun <= 0, run + 1 < runs.count {
        run += 1
        bytesLeftInRun += runs[run].string.utf8.count
      }
      bytesLeftInRun -= character.utf8.count
      if character.isNewline {
        paragraphs.append(Paragraph(letters, style: styles[run], locale: style.locale))
        letters = []
      } else if character == "\t" {
        letters += repeatElement(Letter(" ", style: styles[run], index: index), count: spacesPerTab)
      } else {
        letters.append(Letter(character, style: styles[run], index: index))
      }
    }
    return paragraphs + [Paragraph(letters, style: styles[run], locale: style.locale)]
  }
}
