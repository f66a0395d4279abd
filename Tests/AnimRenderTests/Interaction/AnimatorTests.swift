import AnimRenderKit
import Foundation
import Layers
import Testing

@Suite struct AnimatorTests {
  private let go = move(to: 100, #""id": "go""#, duration: 2)
  /// Its curve is t², since its x runs evenly.
  private let squared =
    #"{"id": "go", "set": {"it": {"position.x": 100}}, "duration": 2, "timing": ["${1 / 3}", 0, "${2 / 3}", "${1 / 3}"]}"#

  @Test func aPausedStepContinuesAlongItsCurve() throws {
    expectClose(
      try positions(
        squared, #"{"at": 1, "pause": "go"}"#, #"{"at": 5, "continue": "go"}"#, at: [1, 4, 5.5, 6]),
      [25, 25, 56.25, 100], within: 1e-4)
  }

  @Test func scrubbingIsLinearAndTheCurveIsPickedUpAfterIt() throws {
    let steps = #"{"at": 1, "scrub": "go", "to": 0.64, "duration": 1}, {"continue": "go"}"#
    expectClose(
      try positions(squared, steps, at: [1.5, 2, 2.2, 2.4]), [44.5, 64, 81, 100], within: 1e-4)
  }

  @Test func continueTakesATimingAndADurationFactor() throws {
    let steps =
      #"{"at": 1, "pause": "go"}, {"continue": "go", "timing": "linear", "durationFactor": 1.5}"#
    expectClose(try positions(squared, steps, at: [2, 4]), [50, 100], within: 1e-4)
    expectClose(
      try positions(
        go, #"{"at": 1, "pause": "go"}, {"continue": "go", "durationFactor": 0.25}"#,
        at: [1.25, 1.5]), [75, 100])
  }

  /// Without bounce, a spring of period 1 is at 1 - (1 + 2πt)·e^(-2πt).
  @Test func aSpringTakesOverTheDistanceLeft() throws {
    let steps =
      #"{"at": 1, "pause": "go"}, {"continue": "go", "timing": {"spring": {"duration": 1}}}"#
    expectClose(try positions(go, steps, at: [1.5]), [100 - 50 * (1 + .pi) * exp(-Double.pi)])
  }

  @Test func reverseRetracesAndPutsTheOldValuesAndStateBack() throws {
    let keys =
      #""states": {"a": {"set": {"self": {"position.x": 20}}}, "b": {"set": {"self": {"position.x": 120}}}}"#
    let steps = #"""
      {"id": "go", "state": {"it": "b"}, "duration": 2, "timing": "linear"}, {"at": 1.5, "reverse": "go"},
      {"set": {"it": {"opacity": 0}}, "after": "go"}
      """#
    let loaded = try load(scripted(keys, steps))
    expectClose(try loaded.sample("position.x", at: [1.5, 2, 3, 3.1, 9]), [95, 70, 20, 20, 20])
    #expect(
      loaded.timeline.suffix(2).map { "\($0.key ?? $0.keyPath ?? "") \($0.begin)" } == [
        "a 3.0", "opacity 3.0",
      ])
  }

  @Test func reversingTwiceGoesOnAndAFinishedStepCanGoBack() throws {
    expectClose(
      try positions(
        go, #"{"at": 1, "reverse": "go"}, {"at": 1.5, "reverse": "go"}"#, at: [1.5, 2, 3, 4]),
      [25, 50, 100, 100])
    expectClose(try positions(go, #"{"at": 5, "reverse": "go"}"#, at: [5, 6, 8]), [100, 50, 0])
  }

  @Test func stopMakesTheScreenTheModel() throws {
    expectClose(
      try positions(go, #"{"at": 0.5, "stop": "go"}"#, move(to: 45, #""at": 3"#), at: [2, 3.5, 5]),
      [25, 35, 45])
  }

  @Test func aPausedStepHoldsUpOnlyWhatWaitsForItsEnd() throws {
    let steps = [
      move(to: 100, #""id": "go", "paused": true"#), #"{"hide": "it", "delay": 1}"#,
      #"{"at": 4, "continue": "go"}"#, #"{"after": "go", "show": "it"}"#,
    ]
    let loaded = try load(scripted("", steps.joined(separator: ",")))
    expectClose(
      loaded.timeline.filter { $0.keyPath == "hidden" }.map(\.begin)
        + (try loaded.sample("position.x", at: [3, 4.5])), [1, 5, 0, 50])
    expectClose(
      try positions(
        move(to: 100, #""id": "go", "paused": true"#),
        #"{"after": "go", "delay": 1}, {"continue": "go"}"#, at: [1.5]), [50])
  }

  @Test func addedAnimationsAreControlledToo() throws {
    let add =
      #"{"id": "go", "add": {"it": {"keyPath": "position.x", "values": [0, 100, 0], "duration": 2, "repeatCount": "infinite"}}}"#
    let finite = add.replacing(#""infinite""#, with: "1")
    expectClose(
      try positions(
        finite, #"{"at": 0.5, "pause": "go"}, {"at": 2, "reverse": "go"}"#, at: [1.5, 2.25, 3]),
      [50, 25, 0])
    expectClose(
      try positions(
        add, #"{"at": 2.5, "pause": "go"}, {"at": 4, "continue": "go"}"#, at: [3.5, 4.25]),
      [50, 75], within: 1e-6)
  }

  @Test func stoppingAnAddedAnimationLeavesTheKeyFree() throws {
    let add = #"{"id": "go", "add": {"it": {"keyPath": "position.x", "to": 100, "duration": 1}}}"#
    expectClose(
      try positions(
        add, #"{"at": 0.5, "stop": "go"}"#, move(to: 200, #""at": 1"#), at: [0.9, 1.5, 3]),
      [50, 125, 200])
  }

  @Test func aLaterSetTakesTheKeyOver() throws {
    expectClose(
      try positions(go, #"{"at": 1, "pause": "go"}"#, move(to: 200, #""at": 2"#), at: [2, 2.5, 9]),
      [50, 125, 200])
    expectClose(
      try positions(go, move(to: 150), #"{"reverse": "go"}"#, at: [3, 4, 4.9, 5.1]),
      [150, 150, 150, 150])
  }

  private let states = #""states": {"x": {}, "y": {"set": {"self": {"position.x": 100}}}}"#
  private let toY = #"{"id": "go", "state": {"it": "y"}, "duration": 1, "timing": "linear"}"#

  @Test(arguments: [
    (#"{"at": 0.5, "stop": "go"}, {"state": {"it": "x"}}"#, 0.0),
    (#"{"at": 0.5, "pause": "go"}, {"state": {"it": "x"}}"#, 0),
    (#"{"at": 0.5, "pause": "go"}, {"state": {"it": "y"}}"#, 100),
    (#"{"at": 0.5, "reverse": "go"}, {"at": 0.8, "state": {"it": "y"}}"#, 100),
    (#"{"at": 0.5, "reverse": "go"}, {"at": 2, "scrub": "go", "to": 0.3}"#, 30),
    (#"{"at": 0.5, "reverse": "go"}, {"at": 2, "reverse": "go"}"#, 100),
  ])
  func theLatestRequestDecidesWhereItRests(steps: String, rest: Double) throws {
    expectClose(try positions(toY, steps, keys: states, at: [9]), [rest])
  }

  @Test func doneWaitsForAPausedStep() throws {
    let keys = #""states": {"a": {}, "b": {"set": {"self": {"opacity": 0}}, "on": {"done": "a"}}}"#
    let loaded = try load(
      scripted(
        keys,
        #"{"id": "go", "state": {"it": "b"}, "duration": 1}, {"at": 0.5, "pause": "go"}, {"at": 3, "continue": "go"}"#
      ))
    expectClose(loaded.timeline.filter { $0.keyPath == "state" }.map(\.begin), [0, 0, 3.5])
  }
}
