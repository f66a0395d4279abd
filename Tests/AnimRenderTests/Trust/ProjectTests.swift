import AnimRenderKit
import Testing

/// What a scene may read without `--root`. The work tree is `repo`, and `private` lies beside it.
@Suite struct ProjectTests {
  private func folder(image name: String = "") throws -> Folder {
    let layer = #"{"type": "image", "contents": "${photo}"}"#
    let folder = try Folder(files: [
      "repo/.git/HEAD": "", "repo/images/.keep": "", "private/.keep": "", "elsewhere/.keep": "",
      "repo/scenes/a.json": scene(layers: layer, #""params": {"photo": "\#(name)"}"#),
    ])
    let red = PNGFile.bytes(row: [255, 0, 0], width: 1, colorType: 2)
    for path in ["repo/images/x.png", "repo/scenes/x.png", "private/x.png"] {
      try folder.write(bytes: red, to: path)
    }
    return folder
  }

  private static let fromElsewhere = "cd elsewhere; animrender validate ../repo/scenes/a.json"

  @Test(arguments: [
    ("x.png", "rm -r repo/.git; " + fromElsewhere), ("../images/x.png", fromElsewhere),
    ("../images/x.png", "rm -r repo/.git; cd repo; animrender validate scenes"),
    ("../../private/x.png", fromElsewhere + " --root .."),
    ("", fromElsewhere + " --set photo=../private/x.png"),
    (
      "",
      #"echo '{"photo": "x.png"}' > private/p.json; \#(fromElsewhere) --params ../private/p.json"#
    ),
    (
      "",
      #"printf 'photo\nx.png' > private/r.csv; cd repo; animrender scenes --data ../private/r.csv"#
    ),
  ])
  func theProjectAndWhatTheCallerNamesCanBeRead(name: String, call: String) throws {
    try folder(image: name).check(call)
  }

  @Test(arguments: [
    ("../../private/x.png", fromElsewhere), ("../../private/none.png", fromElsewhere),
    ("link.png", "ln -s ../../private/x.png repo/scenes/link.png; " + fromElsewhere),
    ("../images/x.png", "rm -r repo/.git; " + fromElsewhere),
    ("", #"cd repo; printf 'photo\n../private/x.png' > r.csv; animrender scenes --data r.csv"#),
    (
      "",
      "cd repo; echo '<!-- animrender scenes/a.json --set photo=../private/x.png -->' > a.md; "
        + "animrender docs a.md"
    ),
  ])
  func nothingElseCan(name: String, call: String) throws {
    let outcome = try folder(image: name).run(call)
    #expect(outcome.status == 1 && outcome.errors.contains("it is outside the project"))
    #expect(outcome.errors.contains("--root"))
  }

  @Test func skippingDoesNotGetRoundIt() throws {
    let folder = try folder(image: "../images/x.png")
    try folder.check("rm -r repo/.git; cd repo; animrender scenes/a.json --out-dir out")
    let outcome = try folder.run("cd repo/scenes; animrender a.json --out-dir ../out")
    #expect(outcome.status == 1 && outcome.errors.contains("it is outside the project"))
  }

  @Test func anInstalledFontMayBeNamedByItsFile() throws {
    let font = try installedFont("Inter-Bold.otf")
    try Folder(scene: scene(layers: #"{"type": "text", "string": "a", "font": "\#(font)"}"#))
      .check("animrender validate scene.json")
  }

  @Test(arguments: ["scenes/movie.json", "scenes/user.json"])
  func aLottieFileReadsOnlyItsOwnFolder(file: String) throws {
    let folder = try folder()
    func writeMovie(showing path: String) throws {
      try folder.write(
        lottie(#"{"ty": 2, "refId": "i"}"#, #""assets": [{"id": "i", "p": "\#(path)"}]"#),
        to: "repo/scenes/movie.json")
    }
    try folder.write(
      scene(layers: #"{"type": "lottie", "contents": "movie.json"}"#), to: "repo/scenes/user.json")
    let call = "cd repo; animrender validate \(file)"
    try writeMovie(showing: "x.png")
    try folder.check(call)
    try writeMovie(showing: "../images/x.png")
    #expect(try folder.run(call).errors.contains("outside the Lottie file's own folder"))
    try folder.check(call + " --root .")
  }

  @Test func theLibraryKeepsToTheProjectToo() throws {
    let inside = try folder(image: "../images/x.png")
    #expect(try AnimatedScene(contentsOfFile: inside.path + "/repo/scenes/a.json").width == 100)
    let outside = try folder(image: "../../private/x.png")
    let error = try #require(throws: AnimRender.Error.self) {
      try AnimatedScene(contentsOfFile: outside.path + "/repo/scenes/a.json")
    }
    #expect(error.description.contains("outside the project"))
  }

  @Test(arguments: ["../far/dot.json -o a.gif", "dot.json --params ../far/values.json"])
  func aPageReadsOnlyInsideItsProject(words: String) throws {
    let folder = try Folder(files: [
      "near/page.md": "<!-- animrender \(words) -->\n", "near/dot.json": dot(),
      "far/dot.json": dot(), "far/values.json": "{}",
    ])
    let before = try folder.contents
    let outcome = try folder.run("cd near && animrender docs page.md")
    #expect(outcome.status == 1 && outcome.errors.contains("outside the project"))
    #expect(try folder.contents == before)
    try folder.check("cd near && animrender docs page.md --root ..")
  }
}
