import Layers
import Testing

@Suite struct CommandTests {
  static let dot = """
    {"size": [100, 100], "layers": [{"name": "dot", "size": [20, 20], "position": [10, 50], "backgroundColor": "red",
      "animations": [{"keyPath": "position.x", "to": 90, "duration": 1}]}]}
    """

  @Test func withoutAnOutputAGIFAppearsBesideTheScene() throws {
    let folder = try Folder()
    try folder.write(Self.dot, to: "a b/é.v2.JSON")
    let outcome = try folder.check("animrender render 'a b/é.v2.JSON'")
    let size = try folder.read("a b/é.v2.gif").count
    #expect(
      outcome.errors.wholeMatch(of: /a b\/é.v2.gif: 100x100, 100 frames, (\d+) bytes, [\d.]+ s\n/)?
        .1 == "\(size)")
    #expect(outcome.output == "")
  }

  @Test func optionsOverrideTheScene() throws {
    let folder = try Folder(scene: Self.dot)
    let options =
      "--fps=10 --duration 500ms --width 50 --plays 1 --appearance dark --background systemRed -j2"
    let frames = try folder.frames(
      from: "animrender -q - \(options) -o - --format RGBA < scene.json", width: 50, height: 50)
    #expect(frames.count == 6)
    #expect([frames[5][25, 25], frames[5][0, 0]] == [[255, 0, 0, 255], [255, 69, 58, 255]])
  }

  @Test func jsonAndStats() throws {
    let folder = try Folder(scene: Self.dot)
    let outcome = try folder.check("animrender scene.json -o a.gif -o a.png -q --json --stats")
    #expect(
      outcome.output.hasPrefix(
        #"{"ok": true, "outputs": [{"file": "a.gif", "format": "gif", "width": 100, "height": 100, "frames": 100, "fps": 50,"#
      ))
    let stages = outcome.errors.split(separator: "\n").map { $0.split(separator: " ")[0] }
    #expect(
      stages.prefix(6) == ["load", "evaluate", "rasterize", "encode", "write", "total"]
        && stages.count == 12)
  }

  @Test func aBadSceneIsShownAndNothingIsTouched() throws {
    let folder = try Folder(scene: "{\"size\": [9, 9],\n  \"layers\": [{\"opactiy\": 1}]}")
    try folder.write("old", to: "a.gif")
    let outcome = try folder.run("animrender scene.json -o a.gif -o new/b.mp4")
    #expect(outcome.status == 1)
    #expect(
      outcome.errors == """
        scene.json:2:15: error: unknown key "opactiy"; did you mean "opacity"?
          "layers": [{"opactiy": 1}]}
                      ^

        """)
    #expect(
      try folder.contents == ["a.gif", "scene.json"] && folder.read("a.gif") == Array("old".utf8))
  }

  @Test(arguments: [
    ("", 2, "name a scene"), ("valdiate scene.json", 2, #"did you mean "validate"?"#),
    ("scene.json --fsp 3", 2, #"did you mean "--fps"?"#),
    ("scene.json --fps", 2, "needs a value"), ("scene.json --fps 0", 2, "from 0.01"),
    ("scene.json --fps 1 --fps 2", 2, "given twice"),
    ("scene.json --stats=1", 2, "takes no value"), ("scene.json --plays 0", 2, "forever"),
    ("scene.json -j 0", 2, "whole number"),
    ("scene.json --background blu", 2, #""blue""#), ("scene.json --matte clear", 2, "opaque"),
    ("scene.json --scale 2 --width 9", 2, "does not go with"),
    ("scene.json -o a.jpg", 2, "unknown format"), ("scene.json -o -", 2, "--format"),
    ("scene.json -o a.gif --format mp4", 2, "contradicts"),
    ("scene.json -o a.gif -o ./a.gif", 2, "written twice"),
    ("scene.json -o scene.json --format gif", 2, "the scene itself"),
    ("scene.json -o a.png --frames 0-3", 2, "holds one frame"),
    ("scene.json -o a%04d.gif", 2, "only PNG"),
    ("scene.json -o %d.png -o 3.png", 1, "written twice"),
    ("scene.json -o my%20dot.png --frames 0-3", 2, "holds one frame"),
    ("scene.json --frames 5-2", 2, "rising range"), ("scene.json a.gif", 2, "after -o"),
    ("scene.json --quality 0", 2, "from 1 to 100"), ("scene.json --max-size big", 2, "500KB"),
    ("scene.json --codec av1", 2, "goes with an .mp4"),
    ("scene.json -o a.mp4 --codec vp9", 2, "h264"),
    ("scene.json --motion-blur 999", 2, "from 1 to 256"),
    ("scene.json --root nowhere", 2, "--root must be a folder that exists"),
    ("inspect scene.json --layer dot", 2, "both --layer and --key"),
    ("validate", 2, "name the scene files"),
    ("missing.json", 1, "missing.json: error: cannot read it: No such file"),
    ("scene.json --frames 90-100", 1, "the frames are 0 to 99"),
    ("scene.json -o scene.json/a.gif", 1, "Not a directory"),
    ("scene.json --scale 200", 1, "over 16384"),
    ("inspect scene.json --layer dto --key opacity", 1, #"did you mean "dot"?"#),
    ("inspect scene.json --layer dot --key opacty", 1, #""opacity""#),
    ("scene.json --background clear --strict", 1, "error: a GIF pixel"),
  ])
  func refusals(words: String, status: Int, message: String) throws {
    let folder = try Folder(scene: Self.dot)
    let outcome = try folder.run("animrender \(words)")
    #expect(
      outcome.status == status && outcome.errors.contains(message) && outcome.output == "",
      "\(outcome.errors)")
    #expect(try folder.contents == ["scene.json"])
  }

  @Test func validateFindsScenesAtAnyDepth() throws {
    let folder = try Folder(scene: Self.dot)
    try folder.write(#"{"name": "not a scene"}"#, to: "package.json")
    try folder.write(
      scene(layers: #"{"opacity": 2, "backgroundColor": "red"}"#), to: "a/b/warns.JSON")
    #expect(
      try folder.check("animrender validate .").errors.hasSuffix("2 scenes, 0 errors, 1 warning\n"))
    let strict = try folder.run("animrender validate a --strict --json -q")
    #expect(strict.status == 1)
    #expect(
      strict.output.contains(
        #""severity": "error", "file": "a/b/warns.JSON", "line": 1, "column": 45"#))
    #expect(try folder.run("animrender validate package.json").status == 1)
    #expect(
      try folder.run("mkdir empty; animrender validate empty").errors.contains("holds no scenes"))
  }

  @Test func inspect() throws {
    let folder = try Folder(scene: Self.dot)
    #expect(
      try folder.check(
        "animrender inspect scene.json --layer dot --key position.x --time -1,0.25,500ms"
      ).output == "[10, 30, 50]\n")
    #expect(
      try folder.check(
        "animrender inspect scene.json --layer dot --key position --time 0.0009765625"
      ).output == "[[10.078125, 50]]\n")
    #expect(
      try folder.check("animrender inspect scene.json").output == """
        Scene
          size      100x100 points, 100x100 pixels
          duration  2 s, starting at 0 s
          frames    120 at 60 fps
          plays     forever
        Layers
          dot  layer
        Timeline
          begins  ends  layer  animates
          0 s     1 s   dot    position.x

        """)
    #expect(
      try folder.check("animrender inspect scene.json --json").output.contains(
        #""duration": 2, "frames": 120, "plays": "forever""#))
  }

  @Test func helpAndVersion() throws {
    let folder = try Folder()
    #expect(
      try folder.check("animrender --version").output.wholeMatch(of: /animrender \d+\.\d+\.\d+\n/)
        != nil)
    #expect(
      try folder.check("animrender -h").output.contains("  validate     report every problem"))
    #expect(
      try folder.check("animrender inspect --help").output.contains(
        "Usage: animrender inspect SCENE"))
  }

  /// A slow reader makes the work last.
  @Test func aTerminalGetsProgressAndColor() throws {
    let folder = try Folder(scene: Self.dot)
    let slow = "animrender scene.json -o - --format rgba | (head -c 1; sleep 0.7; cat) >/dev/null"
    let screen = try folder.check("on_terminal '\(slow)'").output
    #expect(screen.contains(#/\[=* *\] \d+%/#) && screen.contains("\r\u{1B}[Kstandard output: "))
    #expect(try !folder.check(slow).errors.contains("%"))
    let colored = try ["", "NO_COLOR=1"].map {
      try folder.run("\($0) on_terminal 'animrender no.json'").output.contains(
        "\u{1B}[1;31merror")
    }
    #expect(colored == [true, false])
  }

  @Test(arguments: [
    ("scene", #"did you mean "scene.json"?"#), ("scene.json –o a.gif", "typographic dash"),
    ("scene.json -o frames/", "%04d.png"), (#"scene.json -o $'caf\xe9.gif'"#, "is not UTF-8"),
  ])
  func aSlipInTheCallIsNamed(words: String, message: String) throws {
    let folder = try Folder(scene: Self.dot)
    let outcome = try folder.run("animrender " + words)
    #expect(outcome.status == 2 && outcome.errors.contains(message), "\(outcome.errors)")
    #expect(try folder.contents == ["scene.json"])
  }
}
