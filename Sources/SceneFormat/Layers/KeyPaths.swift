import Diagnostics
import Layers
import Timeline

/// The key paths that one layer has.
package struct KeyPaths {
  /// Nil when the layer's type is itself at fault; any type's key paths are then let be.
  let type: LayerType?
  private let ofCells: [Property]
  private let cellsByName: [String: Property]
  private let params: [Property]

  package init(of type: LayerType?, cells: [EmitterCell], params: [Property]) {
    (self.type, ofCells, self.params) = (type, Property.all(of: cells), params)
    cellsByName = Dictionary(ofCells.map { ($0.name, $0) }) { first, _ in first }
  }

  var names: [String] {
    (Property.all.filter { $0.owner == nil || type == nil || $0.owner == type } + ofCells + params)
      .map(
        \.name)
  }

  /// Of any type of layer.
  func find(_ name: String) -> Property? {
    Property.named(name) ?? cellsByName[name] ?? params.first { $0.name == name }
  }

  /// Finds a key path, or says why there is none.
  package func property(named name: String) throws(TextError) -> Property {
    guard let property = find(name) else {
      throw TextError(
        message: name.hasPrefix("params.") && params.isEmpty
          ? "this layer has no params; \(name.quoted) is a key path of the layer that declares it, or of \"scene\""
          : "unknown key path \(name.quoted); \(Spelling.advice(for: name, among: names))")
    }
    guard let owner = property.owner, let type, owner != type,
      type != .lottie || name != "contentsGravity"
    else { return property }
    if type == .lottie, name == "contents" {
      throw TextError(
        message: #"a lottie layer's "contents" cannot change; use a layer for each file"#)
    }
    // Only an emitter has a "scale" of its own, and that is rarely what was meant.
    let remedy =
      name == "scale"
      ? #"did you mean "transform.scale"?"#
      : type == .layer
        ? #"add "type": "\#(owner)" to the layer"# : "put such a layer inside this \(type) layer"
    throw TextError(message: "\(name.quoted) belongs to \(owner) layers; \(remedy)")
  }
}

extension Node {
  func keyPaths(of layer: LayerBuilder) -> KeyPaths {
    keyPaths(of: layer, as: layer.type, cells: layer.timeline.model.cells)
  }

  /// Those of cells are made afresh, and are left out if that cannot be paid for.
  func keyPaths(of layer: LayerBuilder, as type: LayerType?, cells: [EmitterCell]) -> KeyPaths {
    func cost(of cells: [EmitterCell], below prefix: Int) -> Int {
      cells.reduce(0) { sum, cell in
        guard let length = cell.name.map({ prefix + $0.utf8.count }) else { return sum }
        return sum + Cost.cellKeyPaths + 4 * length + cost(of: cell.cells, below: length + 14)
      }
    }
    let isPaid = afford(cost(of: cells, below: 0) + layer.params.count / 4)
    return KeyPaths(of: type, cells: isPaid ? cells : [], params: layer.params)
  }
}
