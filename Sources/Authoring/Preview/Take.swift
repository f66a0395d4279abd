import AnimRenderKit
import Batches
import Diagnostics
import Drawing
import Expressions
import Layers
import Posix

/// One reading of the scene that is being previewed.
struct Take: Sendable {
  let id = String(UInt64.random(in: 0 ... .max), radix: 36)
  private let file: SceneFile
  private let displayLists: (@Sendable (Double) -> DisplayList)?

  /// - Parameter params: From the page. Whoever can reach it could name any file in them, so they are
  ///   kept to the scene's folder and to what the scene reads anyway.
  init(of path: String, recipe: Recipe, params: [(name: String, text: String)]) {
    func read(_ recipe: Recipe, noting inputs: InputLog) -> SceneFile {
      inputs.note(FilePath(path))
      return SceneFile(
        SceneSource(path: path, root: recipe.overrides.root), overrides: recipe.overrides,
        isStrict: recipe.settings.isStrict,
        inputs: inputs)
    }
    let usual = InputLog()
    let plain = read(recipe, noting: usual)
    if params.isEmpty {
      file = plain
    } else {
      let (folder, known) = (FilePath(path).parent.resolved, usual.entries.map(\.path.resolved))
      var recipe = recipe
      recipe.overrides.params += params
      let inputs = InputLog {
        $0.resolved.below(folder) != nil || known.contains($0.resolved)
      }
      file = read(recipe, noting: inputs)
    }
    displayLists = file.scene?.displayLists()
  }

  var isGood: Bool { file.scene != nil }
  var isOutdated: Bool { file.inputs.entries.contains(where: \.hasChanged) }

  /// RGBA bytes.
  func frame(at time: Double) -> [UInt8]? {
    guard let viewport = file.scene?.viewport else { return nil }
    return displayLists?(time).rasterized(width: viewport.width, height: viewport.height).rgba
  }

  var json: JSONOutput {
    let params = file.scene.map { scene in
      zip(scene.root.params, scene.root.timeline.model.params).map { property, datum in
        JSONOutput.object([
          "name": .string(String(property.name.dropFirst("params.".count))),
          "text": .string(
            datum.string
              ?? (datum.list == nil && datum.color != nil
                ? datum.text : Value.datum(datum).json.text)),
          "isFlag": .bool(datum == .bool(true) || datum == .bool(false)),
        ])
      }
    }
    return .object([
      "take": .string(id), "name": .string(file.name),
      "problems": .string(file.diagnostics.map(\.text).joined(separator: "\n")),
      "scene": file.scene?.json ?? .null, "params": .array(params ?? []),
      "appearance": file.scene.map { .string($0.appearance.rawValue) } ?? .null,
    ])
  }
}
