import Testing

@Suite struct ReplicatorTests {
  private func replicator(
    _ keys: String, of child: String = #"{"frame": [0, 0, 10, 10], "backgroundColor": "white"}"#
  ) -> String {
    #"{"type": "replicator", \#(keys), "sublayers": [\#(child)]}"#
  }

  private let inARow = #""instanceCount": 5, "instanceTransform.translation.x": 20"#

  @Test func copiesTurnAboutTheReplicatorsCentre() throws {
    try picture(
      of: replicator(#""instanceCount": 3, "instanceTransform": {"rotation": "90deg"}"#), onClear
    )
    .expect(within: 0) { x, y in [(y < 10 && (x < 10 || x > 90)) || (x > 90 && y > 90) ? 255 : 0] }
  }

  @Test func eachCopyIsTinted() throws {
    let tints =
      #""instanceColor": [1, 0.5, 0], "instanceRedOffset": -0.4, "instanceBlueOffset": 0.2, "instanceAlphaOffset": -0.2"#
    try picture(of: replicator("\(inARow), \(tints)"), onClear).expect(within: 1) { x, y in
      let copy = (x / 20).rounded(.down)
      return y > 10 || x - 20 * copy > 10
        ? [0] : [unit(1 - 0.4 * copy), 0.5, 0.2 * copy, 1].map { 255 * $0 * (1 - 0.2 * copy) }
    }
  }

  @Test func eachCopyLagsAndTheSceneWaitsForTheLast() throws {
    let fall =
      #"{"frame": [0, 0, 10, 1], "backgroundColor": "red", "animations": [{"keyPath": "position.y", "by": 50, "duration": 1}]}"#
    let loaded = try load(
      scene(layers: replicator(#"\#(inARow), "instanceDelay": 0.2"#, of: fall), onClear))
    expectClose([loaded.playback.duration], [2.8])
    let frame = Picture(loaded, at: 0.6)
    #expect(
      (0..<5).map { copy in (0..<100).first { frame[copy * 20, $0][3] == 255 } } == [
        30, 20, 10, 0, 0,
      ])
  }

  @Test func replicatorsNestAndTheirCountsAnimate() throws {
    let keys =
      #""instanceTransform.translation.y": 20, "animations": [{"keyPath": "instanceCount", "from": 0, "to": 4, "duration": 4}]"#
    let grid = replicator(keys, of: replicator(inARow))
    #expect(
      try [0, 1, 3, 4].map { try picture(of: grid, at: $0, onClear).area } == [0, 500, 1500, 2000])
  }

  @Test func thePulseLoopsWithoutASeam() throws {
    let loaded = try load(
      String(decoding: try bytes(ofFile: projectRoot + "/scenes/pulse.json"), as: UTF8.self))
    let (start, duration) = (loaded.playback.start, loaded.playback.duration)
    #expect(
      Picture(loaded, at: start + 0.1).largestDifference(
        from: Picture(loaded, at: start + duration + 0.1)) <= 1)
  }
}
