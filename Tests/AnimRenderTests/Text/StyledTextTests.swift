import Testing

@Suite struct StyledTextTests {
  private func text(_ string: String, _ keys: String = "", at time: Double = 0, root: String = "")
    throws -> Picture
  {
    try picture(
      of: #"{"name": "it", \#(typewriter), "string": \#(string), \#(keys)}"#, at: time,
      onClear + "," + root)
  }

  /// Inter kerns these pairs, so shaping the runs apart would show.
  @Test func aChangeOfColourMovesNoGlyph() throws {
    func width(_ string: String) throws -> [Double] {
      try load(
        scene(layers: #"{"name": "it", "type": "text", "size": "fit", "string": \#(string)}"#)
      ).sample("size.width", at: [0])
    }
    let colored = try width(#"["A", {"string": "V", "foregroundColor": "red"}, "A"]"#)
    #expect(try colored == width(#""AVA""#))
    #expect(try colored[0] < 2 * width(#""A""#)[0] + width(#""V""#)[0] - 1)
  }

  @Test func runsWrapTogether() throws {
    let layer =
      #"{"name": "it", \#(typewriter), "wrapped": true, "string": ["aaa b", {"string": "bb cc", "fontWeight": "bold"}, "c"]}"#
    #expect(try load(scene(layers: layer)).lines() == ["aaa bbb", "ccc"])
  }

  @Test(arguments: [
    #""fontWeight": "bold""#, #""italic": true"#, #""foregroundColor": "red""#, #""kern": 3"#,
    #""underline": true"#,
    #""strikethrough": true"#,
  ])
  func aRunLooksLikeALayerWithTheSameKey(key: String) throws {
    let layer = try text(#""HH""#, key)
    #expect(try layer != text(#""HH""#))
    #expect(try text(#"[{"string": "HH", \#(key)}]"#) == layer)
    #expect(
      try text(
        #"[{"string": "HH", "style": "inner"}]"#,
        root: #""styles": {"inner": {"style": "outer"}, "outer": {\#(key)}}"#) == layer)
  }

  @Test func aRunHasItsOwnBackgroundAndFont() throws {
    expectClose(
      try text(#"[" ", {"string": "  ", "backgroundColor": "red"}]"#).inkBox, [12, 0, 36, 26])
    let inter = try picture(of: #"{"type": "text", "fontSize": 20, "string": "HH"}"#, onClear)
    #expect(try text(#"[{"string": "HH", "font": "system"}]"#) == inter)
  }

  /// The box is 40 high, so 12° move its top by 8.5 and its middle by half of that.
  @Test func aFontWithoutItalicsIsSlanted() throws {
    let layer =
      #"{"type": "text", "string": "A", "fontSize": 100, "font": "./boxes.ttf", "italic": true}"#
    let folder = try Folder(scene: scene(layers: layer, onClear))
    try VariableFont.install(in: folder)
    expectClose(try folder.rendered()[0].centroid, [24.25, 60], within: 0.05)
  }

  @Test func runsFollowParamsAndStylesThatAStepBringsIn() throws {
    let root = #"""
      "params": {"parts": [{"string": "a"}]}, "styles": {"alarm": {"foregroundColor": "red"}},
      "timeline": [{"set": {"scene": {"params.parts": [{"string": "HH", "style": "alarm"}]}}, "at": 1, "animated": false}]
      """#
    #expect(
      try text(#""${parts}""#, at: 1.5, root: root) == text(#""HH""#, #""foregroundColor": "red""#))
    let counter =
      #""truncationMode": "end", "params": {"n": 0}, "animations": [{"keyPath": "params.n", "to": 10, "duration": 1}]"#
    #expect(
      try text(#"["n=", {"string": "${n}"}]"#, counter, at: 0.5).largestDifference(
        from: text(#""n=5""#)) <= 1)
  }

  /// The first of the four graphemes has two scalars. Right alignment would show any reflow.
  @Test func typingShowsGraphemesWhereTheyWillBe() throws {
    let typing =
      #""alignmentMode": "right", "animations": [{"keyPath": "visibleCharacters", "from": 0, "duration": 4}]"#
    let string = #""e\u0301HHH""#
    #expect(try text(string, typing).area == 0)
    #expect(
      try text(string, typing, at: 2.5) == text(#""e\u0301H  ""#, #""alignmentMode": "right""#))
    #expect(try text(string, typing, at: 4) == text(string, #""alignmentMode": "right""#))
  }

  /// JetBrains Mono draws each of these as one sign.
  @Test(arguments: [("a!=b", "a!"), ("a->b", "a-")])
  func aLigatureIsTypedOneCharacterAtATime(whole: String, start: String) throws {
    #expect(try text(#""\#(whole)""#, #""visibleCharacters": 2"#) == text(#""\#(start)""#))
  }

  @Test func shrunkTextIsAsIfItsFontWereSmaller() throws {
    let shrunk = try text(#""HHHHHHHHHH""#, #""size": [60, 100], "minimumScaleFactor": 0.2"#)
    let small = try picture(
      of:
        #"{"type": "text", "font": "monospace", "fontSize": 10, "string": "HHHHHHHHHH", "size": [60, 100]}"#,
      onClear)
    #expect(shrunk.largestDifference(from: small) <= 1)
    let wrapped =
      #"{"name": "it", \#(typewriter), "string": "aaaaaaaaaa b", "wrapped": true, "minimumScaleFactor": 0.5}"#
    #expect(try load(scene(layers: wrapped)).lines() == ["aaaaaaaaaa", "b"])
  }

  @Test(arguments: [
    (#""string": [{"string": "a", ▸"bold": true}]"#, "unknown key"),
    (#""string": [▸{"italic": true}]"#, #"needs "string""#),
    (#""string": [{"string": "a", "style": ▸"loud"}]"#, "unknown style"),
    (#""string": [{"string": "a", "font": ▸"Nope"}]"#, "not installed"),
    (#""minimumScaleFactor": ▸50"#, "from 0 to 1"),
  ])
  func aMistakeIsExplained(keys: String, words: String) {
    expectOne(in: scene(layers: #"{"type": "text", \#(keys)}"#), saying: words)
  }
}
