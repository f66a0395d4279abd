import AnimRenderKit
import Foundation
import Layers
import Testing

@Suite struct GestureTests {
  private static let tappable = #""states": {"off": {"on": {"tap": "on"}}, "on": {}}"#

  @Test(arguments: [
    (#"{"name": "b", "frame": [40, 40, 20, 20], $}"#, "b"),
    (#"{"name": "b", "frame": [0, 0, 20, 20], $}"#, "a"),
    (#"{"name": "b", "hidden": true, $}"#, "a"), (#"{"name": "b", "opacity": 0, $}"#, "a"),
    (#"{"name": "b", "zPosition": -1, $}"#, "a"),
    (#"{"name": "b", "frame": [0, 0, 20, 20], "transform.scale": 5, $}"#, "b"),
    (#"{"name": "cover"}"#, nil),
    (#"{"name": "b", "frame": [0, 0, 9, 9], $, "sublayers": [{"frame": [40, 40, 20, 20]}]}"#, "b"),
    (
      #"{"name": "b", "frame": [0, 0, 9, 9], "masksToBounds": true, $, "sublayers": [{"frame": [40, 40, 20, 20]}]}"#,
      "a"
    ),
    (
      #"{"bounds": [200, 0, 100, 100], "sublayers": [{"name": "b", "frame": [245, 45, 10, 10], $}]}"#,
      "b"
    ),
    (
      #"{"name": "b", "frame": [0, 45, 10, 10], $, "animations": [{"keyPath": "position.x", "to": 95, "duration": 2}]}"#,
      "b"
    ),
  ])
  func aTapGoesToTheFrontLayerOrItsAncestor(front: String, receiver: String?) throws {
    let layers = (#"{"name": "a", $},"# + front).replacing("$", with: Self.tappable)
    let loaded = try load(scene(layers: layers, #""timeline": [{"at": 1, "tap": [50, 50]}]"#))
    #expect(loaded.timeline.first { $0.key == "on" }?.layer == receiver)
  }

  @Test func aTapIsATouchDownAndThenATouchUp() throws {
    let keys =
      #""states": {"a": {"on": {"touchDown": "b"}}, "b": {"on": {"touchUp": "c"}}, "c": {"on": {"tap": "d"}}, "d": {"set": {"self": {"opacity": 0}}}}"#
    let rows = try load(scripted(keys, #"{"at": 1, "tap": "it"}, {"hide": "it"}"#)).timeline
    expectClose(
      rows.filter { $0.keyPath == "state" || $0.keyPath == "hidden" }.map(\.begin),
      [0, 1, 1.15, 1.15, 1.4])
  }

  @Test func theTouchIsDrawnWhileTheFingerIsDown() throws {
    let steps =
      #""background": "clear", "timeline": [{"at": 1, "duration": 1, "drag": {"points": [[30, 30], [70, 30], [70, 70]]}}]"#
    let loaded = try load(scene(layers: "", steps))
    expectClose(
      [1.25, 1.75].flatMap { Picture(loaded, at: $0).centroid }, [50, 30, 70, 50], within: 0.05)
    #expect([0.99, 2].map { Picture(loaded, at: $0).area } == [0, 0])
    #expect(try picture(of: "", at: 1.5, steps + #", "showsTouches": false"#).area == 0)
  }

  private func drag(_ points: String, _ keys: String, at time: Double = 0, duration: Double = 1)
    -> String
  {
    #"{"at": \#(time), "duration": \#(duration), "drag": {"points": \#(points), "drives": {"it": "position.x"}, \#(keys)}}"#
  }

  @Test func aDragIsClampedAndStays() throws {
    let step = drag("[[0, 0], [60, 0], [20, 0]]", #""perPoint": [2, 0], "range": [0, 100]"#)
    expectClose(try positions(step, at: [0.25, 0.6, 0.9, 5]), [50, 100, 60, 40])
  }

  @Test func aDragCatchesAValueInFlight() throws {
    let flying = #""animations": [{"keyPath": "position", "to": [100, 100], "duration": 2}]"#
    let caught = try load(scripted(flying, drag("[[0, 0], [-30, 0]]", "", at: 1)))
    expectClose(try caught.sample("position", at: [1, 1.5, 3]), [50, 50, 35, 50, 20, 50])
    expectClose(
      try positions(move(to: 100), drag("[[0, 0], [10, 0]]", "", at: 0.5), at: [0.5, 1, 3]),
      [50, 55, 60])
  }

  @Test(arguments: [
    ("[[0, 0], [10, 0]]", 100.0), ("[[0, 0], [90, 0], [80, 0]]", 0),
    ("[[0, 0], [30, 0], [30, 0]]", 0),
  ])
  func aDragSnapsToTheEndItWasHeadingFor(points: String, end: Double) throws {
    let found = try positions(
      drag(points, #""range": [0, 100], "release": "snap""#), at: [1 - 1e-6, 1 + 1e-6, 3])
    expectClose([found[1] - found[0], found[2]], [0, end], within: 1e-3)
  }

  /// Measured on UIKit by Vercantez/openuikit: from 5074 at 750 points a second, it stops at 5443.33 after 2.1605 s.
  @Test func aFlickDeceleratesLikeAScrollView() throws {
    let loaded = try load(
      scripted(#""position.x": 4324"#, drag("[[0, 0], [750, 0]]", #""release": "decelerate""#)))
    expectClose(
      try loaded.sample("position.x", at: [1, 1.5, 9]),
      [5074, 5074 + 750 * 0.499 * (1 - pow(0.998, 500)), 5443.333], within: 0.5)
    expectClose(loaded.timeline.map(\.end), [3.1605], within: 0.02)
  }

  @Test func pastAnEdgeItRubberBandsAndReturns() throws {
    let step = drag("[[0, 0], [-20, 0]]", #""range": [0, 50], "release": "decelerate""#)
    let shown: Double = 0.55 * 20 * 10 / (0.55 * 20 + 10)
    let slow = 46 * exp(-0.9)
    let fast = 9 * exp(-4.6)
    let left = (slow - fast) / 37
    expectClose(try positions(step, at: [1, 1.1, 3]), [-shown, -shown * left, 0])
  }

  /// An edge 100 points on is hit with 100 / 0.499 less speed, and the overshoot v·t·e^(-11t) peaks at v / 11e.
  @Test func aFlickBouncesAtTheEdge() throws {
    let step = drag("[[0, 0], [1000, 0]]", #""range": [0, 1100], "release": "decelerate""#)
    let path = try positions(step, at: (0...3000).map { 1 + Double($0) / 1000 })
    expectClose(
      [path.max() ?? 0, path.last ?? 0], [1100 + (1000 - 100 / 0.499) / 11 / M_E, 1100],
      within: 0.01)
  }

  @Test(arguments: [("[[0, 0], [30, 0]]", 100.0), ("[[0, 0], [45, 0], [30, 0]]", 0)])
  func aDragDrivesAStepsFraction(points: String, end: Double) throws {
    let step =
      #"{"duration": 1, "drag": {"points": \#(points), "drives": {"go": "fractionComplete"}, "perPoint": [0.02, 0], "release": "snap"}}"#
    let found = try positions(
      move(to: 100, #""id": "go", "paused": true"#), step, move(to: 200, #""delay": 2"#),
      at: [1, 2.9, 9])
    expectClose(found, [60, end, 200])
  }

  @Test(arguments: [
    (#"{"points": ▸[[0, 0]]}"#, "two or more"),
    (#"{"points": [[0, 0], [1, 1]], "drives": {"it": ▸"position"}}"#, "a single number"),
    (
      #"▸{"points": [[0, 0], [1, 1]], "drives": {"it": "opacity"}, "release": "snap"}"#,
      #"needs "range""#
    ),
  ])
  func aFaultyDragIsPointedAt(drag: String, words: String) {
    expectOne(in: scripted("", #"{"drag": \#(drag)}"#), saying: words)
  }
}
