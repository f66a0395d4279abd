import CLibraries
import Drawing
import Geometry
import Locales

/// Turns characters into glyphs: a font, or the outlines in a Lottie file. Lengths are in ems, with y down.
protocol GlyphSource: AnyObject, Sendable {
  var metrics: FontMetrics { get }
  /// The glyphs for a range of scalars, from left to right. The text around it decides how its ends join.
  func shape(_ text: [UInt32], range: Range<Int>, options: ShapingOptions) -> [ShapedGlyph]
  func glyph(_ id: UInt32) -> Glyph
}

struct FontMetrics {
  /// From the top of a line to its baseline.
  var ascent = 0.9
  var lineHeight = 1.2
  /// The tops of these two lines are measured from the baseline.
  var underline = (top: 0.1, thickness: 0.06)
  var strikethrough = (top: -0.3, thickness: 0.06)
}

struct ShapingOptions {
  var script = HB_SCRIPT_COMMON
  var isRightToLeft = false
  var locale: LocaleTag?
  /// OpenType's features, by their tags.
  var features: KeyValuePairs<String, Bool> = [:]
}

struct ShapedGlyph {
  let id: UInt32
  /// The place, in the shaped text, of the first scalar that it stands for.
  let source: Int
  let advance: Double
  let offset: Point
}

/// What a glyph draws: an outline to fill with the text's colour, or layers with colours of their own.
struct Glyph: Sendable {
  var outline = Path()
  /// Back to front.
  var colorLayers: [ColorLayer] = []

  var isBlank: Bool { outline.isEmpty && colorLayers.isEmpty }
  var segmentCount: Int { outline.segments.count + colorLayers.segmentCount }
}

/// An outline and an advance for each character. Nothing is kerned or joined, and no library is needed.
package final class GlyphOutlines: GlyphSource {
  let metrics = FontMetrics()
  private let ids: [Character: Int]
  private let glyphs: [(outline: Path, advance: Double)]

  /// - Parameter glyphs: In ems.
  package init(_ glyphs: [(character: Character, outline: Path, advance: Double)]) {
    ids = Dictionary(zip(glyphs.map(\.character), 0...)) { first, _ in first }
    self.glyphs = glyphs.map { ($0.outline, $0.advance) }
  }

  package func covers(_ character: Character) -> Bool { ids[character] != nil }

  func shape(_ text: [UInt32], range: Range<Int>, options: ShapingOptions) -> [ShapedGlyph] {
    var source = range.lowerBound
    return String(decoding: text[range], as: UTF32.self).compactMap { character in
      defer { source += character.unicodeScalars.count }
      return ids[character].map {
        ShapedGlyph(id: UInt32($0), source: source, advance: glyphs[$0].advance, offset: .zero)
      }
    }
  }

  func glyph(_ id: UInt32) -> Glyph { Glyph(outline: glyphs[Int(id)].outline) }
}
