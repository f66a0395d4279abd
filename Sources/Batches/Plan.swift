import AnimRenderKit
import Diagnostics
import Posix
import SceneFormat

/// Turns scenes into orders: one for each row of data and each variant.
package struct Plan {
  /// As they were given, with their places still to fill. Without any, outputs are named after scenes.
  package var outputs: [Output] = []
  package var fillsPlaces = true
  package var formats = [OutputFormat.gif]
  /// Nil puts outputs that have no name beside their scenes.
  package var folder: FilePath?
  package var data: DataFile?
  package var variants = [Variant.plain]
  private let recipe: Recipe

  package init(_ recipe: Recipe) {
    self.recipe = recipe
  }

  /// The columns that the outputs' names draw on.
  package var labels: Set<String> {
    Set(outputs.flatMap { NameTemplate($0.path, hasRows: true).places })
  }

  package func orders(for sources: [SceneSource]) -> [Order] {
    sources.flatMap { source in
      recipes(for: source).flatMap { recipe in
        variants.map { order(for: source, recipe: recipe, variant: $0) }
      }
    }
  }

  private func recipes(for source: SceneSource) -> [Recipe] {
    guard let data else { return [recipe] }
    let params = source.document()?.params ?? [:]
    return data.rows(forParams: params).map { row in
      var recipe = recipe
      recipe.overrides.row = row
      recipe.signature +=
        [row.file.parent.text] + row.cells.flatMap { [$0.key, $0.value.output.text] }
      return recipe
    }
  }

  private func order(for source: SceneSource, recipe: Recipe, variant: Variant) -> Order {
    let row = recipe.overrides.row
    var (named, problem) = ([Output](), Diagnostic?.none)
    do {
      for output in outputs {
        let template = NameTemplate(output.path, hasRows: row != nil)
        let filled = variant.naming(
          fillsPlaces ? try template.path(scene: source.stem, row: row) : output.path)
        // Only the call can ask for standard output or for numbered files; a value cannot.
        let path = output.isStandardOutput ? "-" : folder?.finding(filled).text ?? filled
        named.append(
          output.isNumbered
            ? Output(path: path, format: output.format)
            : Output(
              file: path == "-" && !output.isStandardOutput ? "./-" : path, format: output.format))
      }
    } catch {
      (named, problem) = ([], error)
    }
    if outputs.isEmpty {
      let stem = folder?.finding(source.stem) ?? source.folder.finding(FilePath(source.stem).name)
      let base = stem.text + (row.map { "-\($0.number)" } ?? "") + variant.suffix
      named = formats.map { Output(file: "\(base).\($0)", format: $0) }
    }
    var order = Order(source: source, recipe: variant.applied(to: recipe), outputs: named)
    order.problem = problem ?? row?.problem
    return order
  }
}
