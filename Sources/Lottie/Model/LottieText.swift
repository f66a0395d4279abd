import Drawing
import Geometry

enum TextKey: String {
  case documents = "d"
  case animators = "a"
  case alignment = "m"
  case path = "p"
}

/// The content of a text layer.
package struct LottieText: Sendable {
  /// There is at least one, and each holds until the next.
  package let documents: [LottieKeyframe<TextDocument>]
  package let documentInputs: PropertyInputs?
  package let animators: [TextAnimator]
  package let anchorGrouping: TextAnchorGrouping
  /// How far each anchor is moved, in per cent of its group's size.
  package let anchorAlignment: LottieProperty<Point>
  package let path: TextPathOptions?
}

enum TextAlignmentKey: String {
  case anchorGrouping = "g"
  case anchorAlignment = "a"
}

/// Which letters share the anchor about which animators turn and scale them.
package enum TextAnchorGrouping: Int, Sendable {
  case character = 1
  case word, line, all
}

package enum TextJustification: Int, Sendable {
  case left, right, center
  case justifiedLastLeft, justifiedLastRight, justifiedLastCenter, justifiedAll
}

enum TextCapitals: Int {
  case regular, all, small
}

enum TextDocumentKey: String {
  case text = "t"
  case fontName = "f"
  case fontSize = "s"
  case fillColor = "fc"
  case strokeColor = "sc"
  case strokeWidth = "sw"
  case strokesOverFill = "of"
  case justification = "j"
  case capitals = "ca"
  case tracking = "tr"
  case lineHeight = "lh"
  case baselineShift = "ls"
  case boxSize = "sz"
  case boxOrigin = "ps"
}

/// Some text, and how it looks.
package struct TextDocument: Sendable {
  package let text: LottieLocated<String>
  package let fontName: LottieLocated<String>
  package let fontSize: Double
  package let fillColor: Color?
  package let strokeColor: Color?
  package let strokeWidth: Double
  package let strokesOverFill: Bool
  package let justification: TextJustification
  package let isUppercased: Bool
  /// In thousandths of an em.
  package let tracking: Double
  package let lineHeight: Double?
  package let baselineShift: Double
  /// The box in which its lines wrap, if any.
  package let box: Rect?
}

enum TextPathOptionsKey: String {
  case maskIndex = "m"
  case firstMargin = "f"
  case lastMargin = "l"
  case isReversed = "r"
  case isPerpendicular = "p"
  case forcesAlignment = "a"
}

/// How a text runs along one of its layer's masks.
package struct TextPathOptions: Sendable {
  package let maskIndex: Int
  package let path: LottieProperty<Path>
  package let firstMargin: LottieProperty<Double>
  package let lastMargin: LottieProperty<Double>
  package let isReversed: LottieProperty<Double>
  package let isPerpendicular: LottieProperty<Double>
}

enum FontKey: String {
  case name = "fName"
  case family = "fFamily"
  case style = "fStyle"
  case weight = "fWeight"
  case path = "fPath"
  case ascent
}

package struct LottieFont: Sendable {
  package let name: String
  package var family: String?
  package var style = ""
  package var weight = ""
  /// A file's name, a URL, a data URI or nothing.
  package var path = ""
  /// In per cent of the font's size.
  package var ascent: Double?
  package var problems: [LottieProblem] = []
}

enum FontListKey: String {
  case list
}

enum GlyphKey: String {
  case character = "ch"
  case family = "fFamily"
  case advance = "w"
  case style, data
}

/// The outline of one character, which the file carries in place of a font.
package struct LottieGlyph: Sendable {
  /// The font size that shapes and advances are given for.
  static var fontSize: Double { 100 }

  package let location: LottieLocation
  package let character: String
  package let family: String
  package let style: String
  package let advance: Double
  package let shapes: [ShapeItem]
  package let isPrecomp: Bool
  package let problems: [LottieProblem]
}
