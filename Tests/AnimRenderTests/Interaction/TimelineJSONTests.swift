import AnimRenderKit
import Foundation
import Layers
import Testing

/// What `inspect --json` prints of a simulated timeline.
@Suite struct TimelineJSONTests {
  /// The value at a path such as `settings/0/value`, below the first layer.
  private func value(at path: String, in scene: Scene) throws -> Any {
    let whole = try JSONSerialization.jsonObject(with: Data(scene.json.text.utf8))
    return try ("layers/0/" + path).split(separator: "/").reduce(whole) { outer, key in
      if let index = Int(key) { return try #require((outer as? [Any])?.dropFirst(index).first) }
      return try #require((outer as? [String: Any])?[String(key)], "\(path)")
    }
  }

  private func expect(_ expected: KeyValuePairs<String, Double>, in scene: Scene) throws {
    let found = try expected.map { try #require(value(at: $0.key, in: scene) as? Double) }
    expectClose(found, expected.map(\.value))
  }

  private func count(of path: String, in scene: Scene) throws -> Int? {
    try (value(at: path, in: scene) as? [Any])?.count
  }

  @Test func aChangeHasItsValueItsDifferenceAndItsSpring() throws {
    let timing = #"{"spring": {"mass": 2, "stiffness": 200, "damping": 12, "initialVelocity": 3}}"#
    let loaded = try load(
      scripted(
        #""opacity": 0.5"#, #"{"at": 1, "set": {"it": {"position.x": 40}}, "timing": \#(timing)}"#))
    try expect(
      [
        "model/opacity": 0.5, "model/bounds/2": 10, "settings/0/added": 1, "settings/0/value": 40,
        "additiveAnimations/0/difference": -40, "additiveAnimations/0/progress/start": 1,
        "additiveAnimations/0/progress/timing/stiffness": 100,
        "additiveAnimations/0/progress/timing/damping": 6,
        "additiveAnimations/0/progress/timing/initialVelocity": 3,
      ], in: loaded)
  }

  @Test func controlsAreRevisionsOfOneEntry() throws {
    let steps = #"""
      {"id": "a", "set": {"it": {"position.x": 40}}, "duration": 2, "timing": "linear"},
      {"at": 0.5, "pause": "a"}, {"at": 1, "scrub": "a", "to": 0.75, "duration": 1}, {"at": 3, "continue": "a"}
      """#
    let loaded = try load(scripted("", steps))
    #expect(
      try ["settings", "additiveAnimations"].map { try count(of: $0, in: loaded) } == [1, 1])
    let types = try (0..<3).map {
      try value(at: "additiveAnimations/0/revisions/\($0)/progress/type", in: loaded) as? String
    }
    #expect(types == ["paused", "scrubbed", "resumed"])
    try expect(
      [
        "additiveAnimations/0/revisions/0/time": 0.5,
        "additiveAnimations/0/revisions/0/progress/value": 0.25,
        "additiveAnimations/0/revisions/1/progress/to": 0.75,
        "additiveAnimations/0/revisions/2/progress/elapsed": 1.5,
        "additiveAnimations/0/revisions/2/progress/end": 3.5,
      ], in: loaded)
  }

  @Test func anAnimationThatOutlastsManyStepsIsListedOnce() throws {
    let keys = #"""
      "animations": [{"keyPath": "transform", "values": [{}, {"rotation": "720deg"}], "timings": ["easeIn"],
        "duration": 9}]
      """#
    let steps = (1...20).map { #"{"set": {"it": {"cornerRadius": \#($0)}}, "transition": "fade"}"# }
    let loaded = try load(scripted(keys, steps.joined(separator: ",")))
    #expect(
      try ["animations", "settings", "transitions"].map { try count(of: $0, in: loaded) } == [
        1, 20, 20,
      ])
    try expect(
      [
        "animations/0/values/1/rotation/2": 4 * .pi, "animations/0/timings/0/points/0": 0.42,
        "settings/3/added": 0.75, "settings/3/removed": 1,
      ], in: loaded)
  }

  @Test func aResultIsListedBeforeTheSettingThatItHid() throws {
    let keys = #""animations": [{"keyPath": "opacity", "to": 0, "duration": 2}]"#
    let loaded = try load(scripted(keys, #"{"at": 1, "set": {"it": {"opacity": 0.5}}}"#))
    try expect(
      ["settings/0/added": 2, "settings/0/resultOf/to": 0, "settings/1/added": 1], in: loaded)
  }

  @Test func aDragHasItsPoints() throws {
    let step =
      #"{"drag": {"points": [[0, 0], [30, 0]], "drives": {"it": "position.x"}}, "duration": 2}"#
    try expect(
      [
        "additiveAnimations/0/progress/points/1/0": 30, "additiveAnimations/0/progress/duration": 2,
        "additiveAnimations/0/progress/rest": 30, "settings/0/value": 30,
      ], in: load(scripted("", step)))
  }
}
