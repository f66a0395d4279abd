import SceneFormat
import Testing
import Timing

@Suite struct MediaTimingTests {
  /// The model value is -1, and one pass goes from 0 to 10 in a second.
  @Test(arguments: [
    (#""beginTime": 1"#, [0, 0, 0, 2.5, 10, 10, 10]),
    (#""beginTime": 1, "fillMode": "removed""#, [-1, -1, 0, 2.5, -1, -1, -1]),
    (#""beginTime": 1, "fillMode": "forwards""#, [-1, -1, 0, 2.5, 10, 10, 10]),
    (#""beginTime": 1, "fillMode": "backwards""#, [0, 0, 0, 2.5, -1, -1, -1]),
    (
      #""beginTime": "1000ms", "fillMode": "both", "isRemovedOnCompletion": true"#,
      [0, 0, 0, 2.5, -1, -1, -1]
    ),
    (#""repeatCount": 2.5"#, [0, 2.5, 0, 2.5, 0, 2.5, 5]),
    (#""repeatCount": 2"#, [0, 2.5, 0, 2.5, 10, 10, 10]),
    (#""repeatCount": "infinite""#, [0, 2.5, 0, 2.5, 0, 2.5, 0]),
    (#""repeatCount": 9, "repeatDuration": 1.5"#, [0, 2.5, 0, 2.5, 5, 5, 5]),
    (#""autoreverses": true"#, [0, 2.5, 10, 7.5, 0, 0, 0]),
    (#""speed": 0.5"#, [0, 1.25, 5, 6.25, 10, 10, 10]),
    (#""speed": -1"#, [10, 7.5, 0, 0, 0, 0, 0]),
    (#""speed": -1, "repeatCount": "infinite""#, [10, 7.5, 10, 7.5, 10, 7.5, 10]),
    (#""speed": 0, "timeOffset": 0.3"#, [3, 3, 3, 3, 3, 3, 3]),
    (#""timeOffset": 0.8"#, [8, 0.5, 8, 8, 8, 8, 8]),
    (#""repeatCount": 3, "cumulative": true"#, [0, 2.5, 10, 12.5, 20, 22.5, 30]),
    (#""repeatCount": 2, "cumulative": true, "autoreverses": true"#, [0, 2.5, 10, 7.5, 0, 2.5, 0]),
  ])
  func timingKeys(keys: String, expected: [Double]) throws {
    let layer =
      #""zPosition": -1, "animations": [{"keyPath": "zPosition", "from": 0, "to": 10, "duration": 1, \#(keys)}]"#
    expectClose(try sample("zPosition", at: [0, 0.25, 1, 1.25, 2, 2.25, 9], of: layer), expected)
  }

  // From the tests of 1amageek/OpenCoreAnimation.
  @Test func layerClocksCompound() throws {
    let layers = """
      {"beginTime": 1, "speed": 2, "timeOffset": 3, "sublayers": [
        {"name": "it", "beginTime": 6, "speed": 4, "timeOffset": 5,
         "animations": [{"keyPath": "zPosition", "to": 128, "duration": 128}]}]}
      """
    #expect(
      try load(scene(layers: layers)).values(ofLayer: "it", keyPath: "zPosition", at: [10]) == [
        .number(65)
      ])
  }

  private static func animated(_ animations: String..., layerKeys: String = "") -> String {
    let list = animations.map { #"{"keyPath": "opacity", "to": 0, \#($0)}"# }.joined(separator: ",")
    return #"{"animations": [\#(list)], \#(layerKeys)}"#
  }

  private static let endless = #""repeatCount": "infinite""#

  /// Start, duration and frames.
  @Test(
    arguments: [
      ("{}", "", [0, 0, 1]),
      ("{}", #""loop": false"#, [0, 0, 1]),
      (#"{"beginTime": 2}"#, "", [0, 3, 180]),
      (animated(""), "", [0, 1.25, 75]),
      (animated(#""duration": 1"#), #""hold": 0, "loop": false"#, [0, 1, 61]),
      (animated(#""duration": 1"#), #""start": 0.5, "loop": 2"#, [0.5, 1.5, 91]),
      (animated(#""duration": 0.1, "repeatCount": 3"#), #""hold": 0, "fps": 10"#, [0, 0.3, 3]),
      (
        animated(
          #""duration": 1, "autoreverses": true"#, layerKeys: #""speed": 2, "beginTime": 1"#), "",
        [0, 3, 180]
      ),
      (animated(#""duration": 1"#, layerKeys: #""speed": 0"#), "", [0, 0, 1]),
      (animated(#""duration": 1"#, #""duration": 5, \#(endless)"#), "", [0, 5, 300]),
      (
        animated(#""duration": 0.4, \#(endless)"#, #""duration": 0.6, \#(endless)"#), "",
        [0, 1.2, 72]
      ),
      (animated(#""duration": 1, "beginTime": 2.5, \#(endless)"#), "", [3, 1, 60]),
      (animated(#""duration": 1, "beginTime": 2.5, \#(endless)"#), #""duration": 2"#, [0, 2, 120]),
      (
        #"{"animations": [{"beginTime": 1, "speed": 2, "animations": [{"keyPath": "opacity", "to": 0, "duration": 4, \#(endless)}]}]}"#,
        "", [2, 2, 120]
      ),
    ] as [(String, String, [Double])])
  func inferredPlayback(layers: String, rootKeys: String, expected: [Double]) throws {
    let playback = try load(scene(layers: layers, rootKeys)).playback
    expectClose([playback.start, playback.duration, Double(playback.frameCount)], expected)
  }

  @Test func aLongCommonPeriodNeedsADuration() throws {
    let json = scene(
      layers: Self.animated(
        #""duration": 7, \#(Self.endless)"#, #""duration": 5, \#(Self.endless)"#))
    #expect(problems(in: json).first?.contains("do not line up within 30 s") == true)
    var overrides = SceneOverrides()
    overrides.duration = 35
    #expect(try load(json, overrides: overrides).playback.frameCount == 2100)
  }

  @Test func theExtraFrameIsAtTheVeryEnd() {
    let playback = Playback(fps: 10, start: 1, duration: 0.25, plays: .count(1))
    expectClose((0..<playback.frameCount).map(playback.time), [1, 1.1, 1.2, 1.25])
  }
}
