import Testing

@Suite struct PieceAnimationTests {
  private func layer(_ string: String, _ animation: String, keys: String = typewriter) -> String {
    #"{"name": "it", \#(keys), "string": \#(string), "animations": [\#(animation)]}"#
  }

  private func text(
    _ string: String, _ animation: String = "", at time: Double = 0, keys: String = typewriter
  ) throws -> Picture {
    try picture(of: layer(string, animation, keys: keys), at: time, onClear)
  }

  /// At 1.5 s, two pieces have appeared.
  @Test(
    arguments: [
      ("character", 1, #""H H""#), ("word", 1, #""H HH""#), ("line", 1, #""H HH H\nH""#),
      ("character", -1, #""\nH\nH""#),
    ] as [(String, Double, String)])
  func eachPieceWaitsForTheOneBefore(kind: String, stagger: Double, shown: String) throws {
    let appear =
      #"{"keyPath": "opacity", "from": 0, "duration": 0.1, "per": "\#(kind)", "stagger": \#(stagger)}"#
    #expect(try text(#""H HH H\nH\nH""#, appear, at: 1.5).largestDifference(from: text(shown)) <= 1)
  }

  /// The H is symmetric in its cell, and its middle is 0.1 above that of its line.
  @Test func aPieceIsTransformedAboutItsOwnCentre() throws {
    let plain = try text(#""   H""#)
    let doubled = try text(
      #""   H""#, #"{"keyPath": "transform.scale", "to": 1.5, "per": "character"}"#, at: 1)
    expectClose([doubled.area / plain.area], [2.25], within: 0.02)
    expectClose(doubled.centroid, [42, 13.2 + (plain.centroid[1] - 13.2) * 1.5], within: 0.05)
  }

  @Test(arguments: [#""AVATo""#, #""سلام""#])
  func piecesKeepTheirKerningAndJoining(string: String) throws {
    let keys = #""type": "text", "fontSize": 24"#
    let settled = try text(
      string, #"{"keyPath": "blur", "from": 3, "per": "character"}"#, at: 1, keys: keys)
    let plain = try text(string, keys: keys)
    expectClose(settled.inkBox + settled.centroid, plain.inkBox + plain.centroid, within: 0.1)
  }

  @Test func colourGoesToThatOfEachRun() throws {
    let runs = #"["H", {"string": "H", "foregroundColor": "blue"}]"#
    let tint = #"{"keyPath": "foregroundColor", "from": "red", "duration": 1, "per": "line"}"#
    let half =
      #"[{"string": "H", "foregroundColor": [0.5, 0, 0]}, {"string": "H", "foregroundColor": [0.5, 0, 0.5]}]"#
    #expect(try text(runs, tint, at: 0.5).largestDifference(from: text(half)) <= 1)
  }

  @Test func theSceneAndAStepLastUntilTheLastPieceIsDone() throws {
    let fade =
      #"{"keyPath": "opacity", "from": 0, "duration": 1, "per": "character", "stagger": 0.5}"#
    expectClose(
      [try load(scene(layers: layer(#""ab c""#, fade), #""hold": 0"#)).playback.duration], [2])
    let step =
      #""hold": 0, "timeline": [{"set": {"it": {"string": "abcde"}}, "add": {"it": [\#(fade)]}}]"#
    expectClose([try load(scene(layers: layer(#""a""#, ""), step)).playback.duration], [3])
  }

  /// The three words are "cat", "eats" and "fish".
  @Test func thaiHasWordsWithoutSpaces() throws {
    let fade = #"{"keyPath": "opacity", "from": 0, "duration": 1, "per": "word", "stagger": 1}"#
    let loaded = try load(
      scene(layers: layer(#""แมวกินปลา""#, fade, keys: #""type": "text""#), #""hold": 0"#))
    expectClose([loaded.playback.duration], [3])
  }

  @Test(arguments: [
    ("text", #"{"keyPath": ▸"position.y", "by": 1, "per": "word"}"#, "transform.translation"),
    ("layer", #"{"keyPath": "opacity", "to": 0, ▸"per": "word"}"#, "text layers"),
    ("text", #"{"keyPath": "opacity", "to": 0, "stagger": ▸1}"#, #"needs "per""#),
    (
      "text", #"{"animations": [{"keyPath": "opacity", "to": 0, ▸"per": "word"}]}"#,
      "outermost group"
    ),
  ])
  func aMistakeIsExplained(type: String, animation: String, words: String) {
    expectOne(
      in: scene(layers: #"{"type": "\#(type)", "animations": [\#(animation)]}"#), saying: words)
  }
}
