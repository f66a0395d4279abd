import Drawing
import Geometry

/// One line of shaped text, for a caller that places each glyph itself.
package struct TextRun {
  package struct Glyph: Sendable {
    /// Back to front, with the origin on the baseline. Without a paint, an outline has the text's colour.
    package let fills: [(path: Path, paint: Paint?)]
    package let advance: Double
    /// Its place among the line's characters.
    package let character: Int

    package init(fills: [(path: Path, paint: Paint?)], advance: Double, character: Int) {
      self.fills = fills
      self.advance = advance
      self.character = character
    }
  }

  /// From left to right.
  package private(set) var glyphs: [Glyph] = []

  /// - Parameter style: Its string must have no line break or tab.
  package init(_ style: TextStyle) {
    guard let font = style.font,
      let paragraph = Paragraph(style.string[...], font: font, weight: style.weight)
    else { return }
    glyphs = TextLine(paragraph.letters, of: paragraph, style: style).glyphs.map {
      Glyph(fills: $0.fills(at: .zero, size: style.size), advance: $0.advance, character: $0.letter)
    }
  }
}

extension LineGlyph {
  func fills(at pen: Point, size: Double) -> [(path: Path, paint: Paint?)] {
    let map = Affine(scale: Point(size, size), translation: pen + offset)
    return typeface.glyphLayers(of: id).map { layer in
      switch layer {
      case .outline(let outline, let color): return (outline.applying(map), color.map(Paint.color))
      case .picture(let image, let frame):
        let rect = Rect(origin: map.apply(to: frame.origin), size: frame.size * size)
        let toPixels = Affine(scale: image.size / rect.size).pivoting(
          on: rect.origin, placedAt: .zero)
        return (Path(rect: rect), .image(ImagePaint(image, map: toPixels)))
      }
    }
  }
}
