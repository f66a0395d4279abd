import AnimRenderKit
import Authoring
import Batches
import Diagnostics
import Drawing
import Errors
import Geometry
import JSONSource
import Layers
import Posix
import Raster
import SceneFormat

/// One of our readers, and all that comes after it. Any bytes may be refused, but none may trap or hang.
package enum FuzzTarget: String, CaseIterable, Sendable {
  case json, path, color, easing, expression, scene, lottie, dotlottie, svg, csv, markdown, http

  /// Whether its inputs are JSON, which `JSONMutator` can change without breaking.
  package var readsJSON: Bool { self == .scene || self == .lottie || self == .dotlottie }

  /// - Parameters:
  ///   - folder: Holds the files that scenes may name.
  ///   - deadline: An input within the limits may still ask for hours of work, which this must end.
  /// - Returns: Whether the input was accepted.
  package func run(_ bytes: [UInt8], in folder: FilePath, deadline: Deadline = Deadline(after: 10))
    -> Bool
  {
    var text: String { JSONOutput.string(String(decoding: bytes, as: UTF8.self)).text }
    func render(layer: String, params: String = "") -> Bool {
      let scene = #"{"size": [40, 40], "params": {\#(params)}, "layers": [{\#(layer)}]}"#
      return Self.render(Array(scene.utf8), in: folder, deadline: deadline)
    }
    switch self {
    case .json: return Self.roundTrips(bytes)
    case .scene, .lottie: return Self.render(bytes, in: folder, deadline: deadline)
    case .dotlottie:
      // An object has a file's path for each key.
      let files = JSON.parse(SourceFile(name: "", bytes: bytes))?.members ?? []
      return Self.render(
        storedZip(of: files.map { ($0.key, Array($0.value.output.text.utf8)) }), in: folder,
        deadline: deadline)
    case .svg:
      let escaped = bytes.map { ($0 < 16 ? "%0" : "%") + String($0, radix: 16) }.joined()
      return Self.render(bytes, in: folder, deadline: deadline)
        && render(layer: #""type": "svg", "contents": "data:image/svg+xml,\#(escaped)""#)
    case .color: return render(layer: #""backgroundColor": \#(text)"#)
    case .path:
      return render(
        layer: #"""
          "type": "shape", "path": \#(text), "strokeColor": "red", "lineDashPattern": [3, 1],
          "animations": [{"keyPath": "strokeEnd", "from": 0},
            {"keyPath": "position", "path": \#(text)}, {"keyPath": "path", "to": "M0 0H9V9Z"}]
          """#)
    case .easing:
      return render(
        layer: #""animations": [{"keyPath": "position.x", "to": 9, "timing": \#(text)}]"#)
    case .expression:
      return render(
        layer: #"""
          "type": "text", "string": \#(text), "animations": [{"keyPath": "bounds.size.width", "to": 9}]
          """#, params: #""n": 2, "s": "Ab", "tint": "red", "list": [1, 2], "on": true"#)
    case .csv:
      let number = JSON(content: .number(0), range: 0..<0)
      let params: [String: JSON?] = ["name": nil, "gap": number]
      let data = DataFile(
        FilePath("rows.csv"), bytes: bytes, columns: ColumnNames(params: Set(params.keys)))
      return !data.rows(forParams: params).isEmpty
    case .markdown: return Self.editPage(bytes, in: folder)
    case .http: return HTTPRequest(bytes) != nil
    }
  }

  private static func roundTrips(_ bytes: [UInt8]) -> Bool {
    let source = SourceFile(name: "", bytes: bytes)
    let written = JSON.parse(source)?.output.text
    _ = source.diagnostics.map(\.text)
    guard let written, source.errorCount == 0 else { return false }
    let again = JSON.parse(SourceFile(name: "", bytes: Array(written.utf8)))
    precondition(again?.output.text == written, "what was written does not read back")
    return true
  }

  private static func render(_ bytes: [UInt8], in folder: FilePath, deadline: Deadline) -> Bool {
    let side = 48
    var overrides = SceneOverrides()
    overrides.sizing = .fit(width: side, height: side)
    overrides.root = Root(folder)
    overrides.deadline = deadline
    let file = SceneFile(name: "", bytes: bytes, folder: folder, overrides: overrides)
    _ = file.diagnostics.map(\.text)
    guard let scene = file.scene else {
      precondition(file.diagnostics.hasErrors, "a scene was refused without a reason")
      return false
    }
    _ = scene.json.text
    let display = SceneDisplay(scene)
    let rasterizer = Rasterizer(width: side, height: side)
    rasterizer.deadline = overrides.deadline
    for third in 0...2 {
      let time = scene.playback.time(ofFrame: (scene.playback.frameCount - 1) * third / 2)
      rasterizer.draw(
        scene.viewport.displayList(
          of: display.displayItems(at: time), over: scene.background(at: time)))
    }
    return true
  }

  private static func editPage(_ bytes: [UInt8], in folder: FilePath) -> Bool {
    guard let page = try? Page(folder.appending("page.md"), bytes: bytes) else { return false }
    let picture = PageImage(file: folder.appending("a.gif"), variants: [.plain], title: "A")
    _ = page.comments.map { page.problem(at: $0, "").text }
    _ = page.showing(page.comments.map { ($0, picture) })
    return !page.comments.isEmpty
  }
}
