import Diagnostics
import JSONSource
import Layers
import Timeline

extension Fields {
  /// `set` and `add`. Their expressions are read as if they stood in the layer that they change.
  mutating func changes(askedBy asker: LayerBuilder) -> Changes {
    var changes = Changes()
    take("set")?.forEachLayer(#"{"dot": {"opacity": 0}}"#, askedBy: asker) { layer, keys in
      changes.settings += keys.evaluated().settings(of: layer).map {
        (layer, $0.setting, $0.location)
      }
    }
    take("add")?.forEachLayer(#"{"dot": [{"keyPath": "opacity", "to": 0}]}"#, askedBy: asker) {
      layer, list in
      let scope = AnimationScope(keyPaths: list.keyPaths(of: layer))
      changes.additions.append(
        (
          layer,
          list.deferred {
            $0.isObject ? $0.animation(in: scope).map { [$0] } : $0.animations(in: scope)
          }
        ))
    }
    return changes
  }
}

extension Node {
  /// Goes through an object whose keys name layers. Each value comes as it is written.
  func forEachLayer(
    _ example: String, askedBy asker: LayerBuilder, _ body: (LayerBuilder, Node) -> Void
  ) {
    for entry in namedEntries("an object such as \(example)") {
      // A layer may be called "title" too.
      if Fields.isRemark(entry.key), entry.raw.text != nil,
        context.reading.directory.meanings(of: entry.key, from: asker, within: context.reading.work)
          .ways.isEmpty
      {
        continue
      }
      let key = raw(
        JSON(content: .string(entry.key), range: entry.keyOffset..<entry.keyOffset),
        label: "a layer's name")
      for layer in key.evaluated().layers(askedBy: asker) {
        guard var value = context.reading.names(of: layer).map({ entry.raw.seen(from: $0) }) else {
          continue
        }
        value.context = value.context.with(author: context.names)
        body(layer, value)
      }
    }
  }

  /// The layers that a name, a path of names or a list of those means.
  func layers(askedBy asker: LayerBuilder) -> [LayerBuilder] {
    if let elements { return elements.flatMap { $0.layers(askedBy: asker) } }
    guard let name = text == nil ? expected("a layer's name") : name() else { return [] }
    guard afford(Cost.search) else { return [] }
    let (ways, isAmbiguous) = context.reading.directory.meanings(
      of: name, from: asker, within: context.reading.work)
    guard afford(ways.reduce(0) { $0 + Cost.target + Cost.ancestor * $1.count }) else { return [] }
    let found = ways.compactMap(\.last)
    if found.isEmpty, provenance != .spoiled, !context.reading.directory.isAbsent(name) {
      let known = Set(asker.lineage.last?.descendantNames ?? []).sorted() + ["self", "scene"]
      report("no layer is named \(name.quoted); \(advice(for: name, among: known))")
      // That went through every layer.
      afford(Cost.target * context.reading.layerCount)
    }
    guard isAmbiguous else { return found }
    let paths = Set(found.map(\.path)).sorted()
    return fail(
      "\(found.count) layers are named \(name.quoted); rename one"
        + (paths.count > 1 ? ", or say which: \(Spelling.list(Array(paths.prefix(8))))" : "")) ?? []
  }

  fileprivate func settings(of layer: LayerBuilder) -> [(setting: Setting, location: Node)] {
    Fields.read(self, as: #"an object such as {"opacity": 0}"#) { fields in
      fields.assignments(among: keyPaths(of: layer)) { _ in true }.compactMap { assignment in
        let (node, property) = (assignment.entry.raw, assignment.property)
        guard property.isAnimatable else {
          return node.fail("\(node.label) cannot be changed; write it on the layer")
        }
        guard node.json.isNull, property.kind != .color else {
          return assignment.setting().map { ($0, node) }
        }
        guard property.root != "params", property.kind != .font,
          !property.overlaps(Property.named("frame") ?? property)
        else {
          return node.fail("\(node.label) has no default for null to stand for; give it a value")
        }
        return (Setting(property, property.read(.blank)), node)
      }
    } ?? []
  }
}
