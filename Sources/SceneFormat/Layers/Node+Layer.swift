import Drawing
import Layers
import Timeline

extension Node {
  func layers(in parent: Names) -> [LayerBuilder] {
    (elements ?? expected("a list") ?? []).flatMap { element -> [LayerBuilder] in
      let node = element.labelled("a layer")
      let (reading, outer) = (context.reading, context.reading.culprit)
      reading.culprit = outer ?? node["repeat"] ?? node["use"]
      defer { reading.culprit = outer }
      return (node.repeats(inside: parent) ?? [[]]).compactMap {
        node.layer(in: parent, constants: $0)?.draft
      }
    }
  }

  /// A layer that is no part of the tree, as a particle's is not.
  func detachedLayer() -> Layer? {
    onlyLayer(in: context.names, isDetached: true)?.finishedLayer(blaming: self)
  }

  fileprivate func onlyLayer(in parent: Names?, isDetached: Bool = false) -> Names? {
    if let parent, repeats(inside: parent) != nil {
      report("\(label) is a single layer; repeat a layer inside it instead")
    }
    return layer(in: parent, isDetached: isDetached)
  }

  private func layer(in parent: Names?, constants: [Names.Param] = [], isDetached: Bool = false)
    -> Names?
  {
    guard isObject else { return expected("a layer") }
    let depth = parent?.lineage.count { _ in true } ?? 0
    guard afford(Cost.layer + Cost.ancestor * depth) else { return nil }
    guard context.reading.layerCount < Reading.mostLayers else {
      return context.reading.hasErrors
        ? nil : fail("there are over \(Reading.mostLayers) layers in all")
    }
    guard depth <= 128 else {
      return fail("layers are nested over 128 deep")
    }
    context.reading.layerCount += 1
    let names = context.reading.makeNames(inside: parent, isDetached: isDetached)
    names.constants = constants
    names.draft.repeatsSibling = constants.first?.value?.number ?? 0 > 0
    var blueprint = Blueprint(seen(from: names))
    if blueprint["style"]?.hasExpression == true { names.declareParams(of: blueprint.levels) }
    blueprint.findStyles()
    names.writtenName = blueprint["name"]?.text
    if blueprint["params"] != nil || blueprint.levels.count > 1 {
      names.declareParams(of: blueprint.levels)
    }
    return Fields.read(blueprint.own[0], fallingBackOn: Array(blueprint.levels.dropFirst())) {
      $0.layer(names, from: blueprint)
    }
  }

  fileprivate func layerType() -> LayerType? {
    if let text, ["axial", "radial", "conic"].contains(text.lowercased()) {
      return fail(#"write "type": "gradient" and "gradientType": \#(text.quoted)"#)
    }
    return choice(of: LayerType.self)
  }

  fileprivate func layerName() -> String? {
    guard let name = name() else { return nil }
    return name == "self" || name == "scene"
      ? fail("the name \(name.quoted) is reserved; choose another") : name
  }
}

extension Fields {
  fileprivate mutating func layer(_ names: Names, from blueprint: Blueprint) -> Names? {
    let draft = names.draft
    pass(over: ["use", "style", "params", "repeat", "as", "state", "states", "actions"])
    if blueprint["repeat"] == nil { blueprint["as"]?.report(#""as" goes with "repeat""#) }
    let type = take("type").map { $0.layerType() } ?? .layer
    draft.type = type ?? .layer
    let file = type == .lottie ? takeAll { $0 == "contents" }.first : nil
    let keyPaths = define(names, as: type)
    if let name = file?.value, !name.json.isNull { draft.embedded = name.embedded(for: names) }

    let nameNode = take("name")
    draft.name = nameNode?.layerName().map { name in
      guard let index = names.constants.first?.value, nameNode?.provenance == .written else {
        return name
      }
      return "\(name)[\(index.text)]"
    }
    if let name = draft.name,
      node.afford((Cost.name + name.utf8.count / 4 + 2 * name.cost) * (1 + draft.depth))
    {
      node.context.reading.directory.add(draft)
    }
    draft.play(take("animations")?.animations(in: AnimationScope(keyPaths: keyPaths)) ?? [])
    draft.sublayers = take("sublayers")?.layers(in: names) ?? []
    draft.mask = take("mask")?.onlyLayer(in: names)?.draft
    offer(keyPaths.names)
    if let interactive = Interactive(names, blueprint) {
      node.context.reading.interactive.append(interactive)
    }
    names.check = blueprint.check
    names.locate = { blueprint[$0] ?? blueprint.own[0] }
    return type == nil ? nil : names
  }

  /// Reads the layer's model values. Expressions among them may read one another, so they are
  /// evaluated only when all are in place.
  private mutating func define(_ names: Names, as type: LayerType?) -> KeyPaths {
    var keyPaths = KeyPaths(of: type, cells: [], params: names.draft.params)
    let own = assignments(among: keyPaths) { Property.named($0) != nil || $0.hasPrefix("params.") }
    if !names.expressions.isEmpty || own.contains(where: \.mayReadLayer) {
      names.define(own.compactMap(\.provisional))
      names.settleParams()
    }
    let settings =
      (type == .text ? textDefaults(beside: own) : []) + own.compactMap { $0.setting() }
    names.define(settings)

    let list = cellList(of: type)
    let cells = list?.emitterCells() ?? []
    keyPaths = node.keyPaths(of: names.draft, as: type, cells: cells)
    let ofCells = assignments(among: keyPaths) { $0.hasPrefix("emitterCells.") }
    if let list, !cells.isEmpty {
      let cellSettings = list.liveSettings(of: cells) + ofCells.compactMap { $0.setting() }
      names.define(settings + cellSettings, cells: cells)
    }
    return keyPaths
  }

  /// The defaults that depend on the machine and the appearance.
  private func textDefaults(beside given: [Assignment]) -> [Setting] {
    node.afford(Cost.file)
    let hasFont = given.contains { $0.property.name == "font" && !$0.entry.value.json.isNull }
    return [
      hasFont ? nil : Property.named("font").map { Setting($0, .font(node.font(named: "system"))) },
      Property.named("foregroundColor").map {
        Setting($0, .color(NamedColors.color("label", appearance: node.appearance)))
      },
    ].compactMap { $0 }
  }

  private mutating func cellList(of type: LayerType?) -> Node? {
    guard type == .emitter || type == nil else {
      refuse(["emitterCells"]) {
        #"\#($0) belongs to emitter layers; add "type": "emitter" to the layer"#
      }
      return nil
    }
    passOverDepth(["emitterDepth", "emitterZPosition", "preservesDepth"])
    return take("emitterCells")
  }
}
