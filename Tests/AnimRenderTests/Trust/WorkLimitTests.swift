import AnimRenderKit
import Testing

private func list(_ item: String, _ count: Int) -> String {
  Array(repeating: item, count: count).joined(separator: ",")
}

private func copies(_ count: Int, _ keys: String, _ rootKeys: String = "") -> String {
  scene(layers: #"{"repeat": \#(count), \#(keys)}"#, rootKeys)
}

private func script(_ layers: String, _ steps: String, times: Int) -> String {
  scene(layers: layers, #""timeline": [\#(list(steps, times))]"#)
}

private let longPath = "M0 0" + String(repeating: "h1", count: 5000)
private let fade = #"{"keyPath": "opacity", "to": 0}"#
private let flicker = #"{"hide": "a"}, {"show": "a"}"#
private let spokes =
  #"\#(rectangle(-45, -1, 90, 2)), {"ty": "rp", "c": {"k": 8}, "tr": {"r": {"k": 21}}}, {"ty": "mm", "mm": 5}"#

/// Each is sound, and costly in the one way that it is named for.
private let costly: [String: String] = [
  "layers": copies(8000, #""hidden": false"#),
  "animations": copies(100, #""animations": [\#(list(fade, 200))]"#),
  "path data": copies(50, #""type": "shape", "path": "\#(longPath)""#),
  "text": copies(100, #""type": "text", "string": "\#(String(repeating: "g", count: 5000))""#),
  "what an expression goes through": copies(
    100, #""zPosition": "${max(rows)}""#, #""params": {"rows": [\#(list("1", 10_000))]}"#),
  "measuring a spline": copies(
    50,
    #""animations": [{"keyPath": "opacity", "values": [\#(list("0, 1", 50))], "calculationMode": "cubicPaced"}]"#
  ),
  "the names of cells": copies(
    300,
    #""type": "emitter", "emitterCells": [{"name": "\#(String(repeating: "n", count: 1000))"}]"#),
  "empty repeats": copies(
    200, #""sublayers": [{"repeat": 0, "x-note": "\#(String(repeating: "n", count: 50_000))"}]"#),
  "steps on many layers": script(#"{"name": "a", "repeat": 500}"#, flicker, times: 10),
  "steps on a layer with a long animated path": script(
    #"{"name": "a", "type": "shape", "animations": [{"keyPath": "path", "to": "\#(longPath)"}]}"#,
    flicker, times: 100),
  "taps among many layers": script(#"{"repeat": 1000}"#, #"{"tap": [1, 1]}"#, times: 200),
  "values in the file": scene(layers: "", #""x-note": [\#(list("[0]", 300_000))]"#),
  "bytes in the file": scene(layers: "") + String(repeating: " ", count: 9_000_000),
  "Lottie layers": lottie(list(#"{"ty": 3}"#, 30_000)),
  "Lottie merges": lottie(list(shapeLayer(spokes), 200)),
  "Lottie letters": lottie(
    list(
      #"{"ty": 5, "t": {"d": {"k": [{"s": {"f": "f", "t": "\#(String(repeating: "g", count: 999))"}}]}}}"#,
      40)),
]

@Suite struct WorkLimitTests {
  private func errors(in json: String, limit: Int) -> [String] {
    problems(in: json, workLimit: limit).filter { $0.contains(": error: ") }
  }

  @Test(arguments: costly.keys.sorted())
  func everyKindOfWorkIsPaidFor(kind: String) throws {
    let json = try #require(costly[kind])
    let found = errors(in: json, limit: 1)
    #expect(found.count == 1 && found[0].contains("over 1 million steps"), "\(found)")
    #expect(errors(in: json, limit: 100) == [])
  }

  @Test func theOutermostRepeatIsBlamed() {
    let found = problems(
      in:
        "{\"size\": [9, 9], \"layers\": [{\"repeat\":\n400, \"sublayers\": [\n{\"repeat\": 400}]}]}"
    )
    #expect(
      found.count == 1 && found[0].hasPrefix("2:1: error: reading takes over 10 million steps"))
  }

  @Test func layersHaveALimitOfTheirOwn() {
    let layers = #"{"repeat": 1000, "sublayers": [{"repeat": 99500}]}"#
    #expect(
      errors(in: scene(layers: layers), limit: 1000).first?.contains("over 100000 layers") == true)
  }

  /// Wherever in the reading the work runs out, that is said and nothing else is.
  @Test func runningOutIsNeverSilent() {
    let keys = #"""
      "name": "a", "params": {"p": "${index}"}, "opacity": "${p / 99}", "size": ["${1 / (p + 1)}", 9],
      "states": {"off": {"on": {"tap": "on"}}, "on": {"set": {"self": {"params.p": 1}}}}
      """#
    let json = copies(20, keys, #""timeline": [{"tap": "a"}, {"hide": "a"}]"#)
    var outcomes: Set<Int> = []
    // Each eight spaces use up one step beforehand.
    for left in (0..<40).map({ 400 * $0 * $0 }) {
      let found = errors(in: json + String(repeating: " ", count: 8 * (1_000_000 - left)), limit: 1)
      #expect(found.allSatisfy { $0.contains("over 1 million steps") }, "\(left): \(found)")
      outcomes.insert(found.count)
    }
    #expect(outcomes == [0, 1])
  }

  @Test func aScenesFilesShareOneLimit() throws {
    let padding = String(repeating: " ", count: 3_000_000)
    let folder = try Folder(files: [
      "scene.json": scene(
        layers: #"{"type": "lottie", "contents": "movie.json"}"#, #""include": "kit.json""#),
      "kit.json": "{}" + padding, "movie.json": lottie("") + padding, "values.json": "{}" + padding,
    ])
    try folder.check("animrender validate scene.json --work-limit 1")
    let outcome = try folder.run(
      "animrender validate scene.json --params values.json --work-limit 1")
    #expect(
      outcome.status == 1
        && outcome.errors.contains("movie.json: error: reading takes over 1 million"),
      "\(outcome.errors)")
  }

  @Test func onlyTheCallerSetsTheLimit() throws {
    let folder = try Folder(files: [
      "dot.json": dot() + String(repeating: " ", count: 9_000_000),
      "a.md": "<!-- animrender dot.json -->\n",
      "b.md": "<!-- animrender dot.json --work-limit 9 -->\n",
    ])
    #expect(
      try folder.run("animrender docs a.md --work-limit 1").errors.contains("1 million steps"))
    #expect(try folder.run("animrender docs b.md").errors.contains("unknown option"))
    #expect(try folder.run("animrender dot.json --work-limit 0").status == 2)
    try folder.check("animrender docs a.md --work-limit 2")

    var options = AnimatedScene.Options()
    for (limit, isRefused) in [(0, true), (1, true), (2, false)] {
      options.workLimit = limit
      let loaded = try? AnimatedScene(contentsOfFile: folder.path + "/dot.json", options: options)
      #expect((loaded == nil) == isRefused)
    }
  }
}
