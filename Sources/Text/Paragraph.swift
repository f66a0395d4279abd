import CLibraries
import Drawing
import Libraries

/// A character with all that shaping needs to know about it.
struct ParagraphCharacter {
  let character: Character
  let typeface: Typeface
  var script: hb_script_t
  /// Its embedding level in Unicode's bidirectional algorithm. Odd levels run from right to left.
  let level: FriBidiLevel
  let type: FriBidiCharType
}

/// Text without line breaks, with a direction, a script and a typeface for each character.
struct Paragraph {
  static let friBidi = SharedLibrary.friBidi.load(for: "text", with: fribidi_bind)

  private(set) var letters: [ParagraphCharacter] = []
  let isRightToLeft: Bool
  private let library: FriBidi

  /// Fails only without the libraries, and then no font could have been loaded.
  init?(_ text: Substring, font: FontFamily, weight: Double) {
    guard let library = try? Self.friBidi.get(), let harfBuzz = try? Typeface.harfBuzz.get() else {
      return nil
    }
    let characters = text.flatMap { $0 == "\t" ? "    " : String($0) }
    let scalars = characters.map { $0.unicodeScalars.first?.value ?? 0 }
    let count = FriBidiStrIndex(scalars.count)
    var types = [FriBidiCharType](repeating: FriBidiCharType(0), count: scalars.count)
    var brackets = [FriBidiBracketType](repeating: 0, count: scalars.count)
    var levels = [FriBidiLevel](repeating: 0, count: scalars.count)
    var direction = fribidi_direction_unknown
    library.fribidi_get_bidi_types(scalars, count, &types)
    library.fribidi_get_bracket_types(scalars, count, types, &brackets)
    _ = library.fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, &levels)
    self.library = library
    isRightToLeft = direction == fribidi_direction_right

    // Spaces, digits and punctuation take the script of what is before them, or else after.
    let unicode = harfBuzz.hb_unicode_funcs_get_default()
    let scripts = scalars.map { scalar in
      let script = harfBuzz.hb_unicode_script(unicode, scalar)
      return [HB_SCRIPT_COMMON, HB_SCRIPT_INHERITED, HB_SCRIPT_UNKNOWN].contains(script)
        ? nil : script
    }
    var script = scripts.lazy.compactMap { $0 }.first ?? HB_SCRIPT_LATIN
    let primary = font.typeface(weight: weight)
    for (index, character) in characters.enumerated() {
      script = scripts[index] ?? script
      // A word stays in the font that it began in, or its letters could not join.
      let current = letters.last.flatMap {
        $0.typeface !== primary && $0.script == script && !$0.character.isEmoji
          && !character.isEmoji
          && !primary.covers(character) && $0.typeface.covers(character) ? $0.typeface : nil
      }
      letters.append(
        ParagraphCharacter(
          character: character,
          typeface: current ?? font.typeface(for: character, primary: primary, weight: weight)
            ?? primary, script: script, level: levels[index], type: types[index]))
    }
  }

  /// The mark that stands for what truncation left out.
  func ellipsis(font: FontFamily, weight: Double) -> [ParagraphCharacter] {
    (Paragraph("…", font: font, weight: weight)?.letters ?? []).map {
      ParagraphCharacter(
        character: $0.character, typeface: $0.typeface, script: $0.script,
        level: isRightToLeft ? 1 : 0, type: $0.type)
    }
  }

  /// The stretches of a line that can be shaped as one, from left to right.
  func runs(of line: [ParagraphCharacter]) -> [Range<Int>] {
    var levels = line.map(\.level)
    var order = line.indices.map { FriBidiStrIndex($0) }
    _ = library.fribidi_reorder_line(
      0, line.map(\.type), FriBidiStrIndex(line.count), 0,
      isRightToLeft ? fribidi_direction_right : fribidi_direction_left, &levels, nil, &order)
    var runs: [Range<Int>] = []
    for index in order.map(Int.init) {
      if let run = runs.last, index == run.upperBound || index == run.lowerBound - 1,
        case let a = line[run.lowerBound], case let b = line[index],
        a.typeface === b.typeface, a.script == b.script, a.level == b.level
      {
        runs[runs.count - 1] = run.spanning(index..<index + 1)
      } else {
        runs.append(index..<index + 1)
      }
    }
    return runs
  }
}
