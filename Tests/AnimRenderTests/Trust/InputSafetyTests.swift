import AnimRenderKit
import Testing

/// No output takes the place of what it was made from.
@Suite struct InputSafetyTests {
  @Test(arguments: ["sheet scene.json -o 0.png", "scene.json -o %d.png"])
  func aLinkToTheSceneIsNotWrittenThrough(call: String) throws {
    let folder = try Folder(scene: dot())
    let outcome = try folder.run("ln -s scene.json 0.png; animrender \(call)")
    #expect(outcome.status == 1 && outcome.errors.contains("write somewhere else"))
    #expect(try folder.read("scene.json") == Array(dot().utf8))
  }

  @Test func theLibrarySparesItsScene() throws {
    let folder = try Folder(files: ["scene.gif": dot()])
    let path = folder.path + "/scene.gif"
    let loaded = try AnimatedScene(contentsOfFile: path).setting("tint", to: "blue")
    #expect(throws: AnimRender.Error.self) { try loaded.render(toFile: path) }
    #expect(try folder.read("scene.gif") == Array(dot().utf8))
  }
}
