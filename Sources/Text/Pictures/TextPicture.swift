import Drawing
import Geometry

/// What an animation does to one piece of a text.
package struct PieceEffect {
  package var transform = Projection.identity
  package var opacity = 1.0
  package var blur = 0.0
  /// Gives the colour to use in place of one that the text has.
  package var recolor: ((Color) -> Color)?

  package init() {}
}

/// Text that is ready to fill, in a box whose top left is the origin.
package struct TextPicture: Sendable {
  /// Gives the effect on a piece from its kind, its index among those, and its frame.
  package typealias Animator = (TextPieceKind, Int, Rect) -> PieceEffect

  /// A line, a word or a character. It holds either marks, or pieces of the next smaller kind.
  private struct TextPiece: Sendable {
    let kind: TextPieceKind
    let index: Int
    let frame: Rect
    let parts: [TextPart]
  }

  private enum TextPart: Sendable {
    case mark(TextMark)
    case piece(TextPiece)
  }

  /// Back to front. Each line has paths of its own, so that those out of sight cost nothing.
  private var parts: [TextPart] = []
  package private(set) var segmentCount = 0

  /// - Parameters:
  ///   - visibleCharacters: The later ones are left out.
  ///   - kinds: The kinds of piece that will be animated, the largest first.
  package init(
    _ layout: TextLayout, in box: Point, visibleCharacters: Int = .max, kinds: [TextPieceKind] = []
  ) {
    layout.forEachLine(
      in: box, usesDictionaries: kinds.contains(.word), visibleCharacters: visibleCharacters
    ) { glyphs in
      parts += Self.parts(of: glyphs[...], kinds: kinds[...], visibleCharacters: visibleCharacters)
      segmentCount += glyphs.reduce(0) { $0 + $1.segmentCount }
    }
  }

  package var isEmpty: Bool { parts.isEmpty }

  /// - Parameter color: For all that has no colour of its own.
  package func group(in color: Color, animator: Animator? = nil) -> Group {
    Group(Self.items(of: parts, textColor: color, recolor: { $0 }, animator: animator))
  }

  private static func parts(
    of glyphs: ArraySlice<PlacedGlyph>, kinds: ArraySlice<TextPieceKind>, visibleCharacters: Int
  ) -> [TextPart] {
    guard let kind = kinds.first else {
      let visible = glyphs.filter { $0.letter.index < visibleCharacters }
      return TextMark.marks(of: visible).map(TextPart.mark)
    }
    return glyphs.stretches { $0.indices[kind] == $1.indices[kind] }.compactMap { stretch in
      let inner = parts(of: stretch, kinds: kinds.dropFirst(), visibleCharacters: visibleCharacters)
      guard !inner.isEmpty else { return nil }
      let letters = stretch.filter { !$0.letter.character.isWhitespace }
      let frame = (letters.isEmpty ? stretch : letters[...]).reduce(Bounds.empty) {
        $0.union(Bounds($1.frame))
      }
      let index = max(0, stretch[stretch.startIndex].indices[kind])
      return .piece(TextPiece(kind: kind, index: index, frame: frame.rect, parts: inner))
    }
  }

  private static func items(
    of parts: [TextPart], textColor: Color, recolor: (Color) -> Color, animator: Animator?
  ) -> [DisplayItem] {
    parts.enumerated().compactMap { id, part in
      switch part {
      case .mark(let mark): return mark.item(id: id, textColor: textColor, recolor: recolor)
      case .piece(let piece):
        let effect = animator?(piece.kind, piece.index, piece.frame) ?? PieceEffect()
        guard effect.opacity > 0 else { return nil }
        let inner = items(
          of: piece.parts, textColor: textColor,
          recolor: { effect.recolor?(recolor($0)) ?? recolor($0) }, animator: animator)
        let isSingle = inner.count == 1 && inner[0].transform == .identity
        let content: DisplayItem.Content =
          effect.blur > 0
          ? .blur(Blur(Group(inner), sigma: effect.blur))
          : isSingle ? inner[0].content : .group(Group(inner))
        return DisplayItem(id: id, content.faded(to: effect.opacity), transform: effect.transform)
      }
    }
  }
}

extension ArraySlice {
  /// Divides it wherever two neighbours do not belong together.
  package func stretches(where belongTogether: (Element, Element) -> Bool) -> [ArraySlice] {
    guard !isEmpty else { return [] }
    let cuts = indices.dropFirst().filter { !belongTogether(self[$0 - 1], self[$0]) }
    return zip([startIndex] + cuts, cuts + [endIndex]).map { self[$0..<$1] }
  }
}
