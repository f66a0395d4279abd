import Locales
import Testing

@Suite struct LocaleTests {
  /// The separators are those of Unicode's CLDR.
  @Test(arguments: [
    ("en", "1,234.5"), ("de", "1.234,5"), ("de_DE.UTF-8", "1.234,5"), ("PT-br", "1.234,5"),
    ("sv", "1\u{A0}234,5"),
    ("ar-EG", "1,234.5"), ("", "1,234.5"), ("qqq", "1,234.5"),
  ])
  func aLocaleIsInheritedAndChoosesSeparators(locale: String, expected: String) throws {
    let layers =
      #"{"sublayers": [{"name": "it", "type": "text", "string": "${format(1234.5, '#,##0.0')}"}]}"#
    #expect(try load(scene(layers: layers, #""locale": "\#(locale)""#)).lines() == [expected])
  }

  @Test func aLayersOwnLocaleMayComeFromItsParams() throws {
    let layer =
      #"{"name": "it", "type": "text", "params": {"tag": "de"}, "locale": "${tag}", "string": "${format(0.5, '0.0')}"}"#
    #expect(try load(scene(layers: layer, #""locale": "en""#)).lines() == ["0,5"])
  }

  /// Without a locale, the first letter would make this line run from the left.
  @Test func aLocaleGivesTheDirection() throws {
    func text(_ string: String, _ keys: String) throws -> Picture {
      try picture(of: #"{"type": "text", "string": "\#(string)", \#(keys)}"#, onClear)
    }
    #expect(try text("a שלום", #""locale": "he""#) == text(#"\u200Fa שלום"#, ""))
    #expect(try text("Hi!", #""locale": "he""#) == text("Hi!", #""alignmentMode": "right""#))
  }

  @Test(
    arguments: [
      ("直骨门复关", nil, "zh-Hans"), ("他說", nil, "zh-Hant"), ("直骨", nil, nil), ("门です", nil, nil),
      ("直骨门", "ja", "ja"),
      ("直骨门", "en", "zh-Hans"), ("直 한국", nil, "ko"), ("abc", "sr", "sr"),
    ] as [(String, String?, String?)])
  func textThatCanOnlyBeChineseGetsChineseForms(text: String, given: String?, expected: String?) {
    #expect(
      LocaleTag.forLetterForms(of: text, given: given.flatMap(LocaleTag.init))?.name == expected)
  }

  @Test(.enabled(if: try Folder().run("fc-list | grep NotoSansCJK").status == 0))
  func chineseAndJapaneseFormsDiffer() throws {
    func first(of string: String, _ keys: String = "") throws -> Picture {
      try picture(
        of:
          #"{"type": "text", "fontSize": 40, "visibleCharacters": 1, "string": "\#(string)", \#(keys)}"#
      )
    }
    #expect(try first(of: "直", #""locale": "zh""#) != first(of: "直", #""locale": "ja""#))
    #expect(try first(of: "直门") == first(of: "直", #""locale": "zh""#))
  }

  /// Eight characters fit a line, and the hyphen is one of them.
  @Test(arguments: [
    (#"aaa\u00ADbbb\u00ADccc"#, ["aaabbb-", "ccc"]),
    (#"aaaa\u00ADbbbb\u00ADc"#, ["aaaa-", "bbbbc"]), (#"aaa\u00ADbbb"#, ["aaabbb"]),
  ])
  func aSoftHyphenShowsOnlyWhereALineBreaks(string: String, expected: [String]) throws {
    let layer = #"{"name": "it", \#(typewriter), "wrapped": true, "string": "\#(string)"}"#
    let lines = try load(scene(layers: layer)).lines()
    #expect(
      lines.map { $0.replacing("\u{AD}", with: "").replacing("\u{2010}", with: "-") } == expected)
  }
}
