import AnimRenderKit
import Layers
import Testing

@Suite struct ComponentTests {
  @Test func theNearestStyleWins() throws {
    let styles = #"""
      "styles": {"base": {"opacity": 0.1, "cornerRadius": 1, "borderWidth": 1, "zPosition": 1, "frame": [0, 0, 20, 40]},
        "middle": {"style": "base", "opacity": 0.2, "cornerRadius": 2}}
      """#
    let loaded = try load(
      scene(
        layers:
          #"{"name": "it", "style": "middle", "opacity": 0.3, "zPosition": null, "position.x": 5}"#,
        styles))
    expectClose(
      try ["opacity", "cornerRadius", "borderWidth", "zPosition", "frame"].flatMap {
        try loaded.sample($0, at: [0])
      },
      [0.3, 2, 1, 0, -5, 0, 20, 40])
  }

  @Test func aUseOverridesItsComponentAndMayPassParamsOn() throws {
    let components = #"""
      "params": {"w": 30},
      "components": {"Box": {"params": {"w": 1, "h": 2}, "size": ["${w}", "${h}"], "opacity": 0.5, "sublayers": [{"name": "inner", "borderWidth": "${w}"}]},
        "Tall": {"use": "Box", "params": {"h": 9}}}
      """#
    let loaded = try load(
      scene(
        layers:
          #"{"use": "Box", "name": "a"}, {"use": "Tall", "name": "b", "opacity": 1, "params": {"w": "${w + 1}"}}"#,
        components))
    expectClose(
      try ["a", "b"].flatMap {
        try loaded.sample("size", of: $0, at: [0]) + loaded.sample("opacity", of: $0, at: [0])
      }, [1, 2, 0.5, 31, 9, 1])
    expectClose(try loaded.sample("borderWidth", of: "b/inner", at: [0]), [31])
  }

  @Test func repeatsAreNumberedAndNest() throws {
    let loaded = try load(
      scene(
        layers: #"""
          {"name": "row", "repeat": [{"n": 2}, {"n": 0}, {"n": 3}], "as": "row",
           "sublayers": [{"name": "cell", "repeat": "${row.n}", "position.x": "${10 * row.n + index}"}]}
          """#,
        #""timeline": [{"set": {"cell": {"opacity": 0}, "row[2]/cell[1]": {"opacity": 0.5}}}]"#))
    #expect(loaded.allLayers.map(\.path).filter { $0.contains("/") }.count == 5)
    expectClose(
      try ["row[0]/cell[1]", "row[2]/cell[2]"].flatMap {
        try loaded.sample("position.x", of: $0, at: [0])
      }, [21, 32])
    expectClose(
      try ["row[0]/cell[0]", "row[2]/cell[1]"].flatMap {
        try loaded.sample("opacity", of: $0, at: [1])
      }, [0, 0.5])
  }

  @Test(arguments: [
    (#"{"use": ▹"A"}"#, #""components": {"A": {▸"opactiy": 1}}"#, "did you mean"),
    (
      #"{"use": ▹"A", "repeat": 3, "params": {"c": ▹"redd"}}"#,
      #""components": {"A": {"params": {"c": "red"}, "borderColor": ▸"${c}"}}"#, "unknown colour"
    ),
    (
      #"{"use": ▹"A"}"#,
      #""components": {"A": {"style": ▹"s"}}, "styles": {"s": {"opacity": "${▸x}"}}"#,
      "unknown name"
    ),
    (#"{"use": ▹"A"}"#, #""components": {"A": {"sublayers": [{"use": ▸"A"}]}}"#, "cycle"),
    (#"{"style": ▹"s"}"#, #""styles": {"s": {"style": ▸"s"}}"#, "cycle"),
    (#"{"use": ▸"Swich"}"#, #""components": {"Switch": {}}"#, #"did you mean "Switch""#),
    (#"{"repeat": ▸1e9}"#, "", "limit of 250000 layers"), (#"{"as": ▸"a"}"#, "", "goes with"),
    (#"{"params": {▸"my-name": 1}}"#, "", "could not name"),
    (#"{"name": "a"}, {"name": "a"}"#, #""timeline": [{"hide": ▸"a"}]"#, "2 layers are named"),
    (
      #"{"name": "a", "params": {"n": 1}}"#, #""timeline": [{"set": {"a": {"params.n": ▸"x"}}}]"#,
      "must be a number"
    ),
  ])
  func aFaultPointsAtItsPlaceAndItsUse(layers: String, rootKeys: String, words: String) {
    expectOne(in: scene(layers: layers, rootKeys), saying: words)
  }

  @Test func aRepeatOfNothingCanStillBeNamed() throws {
    #expect(
      try load(scene(layers: #"{"name": "row", "repeat": []}"#, #""timeline": [{"hide": "row"}]"#))
        .timeline.isEmpty)
  }

  @Test func aMisspelledColourInASetIsAWarning() {
    let text = scripted(
      #""params": {"c": "red"}, "backgroundColor": ▸"${c}""#,
      #"{"set": {"it": {"params.c": "bleu"}}}"#)
    expectOne(in: text, saying: #"did you mean "blue""#, severity: "warning")
  }

  @Test func paramsThatDoubleAreRefused() {
    let params = (1...60).map { #""p\#($0)": "${[p\#($0 - 1), p\#($0 - 1)]}""# }.joined(
      separator: ",")
    let found = problems(in: scene(layers: "", #""params": {"p0": 1, \#(params)}"#))
    #expect(found.first?.contains("limit of 1000000 values") == true)
  }

  @Test func aMisspelledParamIsAWarning() {
    let text = scene(
      layers: #"{"use": "A", "params": {"tnit": ▸"red"}}"#,
      #""components": {"A": {"params": {"tint": "red"}}}"#)
    expectOne(in: text, saying: #"did you mean "tint""#, severity: "warning")
  }

  @Test func componentsThatMultiplyAreRefused() {
    let levels = (0..<40).map {
      #""C\#($0)": {"sublayers": [{"use": "C\#($0 + 1)"}, {"use": "C\#($0 + 1)"}]}"#
    }
    let found = problems(
      in: scene(
        layers: #"{"use": "C0"}"#, #""components": {\#(levels.joined(separator: ",")), "C40": {}}"#)
    )
    #expect(found.first?.contains("limit of 250000 layers") == true)
  }

  @Test func includedFilesJoinTheSceneAndFindTheirOwnFiles() throws {
    let folder = try Folder(
      scene: scene(
        layers: #"{"use": "Picture"}"#,
        #""include": ["lib/a.json", "lib/b.json"], "styles": {"s": {"opacity": 0.5}}"#))
    try folder.write(
      #"{"include": "b.json", "components": {"Picture": {"type": "image", "contents": "red.png", "style": "s"}}}"#,
      to: "lib/a.json")
    try folder.write(#"{"styles": {"s": {"opacity": 0}}}"#, to: "lib/b.json")
    try folder.check(#"echo '{"size": [1, 1], "background": "red"}' | animrender - -o lib/red.png"#)
    #expect(try folder.rendered()[0][50, 50] == [255, 127, 127, 255])

    try folder.write(#"{"include": "a.json"}"#, to: "lib/b.json")
    let outcome = try folder.run("animrender validate scene.json")
    #expect(
      outcome.status == 1 && outcome.errors.contains("lib/b.json:1:13: error:")
        && outcome.errors.contains("cycle"))
  }

  private static let withParams = scene(
    layers: "",
    #""params": {"n": 1, "s": "a", "b": false, "list": [1], "words": ["x"], "c": "red", "twice": "${2 * n}"}"#
  )

  @Test(arguments: [
    ("--set n=2.5", "twice", "5"), ("--set s=42", "s", #""42""#),
    ("--set 's=${n}=1'", "s", #""${n}=1""#), ("--set b=true", "b", "true"),
    ("--set list=3,4", "list", "[3, 4]"), ("--set 'list=[5]'", "list", "[5]"),
    ("--set 'words=1, b'", "words", #"["1", "b"]"#),
    ("--set c=#00f", "c", "[0, 0, 1, 1]"), ("--set twice=1", "twice", "1"),
    ("--params p.json", "words", #"["${n}"]"#),
    ("--params p.json", "n", "3"), ("--params p.json --set n=4", "n", "4"),
  ])
  func aValueFromOutsideIsDataOfItsDefaultsType(options: String, param: String, expected: String)
    throws
  {
    let folder = try Folder(scene: Self.withParams)
    try folder.write(#"{"n": "3", "words": ["${n}"]}"#, to: "p.json")
    #expect(
      try folder.check(
        "animrender inspect scene.json --layer scene --key params.\(param) \(options)"
      ).output == "[\(expected)]\n")
  }

  @Test(arguments: [
    ("--set n=many", 1, #"--set n: error: "n" must be a number"#),
    ("--set list=1,2,", 1, "item 3 of"), ("--set lst=1", 1, #"did you mean "list""#),
    ("--set n", 2, "such as tint=red"),
    ("--params none.json", 1, "none.json: error: cannot read"),
    ("--params p.json", 1, #"p.json:1:7: error: "b" must be true or false"#),
  ])
  func aBadValueFromOutsideIsRefused(options: String, status: Int32, words: String) throws {
    let folder = try Folder(scene: Self.withParams)
    try folder.write(#"{"b": 3}"#, to: "p.json")
    let outcome = try folder.run("animrender scene.json \(options)")
    #expect(outcome.status == status && outcome.errors.contains(words), "\(outcome.errors)")
  }

  @Test func dataStaysTextOnALayer() throws {
    let folder = try Folder(
      scene: scene(
        layers: #"{"name": "it", "type": "text", "string": "${s}"}"#, #""params": {"s": ""}"#))
    #expect(
      try folder.check("animrender inspect scene.json --layer it --key string --set 's=$${1} ${1}'")
        .output == "[\"$${1} ${1}\"]\n")
  }

  @Test func paramsMayChooseTheAppearanceAndTheSize() throws {
    let folder = try Folder(
      scene:
        #"{"params": {"mode": "light", "w": 9, "c": {"light": "red", "dark": "blue"}}, "appearance": "${mode}", "size": ["${w}", 1], "background": "${c}"}"#
    )
    #expect(
      try folder.rendered("--set mode=dark --set w=2", width: 2, height: 1).map { $0[1, 0] } == [
        [0, 0, 255, 255]
      ])
  }

  @Test func aBrokenIncludeIsTheOnlyError() throws {
    let folder = try Folder(files: [
      "scene.json": scene(layers: #"{"use": "Bar"}"#, #""include": "parts.json""#),
      "parts.json": "{“components”: {}}",
    ])
    let outcome = try folder.run("animrender scene.json")
    #expect(outcome.status == 1 && outcome.errors.contains("curly quote"))
    #expect(!outcome.errors.contains("unknown component"))
  }
}
