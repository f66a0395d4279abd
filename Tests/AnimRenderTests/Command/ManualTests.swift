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

  private func examples(_ language: String, in page: String) throws -> [String] {
    try text(of: page).split(separator: "```" + language + "\n").dropFirst().map {
      String($0.split(separator: "```")[0])
    }
  }

  @Test func everyExampleSceneIsValid() throws {
    let scenes = try Self.pages.flatMap { try examples("json", in: $0) }
    #expect(scenes.count >= 3)
    for scene in scenes { _ = try load(scene) }
  }

  @Test func everyExampleCommandRuns() throws {
    let folder = try Folder(scene: examples("json", in: "docs/format.md")[0])
    let script = try examples("sh", in: "docs/command-line.md").joined()
    try folder.check("set -e\n" + script)
    #expect(try folder.contents == ["out.gif", "out.mp4", "scene.gif", "scene.json", "still.png"])
  }

  @Test func everyShippedSceneIsValid() throws {
    try Folder().check(#"animrender validate --strict "$PROJECT/scenes""#)
  }

  @Test func everyPropertyHasItsRow() throws {
    let lines = Set(try text(of: "docs/layers.md").split(separator: "\n").map(String.init))
    for property in Property.table {
      let kind =
        if case .choice(let names) = property.kind {
          names.map { "`\($0)`" }.joined(separator: ", ")
        } else {
          "\(property.kind)"
        }
      let isLaidOut = ["frame", "size", "bounds", "position"].contains(property.name)
      let initial = isLaidOut ? "see below" : "`\(property.read(LayerState()).json.text)`"
      let row = "| `\(property.name)` | \(kind) | \(initial) | \(property.help) |"
      #expect(lines.contains(row) == true, "missing row: \(row)")
    }
  }

  @Test(arguments: ["render", "validate", "inspect"])
  func everyOptionIsDocumented(command: String) throws {
    let manual = try text(of: "docs/command-line.md")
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
