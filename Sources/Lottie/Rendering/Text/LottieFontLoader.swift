import Assets
import Diagnostics
import Geometry
import Text

/// What a text is set with: the glyphs in the file, and a font for the letters that have none.
struct LottieTypeface: Sendable {
  /// In ems.
  let ascent: Double
  /// Has the font and its weight.
  var style = TextStyle()
  var outlines: GlyphOutlines?
  /// The segments of the text's glyphs, if that is known without shaping it, and otherwise 0.
  var knownSegments = 0
}

/// Finds the fonts that a file lists, and the glyphs that it carries for them.
final class LottieFontLoader {
  /// After Effects' usual ascent, and the width of a space that has no glyph, in per cent of the size.
  private static var defaultAscent: Double { 75 }
  private static var defaultSpaceAdvance: Double { 25 }

  private let files: AssetStore
  private let reporter: LottieReporter
  private let fonts: [String: LottieFont]
  private let glyphs: [LottieGlyph]
  /// Indices into `glyphs`: by family and style, and then by character.
  private var glyphIndices: [[String]: [String: Int]] = [:]
  private var outlines: [Int: Path] = [:]
  /// The paths of all the glyphs so far, which are counted as they are made.
  private var outlineCount = DrawCount()
  /// By their names in the file. One that stands in for another has a warning.
  private var families: [String: (family: FontFamily?, warning: String?)] = [:]

  init(_ document: LottieDocument, files: AssetStore, reporter: LottieReporter) {
    self.files = files
    self.reporter = reporter
    fonts = Dictionary(document.fonts.map { ($0.name, $0) }) { _, last in last }
    glyphs = document.glyphs
    for (index, glyph) in glyphs.enumerated() {
      glyphIndices[[glyph.family, glyph.style], default: [:]][glyph.character] = index
    }
  }

  /// - Parameter mayChange: Whether an expression may give the text any other letters.
  func typeface(for text: String, mayChange: Bool, fontName name: LottieLocated<String>)
    -> LottieTypeface
  {
    let font = fonts[name.value] ?? LottieFont(name: name.value)
    reporter.report(font.problems)
    let ascent = (font.ascent ?? Self.defaultAscent) / 100
    let indices = glyphIndices[[font.family ?? font.name, font.style]] ?? [:]
    let wanted = Set(text + (mayChange ? indices.keys.joined() + " " : ""))
    guard wanted.contains(where: { indices[String($0)] != nil }) else {
      return LottieTypeface(
        ascent: ascent, style: textStyle(of: font, for: text, at: name.location))
    }
    let characters = wanted.filter { $0.isWhitespace || indices[String($0)] != nil }.sorted()
    let missing = String(wanted.subtracting(characters).sorted())
    let style =
      missing.isEmpty && !mayChange
      ? TextStyle() : textStyle(of: font, for: missing, isQuiet: missing.isEmpty, at: name.location)

    let toEms = 1 / LottieGlyph.fontSize
    let shapes = characters.map { character in
      guard let index = indices[String(character)] else {
        return (character: character, outline: Path(), advance: Self.defaultSpaceAdvance * toEms)
      }
      let path = outline(at: index, usedAt: name.location).applying(Affine(scale: toEms))
      return (character, path, glyphs[index].advance * toEms)
    }
    let segments = Dictionary(
      uniqueKeysWithValues: shapes.map { ($0.character, $0.outline.segments.count) })
    return LottieTypeface(
      ascent: ascent, style: style, outlines: GlyphOutlines(shapes),
      knownSegments: text.reduce(0) { $0 + segments[$1, default: 0] })
  }

  private func outline(at index: Int, usedAt location: LottieLocation) -> Path {
    let glyph = glyphs[index]
    if glyph.isPrecomp { reporter.warn("a glyph that is a precomp is not drawn", at: location) }
    if let known = outlines[index] { return known }
    reporter.report(glyph.problems)
    let group = ShapeGroupRenderer(glyph.shapes, reporter: reporter)
    outlineCount.add(group.count)
    guard reporter.checkLimits(outlineCount, at: glyph.location) else { return Path() }
    let path = group.path(at: 0)
    reporter.checkMerges(succeeded: !group.hasFailedMerge, at: glyph.location)
    outlines[index] = path
    return path
  }

  private func textStyle(
    of font: LottieFont, for text: String, isQuiet: Bool = false, at location: LottieLocation
  )
    -> TextStyle
  {
    let found = families[font.name] ?? loadFamily(of: font, at: location)
    families[font.name] = found
    if let warning = found.warning, !isQuiet { reporter.warn(warning, at: location) }
    var style = TextStyle()
    style.font = found.family
    style.weight = font.numericWeight
    style.isItalic = ["italic", "oblique"].contains(where: font.style.lowercased().hasSuffix)
    let gaps = found.family?.gaps(in: text, weight: style.weight, deadline: files.deadline)
    for warning in gaps?.warnings ?? [] { reporter.warn(warning, at: location) }
    return style
  }

  /// Tries the font's own file, then installed fonts of its name or its family's, and then a default.
  private func loadFamily(of font: LottieFont, at location: LottieLocation) -> (
    family: FontFamily?, warning: String?
  ) {
    let familyName = font.family ?? font.name
    var candidates = [font.name, familyName].filter { !$0.isEmpty && !$0.contains("/") }
    if !font.path.isEmpty, !font.path.isRemote {
      candidates.insert(String(font.path.drop { $0 == "/" }), at: 0)
    }
    for name in candidates {
      if let family = try? files.font(name) { return (family, nil) }
    }
    do {
      let isMonospaced = familyName.lowercased().split(separator: " ").contains("mono")
      let fallback = try files.font(isMonospaced ? "monospace" : "system")
      let absence = font.path.isRemote ? "not fetched from the network" : "not in the file"
      let warning =
        "the font \(familyName.quoted) is \(absence) and is not installed, "
        + "so \(fallback.name) stands in"
      return (fallback, warning)
    } catch {
      reporter.error("cannot use the default font: \(error.message)", at: location)
      return (nil, nil)
    }
  }
}

extension LottieFont {
  /// As in CSS, from its style or else its weight. Each may be a number or start with a word.
  fileprivate var numericWeight: Double {
    let weights: KeyValuePairs<String, Double> = [
      "thin": 100, "extralight": 200, "ultralight": 200, "light": 300, "medium": 500,
      "semibold": 600, "demibold": 600, "extrabold": 800, "ultrabold": 800, "bold": 700,
      "heavy": 900, "black": 900,
    ]
    let longestName = 64
    let found = [style, weight].lazy.compactMap { name in
      let word = name.prefix(longestName).lowercased().filter { $0.isLetter || $0.isNumber }
      return Double(word) ?? weights.first { word.hasPrefix($0.key) }?.value
    }
    return found.first ?? 400
  }
}
