import Testing

@Suite struct NestedSceneTests {
  /// A bar of 10 by 50 crosses it from left to right in a second, half of it outside at each end.
  private static let inner = #"""
    {"size": [50, 50], "duration": 1, "background": "yellow", "params": {"tint": "red"},
     "layers": [{"size": [10, 50], "backgroundColor": "${tint}",
       "animations": [{"keyPath": "position.x", "from": 0, "to": 50, "duration": 1, "timing": "linear"}]}]}
    """#

  private func folder(_ keys: String) throws -> Folder {
    try Folder(files: [
      "parts/inner.json": Self.inner,
      "scene.json": scene(
        layers: #"{"type": "scene", "contents": "parts/inner.json", \#(keys)}"#, #""fps": 10"#),
    ])
  }

  @Test func itLooksAsItDoesAlone() throws {
    let folder = try folder(#""params": {"tint": "blue"}"#)
    #expect(
      try folder.rendered()
        == folder.frames(
          from: "animrender parts/inner.json --set tint=blue --fps 10 --scale 2 -o - --format rgba",
          width: 100, height: 100))
  }

  @Test func itIsFittedAndClippedAndRunsOnItsLayersClock() throws {
    let folder = try folder(
      #""frame": [0, 0, 100, 50], "contentsGravity": "resizeAspect", "beginTime": 1, "speed": 0.5"#)
    let frames = try folder.rendered()
    let (white, red, yellow) = ([255, 255, 255, 255], [255, 0, 0, 255], [255, 255, 0, 255])
    #expect(frames[9][50, 25] == white)
    #expect([24, 25, 30].map { frames[10][$0, 25] } == [white, red, yellow])
    #expect([44, 45, 54, 55].map { frames[20][$0, 25] } == [yellow, red, red, yellow])
  }

  @Test func withADurationItIsGoneAtItsEnd() throws {
    let frames = try folder(#""beginTime": 0.2, "duration": 0.3"#).rendered()
    // The scene rests for a second after that.
    #expect(frames.count == 15 && frames.indices.filter { frames[$0][99, 0][2] == 0 } == [2, 3, 4])
  }

  @Test func aMistakeInItIsReportedInItsOwnFile() throws {
    let folder = try folder("")
    try folder.write(#"{"size": [9, 9], "layrs": []}"#, to: "parts/inner.json")
    try folder.expectFailure(of: "animrender scene.json", saying: "parts/inner.json:1:18: error: ")
  }

  @Test func aMisspelledParamIsAWarning() throws {
    let said = try folder(#""params": {"tnit": "blue"}"#).check("animrender validate scene.json")
      .errors
    #expect(said.contains(#"the scene has no param "tnit"; did you mean "tint"?"#), "\(said)")
  }

  @Test func aSceneCannotShowItself() throws {
    let folder = try Folder(scene: scene(layers: #"{"type": "scene", "contents": "scene.json"}"#))
    try folder.expectFailure(of: "animrender scene.json", saying: "in a circle")
  }
}
