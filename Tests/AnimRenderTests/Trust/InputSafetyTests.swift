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

  private func folderWithLogo(shownBy user: String) throws -> Folder {
    let card = scene(
      layers: #"{"type": "image", "contents": "${photo}"}"#, #""params": {"photo": "logo.png"}"#)
    let folder = try Folder(files: ["logo.json": dot(), user: card])
    try folder.write(bytes: PNGFile.bytes(row: [9, 9, 9], width: 1, colorType: 2), to: "logo.png")
    return folder
  }

  @Test(arguments: ["card.json", "user.json"], ["-j 1", "-j 4", "--out-dir ."])
  func noSceneReplacesWhatAnotherReads(user: String, options: String) throws {
    let folder = try folderWithLogo(shownBy: user)
    let before = try folder.read("logo.png")
    // The second time, a stamp says what the other scene reads.
    for _ in 1...2 {
      let outcome = try folder.run("animrender . --format png \(options)")
      #expect(outcome.status == 1 && outcome.errors.contains("\(user) reads"), "\(outcome.errors)")
      #expect(try folder.read("logo.png") == before)
    }
    #expect(try folder.decoded(user.replacing("json", with: "png"))[0][5, 5] == [9, 9, 9, 255])
  }

  @Test(arguments: [
    "logo.json user.json --format png --shard 1/2",
    "user.json --data rows.csv -o '{name}.png' -j 1",
    "user.json --set photo=\"$PWD/logo.png\" -o logo.png --variants light,dark",
  ])
  func norDoesAShardARowOrAVariant(call: String) throws {
    let folder = try folderWithLogo(shownBy: "user.json")
    let before = try folder.read("logo.png")
    try folder.write("name,photo\nlogo,other.png\nb,logo.png", to: "rows.csv")
    let outcome = try folder.run("cp logo.png other.png; animrender " + call)
    #expect(outcome.status == 1 && outcome.errors.contains("user.json reads logo.png"))
    #expect(try folder.read("logo.png") == before)
  }

  @Test(arguments: [
    "perl -pi -e s/image/imag/ user.json; animrender . --format png",
    "perl -pi -e 's/[{]/{,/' user.json; animrender . --format png",
    #"printf 'name,photo\nlogo,other.png\n/,logo.png' > r.csv; cp logo.png other.png; "#
      + "animrender user.json --data r.csv -o '{name}.png'",
  ])
  func aMistakeCostsNoFile(call: String) throws {
    let folder = try folderWithLogo(shownBy: "user.json")
    let before = try folder.read("logo.png")
    #expect(try folder.run(call).errors.contains("user.json reads"))
    #expect(try folder.read("logo.png") == before)
  }

  @Test(arguments: ["gif", "png", "apng", "webp"])
  func docsReplacesOnlyItsOwnPictures(format: String) throws {
    let page = "<!-- animrender scene.json --format \(format) -->\n![Mine](scene.\(format))\n"
    let folder = try Folder(files: ["scene.json": dot(), "page.md": page])
    try folder.check("animrender scene.json --format \(format) --scale 3")
    let own = try folder.read("scene." + format)
    let outcome = try folder.run("animrender docs page.md")
    #expect(outcome.status == 1 && outcome.errors.contains("a picture that docs did not make"))
    #expect(try folder.read("scene." + format) == own)

    try folder.check("animrender docs page.md --force")
    try folder.write(dot("blue", #""fps": 1,"#), to: "scene.json")
    try folder.check("animrender docs page.md")
    #expect(
      try folder.decoded("scene." + format, width: 20, height: 10)[0][5, 5] == [0, 0, 255, 255])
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
