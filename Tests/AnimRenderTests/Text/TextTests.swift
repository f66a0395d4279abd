import AnimRenderKit
import Testing

/// JetBrains Mono is 0.6 em wide, with an ascent of 1.02, a descent of 0.3 and capitals 0.73 high.
/// At 20 points, then, a character takes 12 and a line 26.4.
@Suite struct TextTests {
  private func text(_ string: String, _ keys: String = "", font: String = "monospace") throws
    -> Picture
  {
    try picture(
      of:
        #"{"type": "text", "string": "\#(string)", "font": "\#(font)", "fontSize": 20, \#(keys)}"#,
      onClear)
  }

  @Test(
    arguments: [
      ("", 0, 0), (#""alignmentMode": "center""#, 32, 0), (#""alignmentMode": "right""#, 64, 0),
      (#""verticalAlignment": "center""#, 0, 36.8), (#""verticalAlignment": "bottom""#, 0, 73.6),
      (#""lineHeight": 46.4"#, 0, 10), (#""position.x": 50.3"#, 0.3, 0), (#""kern": 5"#, 5, 0),
    ] as [(String, Double, Double)])
  func placement(keys: String, right: Double, down: Double) throws {
    let plain = try text("HHH")
    expectClose(
      [plain.inkBox[1], plain.inkBox[3], plain.centroid[0]], [5.8, 20.4, 18], within: 0.5)
    expectClose(
      zip(try text("HHH", keys).centroid, plain.centroid).map(-), [right, down], within: 0.05)
  }

  /// Eight characters fit a line.
  @Test(arguments: [
    ("one two three four", #""wrapped": true"#, #"one two\nthree\nfour"#),
    ("well-known x", #""wrapped": true"#, #"well-\nknown x"#),
    ("abcdefghijk", #""wrapped": true"#, #"abcdefgh\nijk"#),
    (#"a bcd\u00a0efgh"#, #""wrapped": true"#, #"a\nbcd efgh"#),
    (#"a\r\n\nb"#, #""wrapped": true"#, #"a\n \nb"#),
    ("abcdefghijk", #""truncationMode": "end""#, "abcdefg…"),
    ("abcdefghijk", #""truncationMode": "start""#, "…efghijk"),
    ("abcdefghijk", #""truncationMode": "middle""#, "abcd…ijk"),
    ("abcdefgh", #""truncationMode": "end""#, "abcdefgh"),
    (
      "one two three four five six", #""wrapped": true, "truncationMode": "end""#,
      #"one two\nthree\nfour fi…"#
    ),
    (#"a\nb\nc\nd"#, #""wrapped": true, "truncationMode": "end""#, #"a\nb\nc…"#),
    (#"a\nb\nc\n"#, #""wrapped": true, "truncationMode": "end""#, #"a\nb\nc"#),
    (#"a\nb\nc\r\n \n"#, #""wrapped": true, "truncationMode": "end""#, #"a\nb\nc"#),
    (#"a\nb\nc\n\nd"#, #""wrapped": true, "truncationMode": "end""#, #"a\nb\nc…"#),
    ("abcdefgh  ", #""truncationMode": "end""#, "abcdefgh"),
    ("$${a}", "", #"$\u200b{a}"#),
  ])
  func breaksAndEllipses(string: String, keys: String, expected: String) throws {
    #expect(try text(string, keys) == text(expected))
  }

  /// Thai has no spaces, so only a dictionary can tell that these two words mean "Thai language".
  @Test func thaiBreaksBetweenWords() throws {
    let keys = #""wrapped": true, "frame": [0, 0, 70, 100]"#
    #expect(try text("ภาษาไทย", keys) == text(#"ภาษา\nไทย"#, keys))
  }

  @Test func justifiedLinesReachBothSidesButTheLast() throws {
    let keys = #""wrapped": true, "alignmentMode": "justified", "frame": [0, 0, 96, 100]"#
    #expect(try text("ab cd efgh i", keys).largestDifference(from: text(#"ab    cd\nefgh i"#)) <= 1)
  }

  @Test func textIsNotClippedUnlessAsked() throws {
    func narrow(_ keys: String) throws -> Picture {
      let layer = #"{\#(typewriter), "string": "HHHHH", "frame": [0, 0, 30, 30], \#(keys)}"#
      return Picture(
        try #require(SceneFile(name: "", bytes: Array(scene(layers: layer, onClear).utf8)).scene))
    }
    #expect(try narrow("") == text("HHHHH"))
    #expect(try narrow(#""masksToBounds": true"#).inkBox[2] == 30)
  }

  /// The override U+202D forces the letters after it to be drawn from the left.
  @Test func hebrewRunsFromTheRight() throws {
    #expect(try text("a אבג 12", font: "system") == text(#"\u202da 12 גבא"#, font: "system"))
    #expect(try text("אבג", font: "system").inkBox[2] > 95)
  }

  /// Joined, three letters beh are one stroke with no gap.
  @Test func arabicJoins() throws {
    func gaps(_ picture: Picture) -> Int {
      (Int(picture.inkBox[0])..<Int(picture.inkBox[2])).count { x in
        (0..<100).allSatisfy { picture[x, $0][3] < 128 }
      }
    }
    #expect(try gaps(text("ببب", font: "system")) == 0)
    #expect(try gaps(text(#"ب\u200cب\u200cب"#, font: "system")) > 0)
  }

  /// The isolates U+2066 to U+2069 fix each part's direction, and leave the parts in the order written.
  @Test func arabicDigitsAndLatinShareALine() throws {
    let mixed = try text("a بلب 12 b", font: "system")
    #expect(try mixed == text(#"a \u206612\u2069 \u2067بلب\u2069 b"#, font: "system"))
    #expect(try mixed != text(#"a \u2067بلب\u2069 \u206612\u2069 b"#, font: "system"))
  }

  @Test func slowTextMovesByFractionsOfAPixel() throws {
    let layer =
      #"{"type": "text", "string": "Rise", "size": [90, 40], "animations": [{"keyPath": "position.y", "by": -10, "duration": 5}]}"#
    let heights = try (0..<20).map {
      try picture(of: layer, at: Double($0) / 20, onClear).centroid[1]
    }
    expectClose(
      zip(heights, heights.dropFirst()).map(-), Array(repeating: 0.1, count: 19), within: 0.03)
  }

  @Test func kernSpacesArabicWordsButNotTheirLetters() throws {
    #expect(try text("بلاب", #""kern": 5"#, font: "system") == text("بلاب", font: "system"))
    let lefts = try ["", #""kern": 5"#].map { try text("بب بب", $0, font: "system").inkBox[0] }
    #expect(lefts[0] - lefts[1] == 5)
  }

  /// The one glyph is a box whose width is the weight, and whose height another axis sets.
  @Test(arguments: [
    ("Boxes", "", 40, 40), ("Boxes", #""fontWeight": 550"#, 55, 40),
    ("Boxes Bold", "", 70, 40), ("Boxes Tall", "", 40, 60), ("Boxes TallBlack", "", 90, 60),
    ("./boxes.ttf", #""fontWeight": 800"#, 80, 40),
  ])
  func aVariableFontHasItsNamedInstances(font: String, keys: String, width: Double, height: Double)
    throws
  {
    let layer = #"{"type": "text", "string": "A", "fontSize": 100, "font": "\#(font)", \#(keys)}"#
    let folder = try Folder(scene: scene(layers: layer, onClear))
    try VariableFont.install(in: folder)
    let frames = try folder.frames(
      from: "FONTCONFIG_FILE=$PWD/fonts.conf animrender scene.json --strict -o - --format rgba",
      width: 100, height: 100)
    #expect(frames.map(\.inkBox) == [[0, 80 - height, width, 80]])
  }

  /// A box counts as five segments, so there is room for 10,000.
  @Test(arguments: [(9_000, [0, 0, 255, 255]), (11_000, [0, 0, 0, 255])])
  func aColourGlyphHasItsLayersUpToTheLimit(below: Int, top: [Int]) throws {
    let layer = #"{"type": "text", "string": "A", "fontSize": 100, "font": "./boxes.ttf"}"#
    let folder = try Folder(scene: scene(layers: layer))
    try VariableFont.install(in: folder, layers: Array(repeating: 0, count: below) + [1])
    #expect(try folder.rendered()[0][20, 60] == top)
    let errors = try folder.check("animrender scene.json -o a.png").errors
    #expect(errors.contains("warning: a colour glyph of the font") == (below > 10_000))
  }

  /// The second font lacks the script's first character.
  @Test(arguments: [0x4E00...0x59B7, 0x4E8C...0x4E8C])
  func hanCharactersFindTheirFont(codes: ClosedRange<Int>) throws {
    let text = String(String.UnicodeScalarView(codes.compactMap(Unicode.Scalar.init)))
    let layer =
      #"{"type": "text", "string": "\#(text)", "fontSize": 100, "font": "./inter.otf", "frame": [0, 0, 0, 0]}"#
    let folder = try Folder(scene: scene(layers: layer, onClear))
    try VariableFont.install(in: folder, codes: codes)
    try folder.check("cp '\(installedFont("Inter-Regular.otf"))' inter.otf")
    let frames = try folder.frames(
      from: "FONTCONFIG_FILE=$PWD/fonts.conf animrender scene.json --strict -o - --format rgba",
      width: 100, height: 100)
    #expect(frames.map { [$0[20, 78][3], $0[60, 78][3]] } == [[255, 0]])
  }

  @Test func theDefaultFontsAreTheOnesThatFontconfigFinds() throws {
    let layer =
      #"{"type": "text", "repeat": 18, "string": "Ag", "font": "${index < 9 ? 'system' : 'monospace'}", "fontWeight": "${100 + index % 9 * 100}", "frame": ["${index % 3 * 33}", "${floor(index / 3) * 16}", 33, 20]}"#
    let folder = try Folder(scene: scene(layers: layer))
    try folder.check(
      #"""
      set -e; "$PROJECT/Packaging/carry-fonts" fonts; animrender scene.json -o a.png
      echo "<fontconfig><dir>$PWD/fonts</dir><cachedir>$PWD</cachedir></fontconfig>" > fonts.conf
      FONTCONFIG_FILE=$PWD/fonts.conf animrender scene.json -o b.png; cmp a.png b.png
      """#
    )
  }

  @Test(arguments: [
    ("Inter-Italic", #""fontWeight": "bold""#, true), ("Inter-Bold", #""fontWeight": 400"#, true),
    ("Inter-Bold", #""animations": [{"keyPath": "fontWeight", "to": 100}]"#, true),
    ("Inter-Bold", "", false), ("Inter-Bold", #""fontWeight": "bold""#, false),
    ("Inter", #""fontWeight": "bold""#, false), ("./one.ttf", #""fontWeight": "bold""#, true),
  ])
  func aWeightThatCannotBeHadIsAWarning(font: String, keys: String, warns: Bool) throws {
    let folder = try Folder(
      scene: scene(layers: #"{"type": "text", "string": "A", "font": "\#(font)", \#(keys)}"#))
    try folder.check("cp '\(installedFont("JetBrainsMono-Regular.ttf"))' one.ttf")
    let errors = try folder.check("animrender validate scene.json").errors
    #expect(errors.contains(#"so "fontWeight" does nothing"#) == warns)
  }

  @Test func emojiKeepTheirColoursAndJoin() throws {
    let square = try text("🟥", #""foregroundColor": "blue""#, font: "system")
    let middle = square[Int(square.centroid[0]), Int(square.centroid[1])]
    #expect(middle[0] > 200 && middle[2] < 100 && middle[3] == 255)
    #expect(try ["👩‍🚀", "🇯🇵"].allSatisfy { try text($0, font: "system").inkBox[2] < 27 })
  }

  @Test func heavierWeightsHaveMoreInk() throws {
    let weights = [
      "100", #""light""#, #""regular""#, "500", #""semibold""#, #""bold""#, #""black""#,
    ]
    let areas = try weights.map { try text("Hn", #""fontWeight": \#($0)"#, font: "system").area }
    #expect(zip(areas, areas.dropFirst()).allSatisfy(<))
    #expect(try text("Hn", font: "Inter-Bold") == text("Hn", #""fontWeight": 700"#, font: "inter"))
  }

  @Test func monospacedDigitsKeepWhatFollowsInPlace() throws {
    func ends(_ keys: String) throws -> Set<Double> {
      Set(try ["111|", "000|"].map { try text($0, keys, font: "system").inkBox[2] })
    }
    #expect(try ends("").count == 2 && ends(#""monospacedDigits": true"#).count == 1)
  }

  @Test func aFontFileIsTheSameAsItsFamily() throws {
    let file = try installedFont("JetBrainsMono-Regular.ttf")
    #expect(try text("Hello", font: file) == text("Hello"))
  }

  @Test func theSizeAnimatesSmoothlyAndTheDefaultFollowsTheAppearance() throws {
    let layer =
      #"{"type": "text", "string": "H", "animations": [{"keyPath": "fontSize", "by": 34, "duration": 1}]}"#
    let dark = #"\#(onClear), "appearance": "dark""#
    let pictures = try [0, 0.25, 1].map { try picture(of: layer, at: $0, dark) }
    expectClose(
      pictures.map { ($0.area / pictures[0].area).squareRoot() }, [1, 1.5, 3], within: 0.01)
    #expect(pictures[2].pixels.contains(0xFFFF_FFFF))
  }
}
