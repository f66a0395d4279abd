import Assets
import Drawing
import Geometry
import Text

/// One text document, set in lines.
struct TextLayout: Sendable {
  struct Letter {
    let glyph: TextRun.Glyph
    /// Of its origin, on the baseline.
    let place: Point
    let line: Int
    /// Its place among the characters, those that are not spaces, the words and the lines.
    let counts: [Int]
  }

  private(set) var letters: [Letter] = []
  /// How many there are of each thing that a letter counts.
  private(set) var totals = [0, 0, 0, 0]
  /// How many plain shapes it costs as much as.
  private(set) var weight = 1.0
  /// The share of a line's spare room that lies to its left.
  let alignment: Double
  let size: Double
  let fill: Color?
  let stroke: Color?
  let strokeWidth: Double
  let strokesOverFill: Bool

  /// - Parameter documents: The first that has a key gives its value.
  /// - Parameter text: Takes the place of their own.
  init(_ documents: [Element], text given: String?) {
    func having(_ key: String) -> Element { documents.first { $0[key] != nil } ?? documents[0] }
    func value(_ key: String) -> Element? { having(key)[key] }
    (size, strokeWidth) = (value("s")?.number() ?? 12, having("sw").number("sw"))
    (fill, stroke, strokesOverFill) = (
      value("fc")?.color(), value("sc")?.color(), having("of").flag("of")
    )
    let justification = having("j").integer("j") ?? 0
    alignment =
      justification == 1 || justification == 4
      ? 1 : justification == 2 || justification == 5 ? 0.5 : 0
    if having("ca").integer("ca") == 2 { value("ca")?.warn("small capitals are drawn as capitals") }

    let (words, blamed) = (given ?? value("t")?.string() ?? "", value("t") ?? documents[0])
    guard
      blamed.insist(
        words.unicodeScalars.count <= 10_000, or: "a text may have at most 10,000 characters")
    else { return }
    guard blamed.afford(Cost.text + Cost.textByte * words.utf8.count) else { return }
    var text = String(
      words.map {
        $0 == "\u{3}" || $0.isNewline ? "\n" : $0 == "\t" ? " " : $0
      })
    if having("ca").flag("ca") { text = text.uppercased() }
    let face = documents[0].reader.fonts.face(
      named: value("f")?.text ?? "", for: text, blaming: having("f"))
    guard blamed.admits(shapes: face.weight) else { return }
    weight = max(1, face.weight)
    let tracking = having("tr").number("tr") / 1000 * size
    let box = value("sz")?.point().flatMap { $0.x > 0 ? $0 : nil }
    var origin =
      box == nil ? .zero : (value("ps")?.point() ?? .zero) + Point(0, face.ascent * size)
    origin.y -= having("ls").number("ls")
    let lineHeight = value("lh")?.number().flatMap { $0 == 0 ? nil : $0 } ?? 1.2 * size

    for paragraph in text.split(separator: "\n", omittingEmptySubsequences: false) {
      let lines =
        box.map {
          Self.wrap(
            Array(paragraph), face.shape(String(paragraph), size, tracking), to: $0.x + tracking)
        } ?? [Array(paragraph)]
      for (index, line) in lines.enumerated() {
        let glyphs = face.shape(String(line), size, tracking)
        let segments = glyphs.reduce(0) { $0 + $1.fills.reduce(1) { $0 + $1.path.segments.count } }
        // A box has its paragraphs shaped twice.
        guard blamed.afford((Cost.line + Cost.glyphSegment * segments) * (box == nil ? 1 : 2))
        else { return }
        let spare = (box?.x ?? 0) - glyphs.reduce(0) { $0 + $1.advance }
        let spaces = line.count(where: \.isWhitespace)
        let isJustified =
          box != nil && spaces > 0 && justification >= 3
          && (justification == 6 || index + 1 < lines.count)
        let start =
          origin + Point(isJustified ? 0 : spare * alignment, Double(totals[3]) * lineHeight)
        add(line, as: glyphs, at: start, widening: isJustified ? spare / Double(spaces) : 0)
      }
    }
  }

  private mutating func add(
    _ line: [Character], as glyphs: [TextRun.Glyph], at start: Point, widening: Double
  ) {
    let counts = line.enumerated().map { index, character in
      if !character.isWhitespace, index == 0 || line[index - 1].isWhitespace { totals[2] += 1 }
      if !character.isWhitespace { totals[1] += 1 }
      totals[0] += 1
      return [totals[0] - 1, totals[1] - 1, totals[2] - 1, totals[3]]
    }
    var pen = start
    for glyph in glyphs {
      letters.append(
        Letter(glyph: glyph, place: pen, line: totals[3], counts: counts[glyph.character]))
      pen.x += glyph.advance + (line[glyph.character].isWhitespace ? widening : 0)
    }
    totals[3] += 1
  }

  /// At the last space that fits, or else after as many characters as do.
  private static func wrap(_ text: [Character], _ glyphs: [TextRun.Glyph], to width: Double)
    -> [[Character]]
  {
    let advances = glyphs.reduce(into: text.map { _ in 0.0 }) { $0[$1.character] += $1.advance }
    var (lines, start, used) = ([[Character]](), 0, 0.0)
    for index in text.indices {
      used += advances[index]
      guard used > width + 1e-6, index > start, !text[index].isWhitespace else { continue }
      let space = text[start..<index].lastIndex(where: \.isWhitespace)
      lines.append(Array(text[start..<(space ?? index)]))
      start = space.map { $0 + 1 } ?? index
      used = advances[start...index].reduce(0, +)
    }
    return lines + [Array(text[start...])]
  }
}
