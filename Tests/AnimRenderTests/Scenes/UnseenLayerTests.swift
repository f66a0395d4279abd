import AnimRenderKit
import Testing

/// The warning for a layer that is never seen.
@Suite struct UnseenLayerTests {
  private static let red = #""size": [20, 20], "backgroundColor": "red""#

  private func messages(_ layers: String, _ rootKeys: String = "") -> [String] {
    SceneFile(name: "", bytes: Array(scene(layers: layers, rootKeys).utf8)).diagnostics.map(
      \.message)
  }

  @Test(arguments: [
    (#"{\#(red), "position": [110, 50]}"#, "outside the canvas"),
    (
      #"{\#(red), "position": [50, -40], "animations": [{"keyPath": "position.x", "to": 9}]}"#,
      "outside the canvas"
    ),
    (#"{"position": [500, 50], "sublayers": [{\#(red)}, {\#(red)}]}"#, "outside the canvas"),
    (#"{"type": "text", "string": "Hi", "frame": [120, 0, 50, 30]}"#, "outside the canvas"),
    (
      #"{\#(red), "masksToBounds": true, "sublayers": [{\#(red), "position": [50, 50]}]}"#,
      "masksToBounds"
    ),
    (#"{"size": [20, 20], "cornerRadius": 4}"#, #"give it a "backgroundColor""#),
    (#"{\#(red), "mask": {"cornerRadius": 4}}"#, #"give it a "backgroundColor""#),
    (#"{"type": "shape", "path": "M0 0H50", "fillColor": null}"#, #""strokeColor""#),
    (#"{"type": "shape", "path": "M0 0H50"}"#, #""strokeColor""#),
    (#"{"type": "text", "string": "${1 + 1}", "frame": [120, 0, 50, 30]}"#, "outside the canvas"),
    (#"{"type": "stack", "position": [500, 50], "sublayers": [{\#(red)}]}"#, "outside the canvas"),
    (#"{"type": "text"}"#, #"a "string""#),
    (#"{\#(red), "opacity": 0}"#, #""opacity" is 0"#),
    (#"{\#(red), "transform.scale": 0}"#, "scale is 0"),
    (#"{\#(red), "beginTime": 3}"#, #""beginTime""#),
  ])
  func theOutermostUnseenLayerGetsOneWarning(layer: String, words: String) {
    let found = messages(layer, #""duration": 2"#)
    #expect(
      found.count == 1 && found[0].contains("never seen") && found[0].contains(words), "\(found)")
  }

  @Test(arguments: [
    #"{\#(red), "position": [109, 50]}"#,
    // It crosses the canvas within two frames.
    #"{\#(red), "position": [-3000, 50], "animations": [{"keyPath": "position.x", "to": 3000, "duration": 1.3}]}"#,
    #"{\#(red), "opacity": 0, "animations": [{"keyPath": "opacity", "to": 1, "beginTime": 1.9}]}"#,
    #"{\#(red), "hidden": true}"#,
    #"{"repeat": 2, "position.x": "${50 + 100 * index}", "borderWidth": 1, "sublayers": [{\#(red)}]}"#,
    #"{"shadowOpacity": 1, "shadowOffset": [0, -60], "sublayers": [{\#(red), "position.y": 130}]}"#,
    #"{\#(red), "position": [115, 50], "shadowOpacity": 1, "shadowOffset": [-30, 0]}"#,
    #"{"type": "text", "string": "Hello there", "alignmentMode": "right", "frame": [110, 0, 0, 0]}"#,
    #"{"type": "stack", "sublayers": [{"size": [5, 5]}, {\#(red), "repeat": 9}]}"#,
    #"{"type": "replicator", "instanceCount": 9, "instanceTransform.translation.x": 20, "sublayers": [{\#(red), "position.x": -50}]}"#,
    #"{"params": {"title": ""}, "type": "text", "string": "${title}"}"#,
    #"{"states": {"off": {"on": {"tap": "on"}}, "on": {}}}"#,
  ])
  func whatIsSeenOrIsMeantNotToBeGetsNone(layer: String) {
    #expect(messages(layer, #""duration": 2"#) == [])
  }

  @Test func aLongSceneIsJudgedOnlyWhereNothingMoves() {
    let flash =
      #"{"keyPath": "opacity", "values": [0, 1, 0], "beginTime": 700.1, "duration": 0.05}"#
    let layers = """
      {"name": "brief", \(Self.red), "opacity": 0, "animations": [\(flash)]},
      {"name": "lost", \(Self.red), "position": [500, 0]}
      """
    #expect(
      messages(layers, #""duration": "1000s""#).map { $0.prefix(16) } == [#"the layer "lost""#])
  }
}
