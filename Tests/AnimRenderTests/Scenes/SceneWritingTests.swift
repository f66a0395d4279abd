import Foundation
import Testing

/// `-o x.json` writes a scene that renders the same.
@Suite struct SceneWritingTests {
  private static func shippedScenes() throws -> [String] {
    try FileManager.default.contentsOfDirectory(atPath: projectRoot + "/scenes")
      .filter { $0.hasSuffix(".json") }.sorted()
  }

  /// Writes the scene to another folder, and compares all that `inspect` says and some frames.
  private func expectSame(
    _ scene: String, with options: String = "", in folder: Folder,
    sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    try folder.check("animrender \(scene) \(options) -o out/copy.json")
    for call in ["inspect % --json", "% --time 0.4 -o - --format rgba"] {
      let original = try folder.check(
        "animrender " + call.replacing("%", with: "\(scene) \(options)"))
      let copy = try folder.check(
        "animrender " + call.replacing("%", with: "out/copy.json --root /"))
      #expect(
        !original.bytes.isEmpty && copy.bytes == original.bytes, sourceLocation: sourceLocation)
    }
  }

  private func written(in folder: Folder) throws -> NSDictionary? {
    try JSONSerialization.jsonObject(with: Data(folder.read("out/copy.json"))) as? NSDictionary
  }

  @Test(arguments: try shippedScenes())
  func aShippedSceneRendersTheSame(name: String) throws {
    try expectSame("\"$PROJECT/scenes/\(name)\"", in: Folder())
  }

  /// Foundation's parser reads both files, so the comparison does not rest on ours.
  @Test func nothingIsLost() throws {
    let json = #"""
      {"$schema": "s.json", "title": "T", "size": [9, 9], "x-note": {"a": [1, null]},
       "params": {"c": {"light": "red", "dark": "blue"}, "x-why": "no reason"},
       "styles": {"unused": {"opactiy": "a mistake that nothing uses"}},
       "layers": [{"name": "a", "repeat": 2, "isHidden": false, "backgroundColor": "${c}", "mask": null,
         "animations": [{"keyPath": "opacity", "toValue": 0.1, "duration": "300ms", "description": "d"}],
         "states": {"off": {"on": {"tap": "on"}}, "on": {"set": {"self": {"opacity": 0}}}},
         "actions": {"opacity": {"timing": "bouncy"}, "position": null}}],
       "timeline": [{"tap": "a[0]"}, {"drag": {"points": [[0, 0], "a[1]"]}}]}
      """#
    let folder = try Folder(scene: json)
    try expectSame("scene.json", in: folder)
    #expect(
      try written(in: folder) == JSONSerialization.jsonObject(with: Data(json.utf8))
        as? NSDictionary)
  }

  @Test func optionsAreWrittenIntoTheScene() throws {
    let folder = try Folder(
      scene: scene(
        layers: #"{"type": "text", "string": "${s}", "position.x": "${x}"}"#,
        #""fps": 50, "params": {"s": "a", "x": 1}"#))
    let options =
      "--set 's=${x} $${y}' --set x=40 --fps 12 --duration 2 --width 50 --appearance dark "
      + "--background tan --plays 3"
    try expectSame("scene.json", with: options, in: folder)
    let copy = try #require(try written(in: folder))
    #expect(["fps", "duration", "scale", "loop"].map { copy[$0] as? Double } == [12, 2, 0.5, 3])
    #expect(copy["base"] == nil)
  }

  /// The caption has the same words as the picture's name, and must keep them.
  @Test func filesAreStillFound() throws {
    let layers = #"""
      {"use": "Dot"}, {"type": "image", "contents": "${picture}", "frame": [0, 0, 9, 9]},
      {"type": "text", "string": "${caption}", "fontSize": 12}
      """#
    let keys = #""include": "kit/kit.json", "params": {"picture": "none", "caption": ""}"#
    let folder = try Folder(files: [
      "art/scene.json": scene(layers: layers, keys), "dot.json": dot(),
      "art/kit/kit.json": #"{"components": {"Dot": {"type": "image", "contents": "dot.png"}}}"#,
    ])
    try folder.check("animrender dot.json -o art/kit/dot.png -o mine.png")
    try folder.check(
      "animrender art/scene.json --set picture=mine.png --set caption=mine.png -o out/copy.json "
        + "-o a.png && animrender out/copy.json -o b.png && cmp a.png b.png")
    let copy = try #require(try written(in: folder))
    #expect(copy["base"] as? String == "../art")
    #expect(
      copy["params"] as? [String: String] == ["picture": "../mine.png", "caption": "mine.png"])
  }

  @Test(arguments: ["${picture}", "This is ${picture}"])
  func aFileNameThatIsAlsoShownIsNotRenamed(string: String) throws {
    let layers = #"""
      {"type": "image", "contents": "${picture}"}, {"type": "text", "string": "\#(string)"}
      """#
    let json = scene(layers: layers, #""params": {"picture": "none"}"#)
    let folder = try Folder(files: ["art/scene.json": json, "scene.json": json, "dot.json": dot()])
    try folder.check("animrender dot.json -o mine.png")
    let outcome = try folder.run("animrender art/scene.json --set picture=mine.png -o copy.json")
    #expect(outcome.status == 1 && outcome.errors.contains("would change a text too"))
    try expectSame("scene.json", with: "--set picture=mine.png", in: folder)
  }

  @Test func aBareNumberForATimeIsShownAlikeInTheCopy() throws {
    let folder = try Folder(
      scene: scene(layers: #"{"type": "text", "string": "d=${d}"}"#, #""params": {"d": "1s"}"#))
    try expectSame("scene.json", with: "--set d=0.50", in: folder)
  }

  @Test func aFileThatTheCopyMayNotReadIsAWarning() throws {
    let layer = #"{"type": "image", "contents": "${picture}"}"#
    let folder = try Folder(files: [
      "scene.json": scene(layers: layer, #""params": {"picture": "none"}"#), "dot.json": dot(),
    ])
    try folder.check("animrender dot.json -o ../far.png")
    let outcome = try folder.check("animrender scene.json --set picture=../far.png -o copy.json")
    #expect(outcome.errors.contains("warning") && outcome.errors.contains("needs --root"))
  }

  /// 333 pixels for 70 points make 147.47 for 31.
  @Test func aWidthThatRoundsTheHeightIsAWarning() throws {
    let folder = try Folder(scene: #"{"size": [70, 31]}"#)
    let outcome = try folder.check("animrender scene.json --width 333 -o copy.json")
    #expect(outcome.errors.contains("under half a pixel"))
    #expect(try folder.check("animrender copy.json -o a.png").errors.contains("333x147"))
  }

  @Test(arguments: [
    ("scene.json -o scene.json", "is the scene itself"),
    ("scene.json -o a.json --width 50 --height 20", "a width or a height"),
    ("movie.json -o a.json", "only a scene"),
    ("scene.json -o a.json --time 1", "whole scene"),
  ])
  func whatCannotBeWrittenIsRefused(call: String, words: String) throws {
    let folder = try Folder(files: ["scene.json": scene(layers: ""), "movie.json": lottie("")])
    let outcome = try folder.run("animrender " + call)
    #expect(outcome.status != 0 && outcome.errors.contains(words), "\(outcome.errors)")
    #expect(try folder.contents == ["movie.json", "scene.json"])
  }

  @Test func aBaseDoesNotWidenWhatMayBeRead() throws {
    let folder = try Folder(
      scene: scene(layers: #"{"type": "image", "contents": "a.png"}"#, #""base": "..""#))
    #expect(try folder.run("animrender validate scene.json").errors.contains("outside the project"))
  }
}
