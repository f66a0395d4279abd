import JSONSource
import Layers

/// The key paths that one layer has.
package struct KeyPaths {
  /// Nil when the layer's type is itself at fault; any type's key paths are then let be.
  let type: LayerType?
  private let ofCells: [Property]

  package init(of type: LayerType?, cells: [EmitterCell] = []) {
    (self.type, ofCells) = (type, Property.all(of: cells))
  }

  var names: [String] {
    (Property.all.filter { $0.owner == nil || type == nil || $0.owner == type } + ofCells).map(
      \.name)
  }

  /// Finds a key path, or says why there is none.
  package func property(named name: String) throws(TextError) -> Property {
    guard let property = Property.named(name) ?? ofCells.first(where: { $0.name == name }) else {
      throw TextError(
        message: Unbuilt.layerKeys.contains(String(name.prefix { $0 != "." }))
          ? Unbuilt.message(name.quoted)
          : "unknown key path \(name.quoted); \(Spelling.advice(for: name, among: names))")
    }
    guard let owner = property.owner, let type, owner != type else { return property }
    // Only an emitter has a "scale" of its own, and that is rarely what was meant.
    let remedy =
      name == "scale"
      ? #"did you mean "transform.scale"?"#
      : type == .layer
        ? #"add "type": "\#(owner)" to the layer"# : "put such a layer inside this \(type) layer"
    throw TextError(message: "\(name.quoted) belongs to \(owner) layers; \(remedy)")
  }
}
