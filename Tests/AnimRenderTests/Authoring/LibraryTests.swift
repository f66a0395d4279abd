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
      try AnimatedScene(json: scene(layers: #"{"opacity": 2}"#)).warnings.map(\.isError) == [false])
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
}
