import AnimRenderKit
import Authoring
import Layers
import Posix
import Testing

/// The manual and the shipped scenes say only what is true.
@Suite struct ManualTests {
  private static let pages =
    ["README.md"]
    + ((try? names(inFolder: projectRoot + "/docs")) ?? []).filter { $0.hasSuffix(".md") }.map {
      "docs/" + $0
    }

  /// Makes `make` only say what it would do.
  private static let dryMake =
    #"make() { command make --dry-run -C "$PROJECT" "$@" > /dev/null; }"# + "\n"

  private func text(of page: String) throws -> String {
    String(decoding: try bytes(ofFile: projectRoot + "/" + page), as: UTF8.self)
  }

  @Test func everyExampleSceneIsValid() throws {
    let scenes = try Self.pages.flatMap { try Folder.examples("json", in: $0) }
    #expect(scenes.count >= 40)
    for scene in scenes {
      let file = SceneFile(
        name: "", bytes: Array(scene.utf8), folder: FilePath(projectRoot + "/docs"))
      #expect(file.diagnostics.map(\.message) == [], "\(scene)")
    }
  }

  @Test func theGuideDoesWhatItSays() throws {
    let scenes = try Folder.examples("json", in: "docs/guide.md")
    let folder = try Folder()
    for (name, scene) in zip(["dot", "spring", "steps", "switch", "settings"], scenes) {
      try folder.write(scene, to: name + ".json")
    }
    try folder.write(Folder.examples("markdown", in: "docs/guide.md").joined(), to: "README.md")
    let commands = try Folder.examples("sh", in: "docs/guide.md").joined()
    let output = try folder.check("set -e\n" + Self.dryMake + commands).output
    #expect(output.hasPrefix("[40, 120, 200]\n") && output.contains("*->* of switch"))
    #expect(try folder.contents.count { $0.hasSuffix(".gif") } == 6)
    #expect(
      try folder.text("README.md").contains(
        "![A finger turns on three settings](pictures/settings.gif)"))
    expectClose(
      try load(scenes[3]).sample("position.x", of: "knob", at: [0.6, 1.9, 4]), [15.5, 35.5, 15.5])

    let workflow = try Folder.examples("yaml", in: "docs/guide.md").joined()
    let check = workflow.matches(of: /run: (animrender .+)/).map { String($0.1) }.joined()
    try folder.check(check)
    try folder.write(scenes[4].replacing("Hotspot", with: "Roaming"), to: "settings.json")
    #expect(try folder.run(check).status == 1)
    #expect(try folder.files(in: "diffs").count == 1)
  }

  /// Each row's JSON is a layer's keys, an animation or a step, by the section that it is in.
  @Test func everyUIKitRowIsValid() throws {
    let stage =
      #""name": "it", "states": {"on": {"on": {"finish": "on"}}}, "animations": [{"key": "spin", "keyPath": "opacity", "to": 1}]"#
    let frames: [String: (Substring) -> String] = [
      "Layers": { scene(layers: "{\($0)}") },
      "Animations": { scene(layers: #"{"animations": [\#($0)]}"#) },
      "Steps": {
        scene(
          layers: "{\(stage)}",
          #""timeline": [\#(move(to: 1, #""id": "a", "paused": true"#)), \#($0)]"#)
      },
    ]
    var count = 0
    for section in try text(of: "docs/uikit.md").split(separator: "\n## ").dropFirst() {
      guard let frame = frames[String(section.prefix { $0 != "\n" })] else { continue }
      for row in section.matches(of: /\| `([^`]+)` \|\n/) {
        _ = try load(frame(row.1))
        count += 1
      }
    }
    #expect(count >= 40)
  }

  @Test func everyExampleCommandRuns() throws {
    let folder = try Folder(scene: Folder.examples("json", in: "docs/format.md")[0])
    let script = try Folder.examples("sh", in: "docs/command-line.md").joined()
    try folder.check("set -e\n" + script)
    #expect(try folder.contents == ["out.gif", "out.mp4", "scene.gif", "scene.json", "still.png"])
  }

  /// Each kind of block here is run by a test. The one of architecture.md is a diagram.
  @Test(arguments: pages)
  func noExampleGoesUntested(page: String) throws {
    let tested: [String: [String]] = [
      "README.md": ["sh"], "docs/architecture.md": ["text"],
      "docs/authoring.md": ["sh", "markdown"], "docs/batches.md": ["sh", "csv", "yaml"],
      "docs/command-line.md": ["sh", "text"], "docs/guide.md": ["sh", "markdown", "yaml"],
      "docs/library.md": ["swift"], "docs/recipes.md": ["sh", "swift", "markdown", "csv"],
      "docs/checking.md": ["sh", "text"], "docs/export.md": ["sh"], "docs/lottie.md": ["text"],
      "docs/swift.md": ["swift", "sh"],
    ]
    let languages = try text(of: page).matches(of: /\n```([a-z]+)/).map { String($0.1) }
    #expect(Set(languages).subtracting(["json"]) == Set(tested[page] ?? []))
  }

  /// `make` only says what it would do, and the preview is stopped once it has given its address.
  @Test func theReadmesCommandsRun() throws {
    let folder = try Folder(scene: Folder.examples("json", in: "README.md")[0])
    let preamble = """
      set -e
      cp -r "$PROJECT/README.md" "$PROJECT/docs" .
      mkdir scenes; cp "$PROJECT/scenes/timing-curves.json" scenes
      animrender docs README.md docs
      \(Self.dryMake)
      animrender() {
        [ $1 = preview ] || { command animrender "$@"; return; }
        exec 3< <(exec animrender "$@")
        head -n 1 <&3
        kill $!
      }

      """
    let outcome = try folder.check(preamble + Folder.examples("sh", in: "README.md").joined())
    #expect(outcome.output.hasPrefix("http://127.0.0.1:"))
    try folder.check("test -s out.mp4 && cmp out.gif build/timing-curves.gif")
  }

  @Test func theExampleCommentMakesItsPictures() throws {
    let folder = try Folder(files: [
      "page.md": Folder.examples("markdown", in: "docs/authoring.md").joined()
    ])
    try folder.check(#"cp -r "$PROJECT/scenes" . && animrender docs page.md && rm -r scenes"#)
    #expect(try folder.files(in: ".") == ["page.md", "switch.gif", "switch~dark.gif"])
  }

  @Test func theExampleWorkflowFindsWhatIsStale() throws {
    let workflow = try Folder.examples("yaml", in: "docs/batches.md").joined()
    let commands = workflow.matches(of: /run: (.+)/).map { String($0.1) }
    try #require(commands.count == 1)
    let line = commands[0].replacing("${{ matrix.shard }}", with: "1")
    let folder = try Folder(files: ["scenes/a.json": dot()])
    try folder.check("animrender scenes --out-dir build && " + line)
    try folder.write(dot("blue"), to: "scenes/a.json")
    #expect(try folder.run(line).status == 1)
    try folder.check("test -s diffs/a.gif.png && grep -q '<failure' junit.xml")
  }

  @Test func theExampleLottieLayerIsValid() throws {
    let layer = try Folder.examples("text", in: "docs/lottie.md").joined()
    let fill = #"{"ty": "fl", "c": {"sid": "accent", "k": [1, 0, 0]}}"#
    let folder = try Folder(files: [
      "scene.json": scene(layers: layer),
      "logo.json": lottie(shapeLayer(rectangle(0, 0, 100, 100) + ", " + fill)),
    ])
    #expect(try folder.rendered("--strict --time 0")[0][50, 50] == [255, 45, 85, 255])
  }

  @Test func theExampleMessagesAreWhatIsPrinted() throws {
    let shown = try ["checking", "command-line"].flatMap {
      try Folder.examples("text", in: "docs/\($0).md")
    }
    try #require(shown.count == 3)
    let folder = try Folder(files: [
      "scene.json": "{\"size\": [9, 9],\n  \"layers\": [\n    {\n      \"opactiy\": 0.5,\n}]}",
      "wifi.json": """
      {"size": [9, 9], "styles": {"control": {"actions": {"opacity": {"duration": 0.2}}}},
       "layers": [{"name": "wifi", "style": "control", "sublayers": [{"name": "knob"}],
         "states": {"off": {"on": {"tap": "on"}},
           "on": {"set": {"self": {"opacity": 0.5}, "knob": {"position.x": 9}}}},
         "actions": {"off->on": {"timing": "snappy"}}}],
       "timeline": [{"at": 0.5, "tap": "wifi"}]}
      """,
    ])
    #expect(try folder.run("animrender validate scene.json").errors.hasPrefix(shown[0]))
    #expect(try folder.check("animrender inspect wifi.json | cut -c 3-").output.hasSuffix(shown[2]))
    try folder.write(Folder.examples("json", in: "docs/checking.md").joined(), to: "scene.json")
    #expect(try folder.run("animrender check scene.json").errors == shown[1])
  }

  @Test func theExampleRowsAreReviewed() throws {
    let folder = try Folder(files: [
      "toast.json": try #require(Folder.examples("json", in: "docs/recipes.md").last),
      "toasts.csv": Folder.examples("csv", in: "docs/recipes.md").joined(),
    ])
    try folder.check("set -e\n" + Folder.examples("sh", in: "docs/checking.md").joined())
    #expect(try folder.contents.contains("toast-sheet.png"))
    #expect(try folder.text("review/index.html").contains("row 4: uk"))
  }

  @Test func everyExampleVerbIsValid() throws {
    let spin = #"{"key": "key", "keyPath": "opacity", "to": 0}"#
    let layers = """
      {"name": "bar", "params": {"value": 0}}, {"name": "wifi", "states": {"off": {}, "on": {}}},
      {"name": "loader", "states": {"busy": {"on": {"finish": "busy"}}}},
      {"name": "dot", "animations": [\(spin)]}, {"name": "toast"}, {"name": "a"}, {"name": "b"}
      """
    let steps = try text(of: "docs/interaction.md").matches(
      of: /`(\{"(?:set|state|send|add|remove|show|hide)": [^`]+)`/)
    #expect(steps.count >= 7)
    for match in steps {
      let step = String(match.1).replacing("animation", with: spin)
      _ = try load(scene(layers: layers, #""timeline": [\#(step)]"#))
    }
  }

  @Test func everyShippedSceneIsValid() throws {
    try Folder().check(#"animrender validate --strict "$PROJECT/scenes""#)
  }

  @Test func everyShippedScenePassesTheCheck() throws {
    try Folder().check(#"animrender check "$PROJECT/scenes""#)
  }

  @Test func everyPropertyHasItsRow() throws {
    let lines = Set(
      try Self.pages.flatMap { try text(of: $0).split(separator: "\n").map(String.init) })
    let rows =
      Property.table.map { ($0.name, $0.kind, $0.defaultText, $0.help) }
      + EmitterCell.table.map {
        ($0.name, $0.kind, "`\($0.read(EmitterCell()).json.text)`", $0.help)
      }
    for (name, kind, shown, help) in rows {
      let spelling =
        if case .choice(let names) = kind { names.map { "`\($0)`" }.joined(separator: ", ") } else {
          "\(kind)"
        }
      let row = "| `\(name)` | \(spelling) | \(shown) | \(help) |"
      #expect(lines.contains(row) == true, "missing row: \(row)")
    }
  }

  @Test(arguments: [
    "render", "validate", "check", "inspect", "sheet", "plot", "preview", "docs", "gallery",
  ])
  func everyOptionIsDocumented(command: String) throws {
    let manual = try ["command-line", "checking", "batches", "authoring"].map {
      try text(of: "docs/\($0).md")
    }
    .joined()
    let options = try Folder().check("animrender \(command) --help").output.matches(of: /--[a-z-]+/)
    #expect(options.count > 10)
    #expect(options.map(\.output).filter { !manual.contains("`" + $0) } == [])
  }

  @Test(arguments: pages)
  func everyLinkLeadsSomewhere(page: String) throws {
    let folder = page.hasPrefix("docs/") ? "/docs/" : "/"
    for link in try text(of: page).matches(of: /\]\(([^)#]+)/) {
      #expect(throws: Never.self) { try bytes(ofFile: projectRoot + folder + link.1) }
    }
  }

  @Test(arguments: pages)
  func everyLinkToAHeadingFindsIt(page: String) throws {
    let folder = page.hasPrefix("docs/") ? "docs/" : ""
    for link in try text(of: page).matches(of: /\]\(([^)#:]*)#([^)]+)\)/) {
      let target = try text(of: link.1.isEmpty ? page : folder + String(link.1))
      let headings = target.matches(of: /\n#+ (.+)/).map { heading -> String in
        let words: String = heading.1.lowercased().replacing(" ", with: "-")
        return words.filter { $0.isLetter || $0.isNumber || $0 == "-" }
      }
      let (anchor, whole) = (String(link.2), String(link.0))
      #expect(headings.contains(anchor), "\(whole)")
    }
  }
}
