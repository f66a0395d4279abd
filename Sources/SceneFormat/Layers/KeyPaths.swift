import Choreography
import JSONSource
import Layers

/// The key paths that one layer has.
package struct KeyPaths {
  /// Nil when the layer's type is itself at fault; any type's key paths are then let be.
  let type: LayerType?
  /// Those of its cells and its params.
  private let own: [Property]

  package init(of type: LayerType?, cells: [EmitterCell], params: [Property]) {
    (self.type, own) = (type, Property.all(of: cells) + params)
  }

  var names: [String] {
    (Property.all.filter { $0.owner == nil || type == nil || $0.owner == type } + own).map(
      \.name)
  }

  /// Finds a key path, or says why there is none.
  package func property(named name: String) throws(TextError) -> Property {
    guard let property = Property.named(name) ?? own.first(where: { $0.name == name }) else {
      throw TextError(
        message: name.hasPrefix("params.") && !own.contains { $0.root == "params" }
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

extension Draft {
  var keyPaths: KeyPaths { KeyPaths(of: type, cells: score.model.cells, params: params) }
}
