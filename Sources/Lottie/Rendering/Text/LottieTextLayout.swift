import Geometry
import Text

extension TextCounts {
  subscript(unit unit: TextUnit) -> Int {
    switch unit {
    case .characters: characters
    case .charactersExcludingSpaces: charactersExcludingSpaces
    case .words: words
    case .lines: lines
    }
  }
}

struct PlacedLetter {
  let glyph: PlacedGlyph
  /// On the baseline, in the layer.
  let origin: Point
  /// With that origin at zero.
  let outline: Path

  /// The index of the character, the word and the line that it belongs to.
  var indices: TextCounts { glyph.indices }
}

/// One text document, set in lines.
struct LottieTextLayout: Sendable {
  /// In ems, for a document that gives none.
  private static var defaultLineHeight: Double { 1.2 }

  let document: TextDocument
  private(set) var letters: [PlacedLetter] = []
  private(set) var totals = TextCounts.zero
  private(set) var segmentCount = 0

  /// It has no letters without a typeface.
  init(_ text: String, as document: TextDocument, in typeface: LottieTypeface?) {
    self.document = document
    if let typeface { setLines(of: document.displayed(text), in: typeface) }
  }

  /// The fraction of a line's spare room that lies to its left.
  var alignment: Double { lastLineAlignment == .center ? 0.5 : lastLineAlignment == .right ? 1 : 0 }

  private var lastLineAlignment: TextAlignment {
    switch document.justification {
    case .left, .justifiedLastLeft: .left
    case .center, .justifiedLastCenter: .center
    case .right, .justifiedLastRight: .right
    case .justifiedAll: .justified
    }
  }

  /// A text without a box is aligned about the layer's origin, which is on its first baseline.
  private mutating func setLines(of text: String, in typeface: LottieTypeface) {
    let size = document.fontSize
    var style = typeface.style
    style.content = StyledText(text)
    style.size = size
    style.kern = document.tracking / 1000 * size
    style.isWrapped = document.box != nil
    style.lastLineAlignment = lastLineAlignment
    style.alignment =
      [.left, .right, .center].contains(document.justification) ? lastLineAlignment : .justified

    let lineHeight = document.lineHeight ?? Self.defaultLineHeight * size
    var start = document.box.map { $0.origin + Point(0, typeface.ascent * size) } ?? .zero
    start.y -= document.baselineShift
    // The tracking after a line's last letter may overhang.
    let width = document.box?.size.x ?? 0
    let layout = ShapedText(style, outlines: typeface.outlines)
      .layout(in: Point(width + style.kern, .infinity))
    var placed: [PlacedLetter] = []
    totals = layout.forEachLine(in: Point(width, 0)) { glyphs in
      placed += glyphs.map {
        let origin = start + Point($0.origin.x, Double($0.indices.lines) * lineHeight)
        return PlacedLetter(glyph: $0, origin: origin, outline: $0.outline)
      }
    }
    letters = placed
    segmentCount = placed.reduce(0) { $0 + $1.glyph.segmentCount }
  }
}

extension TextDocument {
  /// After Effects writes a soft line break as the control character "end of text".
  func displayed(_ text: String) -> String {
    let plain = String(text.map { $0 == "\u{3}" || $0.isNewline ? "\n" : $0 == "\t" ? " " : $0 })
    return isUppercased ? plain.uppercased() : plain
  }
}
