import Diagnostics
import Errors
import Layers
import Timeline

/// The key paths that one layer has.
package struct KeyPaths {
  /// Nil when the layer's type is itself a mistake. The key paths of every type are then allowed.
  let type: LayerType?
  private let ofCells: [String: Property]
  private let params: [Property]

  package init(of type: LayerType?, cells: [EmitterCell], params: [Property]) {
    self.type = type
    self.params = params
    ofCells =
      cells.isEmpty
      ? [:] : Dictionary(Property.all(of: cells).map { ($0.name, $0) }) { first, _ in first }
  }

  init(of layer: LayerBuilder) {
    self.init(of: layer.type, cells: layer.timeline.model.cells, params: layer.params)
  }

  var names: [String] {
    let ofType = Property.all.filter(includes)
    return (ofType + params).map(\.name) + ofCells.keys.sorted()
  }

  /// Finds a key path, even if it belongs to another type of layer.
  func find(_ name: String) -> Property? {
    Property.named(name) ?? ofCells[name] ?? params.first { $0.name == name }
  }

  /// Whether a layer of this type has the key path.
  func includes(_ property: Property) -> Bool {
    type.map(property.belongs) ?? true
  }

  package func property(named name: String) throws(Failure) -> Property {
    guard let property = find(name), includes(property) else { throw Failure(mistake(in: name)) }
    return property
  }

  /// Says why the layer has no key path of this name.
  func mistake(in name: String) -> String {
    guard let owner = find(name)?.owner, let type else {
      return name.hasPrefix("params.") && params.isEmpty
        ? "this layer has no params; \(name.quoted) is a key path of the layer that declares it, or of \"scene\""
        : "unknown key path \(name.quoted)"
          + (Spelling.hint(for: name, among: names).map { "; \($0)" } ?? "")
    }
    if type.showsFile, name == "contents" {
      return
        #"\#(type == .svg ? "an" : "a") \#(type) layer's "contents" cannot change; use a layer for each file"#
    }
    if type == .shape, owner == .gradient {
      return #"put \#(name.quoted) in "fillGradient" or "strokeGradient""#
    }
    // Only an emitter has a "scale" of its own, and that is rarely what was meant.
    let remedy =
      name == "scale"
      ? #"did you mean "transform.scale"?"#
      : type == .layer
        ? #"add "type": "\#(owner)" to the layer"# : "put such a layer inside this \(type) layer"
    return "\(name.quoted) belongs to \(owner) layers; \(remedy)"
  }
}
