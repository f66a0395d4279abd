import Geometry
import Text

/// A count of each unit that a selector can go by.
struct TextUnitCounts {
  var characters = 0
  var charactersExcludingSpaces = 0
  var words = 0
  var lines = 0

  subscript(unit: TextUnit) -> Int {
    switch unit {
    case .characters: characters
    case .charactersExcludingSpaces: charactersExcludingSpaces
    case .words: words
    case .lines: lines
    }
  }
}

struct PlacedLetter {
  let glyph: TextRun.Glyph
  /// On the baseline.
  let origin: Point
  /// The index of the character, the word and the line that it belongs to.
  let indices: TextUnitCounts
}

/// One text document, set in lines.
struct LottieTextLayout: Sendable {
  /// In ems, for a document that gives none.
  private static var defaultLineHeight: Double { 1.2 }

  let document: TextDocument
  private(set) var letters: [PlacedLetter] = []
  private(set) var totals = TextUnitCounts()
  private(set) var segmentCount = 0

  init(_ document: TextDocument, builder: RendererBuilder) {
    self.document = document
    let location = document.text.location
    guard !builder.reporter.hasStopped else { return }
    let text = document.displayedText
    let shaper = builder.fonts.shaper(for: text, fontName: document.fontName)
    guard builder.admitGlyphSegments(shaper.knownSegments, at: location) else { return }
    setLines(of: text, with: shaper)
    _ = builder.admitGlyphSegments(segmentCount - shaper.knownSegments, at: location)
  }

  /// The fraction of a line's spare room that lies to its left.
  var alignment: Double {
    switch document.justification {
    case .left, .justifiedLastLeft, .justifiedAll: 0
    case .center, .justifiedLastCenter: 0.5
    case .right, .justifiedLastRight: 1
    }
  }

  private mutating func setLines(of text: String, with shaper: LineShaper) {
    let size = document.fontSize
    let tracking = document.tracking / 1000 * size
    let lineHeight = document.lineHeight ?? Self.defaultLineHeight * size
    let boxWidth = document.box?.size.x
    var origin = document.box.map { $0.origin + Point(0, shaper.ascent * size) } ?? .zero
    origin.y -= document.baselineShift

    for paragraph in text.split(separator: "\n", omittingEmptySubsequences: false) {
      var lines = [Array(paragraph)]
      if let boxWidth {
        let glyphs = shaper.shape(String(paragraph), size, tracking)
        lines = Self.wrap(lines[0], glyphs: glyphs, to: boxWidth + tracking)
      }
      for (index, line) in lines.enumerated() {
        let glyphs = shaper.shape(String(line), size, tracking)
        let spare = (boxWidth ?? 0) - glyphs.reduce(0) { $0 + $1.advance }
        let spaces = line.count(where: \.isWhitespace)
        let isJustified =
          boxWidth != nil && spaces > 0 && justifies(isLastLine: index == lines.count - 1)
        let offset = Point(isJustified ? 0 : spare * alignment, Double(totals.lines) * lineHeight)
        addLine(
          line, glyphs: glyphs, at: origin + offset,
          wordSpacing: isJustified ? spare / Double(spaces) : 0)
      }
    }
  }

  private func justifies(isLastLine: Bool) -> Bool {
    switch document.justification {
    case .left, .right, .center: false
    case .justifiedLastLeft, .justifiedLastRight, .justifiedLastCenter: !isLastLine
    case .justifiedAll: true
    }
  }

  private mutating func addLine(
    _ line: [Character], glyphs: [TextRun.Glyph], at start: Point, wordSpacing: Double
  ) {
    let indices = line.enumerated().map { index, character in
      totals.characters += 1
      if !character.isWhitespace {
        totals.charactersExcludingSpaces += 1
        if index == 0 || line[index - 1].isWhitespace { totals.words += 1 }
      }
      return TextUnitCounts(
        characters: totals.characters - 1,
        charactersExcludingSpaces: totals.charactersExcludingSpaces - 1, words: totals.words - 1,
        lines: totals.lines)
    }
    var origin = start
    for glyph in glyphs {
      letters.append(PlacedLetter(glyph: glyph, origin: origin, indices: indices[glyph.character]))
      origin.x += glyph.advance + (line[glyph.character].isWhitespace ? wordSpacing : 0)
      segmentCount += glyph.fills.reduce(0) { $0 + $1.path.segments.count }
    }
    totals.lines += 1
  }

  /// Breaks at the last space that fits, or else after as many characters as do, as Lottie players do.
  private static func wrap(_ text: [Character], glyphs: [TextRun.Glyph], to width: Double)
    -> [[Character]]
  {
    let roundingSlack = 1e-6
    let advances = glyphs.reduce(into: text.map { _ in 0.0 }) { $0[$1.character] += $1.advance }
    var lines: [[Character]] = []
    var start = 0
    var used = 0.0
    for index in text.indices {
      used += advances[index]
      guard used > width + roundingSlack, index > start, !text[index].isWhitespace else { continue }
      let space = text[start..<index].lastIndex(where: \.isWhitespace)
      lines.append(Array(text[start..<(space ?? index)]))
      start = space.map { $0 + 1 } ?? index
      used = advances[start...index].reduce(0, +)
    }
    return lines + [Array(text[start...])]
  }
}

extension TextDocument {
  /// After Effects writes a soft line break as the control character "end of text".
  fileprivate var displayedText: String {
    let plain = String(
      text.value.map { $0 == "\u{3}" || $0.isNewline ? "\n" : $0 == "\t" ? " " : $0 })
    return isUppercased ? plain.uppercased() : plain
  }
}
