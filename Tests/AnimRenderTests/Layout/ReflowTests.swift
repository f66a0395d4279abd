import Foundation
import Testing

@Suite struct ReflowTests {
  private static let rows = [
    box("a", 40, 10), box("b", 40, 20, #""hidden": true"#), box("it", 40, 10),
  ].joined(separator: ",")
  private static let linear = #""duration": 1, "timing": "linear""#

  private func tops(_ steps: String, at times: [Double]) throws -> [Double] {
    try load(stackScene("", Self.rows, steps: steps)).sample("frame.origin.y", at: times)
  }

  @Test(
    arguments: [
      (#""show": "b""#, 30), (#""hide": "a""#, 0), (#""set": {"a": {"size.height": 50}}"#, 50),
      (#""set": {"stack": {"spacing": 8}}"#, 18), (#""set": {"stack": {"axis": "horizontal"}}"#, 0),
      (#""set": {"stack": {"padding": 6}}"#, 16), (#""set": {"a": {"position": [0, 0]}}"#, 0),
    ] as [(String, Double)])
  func aChangeMovesTheNeighboursWithItsTiming(change: String, end: Double) throws {
    expectClose(
      try tops(#"{"at": 1, \#(change), \#(Self.linear)}"#, at: [0, 1, 1.25, 2, 3]),
      [10, 10, 10 + (end - 10) / 4, end, end])
  }

  /// A critically damped spring has covered 1 − (1 + ωt)·e^(−ωt) of its way, and two of them add up.
  @Test func anInterruptionKeepsPositionAndVelocity() throws {
    let spring = #""timing": {"spring": {"mass": 1, "stiffness": 100, "damping": 20}}"#
    func progress(_ time: Double) -> Double { time < 0 ? 0 : 1 - (1 + 10 * time) * exp(-10 * time) }
    let times = [0.1, 0.2, 0.21, 0.3, 0.5]
    expectClose(
      try tops(#"{"show": "b", \#(spring)}, {"at": 0.2, "hide": "b", \#(spring)}"#, at: times),
      times.map { 10 + 20 * (progress($0) - progress($0 - 0.2)) }, within: 1e-6)
  }

  @Test(
    arguments: [
      (#"{"at": 0.5, "pause": "s"}"#, [20, 20, 20]), (#"{"at": 0.5, "stop": "s"}"#, [20, 20, 20]),
      (#"{"at": 0.5, "reverse": "s"}"#, [20, 15, 10]),
      (#"{"at": 0.5, "scrub": "s", "to": 0.1}"#, [12, 12, 12]),
      (
        #"{"at": 0.25, "pause": "s"}, {"at": 0.5, "set": {"a": {"size.height": 10}}, \#(linear)}"#,
        [15, 13.75, 10]
      ),
    ] as [(String, [Double])])
  func aReflowIsControlledWithItsStep(control: String, expected: [Double]) throws {
    let grow = #"{"id": "s", "set": {"a": {"size.height": 30}}, \#(Self.linear)}"#
    expectClose(try tops(grow + "," + control, at: [0.5, 0.75, 5]), expected)
  }

  @Test func aStateReflowsByItsActionAndBack() throws {
    let states =
      #""states": {"shut": {}, "open": {"set": {"b": {"hidden": false}}}}, "actions": {"*->*": {\#(Self.linear)}}"#
    let steps = #"{"state": {"stack": "open"}}, {"state": {"stack": "shut"}}"#
    let scene = try load(stackScene(states, Self.rows, steps: steps))
    expectClose(try scene.sample("frame.origin.y", at: [0.5, 1, 1.5, 2]), [20, 30, 20, 10])
    expectClose(try scene.sample("frame", of: "stack", at: [0.5]), [0, 0, 40, 30])
  }

  @Test(arguments: [
    #""it": {"string": "aaa bbb ccc"}"#, #""scene": {"params.words": "aaa bbb ccc"}"#,
  ])
  func retypedTextHasItsFinalLinesWhileItsBoxGrows(change: String) throws {
    let text =
      #"{"name": "it", \#(typewriter), "string": "${words}", "wrapped": true, "maxWidth": 90},"#
      + box("b", 4, 4)
    let scene = try load(
      stackScene(
        #""alignment": "leading""#, text,
        steps: #"{"at": 1, "set": {\#(change)}, \#(Self.linear)}"#, #""params": {"words": "a"}"#))
    expectClose(try scene.frames("it", "b", at: 1.5), [0, 0, 48, 39.6, 0, 39.6, 4, 4])
    #expect(
      try [1, 1.1, 3].map { try scene.lines(at: $0) } == [
        ["a"], ["aaa bbb", "ccc"], ["aaa bbb", "ccc"],
      ])
  }

  /// The first text is 3 lines of 26.4 until the animation, which starts from the size that fits, has run.
  @Test(
    arguments: [
      (#""keyPath": "size.height", "from": 0"#, [0, 39.6, 79.2]),
      (#""keyPath": "size.height", "by": 10"#, [79.2, 84.2, 89.2]),
      (#""keyPath": "fontSize", "to": 40"#, [79.2, 118.8, 158.4]),
    ] as [(String, [Double])])
  func anExplicitAnimationPushesFrameByFrame(keys: String, expected: [Double]) throws {
    let text = #"{\#(typewriter), "string": "a\nb\nc", "animations": [{\#(keys), "duration": 1}]},"#
    let scene = try load(stackScene("", text + box("it", 4, 4)))
    expectClose(try scene.sample("frame.origin.y", at: [0, 0.5, 1]), expected)
  }

  @Test func aDragPushesAndAnExpressionFollowsOnce() throws {
    let drag =
      #"{"drag": {"points": [[0, 0], [0, 40]], "drives": {"a": "size.height"}, "perPoint": [0, 1]}, "duration": 1}"#
    expectClose(try tops(drag, at: [0, 0.5, 1]), [10, 30, 50])
    let follower =
      #"{"name": "it", "size": ["fill", "${self.width / 2}"], "sublayers": [{"name": "dot", "size": [2, 2], "position": ["${parent.width}", 0]}]}"#
    let widen = #"{"set": {"stack": {"size.width": 80}}, \#(Self.linear)}"#
    let scene = try load(
      stackScene(#""size.width": 40, "alignment": "leading""#, follower, steps: widen))
    expectClose(try scene.frames("it", "dot", at: 0.5), [0, 0, 60, 30, 59, -1, 2, 2])
  }

  @Test func aSizeCanGoFromANumberToFitAndBack() throws {
    let steps =
      #"{"set": {"stack": {"size.height": "fit"}}, \#(Self.linear)}, {"set": {"stack": {"size.height": 0}}, \#(Self.linear)}"#
    let scene = try load(stackScene(#""size.height": 0"#, Self.rows, steps: steps))
    expectClose(
      try scene.sample("size.height", of: "stack", at: [0, 0.5, 1, 1.5, 2]), [0, 10, 20, 10, 0])
  }

  /// The pictures of the rows are kept, and must still move.
  @Test func stillRowsAreDrawnWhereTheyArePushed() throws {
    let pusher = box(
      "a", 40, 10, #""animations": [{"keyPath": "size.height", "to": 50, "duration": 1}]"#)
    let scene = try load(
      stackScene("", pusher + "," + box("it", 40, 10, #""backgroundColor": "red""#), onClear))
    expectClose(Picture(scene, at: 0.5).inkBox, [0, 30, 40, 40])
  }

  @Test(arguments: ["chat", "purchase", "bar-chart", "title-and-code"])
  func anyFrameIsTheSameAloneAndOnAnyThread(name: String) throws {
    let render =
      #"animrender "$PROJECT/scenes/\#(name).json" -q --scale 0.5 --fps 10 --format rgba"#
    try Folder().check(
      """
      set -e; \(render) --frames 0-19 -j 1 -o a.rgba; \(render) --frames 0-19 -j 4 -o b.rgba; cmp a.rgba b.rgba
      for frame in $(seq 0 19); do \(render) --frames $frame -o -; done | cmp - a.rgba
      """)
  }
}

extension ReflowTests {
  @Test(
    arguments: [
      (
        #""set": {"a": {"size.height": 90}}"#,
        #""animated": false, "set": {"a": {"size.height": 10}}"#, 10
      ),
      (#""hide": "a""#, #""animated": false, "show": "a""#, 10),
      (
        #""set": {"a": {"size.height": 90}}"#,
        #""duration": 1, "drag": {"points": [[5, 5], [5, 5]], "drives": {"a": "size.height"}, "perPoint": [0, 1]}"#,
        50
      ),
    ] as [(String, String, Double)])
  func aChangeThatIsCutShortTakesItsReflowAlong(change: String, interruption: String, top: Double)
    throws
  {
    let steps = #"{"at": 1, \#(change), \#(Self.linear)}, {"at": 1.5, \#(interruption)}"#
    expectClose(try tops(steps, at: [1.5, 1.7, 2.2]), [top, top, top])
  }

  @Test func aCounterPushesItsNeighbourDigitByDigit() throws {
    let children = #"{\#(typewriter), "string": "${round(n)}"},"# + box("it", 4, 4)
    let steps = #"{"at": 1, "set": {"scene": {"params.n": 1000}}, \#(Self.linear)}"#
    let scene = try load(
      stackScene(#""axis": "horizontal""#, children, steps: steps, #""params": {"n": 0}"#))
    expectClose(try scene.sample("frame.origin.x", at: [1, 1.05, 1.5, 2]), [12, 24, 36, 48])
  }

  @Test(arguments: ["leading", "center", "trailing"])
  func retypedTextStandsAtItsFinalPlace(alignment: String) throws {
    let steps = #"{"at": 1, "set": {"it": {"string": "HHHHHH"}}, \#(Self.linear)}"#
    let scene = try load(
      stackScene(
        #""size.width": 200, "alignment": "\#(alignment)""#,
        #"{"name": "it", \#(typewriter), "string": "H"}"#,
        steps: steps))
    let (early, late) = (Picture(scene, at: 1.25), Picture(scene, at: 2.5))
    #expect(early == late)
  }
}
