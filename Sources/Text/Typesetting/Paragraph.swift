import CLibraries
import Drawing
import Libraries
import Locales

/// A character with all that shaping needs to know about it.
struct Letter {
  var character: Character
  let style: RunStyle
  /// Its place among the characters of the whole text.
  let index: Int
  var source: any GlyphSource
  var script = HB_SCRIPT_LATIN
  /// Its embedding level in Unicode's bidirectional algorithm. Odd levels run from right to left.
  var level = FriBidiLevel(0)
  var type = FriBidiCharType(0)

  init(_ character: Character, style: RunStyle, index: Int) {
    self.character = character
    self.style = style
    self.index = index
    source = style.primary
  }
}

/// Text without line breaks, with a direction, a script and a source of glyphs for each character.
struct Paragraph {
  static let friBidi = SharedLibrary.friBidi.load(for: "text", with: fribidi_bind)

  private(set) var letters: [Letter]
  private(set) var isRightToLeft = false
  /// Gives an empty paragraph its height.
  let style: RunStyle

  /// - Parameter locale: Gives the direction, unless all the letters run the other way.
  init(_ letters: [Letter], style: RunStyle, locale: LocaleTag?) {
    self.letters = letters
    self.style = style
    // Plain outlines need no library. With a font, both have been loaded.
    guard style.primary is Typeface, let friBidi = try? Self.friBidi.get(),
      let harfBuzz = try? Typeface.harfBuzz.get()
    else { return }
    let scalars = letters.map { $0.character.unicodeScalars.first?.value ?? 0 }
    findLevels(of: scalars, locale: locale, with: friBidi)
    findScripts(of: scalars, with: harfBuzz)
    findSources()
  }

  private mutating func findLevels(of scalars: [UInt32], locale: LocaleTag?, with library: FriBidi)
  {
    let count = FriBidiStrIndex(scalars.count)
    var types = [FriBidiCharType](repeating: FriBidiCharType(0), count: scalars.count)
    var brackets = [FriBidiBracketType](repeating: 0, count: scalars.count)
    var levels = [FriBidiLevel](repeating: 0, count: scalars.count)
    library.fribidi_get_bidi_types(scalars, count, &types)
    library.fribidi_get_bracket_types(scalars, count, types, &brackets)
    var direction = fribidi_direction_unknown
    if let locale {
      let hasLeft = types.contains(where: fribidi_is_left_letter)
      let hasRight = types.contains(where: fribidi_is_right_letter)
      let goesRight = hasLeft == hasRight ? locale.isRightToLeft : hasRight
      direction = goesRight ? fribidi_direction_right : fribidi_direction_left
    }
    _ = library.fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, &levels)
    isRightToLeft = direction == fribidi_direction_right
    for index in letters.indices {
      letters[index].level = levels[index]
      letters[index].type = types[index]
    }
  }

  /// Spaces, digits and punctuation take the script of what is before them, or else after.
  private mutating func findScripts(of scalars: [UInt32], with library: HarfBuzz) {
    let unicode = library.hb_unicode_funcs_get_default()
    let scripts = scalars.map { scalar in
      let script = library.hb_unicode_script(unicode, scalar)
      return [HB_SCRIPT_COMMON, HB_SCRIPT_INHERITED, HB_SCRIPT_UNKNOWN].contains(script)
        ? nil : script
    }
    var script = scripts.lazy.compactMap { $0 }.first ?? HB_SCRIPT_LATIN
    for index in letters.indices {
      script = scripts[index] ?? script
      letters[index].script = script
    }
  }

  private mutating func findSources() {
    var previous: Letter?
    for index in letters.indices {
      let letter = letters[index]
      let continues =
        previous.map {
          $0.script == letter.script && $0.style.primary === letter.style.primary
            && !$0.character.isEmoji
        } ?? false
      letters[index].source = letter.style.source(
        for: letter.character, after: continues ? previous?.source : nil)
      previous = letters[index]
    }
  }

  /// What a soft hyphen becomes at the end of a line. As in browsers, that is U+2010 if the font has it.
  func hyphen(replacing letter: Letter) -> Letter {
    let hasHyphen = (letter.style.primary as? Typeface)?.covers("\u{2010}") == true
    return mark(hasHyphen ? "\u{2010}" : "-", replacing: letter)
  }

  /// A hyphen or an ellipsis, in the style of the letter that it takes the place of.
  func mark(_ character: Character, replacing letter: Letter) -> Letter {
    let plain = Letter(character, style: letter.style, index: letter.index)
    var mark = Paragraph([plain], style: letter.style, locale: nil).letters[0]
    mark.level = isRightToLeft ? 1 : 0
    return mark
  }

  /// The stretches of a line that can be shaped as one, from left to right.
  func runs(of line: [Letter]) -> [Range<Int>] {
    var order = line.indices.map { FriBidiStrIndex($0) }
    if line.contains(where: { $0.level > 0 }), let library = try? Self.friBidi.get() {
      var levels = line.map(\.level)
      _ = library.fribidi_reorder_line(
        0, line.map(\.type), FriBidiStrIndex(line.count), 0,
        isRightToLeft ? fribidi_direction_right : fribidi_direction_left, &levels, nil, &order)
    }
    var runs: [Range<Int>] = []
    for index in order.map(Int.init) {
      if let run = runs.last, index == run.upperBound || index == run.lowerBound - 1,
        case let a = line[run.lowerBound], case let b = line[index],
        a.source === b.source, a.script == b.script, a.level == b.level,
        a.style.isShaped(like: b.style)
      {
        runs[runs.count - 1] = run.spanning(index..<index + 1)
      } else {
        runs.append(index..<index + 1)
      }
    }
    return runs
  }
}
