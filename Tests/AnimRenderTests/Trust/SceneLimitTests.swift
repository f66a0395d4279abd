import Assets
import Geometry
import Images
import Layers
import Posix
import SceneFormat
import Testing

/// Small scenes that once trapped, hung or filled the memory.
@Suite struct SceneLimitTests {
  private func expectRefusal(
    of json: String, saying words: String,
    sourceLocation: SourceLocation = #_sourceLocation
  ) {
    let errors = problems(in: json).filter { $0.contains(": error: ") }
    #expect(
      errors.contains { $0.contains(words) }, "\(errors.prefix(3))", sourceLocation: sourceLocation)
  }

  /// Wraps `core` over and over.
  private func nested(_ count: Int, _ core: String, _ wrap: (Int, String) -> String) -> String {
    (0..<count).reduce(core) { wrap($1, $0) }
  }

  /// Params from `p0` on, each made of the one before.
  private func chain(_ count: Int, from first: String, _ link: (String) -> String) -> String {
    let links = (0..<count).map { #""p\#($0 + 1)": "${\#(link("p\($0)"))}""# }
    return #""params": {"p0": \#(first), \#(links.joined(separator: ","))}"#
  }

  @Test func aDampingOfMinusZeroIsNone() {
    let keys =
      #""animations": [{"keyPath": "opacity", "to": 0, "timing": {"spring": {"damping": -0}}}]"#
    expectRefusal(of: scene(layers: "{\(keys)}"), saying: "does not settle")
  }

  @Test func nullGivesACellItsDefault() throws {
    let keys =
      #""type": "emitter", "emitterCells": [{"name": "a", "birthRate": 1, "lifetime": 1, "contents": {}}]"#
    let loaded = try load(scripted(keys, #"{"set": {"it": {"emitterCells.a.birthRate": null}}}"#))
    expectClose(try loaded.sample("emitterCells.a.birthRate", at: [1]), [0])
  }

  @Test func aSpinMayAnimateAParamToo() throws {
    let keys = #"""
      "params": {"p": 0}, "states": {"b": {}, "a": {"add": {"self": {"duration": 1, "repeatCount": "infinite",
        "animations": [{"keyPath": "transform.rotation", "to": 6}, {"keyPath": "params.p", "to": 1}]}}}}
      """#
    _ = try load(scripted(keys, #"{"state": {"it": "a"}}, {"state": {"it": "b"}}"#))
  }

  @Test func aDragMayHaveNowhereToGo() throws {
    _ = try load(
      scene(
        layers: #"{"name": "r", "repeat": []}"#, #""timeline": [{"drag": {"points": ["r", "r"]}}]"#)
    )
  }

  @Test func aVectorTooShortToMeasureHasNoDirection() {
    #expect(Point(3e-162, 0).normalized == nil)
  }

  @Test func paramsAreBounded() {
    let (open, close) = (String(repeating: "[", count: 20), String(repeating: "]", count: 20))
    expectRefusal(
      of: scene(layers: "", chain(20, from: "1") { open + $0 + close }), saying: "over 256 deep")
    let text = "\"\(String(repeating: "x", count: 100_000))\""
    expectRefusal(
      of: scene(layers: "", chain(12, from: text) { "[\($0), \($0)]" }),
      saying: "limit of 1000000 values")
    expectRefusal(
      of: scene(layers: "", chain(1000, from: "1") { $0 }), saying: "limit of 1000 params")
  }

  @Test func errorsInARepeatComeToAnEnd() {
    expectRefusal(of: scene(layers: #"{"repeat": 90000, "opacity": "x"}"#), saying: "reading stops")
  }

  @Test func copiesCountAcrossTheScene() {
    let copies =
      #"{"repeat": 10, "type": "replicator", "instanceCount": 200000, "sublayers": [{}]}"#
    let unseen = #"{"type": "replicator", "instanceCount": 0, "sublayers": [\#(copies)]}"#
    for layers in [copies, unseen] {
      expectRefusal(of: scene(layers: layers), saying: "over 1000000 layers")
    }
  }

  @Test func aPathOfNamesIsSearchedOnce() {
    let layers = nested(30, "{}") { _, inner in #"{"name": "a", "sublayers": [\#(inner)]}"# }
    let path = String(repeating: "a/", count: 15) + "x/a"
    expectRefusal(
      of: scene(layers: layers, #""timeline": [{"hide": "\#(path)"}]"#), saying: "no layer is named"
    )
  }

  @Test func transitionsDuringOneAnotherAreBounded() throws {
    let steps = (0..<500).map {
      #"{"at": \#(Double($0) / 1000), "set": {"it": {"cornerRadius": \#($0 % 2)}}, "transition": "fade", "duration": 9}"#
    }
    let loaded = try load(scripted(#""backgroundColor": "red""#, steps.joined(separator: ",")))
    #expect(Picture(loaded, at: 1)[1, 1][1] < 16)
  }

  @Test(arguments: [0, 1])
  func oneLargeCopyDoesNotCondemnARepeat(large: Int) throws {
    let row = #"{"repeat": 100, "sublayers": [{"repeat": "${index == \#(large) ? 4000 : 1}"}]}"#
    #expect(try load(scene(layers: row)).root.sublayers.flatMap(\.sublayers).count == 4099)
  }

  /// The files claim 11,264 pixels a side and hold 16, so decoding any of them would add an error.
  @Test func tooManyPixelsAreRefusedBeforeAnyAreDecoded() throws {
    let folder = try Folder(
      scene: scene(
        layers:
          #"{"repeat": 5, "type": "image", "contents": "${index}.jpg", "contentsGravity": "center"}"#
      ))
    try folder.check(
      "ffmpeg -v error -f lavfi -i color=s=16x16 -frames 1 a.jpg; "
        + #"perl -0777 -pe 's/\x08\x00\x10\x00\x10/\x08\x2c\x00\x2c\x00/' a.jpg | tee {0..4}.jpg > b"#
    )
    let errors = try folder.run("animrender validate scene.json").errors
    #expect(errors.contains(#""4.jpg": with it"#) && !errors.contains("damaged"), "\(errors)")
  }

  @Test func aLargeImageIsDecodedInFull() throws {
    let folder = try Folder(
      scene: scene(layers: #"{"type": "image", "contents": "a.png", "frame": [0, 0, 8, 8]}"#))
    try folder.check("ffmpeg -v error -f lavfi -i color=black:s=2200x2200 -frames 1 a.png")
    #expect(try folder.rendered()[0][4, 4] == [0, 0, 0, 255])
  }

  @Test func whatALayerOverridesIsNotCounted() throws {
    _ = try load(
      scene(
        layers: #"{"use": "Row", "repeat": 0}, {"use": "Row", "repeat": 1, "sublayers": []}"#,
        #""components": {"Row": {"repeat": 1e6, "sublayers": [{"repeat": 1e6}]}}"#))
  }

  @Test func manyDifferentErrorsComeToAnEnd() {
    let keys = (0..<30_000).map { #""k\#($0)": 1"# }.joined(separator: ",")
    expectRefusal(of: scene(layers: "{\(keys)}"), saying: "reading stops")
  }

  @Test func aLottieFileCountsForItsShapes() throws {
    let movie = #"{"type": "lottie", "contents": "movie.json"}"#
    let folder = try Folder(
      scene: scene(
        layers: #"{"type": "replicator", "instanceCount": 1000, "sublayers": [\#(movie)]}"#))
    let shapes = #"\#(rectangle(0, 0, 9, 9)), \#(redFill), {"ty": "rp", "c": {"k": 1000}}"#
    try folder.write(lottie(shapeLayer(shapes)), to: "movie.json")
    #expect(try folder.run("animrender validate scene.json").errors.contains("over 1000000 layers"))
  }

  @Test func aLottieFileSharesTheScenesPixels() throws {
    let movie = lottie(#"{"ty": 2, "refId": "i"}"#, #""assets": [{"id": "i", "p": "a.png"}]"#)
    let folder = try Folder(files: ["dot.json": dot(), "movie.json": movie])
    try folder.check("animrender dot.json -o a.png")
    let json = scene(
      layers:
        #"{"type": "image", "contents": "a.png"}, {"type": "lottie", "contents": "movie.json"}"#)
    let document = try InputDocument(
      name: "", bytes: Array(json.utf8),
      files: AssetStore(
        folder: FilePath(folder.path), inputs: InputLog(), cache: ImageCache(limit: 300)))
    let messages = Scene.read(document).diagnostics.map(\.message)
    #expect(messages.count == 1 && messages[0].contains("limit of 300 pixels"))
  }
}
