import CLibraries

/// Chinese, Japanese and Korean share characters, and write many of them differently.
extension LocaleTag {
  /// Each language with the national standard that lists its characters. The first wins a tie.
  private static let hanCharsets = [
    ("ja", "windows-932"), ("zh-Hans", "GB2312"), ("zh-Hant", "Big5"),
  ]

  /// The locale whose letter forms a text gets. That is the given one, unless it has no say on the text's Han
  /// characters, and the text itself shows that it is Chinese or Korean.
  package static func forLetterForms(of text: String, given: LocaleTag?) -> LocaleTag? {
    guard given?.usesHan != true, text.utf8.contains(where: { $0 >= 0xE3 }) else { return given }
    let han = Set(text.unicodeScalars.lazy.filter(\.properties.isUnifiedIdeograph).map(\.value))
    func has(_ range: ClosedRange<Unicode.Scalar>) -> Bool {
      text.unicodeScalars.contains(where: range.contains)
    }
    guard !han.isEmpty, !has("ぁ"..."ヺ") else { return given }
    if has("가"..."힣") { return LocaleTag("ko") }
    let counts = missingCounts(among: han)
    guard let best = counts.min().flatMap(counts.firstIndex), best > 0 else { return given }
    return LocaleTag(hanCharsets[best].0)
  }

  private static func missingCounts(among scalars: Set<UInt32>) -> [Int] {
    guard let icu = try? unicodeLibrary.get() else { return [] }
    return hanCharsets.map { _, charset in
      Int(icu.countMissing(charset, Array(scalars), Int32(scalars.count)))
    }
  }
}
