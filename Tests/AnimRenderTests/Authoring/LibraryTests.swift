import AnimRenderKit
import Testing

@Suite struct LibraryTests {
  @Test func aSceneGivesFramesWithItsParams() throws {
    var options = AnimatedScene.Options(params: ["gap": "10"])
    (options.scale, options.background, options.framesPerSecond) = (2, "clear", 20)
    let scene = try AnimatedScene(json: dot(), options: options).setting("tint", to: "#0000ff80")
    #expect(
      [scene.width, scene.height, scene.frameCount] == [40, 20, 2] && scene.time(ofFrame: 1) == 0.05
    )
    let row = Array(scene.frame(at: 0).rgba.prefix(160))
    #expect(row.prefix(4) == [0, 0, 0, 0] && row.suffix(4) == [0, 0, 255, 128])
    #expect(scene.frame(at: .nan) == scene.frame(at: 0))
  }

  @Test func problemsHaveTheirPlaces() throws {
    let error = try #require(throws: AnimRender.Error.self) {
      try AnimatedScene(json: "{\"size\": [9, 9],\n \"fsp\": 1}")
    }
    #expect(error.problems.map { [$0.line, $0.column] } == [[2, 2]] && !error.isCancellation)
    #expect(error.description.hasPrefix(#"scene:2:2: error: unknown key "fsp""#))
    var options = AnimatedScene.Options()
    options.scale = .nan
    #expect(throws: AnimRender.Error.self) { try AnimatedScene(json: dot(), options: options) }
    #expect(throws: AnimRender.Error.self) {
      try AnimatedScene(json: dot()).render(toFile: "a.jpg")
    }
    #expect(
      try AnimatedScene(json: scene(layers: #"{"opacity": 2, "backgroundColor": "red"}"#)).warnings
        .map(\.isError) == [false])
  }

  @Test func errorsHaveCasesToBranchOn() throws {
    let folder = try Folder(files: ["folder.gif/a": ""])
    let scene = try AnimatedScene(json: dot())
    var tiny = AnimatedScene.RenderOptions()
    tiny.sizeLimit = 1
    func name(_ body: () throws -> Void) -> String? {
      let error = #expect(throws: AnimRender.Error.self, performing: body)
      return error.flatMap { Mirror(reflecting: $0).children.first?.label }
    }
    #expect(name { _ = try AnimatedScene(json: #"{"size": 1}"#) } == "invalidScene")
    #expect(name { _ = try AnimatedScene(contentsOfFile: folder.path + "/none") } == "cannotRead")
    #expect(name { try scene.render(toFile: folder.path + "/a.jpg") } == "invalidOption")
    #expect(name { try scene.render(toFile: folder.path + "/folder.gif") } == "cannotWrite")
    #expect(
      name { try scene.render(toFile: folder.path + "/a.gif", options: tiny) } == "cannotRender")
    #expect(name { try scene.render(toFile: folder.path + "/a.gif") { _ in false } } == "cancelled")
    #expect(name { _ = try scene.frame(at: 0, timeout: 1e-9) } == "timedOut")
  }

  @Test func aFileIsTheCommands() throws {
    let folder = try Folder(scene: CommandTests.dot)
    var (options, shares) = (AnimatedScene.RenderOptions(), [Double]())
    options.quality = 40
    try AnimatedScene(contentsOfFile: folder.path + "/scene.json").render(
      toFile: folder.path + "/a.gif", options: options
    ) {
      shares.append($0)
      return true
    }
    #expect(shares == shares.sorted() && shares.last == 1 && Set(shares).count > 2)
    try folder.check("animrender scene.json --quality 40 && cmp a.gif scene.gif")
  }

  @Test(arguments: ["a.gif", "a.mp4", "new/%d.png"])
  func cancellingLeavesAllAsItWas(name: String) throws {
    let folder = try Folder(files: ["a.gif": "old"])
    var last = 0.0
    let error = try #require(throws: AnimRender.Error.self) {
      try AnimatedScene(json: CommandTests.dot).render(toFile: folder.path + "/" + name) {
        last = $0
        return $0 == 0
      }
    }
    #expect(
      try error.isCancellation && last < 1 && folder.contents == ["a.gif"]
        && folder.text("a.gif") == "old")
  }

  /// The manual's code is repeated here, but for the folder that its files are in.
  @Test func theManualsExampleRuns() throws {
    let folder = try Folder(files: ["dot.json": dot()])
    let here = folder.path + "/"
    var printed: [String] = []
    func print(_ items: Any...) { printed.append(items.map { "\($0)" }.joined(separator: " ")) }

    var options = AnimatedScene.Options(params: ["tint": "systemPink"])
    options.scale = 2
    let scene = try AnimatedScene(contentsOfFile: here + "dot.json", options: options)

    let frame = scene.frame(at: 0.5)
    print(frame.width, frame.height, frame.rgba.count)

    try scene.setting("tint", to: "teal").render(toFile: here + "dot.gif") { share in
      print(Int(share * 100), "%")
      return true  // false cancels
    }

    #expect(printed.first == "40 20 3200" && printed.last == "100 %")
    try folder.check("animrender dot.json --scale 2 --set tint=teal -o a.gif && cmp a.gif dot.gif")
    let source = String(decoding: try bytes(ofFile: #filePath), as: UTF8.self)
    let example = try Folder.examples("swift", in: "docs/library.md").joined()
    let ours: String = source.replacing("here + ", with: "").filter { !$0.isWhitespace }
    let theirs: String = example.replacing("import AnimRenderKit", with: "").filter {
      !$0.isWhitespace
    }
    #expect(!theirs.isEmpty && ours.contains(theirs))
  }
}
