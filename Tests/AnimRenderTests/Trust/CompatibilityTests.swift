import AnimRenderKit
import Testing

/// The two promises of docs/architecture.md.
@Suite struct CompatibilityTests {
  private static let version1 = projectRoot + "/Tests/StoredScenes/version-1"

  /// With the width, the height, the frames and the layers and masks that release 0.1.0 found.
  @Test(arguments: [
    ("avatar-ring", [200, 200, 144, 3]),
    ("bar-chart", [600, 390, 198, 31]),
    ("button", [560, 280, 336, 5]),
    ("card-flip", [400, 280, 240, 9]),
    ("city-cards", [450, 660, 341, 16]),
    ("confetti", [400, 400, 204, 4]),
    ("conic-border", [360, 220, 180, 6]),
    ("material-loader", [400, 400, 570, 4]),
    ("nested-list", [450, 630, 340, 60]),
    ("pulse", [240, 240, 144, 3]),
    ("retro-progress-bar", [786, 160, 495, 9]),
    ("scroll-indicator", [720, 380, 288, 24]),
    ("slider", [640, 260, 222, 5]),
    ("spinner", [120, 120, 84, 2]),
    ("swipe-transition", [390, 570, 297, 14]),
    ("switch", [600, 392, 365, 16]),
    ("terminal", [780, 258, 317, 9]),
    ("timing-curves", [640, 360, 360, 18]),
  ])
  func aSceneOfFormatVersion1OpensWhole(name: String, facts: [Int]) throws {
    let file = SceneFile(SceneSource(path: "\(Self.version1)/\(name).json"), isStrict: true)
    let scene = try #require(file.scene, "\(file.diagnostics)")
    #expect(
      [
        scene.viewport.width, scene.viewport.height, scene.playback.frameCount,
        scene.allLayers.count,
      ]
        == facts)
  }

  /// Calls as the manual of the latest release shows them, each with a file that it writes.
  @Test(arguments: [
    ("spinner.json", "spinner.gif"),
    (
      "render spinner.json -o a.gif -o a.mp4 -o a.webm -o a.mov -o a.webp -o a.apng --duration 0.2",
      "a.apng"
    ),
    ("spinner.json -o a.png --time 0.5 --scale 2 --background clear --appearance dark", "a.png"),
    (
      "spinner.json -o 'f/%04d.png' --frames 1-2 --fps 10 --width 40 --height 30 -j 1 -q",
      "f/0002.png"
    ),
    (
      "spinner.json -o a.gif --quality 50 --max-size 500KB --matte white --plays 2 --motion-blur 2 --stats",
      "a.gif"
    ),
    ("- -o - --format rgba --time 0 < spinner.json > a.rgba", "a.rgba"),
    (
      "pulse.json --out-dir o --variants light,dark,1x,2x --duration 0.1 --report r.xml --json",
      "o/pulse~dark@2x.gif"
    ),
    (
      "pulse.json spinner.json --out-dir o --shard 2/2 --format gif,png --force --duration 0.1",
      "o/spinner.png"
    ),
    ("dot.json --data rows.csv --params values.json --set gap=4 -o 'o/{name}.png'", "o/Ada.png"),
    ("validate . --strict --root . --json > result", "result"),
    ("inspect dot.json --layer dot --key position.x --time 0,0.5 > result", "result"),
    ("sheet spinner.json --count 2 --columns 1", "spinner-sheet.png"),
    ("sheet spinner.json -o a.png --onion --time 0,0.1", "a.png"),
    ("plot dot.json", "dot-plot.png"),
    ("docs page.md && animrender docs page.md --check", "shown.png"),
    ("gallery dot.json --out-dir site", "site/index.html"), ("new starter", "starter.json"),
    ("completions zsh > result", "result"), ("man > result", "result"),
    ("schema > result", "result"),
  ])
  func aDocumentedCallKeepsWorking(call: String, written: String) throws {
    let folder = try Folder(files: [
      "dot.json": dot(), "rows.csv": "name\nAda\n", "values.json": #"{"tint": "blue"}"#,
      "page.md": "<!-- animrender dot.json -o shown.png -->\n",
    ])
    try folder.check("cp '\(Self.version1)'/{spinner,pulse}.json . && animrender \(call)")
    #expect(try !folder.read(written).isEmpty)
  }

  @Test(arguments: [
    (
      "dot.json",
      "ok diagnostics outputs file format width height frames fps bytes seconds stages results scene row status"
    ),
    ("validate dot.json bad.json", "ok scenes file diagnostics severity line column message"),
    (
      "inspect dot.json",
      "size width height fps start duration frames plays slots markers layers name type mask sublayers timeline layer keyPath key depth begin end cause action"
    ),
  ])
  func theDocumentedKeysArePrinted(call: String, keys: String) throws {
    let folder = try Folder(files: ["dot.json": dot(), "bad.json": #"{"size": 1}"#])
    let output = try folder.run("animrender \(call) --json").output
    #expect(keys.split(separator: " ").filter { !output.contains("\"\($0)\": ") } == [])
  }

  /// The example of that release's library manual.
  @Test func theDocumentedProgramKeepsWorking() throws {
    let folder = try Folder(files: ["dot.json": dot()])
    var options = AnimatedScene.Options(params: ["tint": "systemPink"])
    options.scale = 2
    let scene = try AnimatedScene(contentsOfFile: folder.path + "/dot.json", options: options)
    let frame = scene.frame(at: 0.5)
    #expect([frame.width, frame.height, frame.rgba.count] == [40, 20, 3200])
    try scene.setting("tint", to: "teal").render(toFile: folder.path + "/dot.gif") { _ in true }
    #expect(try folder.decoded("dot.gif", width: 40, height: 20)[0][9, 9] == [0, 128, 128, 255])
  }
}
