import AnimRenderKit
import Testing

@Suite struct StateTests {
  private let linear = #""actions": {"*->*": {"duration": 1, "timing": "linear"}}"#

  @Test func leavingAStateRestoresWhatItSetUnlessWrittenSince() throws {
    let keys =
      #""state": "on", "states": {"on": {"set": {"self": {"position": [10, 10], "opacity": 0}}}, "off": {}}, \#(linear)"#
    let loaded = try load(
      scripted(
        keys, #"{"set": {"it": {"position.y": 30}}, "at": 1}, {"state": {"it": "off"}, "at": 2}"#))
    expectClose(
      try loaded.sample("position", at: [0, 2.5, 3]) + loaded.sample("opacity", at: [0, 3]),
      [10, 10, 5, 30, 0, 30, 0, 1])
  }

  /// Each level is taken away in turn, and the next one answers.
  @Test(arguments: 0...7)
  func theFirstActionFoundWins(level: Int) throws {
    func action(_ key: String, _ own: Int) -> String {
      level > own ? "" : #""\#(key)": {"duration": \#(own + 1)},"#
    }
    let text = scene(
      layers: #"""
        {"name": "owner", "states": {"a": {}, "b": {"set": {"it": {"position.x": 1}}}},
         "actions": {\#(action("*->*", 6)) \#(action("a->*", 5)) \#(action("*->b", 4)) \#(action("a->b", 3))},
         "sublayers": [{"name": "it", "style": "near", "actions": {\#(action("position", 1)) "opacity": null}}]}
        """#,
      #"""
      "styles": {"near": {"style": "far", "actions": {"bounds": null}}, "far": {"actions": {\#(action("position.x", 2))}}},
      "timeline": [{"state": {"owner": "b"}, \#(level == 0 ? #""duration": 1"# : "")}]
      """#)
    let row = try #require(load(text).timeline.last)
    let sources = [
      "the step's own", "position of owner/it", #"position.x of the style "far""#, "a->b of owner",
      "*->b of owner", "a->* of owner",
      "*->* of owner", "default",
    ]
    #expect(row.end == (level == 7 ? 0.25 : Double(level + 1)) && row.action == sources[level])
  }

  @Test func nullEndsTheSearch() throws {
    let keys =
      #""states": {"a": {}, "b": {"set": {"self": {"position": [10, 10]}}}}, "style": {"actions": {"position": null}}, \#(linear)"#
    expectClose(
      try positions(#"{"at": 1, "state": {"it": "b"}}"#, keys: keys, at: [0.99, 1]), [0, 10])
  }

  @Test func eventsLeadOnAndUnhandledOnesAreIgnored() throws {
    let keys = #"""
      "states": {"idle": {"on": {"go": "busy"}}, "over": {"on": {"reset": "idle"}},
        "busy": {"add": {"self": [{"keyPath": "position.x", "to": 9, "duration": 2}, {"keyPath": "opacity", "to": 0, "repeatCount": "infinite"}]},
          "on": {"done": "over"}}}
      """#
    let loaded = try load(
      scripted(
        keys,
        #"{"send": {"it": "reset"}}, {"at": 1, "send": {"it": "go"}}, {"at": 2, "send": {"it": "go"}}"#
      ))
    #expect(
      loaded.timeline.filter { $0.keyPath == "state" }.map { "\($0.key ?? "") \($0.begin)" } == [
        "idle 0.0", "busy 1.0", "over 3.0",
      ])
  }

  @Test func aStatesAnimationComesAndGoesFromTheScreen() throws {
    let keys =
      #""states": {"a": {}, "b": {"add": {"self": {"keyPath": "position.x", "from": 40, "to": 80, "duration": 4}}}}, \#(linear)"#
    expectClose(
      try positions(
        #"{"state": {"it": "b"}}"#, #"{"at": 2, "state": {"it": "a"}}"#, keys: keys,
        at: [0, 0.5, 1, 2, 2.5, 3]),
      [0, 25, 50, 60, 30, 0])
  }

  @Test(arguments: [
    (#""by": "1turn", "repeatCount": "infinite""#, [-0.75, -0.375]),
    (#""by": "-1turn", "repeatCount": "infinite""#, [0.75, 0.375]),
    (#""to": "0.5turn", "autoreverses": true, "repeatCount": "infinite""#, [0.125, 0.0625]),
    (#""to": "2turn""#, [0, 0]),
  ])
  func aSpinCarriesOnToTheNextEquivalentAngle(spin: String, turns: [Double]) throws {
    let keys =
      #""states": {"a": {"add": {"self": {"keyPath": "transform.rotation", "duration": 1, \#(spin)}}}, "b": {}}, \#(linear)"#
    let loaded = try load(scripted(keys, #"{"at": 2.25, "state": {"it": "b"}}"#))
    expectClose(
      try loaded.sample("transform.rotation", at: [2.25, 2.75, 3.25]),
      (turns + [0]).map { $0 * 2 * .pi })
  }

  @Test func aStateSeesItsOwnNamesOnALayerOutside() throws {
    let tabs =
      #"{"name": "tab", "repeat": 3, "params": {"k": 10}, "states": {"a": {}, "b": {"set": {"it": {"position.x": "${k * index}"}}}}}"#
    let loaded = try load(
      scene(
        layers: tabs + #", {"name": "it"}"#,
        #""params": {"k": 99}, "timeline": [{"state": {"tab[2]": "b"}}]"#))
    expectClose(try loaded.sample("position.x", at: [1]), [20])
  }

  @Test func aTransitionPlaysOnceForALayerAndThoseInside() throws {
    let keys = #""sublayers": [{"name": "inner"}]"#
    let step =
      #"{"set": {"inner": {"opacity": 0}, "it": {"cornerRadius": 2}}, "transition": "push"}"#
    #expect(
      try load(scripted(keys, step)).allLayers.map {
        !$0.layer.timeline.transitionHistory.isEmpty
      }
        == [true, false])
  }

  @Test func aSlipInAnEventsNameIsAWarning() {
    expectOne(
      in: scripted(#""states": {"a": {"on": {"touchdown": ▸"a"}}}"#, ""), saying: "touchDown",
      severity: "warning")
  }

  private func pingPong(_ action: String) -> String {
    #""states": ▸{"a": {"on": {"done": "b"}}, "b": {"set": {"self": {"position.x": 10}}, "on": {"done": "a"}}}, "actions": {"*->*": \#(action)}"#
  }

  @Test func aCycleOfDoneEventsLastsAsLongAsTheScene() throws {
    let keys = pingPong(#"{"duration": 0.5, "timing": "linear"}"#).replacing("▸", with: "")
    expectClose(
      try load(scripted(keys, "", #""duration": "1000s""#)).sample(
        "position.x", at: [0.25, 998.5, 999.875]), [5, 10, 2.5], within: 1e-6)
  }

  @Test func aCycleOfDoneEventsIsBounded() {
    expectOne(in: scripted(pingPong("{}"), ""), saying: #"give the scene a "duration""#)
    expectOne(in: scripted(pingPong("null"), "", #""duration": 1"#), saying: "takes no time")
    expectOne(
      in: scripted(pingPong(#"{"duration": 1e-6}"#), "", #""duration": 1"#),
      saying: "over 1000000 changes")
  }

  @Test(arguments: [
    (#""state": ▸"of", "states": {"off": {}}"#, #"did you mean "off""#),
    (#""states": {"a": {"on": {"tap": ▸"b"}}}"#, "no state"),
    (#""state": ▸"a""#, #"needs "states""#),
    (#""states": {"a": {▸"sett": {}}}"#, #"did you mean "set""#),
    (#""states": {"a": {}}, "actions": {▸"a->c": null}"#, "no state"),
    (#""actions": {▸"opactiy": null}"#, #"did you mean "opacity""#),
    (#""actions": {"opacity": {"transition": ▸"curl"}}"#, "moveIn"),
  ])
  func aFaultIsPointedAt(keys: String, words: String) {
    expectOne(in: scripted(keys, ""), saying: words)
  }

  /// A red square turns blue. A quarter of the way, these are the colours at x = -20, 10, 60 and 110 of its own 100.
  @Test(arguments: [
    ("fade", [[255, 255, 255], [191, 0, 64], [191, 0, 64], [255, 255, 255]]),
    ("push", [[0, 0, 255], [0, 0, 255], [255, 0, 0], [255, 0, 0]]),
    ("moveIn", [[0, 0, 255], [0, 0, 255], [255, 0, 0], [255, 255, 255]]),
    ("reveal", [[255, 255, 255], [0, 0, 255], [255, 0, 0], [255, 0, 0]]),
  ])
  func aTransitionMixesTheOldPictureWithTheNew(kind: String, colors: [[Int]]) throws {
    let text = #"""
      {"size": [200, 100], "layers": [{"name": "it", "size": [100, 100], "sublayers": [{"name": "face", "backgroundColor": "red"}],
        "states": {"a": {}, "b": {"set": {"face": {"backgroundColor": "blue"}}}},
        "actions": {"a->b": {"transition": "\#(kind)", "subtype": "fromLeft", "duration": 1, "timing": "linear"}}}],
       "timeline": [{"at": 1, "state": {"it": "b"}}]}
      """#
    let loaded = try load(text)
    let frame = Picture(loaded, at: 1.25)
    expectClose(
      [30, 60, 110, 160].flatMap { frame[$0, 50].prefix(3) }.map(Double.init),
      colors.joined().map(Double.init), within: 1)
    #expect(
      Picture(loaded, at: 1)[110, 50] == [255, 0, 0, 255]
        && Picture(loaded, at: 2)[110, 50] == [0, 0, 255, 255])
  }
}
