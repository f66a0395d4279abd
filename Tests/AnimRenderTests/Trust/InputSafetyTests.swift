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

  @Test func aReportSparesDataThatHasErrors() throws {
    let folder = try Folder(files: ["scene.json": dot(), "rows.json": "[1]"])
    let outcome = try folder.run("animrender scene.json --data rows.json --report rows.json")
    #expect(outcome.status == 2 && outcome.errors.contains("is an input"))
  }

  @Test func aPictureOfADifferenceSparesAnImageOfItsName() throws {
    let user = scene(layers: #"{"type": "image", "contents": "d/a.gif.png"}"#)
    let folder = try Folder(files: ["dot.json": dot(), "scene.json": user])
    try folder.check("animrender dot.json -o d/a.gif.png -o a.gif")
    let image = try folder.read("d/a.gif.png")
    let outcome = try folder.run("animrender scene.json -o a.gif --check --diff d")
    #expect(outcome.status == 1 && outcome.errors.contains("write somewhere else"))
    #expect(try folder.read("d/a.gif.png") == image)
  }

  @Test(arguments: [
    ("-o page.gif", "other than a picture"), ("-o pipe.gif", "not a regular file"),
    ("--params pipe.gif", "not a regular file"),
  ])
  func aPageNamesNeitherItselfNorAPipe(words: String, message: String) throws {
    let folder = try Folder(scene: dot())
    try folder.write("<!-- animrender scene.json \(words) -->\n", to: "page.md")
    let outcome = try folder.run("ln -s page.md page.gif; mkfifo pipe.gif; animrender docs page.md")
    #expect(outcome.status == 1 && outcome.errors.contains(message))
  }
}
