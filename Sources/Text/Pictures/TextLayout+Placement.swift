import CLibraries
import Geometry
import Locales

/// Aligns the lines in a box whose top left is the origin.
extension TextLayout {
  private static let scriptsWithoutSpaces = [
    HB_SCRIPT_HAN, HB_SCRIPT_HIRAGANA, HB_SCRIPT_KATAKANA, HB_SCRIPT_KHMER, HB_SCRIPT_LAO,
    HB_SCRIPT_MYANMAR, HB_SCRIPT_THAI,
  ]

  /// Hands over the glyphs of each line, from left to right.
  /// - Parameters:
  ///   - usesDictionaries: Whether to find the words of scripts that have no spaces between them.
  ///   - visibleCharacters: These form no ligatures with the later ones.
  /// - Returns: How many of each unit there are.
  @discardableResult
  package func forEachLine(
    in box: Point, usesDictionaries: Bool = false, visibleCharacters: Int = .max,
    _ body: ([PlacedGlyph]) -> Void
  ) -> TextCounts {
    let top = top(inHeight: box.y)
    var totals = TextCounts()
    for line in lines {
      let letters = line.glyphs.letters
      let indices = indices(of: letters, usesDictionaries: usesDictionaries, counting: &totals)
      let (left, wordSpacing) = spacing(of: line, inWidth: box.x)
      let lineTop = top + line.top * scale
      var pen = Point(left, lineTop + line.ascent * scale)
      body(
        line.glyphs.typed(upTo: visibleCharacters).glyphs.map { glyph in
          let letter = letters[glyph.letter]
          let advance = glyph.advance * scale
          defer { pen.x += advance + (letter.character.isWhitespace ? wordSpacing : 0) }
          return PlacedGlyph(
            origin: pen, advance: advance, indices: indices[glyph.letter], letter: letter,
            glyph: letter.source.glyph(glyph.id), offset: glyph.offset * scale,
            size: letter.style.size * scale, line: (lineTop, line.height * scale))
        })
    }
    return totals
  }

  /// How many pieces of a kind it is animated in.
  package func count(of kind: TextPieceKind) -> Int {
    var totals = TextCounts()
    for line in lines {
      _ = indices(of: line.glyphs.letters, usesDictionaries: kind == .word, counting: &totals)
    }
    return totals[kind]
  }

  /// Holds all that is drawn of the glyphs.
  package func inkBounds(in box: Point) -> Bounds {
    var bounds = Bounds.empty
    forEachLine(in: box) { glyphs in
      for placed in glyphs where !placed.isBlank {
        let outline = Projection(placed.map(placedAt: placed.origin)).apply(
          to: placed.glyph.outline.bounds)
        let picture = placed.colorPicture(textColor: .black)?.bounds
        let shift = Projection(Affine(translation: placed.origin))
        bounds = bounds.union(picture.map(shift.apply) ?? outline)
      }
    }
    return bounds
  }

  /// Where a line starts, and what is added to each of its spaces.
  private func spacing(of line: Line, inWidth width: Double) -> (left: Double, wordSpacing: Double)
  {
    let spare = width - line.glyphs.width * scale
    var alignment = style.alignment
    if alignment == .justified {
      alignment = style.lastLineAlignment
      let spaces = line.glyphs.glyphs.count {
        line.glyphs.letters[$0.letter].character.isWhitespace
      }
      if spaces > 0, spare > 0, !line.endsParagraph || alignment == .justified {
        return (0, spare / Double(spaces))
      }
    }
    return switch alignment {
    case .left: (0, 0)
    case .center: (spare / 2, 0)
    case .right: (spare, 0)
    case .natural, .justified:
      (style.locale?.isRightToLeft ?? line.glyphs.isRightToLeft ? spare : 0, 0)
    }
  }

  /// Numbers the letters of one line in the order in which they are read.
  private func indices(
    of letters: [Letter], usesDictionaries: Bool, counting totals: inout TextCounts
  )
    -> [TextCounts]
  {
    let wordStarts = usesDictionaries ? dictionaryWordStarts(in: letters) : []
    defer { totals.lines += 1 }
    return letters.enumerated().map { index, letter in
      totals.characters += 1
      if !letter.character.isWhitespace, letter.character != .softHyphen {
        totals.charactersExcludingSpaces += 1
        if index == 0 || letters[index - 1].character.isWhitespace || wordStarts.contains(index) {
          totals.words += 1
        }
      }
      return TextCounts(
        characters: totals.characters - 1,
        charactersExcludingSpaces: totals.charactersExcludingSpaces - 1, words: totals.words - 1,
        lines: totals.lines)
    }
  }

  /// Punctuation stays with the word before it.
  private func dictionaryWordStarts(in letters: [Letter]) -> Set<Int> {
    func needsDictionary(_ letter: Letter) -> Bool {
      Self.scriptsWithoutSpaces.contains(letter.script) && letter.character.isLetter
    }
    guard letters.contains(where: needsDictionary) else { return [] }
    do {
      return try TextBoundaries.words.indices(in: letters.map(\.character), locale: style.locale)
        .filter { needsDictionary(letters[$0]) }
    } catch {
      style.font?.inputs.warn("only spaces part the words of a text: \(error.message)")
      return []
    }
  }
}
