import Drawing
import Geometry

/// What a text is divided into, to be animated piece by piece. The largest comes first.
package enum TextPieceKind: String, CaseIterable, Sendable {
  case line, word, character
}

/// A count of each unit of a text, or the index of each that a glyph belongs to.
package struct TextCounts: Sendable {
  /// Line breaks, and the spaces at which lines are wrapped, are not counted.
  package var characters = 0
  package var charactersExcludingSpaces = 0
  package var words = 0
  package var lines = 0

  package static var zero: TextCounts { TextCounts() }

  package subscript(kind: TextPieceKind) -> Int {
    switch kind {
    case .character: charactersExcludingSpaces
    case .word: words
    case .line: lines
    }
  }
}

/// One glyph of a text, where it is drawn. Scenes and Lottie both make their pictures from these.
package struct PlacedGlyph: Sendable {
  /// The tangent of the 12° by which a glyph leans if its font has no italic.
  private static var slant: Double { 0.2126 }

  /// On the baseline.
  package let origin: Point
  package let advance: Double
  /// A space counts for the character and the word before it.
  package let indices: TextCounts
  let letter: Letter
  let glyph: Glyph
  /// From the origin, by the font's rules of positioning.
  let offset: Point
  /// The size of an em, in points.
  let size: Double
  /// The top and the height of its line.
  let line: (top: Double, height: Double)

  package var isBlank: Bool { glyph.isBlank }
  package var segmentCount: Int { glyph.segmentCount }

  /// What is filled with the text's colour, with `origin` moved to zero.
  package var outline: Path { glyph.outline.applying(map(placedAt: .zero)) }

  /// The picture of a colour glyph, with `origin` moved to zero. Nil for any other.
  package func colorPicture(textColor: Color) -> DisplayItem? {
    guard !glyph.colorLayers.isEmpty else { return nil }
    return DisplayItem(
      glyph.colorLayers.content(textColor: textColor), transform: Projection(map(placedAt: .zero)))
  }

  /// From its origin to its advance, and over the height of its line.
  var frame: Rect { Rect(origin.x, line.top, advance, line.height) }

  /// From ems to points.
  func map(placedAt point: Point) -> Affine {
    var map = Affine(scale: Point(size, size), translation: point + offset)
    if letter.style.slants(letter.source), glyph.colorLayers.isEmpty {
      map.yAxis.x = -Self.slant * size
    }
    return map
  }
}
