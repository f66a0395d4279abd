import AnimRenderKit
import Posix
import Testing

/// `in` is the root, and all that is in `out` would be fine to read without one.
@Suite struct RootTests {
  private func folder(_ files: [String: String] = [:]) throws -> Folder {
    let folder = try Folder(
      files: files.merging([
        "out/scene.json": dot(), "out/parts.json": #"{"styles": {"secret": {}}}"#,
        "out/values.json": #"{"tint": "blue"}"#, "out/rows.csv": "tint\nblue\n",
        "out/movie.json": lottie(""), "out/page.md": "secret", "in/dot.json": dot(),
      ]) { own, _ in own })
    try folder.check(
      """
      animrender out/scene.json -o out/picture.png && cp out/picture.png in/own.png
      cp '\(installedFont("Inter-Regular.otf"))' out/font.otf
      cp -r out in-too; ln -s ../out in/door; for file in out/*; do ln -s "../$file" in; done
      """)
    return folder
  }

  @Test(
    arguments: [
      (#""include": ["@"]"#, "parts.json"),
      (#""layers": [{"type": "image", "contents": "@"}]"#, "picture.png"),
      (#""layers": [{"type": "text", "string": "a", "font": "@"}]"#, "font.otf"),
      (#""layers": [{"type": "lottie", "contents": "@"}]"#, "movie.json"),
    ], ["../out/", "../in-too/", "door/", "door/../out/", "./", "/"])
  func aSceneReadsNothingOutside(use: (keys: String, file: String), way: String) throws {
    let folder = try folder()
    let name = (way == "/" ? folder.path + "/out/" : way) + use.file
    try folder.write(#"{"size": [9, 9], \#(use.keys.replacing("@", with: name))}"#, to: "in/a.json")
    try folder.check("animrender validate in/a.json")
    let outcome = try folder.run("animrender in/a.json --root in")
    #expect(outcome.status == 1 && outcome.errors.hasPrefix("in/a.json:1:"))
    #expect(outcome.errors.contains("outside the root folder"))
  }

  @Test func nothingIsToldOfWhatIsOutside() throws {
    let folder = try folder([
      "in/a.json": lottie(
        #"{"ty": 2, "refId": "i"}"#, #""assets": [{"id": "i", "u": "../out/", "p": "none.png"}]"#)
    ])
    let outcome = try folder.run("animrender validate in/a.json --root in")
    #expect(outcome.status == 1 && outcome.errors.contains("outside the root folder"))
  }

  @Test func whatIsInsideWorks() throws {
    let layers =
      #"{"type": "image", "contents": "../in/near.png"}, {"type": "text", "string": "a"}"#
    let folder = try folder(["in/a.json": scene(layers: layers)])
    try folder.check(
      """
      set -e; ln -s own.png in/near.png; ln -s in alias
      animrender in/a.json --root alias -o out/a.gif
      cd in; animrender ../out/scene.json --params ../out/values.json --root . -o ../out/b.gif
      """)
    #expect(try folder.files(in: "out").filter { $0.hasSuffix(".gif") } == ["a.gif", "b.gif"])
  }

  @Test(arguments: [
    "in/scene.json", "in/door/scene.json", "in/door --out-dir made", "validate in",
    "inspect in/scene.json", "gallery in/scene.json --out-dir made", "docs in/page.md",
    "in/dot.json --params in/values.json", "in/dot.json --data in/rows.csv",
    "in/dot.json -o in/picture.png", "in/dot.json --out-dir in/door",
    "sheet in/dot.json -o in/picture.png",
  ])
  func aLinkLeadsNoCallOutside(call: String) throws {
    let folder = try folder()
    let outcome = try folder.run("animrender \(call) --root in")
    #expect(outcome.status != 0 && outcome.errors.contains("a link leads from the root folder"))
    try folder.check("diff -r out in-too && ! grep -rqs backgroundColor made")
  }

  @Test(arguments: [
    "../out/scene.json", "dot.json --params ../out/values.json", "dot.json --root ..",
    "dot.json -o ../out/dot.gif",
  ])
  func aPageCannotReachOutside(words: String) throws {
    let folder = try folder(["in/a.md": "<!-- animrender \(words) -->\n"])
    let outcome = try folder.run("animrender docs in/a.md --root in")
    #expect(outcome.status == 1 && outcome.errors.contains("in/a.md:1:1: error: "))
    #expect(try !folder.contents.contains { $0.hasSuffix(".gif") })
  }

  @Test(arguments: [("in/made", "1 written"), ("made", "1 unchanged")])
  func stampsAreTrustedOnlyOutside(outputs: String, tally: String) throws {
    let call = "animrender in/dot.json --out-dir \(outputs) --root in"
    let outcome = try folder().check("\(call) 2> /dev/null && \(call) 2>&1")
    #expect(outcome.output.contains(tally), "\(outcome.output)")
  }

  @Test func theLibraryTakesARoot() throws {
    let folder = try folder()
    var options = AnimatedScene.Options()
    options.root = folder.path + "/in"
    func load(_ name: String) throws -> AnimatedScene {
      try AnimatedScene(
        json: scene(layers: #"{"type": "image", "contents": "\#(name)"}"#),
        folder: folder.path + "/in", options: options)
    }
    #expect(try load("own.png").width == 100)
    #expect(throws: AnimRender.Error.self) { try load("picture.png") }
  }

  @Test func aLinkIsFollowedPastAMissingFolder() throws {
    let folder = try folder()
    let outcome = try folder.run(
      "ln -s missing/../door/dot.gif in/dot.gif; animrender in/dot.json --root in")
    #expect(outcome.status == 1 && outcome.errors.contains("a link leads from the root folder"))
    try folder.check("diff -r out in-too")
  }

  @Test(arguments: [false, true])
  func whatIsTooDeepToFollowIsOutside(throughLinks: Bool) throws {
    let name = throughLinks ? "one/two/last" : String(repeating: "a/", count: 100_000) + "own.png"
    let folder = try folder([
      "in/a.json": scene(layers: #"{"type": "image", "contents": "\#(name)"}"#)
    ])
    let longest = Int(PATH_MAX)
    let deep = String(
      repeating: String(repeating: "d", count: 250) + "/", count: longest * 3 / 4 / 251)
    let detour = String(repeating: "./", count: (longest - 16) / 2)
    let outcome = try folder.run(
      """
      mkdir -p in/\(deep); ln -s \(deep) in/one; mkdir -p in/one/\(deep); ln -s \(deep) in/one/two
      ln -s "$PWD/out" in/one/two/way; ln -s \(detour)way/picture.png in/one/two/last
      animrender validate in/a.json --root in; rm -r in/ddd*
      """)
    #expect(outcome.errors.contains("outside the root folder"))
  }
}
