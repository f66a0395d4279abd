import AnimRenderKit
import Testing

/// A linear move of `it`.
func move(to x: Double, _ keys: String = "", duration: Double = 1) -> String {
  #"{"set": {"it": {"position.x": \#(x)}}, "duration": \#(duration), "timing": "linear", \#(keys)}"#
}

func positions(_ steps: String..., keys: String = "", at times: [Double]) throws -> [Double] {
  try load(scripted(keys, steps.joined(separator: ","))).sample("position.x", at: times)
}

@Suite struct StepTests {
  @Test func stepsStartAtWithAfterOrNext() throws {
    let steps = [
      move(to: 1, #""id": "a", "at": 1"#), move(to: 2, #""delay": 0.5"#),
      move(to: 3, #""with": "a", "delay": 0.25"#),
      move(to: 4, #""after": "z""#), move(to: 5, #""at": 7, "id": "z""#, duration: 2),
      #"{"add": {"it": {"keyPath": "opacity", "to": 0, "repeatCount": "infinite"}}, "at": 20}"#,
      move(to: 6),
    ]
    let loaded = try load(scripted("", steps.joined(separator: ",")))
    expectClose(loaded.timeline.map(\.begin), [1, 1.25, 2.5, 7, 9, 20, 20])
    expectClose([loaded.playback.duration], [22])
  }

  /// At half its time, CSS's `ease` is at 0.8024 and `ease-in-out` at 0.5.
  @Test func theDefaultsAreCoreAnimations() throws {
    expectClose(
      try positions(#"{"set": {"it": {"position.x": 100}}}"#, at: [0.125, 0.25]), [80.24, 100],
      within: 0.01)
    expectClose(
      try positions(#"{"set": {"it": {"position.x": 100}}, "duration": 2}"#, at: [0.5, 1]),
      [12.916, 50], within: 0.01)
    expectClose(
      try positions(
        #"{"at": 1, "set": {"it": {"position.x": 100}}, "animated": false}"#, at: [0.999, 1]),
      [0, 100])
  }

  @Test func anInterruptionIsAddedToWhatIsLeft() throws {
    expectClose(
      try positions(move(to: 100), move(to: 0, #""at": 0.5"#), at: [0.5, 0.75, 1, 1.25, 1.5]),
      [50, 50, 50, 25, 0])
  }

  @Test func partsAreSummedBeforeTheyAreClamped() throws {
    let steps = #"""
      {"set": {"it": {"opacity": 0}}, "duration": 4, "timing": "linear"},
      {"at": 0, "set": {"it": {"opacity": 1}}, "duration": 1, "timing": "linear"},
      {"at": 1, "set": {"it": {"opacity": 0}}, "duration": 1, "timing": "linear"}
      """#
    expectClose(
      try load(scripted("", steps)).sample("opacity", at: [1, 1.5, 1.75, 3]), [1, 1, 0.8125, 0.25])
  }

  @Test func whatCannotBeAddedRestartsFromTheScreen() throws {
    func reshape(_ x: Int, at time: Double) -> String {
      #"{"at": \#(time), "set": {"it": {"path": "M0 0 L\#(x) 0"}}, "duration": 1, "timing": "linear"}"#
    }
    let loaded = try load(
      scripted(
        #""type": "shape", "path": "M0 0 L8 0""#, reshape(24, at: 0) + "," + reshape(0, at: 0.5)))
    #expect(
      try loaded.values(ofLayer: "it", keyPath: "path", at: [0.5, 1]).map(\.json.text) == [
        #""M0 0 L16 0""#, #""M0 0 L8 0""#,
      ])
  }

  @Test func aJumpEndsWhatWasUnderWay() throws {
    expectClose(
      try positions(
        move(to: 100), #"{"at": 0.5, "set": {"it": {"position": [7, 0]}}, "animated": false}"#,
        at: [0.5, 0.75]), [7, 7])
  }

  @Test func aSetEndsAStayAndRunningAnimationsApplyOnTop() throws {
    let stays = #""animations": [{"keyPath": "position.x", "to": 40, "duration": 1}]"#
    expectClose(
      try positions(move(to: 100, #""at": 2"#), keys: stays, at: [2, 2.5, 3]), [40, 70, 100])
    let runs =
      #""animations": [{"keyPath": "position.x", "from": 0, "to": 10, "duration": 10, "additive": true}]"#
    expectClose(try positions(move(to: 100), keys: runs, at: [0.5, 5]), [50.5, 105])
  }

  /// The animation runs to 40 in two seconds, and then the step's own second leads to 100.
  @Test(arguments: [0, 0.5])
  func aSetUnderARunningAnimationShowsWhenThatEnds(time: Double) throws {
    let runs =
      #""animations": [{"keyPath": "position", "from": [0, 0], "to": [40, 8], "duration": 2}]"#
    let loaded = try load(scripted(runs, move(to: 100, #""at": \#(time)"#), #""hold": 0"#))
    expectClose(
      try loaded.sample("position", at: [1, 2, 2.5, 3, 9]), [20, 4, 40, 8, 70, 8, 100, 8, 100, 8])
    expectClose([loaded.playback.duration], [3])
  }

  @Test func anAnimationThatBeginsAfterASetStays() throws {
    let later = #"{"keyPath": "position.x", "to": 40, "beginTime": 2, "duration": 1}"#
    let group = #"{"animations": [{"keyPath": "opacity", "to": 0, "duration": 1}, \#(later)]}"#
    for animation in [later, group] {
      expectClose(
        try positions(
          move(to: 100, #""at": 0.5"#), keys: #""animations": [\#(animation)]"#, at: [9]), [40])
    }
    expectClose(try positions(move(to: 100, #""add": {"it": \#(later)}"#), at: [9]), [40])
  }

  @Test func aSetUnderAPausedAnimationShowsWhenThatEnds() throws {
    let steps = [
      #"{"id": "a", "add": {"it": {"keyPath": "position.x", "from": 0, "to": 40, "duration": 2}}}"#,
      #"{"at": 1, "pause": "a"}"#, move(to: 100, #""at": 2"#), #"{"at": 5, "continue": "a"}"#,
    ]
    expectClose(try positions(steps.joined(separator: ","), at: [4, 6, 7]), [20, 40, 100])
  }

  @Test func leavingAStatePutsBackTheResultThatItsValueCovered() throws {
    let keys = #"""
      "animations": [{"keyPath": "position.x", "from": 0, "to": 40, "duration": 2}],
      "states": {"off": {}, "on": {"set": {"self": {"position.x": 100}}}}
      """#
    func steps(leavingAt time: Double) -> String {
      #"{"at": 1, "state": {"it": "on"}}, {"at": \#(time), "state": {"it": "off"}}"#
    }
    expectClose(try positions(steps(leavingAt: 4), keys: keys, at: [3, 5]), [100, 40])
    expectClose(try positions(steps(leavingAt: 1.5), keys: keys, at: [3, 5]), [40, 40])
  }

  @Test func aSetReplacesAnExpressionAndFiresNoActionForWhatFollows() throws {
    let keys = #""params": {"k": 0}, "position.x": "${k * 10}", "actions": {"position": null}"#
    let raise = #"{"set": {"it": {"params.k": 4}}, "duration": 4, "timing": "linear"}"#
    expectClose(
      try positions(
        raise, #"{"at": 2, "set": {"it": {"position.x": 5}}}"#, keys: keys, at: [1, 2, 3]),
      [10, 5, 5])
  }

  @Test func aRemovedAnimationDecaysFromTheScreen() throws {
    let keys = #""animations": [{"key": "go", "keyPath": "position.x", "to": 100, "duration": 10}]"#
    expectClose(
      try positions(
        #"{"at": 4, "remove": {"it": "go"}, "duration": 2, "timing": "linear"}"#, keys: keys,
        at: [4, 5, 6]), [40, 20, 0])
  }

  @Test func showAndHideFade() throws {
    let steps =
      #"{"at": 1, "hide": "it", "duration": 1, "timing": "linear"}, {"at": 3, "show": "it"}"#
    let loaded = try load(scripted(#""opacity": 0.8"#, steps))
    expectClose(try loaded.sample("opacity", at: [1, 1.75, 3.25]), [0.8, 0.2, 0.8])
    expectClose(try loaded.sample("hidden", at: [1.99, 2, 3.01]), [0, 1, 0])
  }

  @Test func orderingActionsPlayWhileTheLayerIsThere() throws {
    let actions = #"""
      "actions": {"onOrderOut": {"keyPath": "position.x", "to": 100, "duration": 1}, "onOrderIn": {"keyPath": "position.x", "from": -50, "duration": 1}}
      """#
    let loaded = try load(
      scripted(
        actions,
        #"{"hide": "it"}, {"show": "it", "delay": 1}, {"hide": "it"}, {"show": "it", "at": 3.5}"#))
    expectClose(
      try loaded.sample("hidden", at: [0.9, 1.1, 2, 3.6])
        + loaded.sample("opacity", at: [0.9, 2, 3.6]), [0, 1, 0, 0, 1, 1, 1])
    expectClose(
      try loaded.sample("position.x", at: [0.5, 2, 2.5, 3.5, 4.5]), [50, -50, -25, 50, 0])
  }

  private func mostAtOnce(_ spans: [Range<Double>]) -> Int {
    let edges = spans.flatMap { [($0.lowerBound, 1), ($0.upperBound, -1)] }.sorted(by: <)
    var count = 0
    return edges.map { edge in
      count += edge.1
      return count
    }.max() ?? 0
  }

  @Test func whatWasControlledOrAddedUpIsDroppedToo() throws {
    let steps = (0..<500).flatMap {
      [
        move(to: Double($0 + 1), #""id": "s\#($0)", "paused": true"#), #"{"continue": "s\#($0)"}"#,
        #"{"add": {"it": {"keyPath": "position.y", "by": 2}}}"#,
        #"{"id": "a\#($0)", "add": {"it": {"keyPath": "opacity", "to": 0.5}}, "paused": true}, {"continue": "a\#($0)"}"#,
      ]
    }
    let loaded = try load(scripted("", steps.joined(separator: ",")))
    let timeline = loaded.root.sublayers[0].timeline
    #expect(
      mostAtOnce(timeline.modelChangeHistory.spans() + timeline.animationHistory.spans()) <= 6)
    expectClose(try loaded.sample("position.y", at: [1e4]), [1000])
  }

  @Test func oldChangesAreDropped() throws {
    let steps = (0..<2000).flatMap {
      [move(to: Double($0), duration: 0.1), #"{"add": {"it": {"keyPath": "opacity", "to": 0.5}}}"#]
    }
    let timeline = try load(scripted("", steps.joined(separator: ","))).root.sublayers[0].timeline
    let spans =
      timeline.modelChangeHistory.spans() + timeline.additiveAnimationHistory.spans()
      + timeline.animationHistory.spans()
    // The first step finds its value there already, and so animates nothing.
    #expect(spans.count == 5999 && mostAtOnce(spans) <= 4)
  }

  @Test(arguments: [
    (#"▸{"id": "a", "after": "b"}, {"id": "b"}"#, "cycle"),
    (#"▸{"id": "a", "with": "a"}"#, "cycle"), (#"{"after": ▸"b"}"#, "no step has the id"),
    (#"{"id": "a"}, {"id": ▸"a"}"#, "another step"),
    (#"{"id": "a"}, ▸{"at": 1, "after": "a"}"#, "one way"),
    (#"{"set": {▸"ti": {}}}"#, #"did you mean "it""#),
    (#"{"set": {"it": {▸"opactiy": 0}}}"#, #"did you mean "opacity""#),
    (#"{"set": {"it": {"speed": ▸2}}}"#, "cannot be changed"),
    (#"{▸"tpa": "it"}"#, #"did you mean "tap""#),
    (#"{"tap": "it", ▸"hide": "it"}"#, "does not go with"),
    (#"{"state": {"it": ▸"on"}}"#, #"has no "states""#),
    (#"▸{"pause": "a"}, {"id": "a", "at": 1}"#, "has not started"),
    (#"{"delay": ▸-1}"#, "0 or more"),
  ])
  func aFaultyStepIsPointedAt(steps: String, words: String) {
    expectOne(in: scripted("", steps), saying: words)
  }

  @Test(arguments: [
    (#"▸{"remove": {"it": "spin"}}"#, "no animation with the key"),
    (move(to: 1, #""id": "a""#) + #", ▸{"pause": "a"}"#, "already over"),
    (#"{"hide": "it"}, ▸{"tap": "it"}"#, "cannot be seen"),
  ])
  func aStepThatDoesNothingIsAWarning(steps: String, words: String) {
    expectOne(in: scripted("", steps), saying: words, severity: "warning")
  }
}
