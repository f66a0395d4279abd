import AnimRenderKit
import Testing

@Suite struct DiagnosticTests {
  @Test(arguments: [
    ("▸", "the file is empty"), (#"{"size": [1, 1] ▸"fps": 2}"#, #"expected "," or "}""#),
    (#"▸{"size": [1, 1]"#, #"add "}""#),
    (#"{"size": [1, 1]} ▸x"#, "expected the end"), ("{▸size: 1}", "key in double quotes"),
    ("{▸“size”: 1}", "curly quote"), ("▸```json\n{}\n```", "Markdown fence"),
    ("{▸'size': 1}", "single quote"), (#"{"size":▸\#u{A0}1}"#, "invisible character U+A0"),
    (#"{"size": ▸"a}"#, "not closed"),
    (#"{"size": [▸.5, 1]}"#, "not a JSON number"), (#"{"size": [▸NaN, 1]}"#, "not a JSON number"),
    (#"{"size": ▸1e999}"#, "too large"),
    (#"{"loop": ▸True}"#, "write true"), (#"{"title": "a▸\q"}"#, "unknown escape"),
    (#"{"title": "▸\ud83d"}"#, "four hex digits"),
    ("{} ▸/* x", "comment is not closed"), (#"{"size": [1,▸, 1]}"#, "expected a value"),
    ("▸[]", "must be an object"),
    ("▸{}", #"needs "size""#), (#"{"size": ▸[0, 1]}"#, "above 0"),
    (#"{"size": ▸[20000, 1]}"#, "over 16384 pixels"),
    (#"{"size": [1, 1], "title": "é😀", ▸"size": [1, 1]}"#, "repeated key"),
    (#"{"size": [1, 1], ▸"FPS": 1}"#, #"did you mean "fps"?"#),
    (#"{"size": [1, 1], "fps": ▸"30"}"#, "remove the quotes"),
    (#"{"size": [1, 1], "fps": ▸0}"#, "from 0.01 to 1000"),
    (#"{"size": [1, 1], "loop": ▸0}"#, "count of plays"),
    (#"{"size": [1, 1], "duration": ▸1e9}"#, "over 10000000 frames"),
    (#"{"version": ▸2, "new": 1}"#, "format version 2"),
    (#"{"size": [1, 1], "timeline": ▸{}}"#, "a list of steps"),
    (#"▸{"v": "5.7", "w": 9, "fr": 30, "op": 9, "layers": []}"#, #""h" is missing"#),
  ])
  func inTheFile(marked: String, words: String) { expectOne(in: marked, saying: words) }

  @Test(arguments: [
    (#"▸"opactiy": 1"#, #"unknown key "opactiy"; did you mean "opacity"?"#),
    (#"▸"rotation": 1"#, #""transform.rotation""#),
    (#"▸"children": []"#, #"did you mean "sublayers"?"#),
    (#""type": "text", ▸"text": "Hi""#, #"write "string": "Hi", "size": "fit""#),
    (#""type": "text", ▸"color": "red""#, #"did you mean "foregroundColor"?"#),
    (#"▸"path": "M0 0""#, #"add "type": "shape""#),
    (#""frame": [0, 0, 1, 1], ▸"position": [0, 0]"#, #"what "frame" already does"#),
    (#""size": [1, 1], ▸"frame": [0, 0, 1, 1]"#, "keep only one"),
    (#""hidden": true, ▸"isHidden": true"#, "keep only one"),
    (#""position": ▸[1]"#, "must be [x, y], not a list of 1"),
    (#""backgroundColor": ▸"systemBleu""#, #"did you mean "systemBlue"?"#),
    (#""backgroundColor": ▸"ff8800""#, ##""#ff8800""##),
    (##""backgroundColor": ▸"#12345""##, "hex digits"),
    (#""backgroundColor": [▸1.5, 0, 0]"#, "from 0 to 1"),
    (#""transform.rotation": ▸"90""#, #""90deg""#), (#""transform.rotation": ▸true"#, "an angle"),
    (#""type": ▸"shap""#, #"did you mean "shape"?"#),
    (#""name": ▸"self""#, "reserved"),
    (#""type": "shape", "path": "M0 0 L1 ▸x""#, "expected a number"),
    (#""type": "shape", "lineCap": ▸"flat""#, #"use "butt", "round" or "square""#),
    (#""type": "shape", "lineDashPattern": [▸-1]"#, "0 or more"),
    (#""type": "shape", "path": ▸{}"#, "exactly one of"),
    (#""type": "lottie", "contents": ▸"none.json""#, "there is no file"),
    (#""repeat": ▸1.5"#, "a whole number"),
    (#""type": ▸"conic""#, #""gradientType": "conic""#), (#"▸"scale": 2"#, #""transform.scale""#),
    (#""type": "shape", ▸"colors": []"#, #"in "fillGradient" or"#),
    (#""type": "gradient", "colors": ["red", "tan"], "locations": ▸[0]"#, "each of the 2 colours"),
    (#""maskedCorners": [▸"topLft"]"#, #"did you mean "topLeft"?"#),
    (#""mask": ▸[]"#, "must be a layer"),
    (#""type": "text", "font": ▸"Intre", "name": "title""#, #"in the layer "title""#),
    (#""type": "text", "font": ▸"Intre""#, #"not installed; did you mean "Inter"?"#),
    (#""type": "text", "font": ▸"no.ttf""#, "there is no file"),
    (#""type": "text", "font": ▸"\#(projectRoot)/LICENSE""#, "not a readable TrueType"),
    (#""type": "text", "fontWeight": ▸"bld""#, #"did you mean "bold"?"#),
    (#""type": "image", "contents": ▸"no.png""#, "there is no file"),
    (#""type": "image", "contents": ▸".""#, "not a regular file"),
    (#""type": "image", "contents": ▸"https://localhost/a.png""#, "nothing is fetched"),
    (#""type": "image", "contents": ▸"data:image/png;base64,*""#, "valid base64"),
    (#""type": "replicator", "instanceCount": ▸2.5"#, "a whole number"),
    (#""type": "replicator", "instanceCount": ▸1e9, "sublayers": [{}]"#, "over 1000000 layers"),
    (#""type": "emitter", ▸"emitterCells.a.spin": 1"#, "unknown key path"),
    (#""opacity": "${▸a}""#, "declare it"), (#""backgroundColor": ▸"${1}""#, "must be a colour"),
  ])
  func inALayer(marked: String, words: String) {
    expectOne(in: scene(layers: "{\(marked)}"), saying: words)
  }

  private func inAnimation(_ marked: String) -> String {
    scene(layers: #"{"animations": [\#(marked.replacing("$", with: #""keyPath": "opacity""#))]}"#)
  }

  @Test(arguments: [
    (#"▸{"to": 1}"#, #"needs "keyPath""#), ("▸{$}", #"needs "from", "to""#),
    (#"{"keyPath": ▸"position.z", "to": 1}"#, #""zPosition""#),
    (#"{"keyPath": ▸"wobble", "to": 1}"#, "unknown key path"),
    (#"{"keyPath": ▸"speed", "to": 1}"#, "cannot be animated"),
    (#"{"keyPath": ▸"params.a", "to": 1}"#, "has no params"),
    (#"{$, "to": ▸[1]}"#, "must be a number"),
    (#"{$, "to": 1, ▸"toValue": 1}"#, #"repeats "to""#),
    (#"{$, "values": [1], ▸"to": 1}"#, "does not go with"),
    (#"{$, "values": ▸[]}"#, "at least one"), (#"{$, "path": ▸"M0 0 h1"}"#, "moves a point"),
    (#"{$, "to": 1, ▸"delay": 1}"#, #""beginTime""#),
    (#"{$, "to": 1, "duration": ▸-1}"#, "0 or more"),
    (#"{$, "to": 1, "repeatCount": ▸"forever"}"#, #""infinite""#),
    (#"{$, "to": 1, "timing": ▸"easeOtu"}"#, #"did you mean "easeOut"?"#),
    (#"{$, "to": 1, "timing": ▸[2, 0, 1, 1]}"#, "x1 and x2 from 0 to 1"),
    (#"{$, "to": 1, "timing": ▸"steps(1, jump-none)"}"#, "steps()"),
    (#"{$, "to": 1, "timing": {"spring": ▸{"mass": 1, "bounce": 0}}}"#, "mixes forms"),
    (#"{$, "to": 1, "timing": ▸{"spring": {"damping": 0}}}"#, "does not settle"),
    (#"▸{"keyPath": "hidden", "by": true}"#, "cannot be added"),
    (#"{"animations": [], ▸$}"#, "put it in one of them"),
  ])
  func inAnAnimation(marked: String, words: String) {
    expectOne(in: inAnimation(marked), saying: words)
  }

  @Test(arguments: [
    (
      #"{$, "to": 1, "timing": {"spring": {}}, "duration": ▸0.5}"#,
      "settles in 1.473 s but is cut off"
    ),
    (#"{$, "values": [0, 1], "keyTimes": ▸[0, 0.5]}"#, "needs 2 numbers"),
    (#"{$, "from": 0, "to": 1, "by": ▸1}"#, "is ignored"),
    (#"{$, "values": [0, 1], "calculationMode": "paced", "keyTimes": ▸[0, 1]}"#, "is ignored"),
    (#"{$, "to": 1, "duration": ▸0}"#, "the default"),
    (
      #"{"duration": 0.2, "animations": [{$, "to": 1, "timing": ▸"bouncy"}]}"#,
      "its group cuts it off"
    ),
  ])
  func warnings(marked: String, words: String) {
    expectOne(in: inAnimation(marked), saying: words, severity: "warning")
  }

  @Test(arguments: [
    (#""type": "text", "string": ▸"a\u0378b""#, "(U+0378)"),
    (#""transform.rotation": ▸90"#, #"write "90deg""#),
    (#""transform": {"rotation": ▸-45}"#, #"write "-45deg""#),
    (#""type": "transformLayer", "blur": ▸2"#, "no plane of its own"),
    (#""type": "emitter", "emitterCells": [▸{"birthRate": 1}]"#, "shows nothing"),
    (#""type": "emitter", "emitterDepth": ▸4"#, "is ignored"),
  ])
  func warningsInALayer(marked: String, words: String) {
    expectOne(in: scene(layers: "{\(marked)}"), saying: words, severity: "warning")
  }

  @Test func aWrongTypeHidesNoOtherProblem() {
    #expect(problems(in: scene(layers: #"{"type": "shap", "path": 1, "opactiy": 1}"#)).count == 3)
  }

  @Test func allProblemsComeAtOnceInTheFilesOrder() {
    let json =
      "{\"fsp\": 1,\r\n\"layers\": [{\"opacity\": true},\r{\"sublayers\": [7]}],\n\"size\": 3}"
    #expect(
      problems(in: json).map { $0.prefix { $0 != " " } } == ["1:2:", "2:24:", "3:16:", "4:9:"])
  }

  @Test func badEncodingsAndDeepNestingAreRefused() {
    let files: [[UInt8]] = [
      Array("{\"a".utf8) + [0xE9], [0x7B, 0, 0x7D, 0],
      Array(repeating: UInt8(ascii: "["), count: 100_000),
    ]
    let messages = files.flatMap {
      SceneFile(name: "", bytes: $0).diagnostics.map { "\($0.location) \($0.message)" }
    }
    #expect(messages.count == 3)
    for (message, start) in zip(
      messages,
      [
        ":1:4 the file is not valid Unicode", ":1:1 this is UTF-16 without",
        ":1:257 values are nested",
      ])
    {
      #expect(message.hasPrefix(start))
    }
  }

  @Test func excerptsAreShortAndInert() throws {
    let padding = String(repeating: "x", count: 5000)
    let json =
      #"{"title": "\#(padding)", "\u001b[2J": 1, "size": [1, 1]} // \#u{1B}[2J \#(padding)"#
    let diagnostic = try #require(SceneFile(name: "", bytes: Array(json.utf8)).diagnostics.first)
    #expect(
      (diagnostic.excerpt + [diagnostic.message]).allSatisfy {
        $0.count < 200 && !$0.contains("\u{1B}")
      })
    #expect(diagnostic.excerpt[0].dropFirst(diagnostic.excerpt[1].count - 1).hasPrefix(#""\u001b"#))
  }
}
