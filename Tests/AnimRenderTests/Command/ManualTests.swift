import AnimRenderKit
import Layers
import Testing

/// The manual and the shipped scenes say only what is true.
@Suite struct ManualTests {
  private static let pages =
    ["README.md"]
    + ((try? names(inFolder: projectRoot + "/docs")) ?? []).filter { $0.hasSuffix(".md") }.map {
      "docs/" + $0
    }

  private func text(of page: String) throws -> String {
    String(decoding: try bytes(ofFile: projectRoot + "/" + page), as: UTF8.self)
  }

  @Test func everyExampleSceneIsValid() throws {
    let scenes = try Self.pages.flatMap { try Folder.examples("json", in: $0) }
    #expect(scenes.count >= 3)
    for scene in scenes { _ = try load(scene) }
  }

  @Test func theGuideDoesWhatItSays() throws {
    let scenes = try Folder.examples("json", in: "docs/guide.md")
    let folder = try Folder()
    for (name, scene) in zip(["dot", "spring", "steps", "switch", "switches"], scenes) {
      try folder.write(scene, to: name + ".json")
    }
    let output = try folder.check("set -e\n" + Folder.examples("sh", in: "docs/guide.md").joined())
      .output
    #expect(output.hasPrefix("[40, 100, 160]\n") && output.contains("*->* of switch"))
    #expect(try folder.contents.count { $0.hasSuffix(".gif") } == 5)
    expectClose(
      try load(scenes[3]).sample("position.x", of: "knob", at: [0.6, 1.9, 4]), [15.5, 35.5, 15.5])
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

  @Test func everyShippedSceneIsValid() throws {
    try Folder().check(#"animrender validate --strict "$PROJECT/scenes""#)
  }

  @Test func everyPropertyHasItsRow() throws {
    let lines = Set(
      try Self.pages.flatMap { try text(of: $0).split(separator: "\n").map(String.init) })
    let described = [
      "frame": "the parent's", "size": "the parent's", "bounds": "the parent's",
      "position": "centred",
      "font": "`system`", "foregroundColor": "`label`", "maskedCorners": "all",
    ]
    let rows =
      Property.table.map { ($0.name, $0.kind, $0.read(LayerState()), $0.help) }
      + EmitterCell.table.map { ($0.name, $0.kind, $0.read(EmitterCell()), $0.help) }
    for (name, kind, initial, help) in rows {
      let spelling =
        if case .choice(let names) = kind { names.map { "`\($0)`" }.joined(separator: ", ") } else {
          "\(kind)"
        }
      let shown = described[name] ?? (kind == .transform ? "none" : "`\(initial.json.text)`")
      let row = "| `\(name)` | \(spelling) | \(shown) | \(help) |"
      #expect(lines.contains(row) == true, "missing row: \(row)")
    }
  }

  @Test(arguments: ["render", "validate", "inspect", "sheet", "plot", "preview", "docs", "gallery"])
  func everyOptionIsDocumented(command: String) throws {
    let manual = try ["command-line", "batches", "authoring"].map { try text(of: "docs/\($0).md") }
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
}
