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
    400, #""zPosition": "${max(rows)}""#, #""params": {"rows": [\#(list("1", 10_000))]}"#),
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
  "inferring a duration": scene(
    layers: (0..<9).reduce("{}") { inner, _ in
      #"{"type": "replicator", "instanceCount": 2, "instanceDelay": 1, "sublayers": [\#(inner), \#(list("{}", 60))]}"#
    }),
  "finding fonts": copies(
    1,
    #""type": "text", "string": "\#(String(String.UnicodeScalarView((0x20000..<0x20100).compactMap(Unicode.Scalar.init))))""#
  ),
  "text that is not ASCII": copies(
    200,
    #""x-\#(String(repeating: "é", count: 400))": 1, "params": {"\#(String(repeating: "é", count: 499))": 1}, "name": "\#(String(repeating: "é", count: 499))""#
  ),
  "formats": copies(
    100, #""zPosition": "${count(format(1, p))}""#,
    #""params": {"p": "\#(String(repeating: "0", count: 2000))"}"#),
  "resuming": scene(
    layers: #"{"name": "a", "repeat": 50}"#,
    #""timeline": [{"id": "p", "set": {"a": {"opacity": 0}}}, \#(list(#"{"at": 0.01, "continue": "p"}"#, 40))]"#
  ),
  "states that swap long paths": script(
    #"{"name": "a", "type": "shape", "states": {"off": {"on": {"e": "on"}}, "on": {"on": {"e": "off"}, "set": {"self": {"path": "\#(longPath)"}}}}, "actions": {"path": null}}"#,
    #"{"send": {"a": "e"}}"#, times: 60),
  "lists of animations in an action": script(
    #"{"name": "a", "actions": {"onOrderOut": [\#(list(fade, 400))]}}"#, #"{"hide": "a"}"#, times: 1
  ),
  "the outlines of a text": copies(
    1, #""type": "text", "string": "\#(String(repeating: "g", count: 50_000))""#),
  "Lottie styles": lottie(
    shapeLayer(#"{"ty": "sr", "pt": {"k": 5000}, "or": {"k": 9}}, \#(list(redFill, 50))"#)),
  "values in the file": scene(layers: "", #""x-note": [\#(list("[0]", 300_000))]"#),
  "bytes in the file": scene(layers: "") + String(repeating: " ", count: 9_000_000),
  "Lottie layers": lottie(list(#"{"ty": 3}"#, 30_000)),
  "Lottie keyframes that hold a long path": lottie(
    shapeLayer(
      #"{"ty": "sh", "ks": {"k": [{"t": 0, "s": [{"v": [\#(list("[1, 2]", 3000))]}]}, \#(list(#"{"t": 1}"#, 3000))]}}"#
    )),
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

  @Test(arguments: [(100_000, 0), (100_001, 1)])
  func theRootIsNotOneOfTheLayers(count: Int, refusals: Int) {
    #expect(errors(in: copies(count, ""), limit: 100).count == refusals)
  }

  /// As text the value is parsed for each use, and as a list it is larger than its expression.
  @Test(arguments: [#""[\#(list("0", 1000))]""#, "[\(list("0", 10_000))]"])
  func eachUseOfAGivenSlotCounts(value: String) throws {
    let layer = #"{"type": "lottie", "contents": "a.json", "params": {"o": "${given}"}}"#
    let folder = try Folder(files: [
      "scene.json": scene(layers: layer, #""params": {"given": \#(value)}"#),
      "a.json": lottie(shapeLayer(list(#"{"ty": "fl", "o": {"sid": "o"}}"#, 500))),
    ])
    try folder.check("animrender validate scene.json")
    let outcome = try folder.run("animrender validate scene.json --work-limit 1")
    #expect(outcome.status == 1 && outcome.errors.contains("over 1 million steps"))
  }

  /// The work runs out while the header is looked for, or after it.
  @Test(arguments: [(1, 1_000_000), (3000, 1000)])
  func aTableIsPaidFor(rows: Int, letters: Int) throws {
    let row = "1," + String(repeating: "é", count: letters) + "\n"
    let table = "gap,x-note\n" + String(repeating: row, count: rows)
    let outcome = try Folder(files: ["scene.json": dot(), "rows.csv": table])
      .run("animrender scene.json --data rows.csv --work-limit 1")
    #expect(outcome.status == 1 && outcome.errors.contains("split the file, or raise"))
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

  @Test func dataFilesAndFoldersFollowTheLimit() throws {
    let rows = #"[{"name": "a", "x-note": [\#(list("[0]", 300_000))]}]"#
    let folder = try Folder(files: [
      "rows.json": rows, "dot.json": dot(),
      ".big.json": dot() + String(repeating: " ", count: 81_000_000),
    ])
    #expect(
      try folder.check("animrender validate . --work-limit 1").errors.contains("1 scene, 0 errors"))
    let call = "animrender dot.json --data rows.json -o '{name}.png' --work-limit"
    #expect(try folder.run(call + " 1").errors.contains("over 1 million steps"))
    try folder.check(call + " 9")
    #expect(try folder.run("animrender dot.json --report .big.json").errors.contains("is an input"))
  }

  /// The check of live expressions evaluates the layer for each frame, but only to warn.
  @Test func aSmallSceneTakesLittle() {
    let keys = #"""
      "type": "shape", "params": {"n": 1}, "lineWidth": "${2 / n}", "path": "\#(longPath)",
      "animations": [{"keyPath": "params.n", "to": 9, "duration": 50}]
      """#
    #expect(errors(in: copies(3, keys), limit: 1) == [])
  }

  /// Looking one item up costs less than going through them all.
  @Test(arguments: ["byName['k' + index][0]", "rows[index][0]", "count(rows)"])
  func aLookupIsCheap(expression: String) {
    let row = "[\(list("1", 100))]"
    let named = (0..<200).map { #""k\#($0)": \#(row)"# }.joined(separator: ",")
    let params = #""params": {"rows": [\#(list(row, 200))], "byName": {\#(named)}}"#
    #expect(errors(in: copies(200, #""zPosition": "${\#(expression)}""#, params), limit: 1) == [])
  }

  @Test func namesKeysAndMarksAreBounded() {
    let (long, marks) = (
      String(repeating: "n", count: 1001), "a" + String(repeating: "\u{301}", count: 33)
    )
    expectOne(in: scene(layers: #"{"name": ▸"\#(long)"}"#), saying: "over 1000 bytes")
    expectOne(in: scene(layers: #"{▸"\#(long)": 1}"#), saying: "over 1000 bytes")
    expectOne(in: scene(layers: #"{"x-note": ▸"\#(marks)"}"#), saying: "32 combining marks")
    #expect(
      problems(
        in: scene(
          layers:
            #"{"name": "\#(long.dropLast())", "x-note": "\#(String(marks.unicodeScalars.dropLast()))"}"#
        )) == [])
  }

  @Test func componentsWithLongAlikeNamesAreNoCycle() throws {
    let stem = String(repeating: "n", count: 70)
    _ = try load(
      scene(
        layers: #"{"use": "\#(stem)1"}"#,
        #""components": {"\#(stem)1": {"use": "\#(stem)2"}, "\#(stem)2": {}}"#))
  }
}
