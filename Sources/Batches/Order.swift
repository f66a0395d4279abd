import AnimRenderKit
import Diagnostics
import Errors
import Posix
import SceneFormat

/// What a call asks of every scene.
package struct Recipe: Sendable {
  package var overrides: SceneOverrides
  package var settings: RenderSettings
  /// Differs whenever either of those does.
  package var signature: [String]

  package init(overrides: SceneOverrides, settings: RenderSettings, signature: [String]) {
    (self.overrides, self.settings, self.signature) = (overrides, settings, signature)
  }
}

/// One reading of one scene, and the outputs to make of it: all of them, or none.
package struct Order: Sendable {
  package let source: SceneSource
  package let recipe: Recipe
  package let outputs: [Output]
  /// Why it cannot be carried out, if that is known beforehand.
  package var problem: Diagnostic?

  package init(source: SceneSource, recipe: Recipe, outputs: [Output]) {
    (self.source, self.recipe, self.outputs) = (source, recipe, outputs)
  }

  /// The scene, and the row if there is one.
  package var name: String {
    source.name + (recipe.overrides.row.map { " with row \($0.number) of \($0.file.text)" } ?? "")
  }
}

extension [Order] {
  /// Makes sure that no file is written twice, and none that is read.
  /// - Parameter others: More files that the call writes.
  package func refuseClashes(alsoWriting others: [String] = []) throws(Failure) {
    var read: Set<String> = []
    for path in Set(flatMap(\.namedInputs)) { read.insert(FilePath(path).resolved.text) }
    let writes =
      flatMap { order in order.outputs.map { ($0.path, Optional(order)) } }
      + others.map { ($0, nil) }
    var writers: [String: String] = [:]
    for (path, order) in writes {
      let place = path == "-" ? path : FilePath(path).resolved.text
      if read.contains(place) {
        let what = order?.source.file?.resolved.text == place ? "the scene itself" : "an input"
        throw Failure("\(path.quoted) is \(what); write somewhere else")
      }
      let writer = order?.name ?? "the call itself"
      guard let earlier = writers.updateValue(writer, forKey: place) else { continue }
      throw Failure(
        "\(path.quoted) would be written twice"
          + (earlier == writer
            ? "; name each output once"
            : ", for \(earlier) and for \(writer); give each a name of its own"))
    }
  }

  /// Every `count`th, so that neighbours, which tend to cost alike, are spread out.
  /// - Parameter number: From 1.
  package func shard(_ number: Int, of count: Int) -> (own: [Order], others: [Order]) {
    let own = indices.filter { $0 % count == number - 1 }
    let others = indices.filter { $0 % count != number - 1 }
    return (own.map { self[$0] }, others.map { self[$0] })
  }
}

extension Order {
  var namedInputs: [String] {
    let isRedirected =
      source.name == File.standardInput.name && FilePath("/dev/stdin").kind == .regular
    let scene: String? = isRedirected ? "/dev/stdin" : source.file?.text
    return [scene, recipe.overrides.row?.file.text, recipe.overrides.paramsFile]
      .compactMap { $0 }
  }
}
