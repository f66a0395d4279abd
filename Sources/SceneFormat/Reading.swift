import Assets
import Diagnostics
import Drawing
import Expressions
import Layers
import PortableMath
import Timeline
import Timing

/// What is gathered while one scene is read.
final class Reading {
  var appearance = Appearance.light
  var library = Library()
  var directory = Directory()
  /// Whether a param is given a value that is not plainly of the kind that it had.
  var hasLooseParams = false
  /// The scene, and then every file or option that it draws on.
  private(set) var sources: [SourceFile]
  private var names: [ObjectIdentifier: Names] = [:]
  /// Layers with states or actions. Those name other layers, so they are read after the tree.
  var interactive: [Interactive] = []
  /// Where each live expression is written, by its origin.
  private(set) var bindings: [(node: Node, layer: LayerBuilder, isFragile: Bool, kind: ValueKind)] =
    []
  /// Finds the files that the scene itself names.
  var sceneAssets: AssetStore?

  /// The Lottie files that have been read, by their paths and the values for their slots.
  var movies: [String: (any EmbeddedAnimation)?] = [:]

  let work: WorkBudget
  /// The outermost repeat or use that is being read, which is to blame if the work runs out.
  var culprit: Node?
  /// How many objects enclose the one in hand, through all components.
  var depth = 0
  /// Those that have been begun, without the root.
  var layerCount = 0

  static var mostLayers: Int { 100_000 }
  static var tooManyLayers: String { "this would make over \(mostLayers) layers in all" }

  init(_ source: SourceFile, within work: WorkBudget) {
    (sources, self.work) = ([source], work)
  }

  var hasErrors: Bool { sources.contains { $0.errorCount > 0 } }
  var diagnostics: [Diagnostic] { sources.flatMap(\.diagnostics) }

  func open(_ name: String, bytes: [UInt8]) -> SourceFile {
    add(SourceFile(name: name, bytes: bytes, within: work))
    return sources[sources.count - 1]
  }

  func add(_ source: SourceFile) { sources.append(source) }

  /// Starts a new layer.
  /// - Parameter isDetached: Whether it stands alone, and sees the layers around it only as they are at first.
  func makeNames(inside outer: Names?, isDetached: Bool = false) -> Names {
    let draft = LayerBuilder(in: isDetached ? nil : outer?.draft)
    let made = Names(of: draft, inside: outer, for: self)
    names[ObjectIdentifier(made.draft)] = made
    return made
  }

  /// A stand-in for a layer that is yet to be made.
  func scout(inside outer: Names) -> Names {
    Names(of: LayerBuilder(in: outer.draft), inside: outer, for: self)
  }

  func names(of layer: LayerBuilder) -> Names? { names[ObjectIdentifier(layer)] }

  func names(ofFinished layer: Layer) -> Names? { names.values.first { $0.finished === layer } }

  func register(_ expression: Expression, as kind: ValueKind, at node: Node, of layer: LayerBuilder)
    -> Int
  {
    bindings.append((node, layer, expression.isFragile, kind))
    return bindings.count - 1
  }

  /// Lets go of the nodes, which refer back to this.
  func close() {
    for names in names.values { names.close() }
    (library, names, interactive, bindings) = (Library(), [:], [], [])
  }
}
