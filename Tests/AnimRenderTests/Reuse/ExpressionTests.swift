import AnimRenderKit
import Foundation
import Layers
import Testing

@Suite struct ExpressionTests {
  private func withResult(_ expression: String) -> String {
    let params =
      ##"{"n": 7, "list": [3, 1, 2], "rows": [{"v": 1}, {"v": 4}], "word": "héllo👩‍👩‍👧!", "c": "#336699", "wait": "300ms"}"##
    return scene(
      layers: #"{"name": "it", "params": {"result": "\#(expression)"}}"#, #""params": \#(params)"#)
  }

  @Test(arguments: [
    ("1 + 2 * 3 - 4 / 8", "6.5"), ("(1 + 2) * -n", "-21"), ("n % 4", "3"), ("2 - 3 - 4", "-5"),
    ("1.5e2", "150"),
    ("n > 3 && !(n >= 8) || false", "true"), ("n == 7 ? 'a' : n != 7 ? 'b' : 'c'", #""a""#),
    ("n < 0 && list[9]", "false"),
    ("list[1]", "1"), ("rows.v", "[1, 4]"), ("rows[1].v + rows[0]['v']", "5"), ("sum(rows.v)", "5"),
    ("count(list)", "3"),
    ("count(word)", "7"), ("prefix(word, 6.9)", #""héllo👩‍👩‍👧""#), ("prefix(word, -1)", #""""#),
    ("min(list)", "1"), ("max(1, n, 3)", "7"),
    ("clamp(n, 0, 5)", "5"), ("mix(10, 20, 0.25)", "12.5"), ("mix([0, 2], [4, 4], 0.5)", "[2, 3]"),
    ("round(2.5)", "3"), ("round(1234,\u{A0}-2)", "1200"),
    ("floor(-0.5)", "-1"), ("abs(-2)", "2"), ("sqrt(16)", "4"),
    ("round(sin(pi / 6) + cos(0), 9)", "1.5"), ("wait * 2", "0.6"),
    ("180deg == pi", "true"), ("'a' + n", #""a7""#),
    ("self.width + parent.height + scene.width", "300"),
    ("format(1234567.891, '#,##0.0')", #""1,234,567.9""#), ("format(0.256, '0%')", #""26%""#),
    ("format(-3, '$00.00')", #""-$03.00""#),
    ("format(1.5, '0.##')", #""1.5""#), ("format(-0.001, '0.0')", #""0.0""#),
    ("alpha('black', 0.5)", "[0, 0, 0, 0.5]"),
  ])
  func gives(expression: String, expected: String) throws {
    let values = try load(withResult("${\(expression)}")).values(
      ofLayer: "it", keyPath: "params.result", at: [0])
    #expect(values.map(\.json.text) == [expected])
  }

  @Test func coloursAreLightenedAndDarkenedByChannel() throws {
    expectClose(
      try load(withResult("${lighten(c, 0.5)}")).sample("params.result", at: [0]), [0.7, 0.9, 1, 1])
    expectClose(
      try load(withResult("${darken(c, 0.25)}")).sample("params.result", at: [0]),
      [0.15, 0.3, 0.45, 1])
  }

  @Test func textIsFormattedAroundExpressions() throws {
    let values = try load(withResult("${n / 2} of ${list}, $${n} and $5")).values(
      ofLayer: "it", keyPath: "params.result", at: [0])
    #expect(values.map(\.json.text) == [#""3.5 of 3, 1, 2, ${n} and $5""#])
  }

  @Test(arguments: [
    ("${1 +▸}", "expected a value"), ("${(1▸}", #"expected ")""#), ("${1▸", "its end"),
    ("${▸lst}", #"did you mean "list""#),
    ("${▸maks(1)}", "unknown function"), ("${▸clamp(1)}", "takes 3"), ("${1 ▸/ 0}", "divides by 0"),
    ("${▸'a}", "not closed"),
    ("${▸self.widht}", "self.width"), ("${▸index}", "repeat"), ("${▸1x}", "not a number"),
    ("${▸sqrt(-1)}", "no finite result"),
    ("${[1]▸[1]}", "no item 1"), ("${true ▸* 2}", "needs a number"),
  ])
  func aFaultIsPointedAt(marked: String, words: String) {
    expectOne(in: withResult(marked), saying: words)
  }

  @Test func aHugeExpressionIsRefused() {
    for text in [
      String(repeating: "(", count: 100_000), String(repeating: "1+", count: 100_000) + "1",
    ] {
      #expect(
        problems(in: withResult("${\(text)}")).map { $0.contains("over 256 parts") } == [true])
    }
  }

  @Test func whatDependsOnAnAnimatedValueFollowsIt() throws {
    let loaded = try load(
      scene(
        layers: #"""
          {"params": {"k": 1, "twice": "${2 * k}"}, "size": ["${self.height * twice}", 10],
           "animations": [{"keyPath": "params.k", "to": 3, "duration": 1}],
           "sublayers": [{"name": "it", "type": "shape", "cornerRadius": "${parent.width / 4}", "lineWidth": "${self.cornerRadius + 1}",
             "transform": {"rotation": "${k}"}, "path": "M0 0 L${k} 0"}]}
          """#))
    expectClose(try loaded.sample("lineWidth", at: [0, 0.5, 1]), [6, 11, 16])
    expectClose(try loaded.sample("transform.rotation", at: [0.25]), [1.5])
    #expect(
      try loaded.values(ofLayer: "it", keyPath: "path", at: [0.5]).map(\.json.text) == [
        #""M0 0 L2 0""#
      ])
  }

  @Test func aColourParamAnimatesAsAColour() throws {
    let keys =
      #""params": {"tint": "red"}, "backgroundColor": "${tint}", "borderColor": "${alpha(tint, 0.5)}""#
    let loaded = try load(
      scripted(
        keys, #"{"set": {"it": {"params.tint": "blue"}}, "duration": 1, "timing": "linear"}"#))
    expectClose(
      try loaded.sample("backgroundColor", at: [0.25]) + loaded.sample("borderColor", at: [1]),
      [0.75, 0, 0.25, 1, 0, 0, 1, 0.5])
  }

  @Test func anAnimationReadsItsExpressionsOnceWhenAdded() throws {
    let steps = #"""
      {"set": {"it": {"params.k": 10}}, "duration": 2, "timing": "linear"},
      {"at": 1, "add": {"it": [{"keyPath": "position.x", "to": "${k}", "duration": "${k / 10}"}]}}
      """#
    expectClose(
      try load(scripted(#""params": {"k": 1}"#, steps)).sample("position.x", at: [1.275, 3]),
      [2.75, 5.5])
  }

  private func animating(_ keys: String) -> String {
    scene(layers: #"{"name": "it", "animations": [{\#(keys)}]}"#, #""params": {"turn": "90deg"}"#)
  }

  /// Each pair says the same, once with expressions and once without.
  @Test(arguments: [
    (#""to": "blue", "by": "${null}""#, #""to": "blue""#),
    (
      #""to": "blue", "timing": {"spring": {"bounce": "${null}"}}"#,
      #""to": "blue", "timing": {"spring": {"bounce": 0}}"#
    ),
    (
      #""to": "blue", "timing": {"spring": {"bounce": "${0}", "description": "was ${speed}"}}"#,
      #""to": "blue", "timing": {"spring": {"bounce": 0}}"#
    ),
  ])
  func aResultCountsAsIfItWereWritten(computed: String, written: String) throws {
    let samples = try [computed, written].map {
      try load(animating(#""keyPath": "backgroundColor", "from": "red", "# + $0))
        .sample("backgroundColor", at: [0.1, 0.2])
    }
    #expect(samples[0] == samples[1])
  }

  @Test(arguments: [
    (#""keyPath": "position", "to": [▸"90deg", "${1}"]"#, "must be a number"),
    (#""keyPath": "transform", "to": {"rotation": ▸"2s", "scale": "${1}"}"#, "an angle"),
    (#""keyPath": "borderColor", "to": {"light": "${'red'}", "dark": ▸"rde"}"#, "unknown colour"),
  ])
  func anExpressionHidesNoMistakeBesideIt(keys: String, words: String) {
    expectOne(in: animating(keys), saying: words)
  }

  @Test func anAngleIsNoTime() {
    let found = problems(in: animating(#""keyPath": "opacity", "to": 0, "duration": "${turn}""#))
    #expect(found.first?.contains("must be a time") == true)
  }

  @Test func whatCannotChangeIsFolded() throws {
    let loaded = try load(
      scene(
        layers: #"{"opacity": "${a}", "cornerRadius": "${self.width / 2}"}, {"opacity": "${b}"}"#,
        #""params": {"a": 0.5, "b": 0.5}, "timeline": [{"set": {"scene": {"params.b": 1}}}]"#))
    #expect(loaded.root.sublayers.map(\.timeline.passes) == [0, 1])
  }

  @Test(arguments: [
    #"{"size": ["${self.height}", 1], "bounds.size.height": ▸"${self.width}"}"#,
    #"{"params": {"a": "${b}", "b": ▸"${a}"}}"#,
    #"{"params": {"a": ▸"${a + 1}"}}"#,
  ])
  func aCycleIsAnError(layer: String) { expectOne(in: scene(layers: layer), saying: "cycle") }

  @Test func aSetThatReadsItselfIsACycle() {
    expectOne(
      in: scripted(#""params": {"n": 0}"#, #"{"set": {"it": {"params.n": ▸"${n + 1}"}}}"#),
      saying: "cycle")
  }

  @Test func anExpressionThatFailsPartWayIsAWarning() {
    let keys =
      #""params": {"n": 1}, "opacity": ▸"${sqrt(n)}", "animations": [{"keyPath": "params.n", "to": -1, "duration": 1}]"#
    expectOne(in: scripted(keys, ""), saying: "at 0.517 s", severity: "warning")
  }
}
