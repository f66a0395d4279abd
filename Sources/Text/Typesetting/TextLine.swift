import CLibraries
import Geometry

/// A glyph in a line, in points.
struct LineGlyph {
  let id: UInt32
  let offset: Point
  var advance: Double
  /// Its place in the line's letters.
  let letter: Int
}

/// One line of glyphs, from left to right, in points.
struct TextLine {
  /// The scripts whose letters join.
  private static let cursiveScripts = [
    HB_SCRIPT_ADLAM, HB_SCRIPT_ARABIC, HB_SCRIPT_HANIFI_ROHINGYA, HB_SCRIPT_MANDAIC,
    HB_SCRIPT_MANICHAEAN, HB_SCRIPT_MONGOLIAN, HB_SCRIPT_NKO, HB_SCRIPT_PHAGS_PA,
    HB_SCRIPT_PSALTER_PAHLAVI, HB_SCRIPT_SOGDIAN, HB_SCRIPT_SYRIAC,
  ]

  let letters: [Letter]
  let isRightToLeft: Bool
  /// The stretches of letters that are shaped together, from left to right.
  private let runs: [Range<Int>]
  private(set) var glyphs: [LineGlyph] = []
  private(set) var width = 0.0

  /// How much of the width each letter takes. A ligature's goes to its first.
  var advances: [Double] {
    glyphs.reduce(into: letters.map { _ in 0 }) { $0[$1.letter] += $1.advance }
  }

  init(_ letters: some Sequence<Letter>, of paragraph: Paragraph) {
    let letters = Array(letters)
    self.init(letters, runs: paragraph.runs(of: letters), isRightToLeft: paragraph.isRightToLeft)
  }

  /// The line as it looks while only the characters before an index of the text show. No ligature joins one of
  /// them to a later one, and each keeps its place.
  func typed(upTo index: Int) -> TextLine {
    guard let cut = letters.firstIndex(where: { $0.index >= index }), cut > 0 else { return self }
    let parts = runs.flatMap { run in
      guard run.dropFirst().contains(cut) else { return [run] }
      let halves = [run.lowerBound..<cut, cut..<run.upperBound]
      return letters[cut].level & 1 == 1 ? halves.reversed() : halves
    }
    var line = TextLine(letters, runs: parts, isRightToLeft: isRightToLeft)
    if let hidden = line.glyphs.firstIndex(where: { $0.letter == cut }) {
      line.glyphs[hidden].advance += width - line.width
    }
    return line
  }

  private init(_ letters: [Letter], runs: [Range<Int>], isRightToLeft: Bool) {
    self.letters = letters
    self.runs = runs
    self.isRightToLeft = isRightToLeft
    var scalars: [UInt32] = []
    var owners: [Int] = []  // The letter that each scalar belongs to.
    var starts: [Int] = []  // The first scalar of each letter.
    for (index, letter) in letters.enumerated() {
      starts.append(scalars.count)
      scalars += letter.character.unicodeScalars.map(\.value)
      owners += repeatElement(index, count: scalars.count - owners.count)
    }
    starts.append(scalars.count)

    for run in runs {
      let first = letters[run.lowerBound]
      // Kerning turns ligatures off, except in cursive scripts, whose letters are not spaced at all.
      let isCursive = Self.cursiveScripts.contains(first.script)
      let style = first.style
      let options = ShapingOptions(
        script: first.script, isRightToLeft: first.level & 1 == 1, locale: style.locale,
        features: ["tnum": style.hasMonospacedDigits, "liga": style.kern == 0 || isCursive])
      let shaped = first.source.shape(
        scalars, range: starts[run.lowerBound]..<starts[run.upperBound], options: options)
      for (index, glyph) in shaped.enumerated() {
        let letter = owners[glyph.source]
        let endsLetter = index + 1 == shaped.count || owners[shaped[index + 1].source] != letter
        let character = letters[letter].character
        let isSpaced = endsLetter && character != .softHyphen && !(isCursive && character.isLetter)
        glyphs.append(
          LineGlyph(
            id: glyph.id, offset: glyph.offset * style.size,
            advance: glyph.advance * style.size + (isSpaced ? style.kern : 0), letter: letter))
      }
    }
    width = glyphs.reduce(0) { $0 + $1.advance }
  }
}
