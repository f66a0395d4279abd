import Expressions
import Layers
import Timeline

/// A layer that is being read, with what expressions on it can name.
final class Names {
  struct Param {
    let name: String
    /// Nil where an expression failed, and while one has yet to be evaluated.
    var value: Datum?
    /// Where its value is written.
    var origin: Node
    var binding: Binding?
    var isUsed = false
  }

  let draft: LayerBuilder
  let outer: Names?
  /// For messages; it is known before the layer has been read.
  var writtenName: String?
  var params: [Param] = []
  /// The `index` and the `item` of a repeat.
  var constants: [Param] = []
  /// What each param that is an expression reads, by its slot.
  var expressions: [Int: [Param]] = [:]
  /// Looks over the finished layer.
  var check: ((Layer) -> Void)?
  /// Where one of its keys is written.
  var locate: ((String) -> Node)?
  private(set) var finished: Layer?
  private unowned let reading: Reading

  init(of draft: LayerBuilder, inside outer: Names?, for reading: Reading) {
    (self.draft, self.outer, self.reading) = (draft, outer, reading)
  }

  var lineage: some Sequence<Names> { sequence(first: self, next: \.outer) }

  /// Gives the layer its model values, after those of its params.
  func define(_ settings: [Setting], cells: [EmitterCell] = []) {
    draft.params = params.enumerated().map {
      Property.param($1.name, slot: $0, kind: .param($1.value ?? .null))
    }
    let bound = zip(draft.params, params).filter { $1.binding != nil }.map {
      Setting($0, .datum($1.value ?? .null), binding: $1.binding)
    }
    let timeline = LayerTimeline(
      settings: bound + settings, params: params.map { $0.value ?? .null }, cells: cells)
    let cycle = draft.define(timeline)
    // If that used up the work, it is reported here.
    params.last { $0.binding != nil }?.origin.afford(0)
    guard let origin = cycle?.binding?.origin else { return }
    reading.bindings[origin].node.report("this expression depends on itself in a cycle")
    for slot in expressions.keys { params[slot].value = nil }
    expressions = [:]
  }

  /// - Parameter location: Where to say that the scene has become too large to draw.
  func finishedLayer(blaming location: Node) -> Layer {
    func check(_ draft: LayerBuilder, _ layer: Layer) {
      reading.names(of: draft)?.finished = layer
      reading.names(of: draft)?.check?(layer)
      for (draft, child) in zip(draft.children, layer.children) { check(draft, child) }
    }
    let layer = draft.finished()
    // If that used up the work, it is reported here.
    location.afford(0)
    check(draft, layer)
    return layer
  }

  func close() { (params, constants, expressions, check, locate) = ([], [], [:], nil, nil) }
}
