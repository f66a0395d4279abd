/// A language, perhaps with a script and a region, as BCP 47 writes it: `de`, `pt-BR`, `zh-Hant`.
package final class LocaleTag: Hashable, Sendable {
  private static let rightToLeftLanguages: Set = [
    "ar", "arz", "ckb", "dv", "fa", "he", "iw", "ks", "lrc", "mzn", "nqo", "pnb", "prs", "ps",
    "rhg",
    "sd", "syr", "ug", "ur", "yi",
  ]
  private static let rightToLeftScripts: Set = [
    "adlm", "arab", "aran", "hebr", "mand", "nkoo", "rohg", "syrc", "thaa",
  ]

  /// With hyphens, and otherwise as it was written.
  package let name: String
  package let isRightToLeft: Bool
  // These three are in lower case.
  package let language: String
  private let script: String?
  private let region: String?

  /// Takes POSIX's spelling too, as in `de_DE.UTF-8`. Nil if it does not have the form of a tag.
  package init?(_ text: String) {
    let parts = text.prefix { $0 != "." }.split(omittingEmptySubsequences: false) {
      $0 == "-" || $0 == "_"
    }
    func isSubtag(_ part: Substring) -> Bool {
      (1...8).contains(part.count) && part.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber) }
    }
    guard (1...8).contains(parts.count), parts.allSatisfy(isSubtag),
      (2...3).contains(parts[0].count), parts[0].allSatisfy(\.isLetter)
    else { return nil }
    name = parts.joined(separator: "-")
    language = parts[0].lowercased()
    // A single letter starts an extension.
    let rest = parts.dropFirst().prefix { $0.count > 1 }.map { $0.lowercased() }
    script = rest.first { $0.count == 4 && $0.allSatisfy(\.isLetter) }
    region = rest.first { $0.count == 2 || $0.count == 3 }
    isRightToLeft =
      script.map(Self.rightToLeftScripts.contains) ?? Self.rightToLeftLanguages.contains(language)
  }

  /// Whether the language is written with Han characters, and so decides their forms.
  package var usesHan: Bool { ["ja", "ko", "yue", "zh"].contains(language) }

  /// As fontconfig names languages. It tells the forms of Chinese apart by region alone.
  package var fontconfigName: String {
    guard language == "zh" || language == "yue" else { return language }
    if script == "hans" { return "zh-cn" }
    if language == "yue" || region == "hk" || region == "mo" { return "zh-hk" }
    return script == "hant" || region == "tw" ? "zh-tw" : "zh-cn"
  }

  /// As ICU names locales.
  var icuName: String { [language, script, region].compactMap(\.self).joined(separator: "_") }

  package static func == (a: LocaleTag, b: LocaleTag) -> Bool { a.name == b.name }

  package func hash(into hasher: inout Hasher) { hasher.combine(name) }
}
