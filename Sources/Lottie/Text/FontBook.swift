import Assets
import Geometry
import Posix
import Text

/// The fonts that a file lists, and the glyphs that it carries for them.
struct FontBook {
  /// Sets one line at some size.
  struct Face {
    /// In ems.
    let ascent: Double
    /// How many plain shapes the text costs as much as.
    let weight: Double
    let shape: (_ line: String, _ size: Double, _ tracking: Double) -> [TextRun.Glyph]
  }

  private var fonts: [String: Element] = [:]
  /// By family, style and character.
  private var glyphs: [[String]: Element] = [:]

  init() {}

  init(_ root: Element) {
    for font in root["fonts"]?.objects("list") ?? [] { fonts[font["fName"]?.text ?? ""] = font }
    for glyph in root.objects("chars") {
      glyphs[["fFamily", "style", "ch"].map { glyph[$0]?.text ?? "" }] = glyph
    }
  }

  /// The file's own glyphs if they cover the text, and else a font.
  func face(named name: String, for text: String, blaming element: Element) -> Face {
    let entry = fonts[name]
    let (family, style) = (entry?["fFamily"]?.text ?? name, entry?["fStyle"]?.text ?? "")
    let ascent = (entry?["ascent"]?.number() ?? 75) / 100
    let carried = Set(text).sorted().map {
      (
        $0,
        !glyphs.isEmpty && element.afford(family.cost + style.cost)
          ? glyphs[[family, style, String($0)]] : nil
      )
    }
    guard carried.contains(where: { $1 != nil }),
      carried.allSatisfy({ $1 != nil || $0.isWhitespace })
    else {
      var setting = TextStyle()
      let reader = element.reader
      let found =
        reader.families[name] ?? font(named: name, family: family, entry: entry, blaming: element)
      reader.families[name] = found
      found.warning.map(element.warn)
      (setting.font, setting.weight) = (found.font, Self.weight(of: entry))
      if let missing = setting.font?.missingCharacters(
        in: text, weight: setting.weight, deadline: reader.files.deadline), !missing.isEmpty
      {
        element.warn(
          "no installed font has \(String(missing.prefix(8)).quoted), so a box stands in")
      }
      let weight = Double(text.unicodeScalars.count)
      return Face(ascent: ascent, weight: weight) { [setting] line, size, tracking in
        var setting = setting
        (setting.string, setting.size, setting.kern) = (line, size, tracking)
        return TextRun(setting).glyphs
      }
    }

    // They are drawn for a size of 100.
    let outlines = Dictionary(
      uniqueKeysWithValues: carried.map { character, glyph in
        if glyph?["data"]?["refId"] != nil {
          element.warn("a glyph that is a precomp is not drawn")
        }
        return (
          character,
          (
            path: glyph?["data"].map { Self.outline(of: $0) } ?? Path(),
            width: glyph?.number("w") ?? 25
          )
        )
      })
    let weight = text.reduce(0.0) { $0 + (outlines[$1]?.path.weight ?? 1) }
    return Face(ascent: ascent, weight: weight) { line, size, tracking in
      line.enumerated().compactMap { index, character in
        outlines[character].map {
          TextRun.Glyph(
            fills: [($0.path.applying(Affine(scale: size / 100)), nil)],
            advance: $0.width * size / 100 + tracking, character: index)
        }
      }
    }
  }

  private static func outline(of data: Element) -> Path {
    let place = data.json.range.lowerBound
    if let known = data.reader.glyphOutlines[place] { return known }
    let group = ShapeGroup(data, key: "shapes")
    guard data.admits(depth: group.depth), data.admits(shapes: group.expansion),
      data.afford(Cost.pass * Int(min(group.passes, 1e12)))
    else {
      return Path()
    }
    group.tryMerges(at: 0, blaming: data)
    let path = group.path(at: 0)
    data.reader.glyphOutlines[place] = path
    return path
  }

  private func font(named name: String, family: String, entry: Element?, blaming element: Element)
    -> (font: FontFamily?, warning: String?)
  {
    let (files, path) = (element.reader.files, entry?["fPath"]?.text ?? "")
    let own =
      path.isEmpty || path.isRemote
      ? [] : [path.hasPrefix("data:") ? path : String(path.drop { $0 == "/" })]
    let installed = [name, family].filter { !$0.isEmpty && !$0.contains("/") }
    if let found = (own + installed).lazy.compactMap({ try? files.font($0) }).first {
      return (found, nil)
    }
    do {
      let fallback = try files.font(
        family.prefix(256).lowercased().split(separator: " ").contains("mono")
          ? "monospace" : "system")
      return (
        fallback,
        "the font \(family.quoted) is \(path.isRemote ? "not fetched from the network" : "not in the file") and is not installed, so \(fallback.name) stands in"
      )
    } catch {
      return (element.fail("cannot use the default font: \(error.message)"), nil)
    }
  }

  private static func weight(of entry: Element?) -> Double {
    let words = [entry?["fStyle"]?.text, entry?["fWeight"]?.text].compactMap {
      $0?.prefix(64).lowercased().filter { $0.isLetter || $0.isNumber }
    }
    let names: KeyValuePairs<String, Double> = [
      "thin": 100, "extralight": 200, "ultralight": 200, "light": 300, "medium": 500,
      "semibold": 600, "demibold": 600,
      "extrabold": 800, "ultrabold": 800, "bold": 700, "heavy": 900, "black": 900,
    ]
    return words.lazy.compactMap { word in
      Double(word) ?? names.first { word.hasPrefix($0.key) }?.value
    }.first ?? 400
  }
}
