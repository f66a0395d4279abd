import Diagnostics

/// Helps with the name of a font that is not installed.
enum FontAdvice {
  /// The fonts of other systems, and CSS's generic names, by the one that stands for them here.
  private static let substitutes: KeyValuePairs = [
    "monospace": [
      "menlo", "monaco", "sf mono", "sfmono", "courier", "courier new", "consolas",
      "ui-monospace", "monospaced", "mono",
    ],
    "system": [
      "sf pro", "sf pro text", "sf pro display", "san francisco", "helvetica", "helvetica neue",
      "helveticaneue", "sfpro", "sfprotext", "sfprodisplay", "arial", "segoe ui", "system-ui",
      "-apple-system", "sans-serif", "default",
    ],
  ]

  /// The sizes of Apple's text styles, at the default setting of Dynamic Type.
  private static let textStyles = [
    "largetitle": 34, "title": 28, "title2": 22, "title3": 20, "headline": 17, "body": 17,
    "callout": 16, "subheadline": 15, "footnote": 13, "caption": 12, "caption2": 11,
  ]

  static func advice(for name: String, installed families: [String]) -> String {
    // CSS lists several fonts, and Swift starts a text style with a dot.
    let names = name.split(separator: ",").map { String($0.drop { $0 == "." }).folded }
    if let style = names.first, let size = textStyles[style] {
      let weight = style == "headline" ? #", "fontWeight": "semibold""# : ""
      return #"write "fontSize": \#(size)\#(weight)"#
    }
    // A full or PostScript name ends with its weight, as in Helvetica-Bold.
    let words = name.folded.split { $0 == "-" || $0 == " " }.map(String.init)
    if let weight = FontWeight.names.first(where: { $0.folded == words.last }),
      let family = substitute(forAnyOf: [words.dropLast().joined(separator: " ")])
    {
      return #"write "font": "\#(family)", "fontWeight": "\#(weight)""#
    }
    let meant =
      substitute(forAnyOf: names)
      ?? Spelling.likelyMeaning(of: name, among: substitutes.map(\.key) + families)
    return meant.map { "did you mean \($0.quoted)?" }
      ?? #"use "system", "monospace", an installed family or a font file"#
  }

  private static func substitute(forAnyOf names: [String]) -> String? {
    substitutes.first { $0.value.contains(where: names.contains) }?.key
  }
}
