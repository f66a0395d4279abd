import Drawing
import JSONSource
import Layers

extension Node {
  func layers() -> [Layer] {
    (elements ?? expected("a list") ?? []).compactMap {
      $0.child($0.json, label: "a layer").layer()
    }
  }

  func layer() -> Layer? {
    Fields.read(self, as: "a layer") { fields in
      let type = fields.take("type").map { $0.layerType() } ?? .layer
      let name = fields.take("name")?.layerName()
      let cells = fields.cells(of: type)
      let keyPaths = KeyPaths(of: type, cells: cells)
      let animations =
        fields.take("animations")?.animations(in: AnimationScope(keyPaths: keyPaths)) ?? []
      let (sublayers, mask) = (
        fields.take("sublayers")?.layers() ?? [], fields.take("mask")?.layer()
      )
      let settings = fields.settings(among: keyPaths)
      guard let type else { return nil }
      let layer = Layer(
        name: name, type: type,
        settings: (type == .text ? textDefaults(beside: settings) : []) + settings,
        animations: animations, sublayers: sublayers, mask: mask, cells: cells)
      check(layer)
      return layer
    }
  }

  private func layerType() -> LayerType? {
    let names = LayerType.allCases.map(\.rawValue)
    if let text, ["axial", "radial", "conic"].contains(text.lowercased()) {
      return fail(#"write "type": "gradient" and "gradientType": \#(text.quoted)"#)
    }
    return choice(among: names + Unbuilt.layerTypes).flatMap {
      LayerType(rawValue: $0) ?? fail(Unbuilt.message("layers of type \($0.quoted)"))
    }
  }

  private func layerName() -> String? {
    guard let name = string() else { return nil }
    return name == "self" || name == "scene"
      ? fail("the name \(name.quoted) is reserved; choose another") : name
  }

  /// The defaults that depend on the machine and the appearance.
  private func textDefaults(beside settings: [Layer.Setting]) -> [Layer.Setting] {
    func setting(_ name: String, _ value: @autoclosure () -> Value) -> Layer.Setting? {
      settings.contains { $0.property.name == name }
        ? nil : Property.named(name).map { ($0, value()) }
    }
    return [
      setting("font", .font(font(named: "system"))),
      setting("foregroundColor", .color(NamedColors.color("label", appearance: appearance))),
    ].compactMap { $0 }
  }

  /// Looks for keys that are each valid, but do not work together.
  private func check(_ layer: Layer) {
    func at(_ key: String) -> Node { child(json[key] ?? json, label: key.quoted) }
    func values(_ name: String) -> [Value] { Property.named(name).map(layer.values) ?? [] }
    let inside = layer.sublayers.map(\.expansion)
    if layer.expansion
      > max(Layer.largestExpansion, inside.reduce(1, +) + (layer.mask?.expansion ?? 0)),
      inside.allSatisfy({ $0 <= Layer.largestExpansion })
    {
      at("instanceCount").report(
        "this would draw over \(Layer.largestExpansion) layers; "
          + (layer.type == .replicator
            ? #"lower "instanceCount""# : #"give nested shadows a "shadowPath""#))
    }
    switch layer.type {
    case .text: checkGlyphs(of: layer)
    case .gradient:
      let (colors, locations) = (values("colors"), values("locations"))
      if colors.count == 1, locations.count == 1, case .colors(let colors) = colors[0],
        case .locations(let locations) = locations[0], !locations.isEmpty,
        locations.count != colors.count
      {
        at("locations").report(
          #""locations" needs one number for each of the \#(colors.count) colours, not \#(locations.count)"#
        )
      }
    case .transformLayer:
      let flat = [
        "backgroundColor", "borderWidth", "shadowOpacity", "masksToBounds", "mask", "blendMode",
        "blur",
        "backdropBlur",
      ]
      for key in flat where json[key]?.isNull == false {
        at(key).warn(
          "\(key.quoted) is ignored, because a transformLayer has no plane of its own; "
            + "put it on a layer inside or around this one")
      }
    default: break
    }
  }
}

extension Fields {
  fileprivate mutating func cells(of type: LayerType?) -> [EmitterCell] {
    guard type == .emitter || type == nil else {
      refuse(["emitterCells"]) {
        #"\#($0) belongs to emitter layers; add "type": "emitter" to the layer"#
      }
      return []
    }
    passOverDepth(["emitterDepth", "emitterZPosition", "preservesDepth"])
    return take("emitterCells")?.emitterCells() ?? []
  }

  /// Reads the keys that are key paths.
  fileprivate mutating func settings(among keyPaths: KeyPaths) -> [Layer.Setting] {
    var settings: [Layer.Setting] = []
    refuse(Unbuilt.layerKeys, because: Unbuilt.message)
    for member in takeAll(where: { Property.named($0) != nil || $0.hasPrefix("emitterCells.") }) {
      let property: Property
      do {
        property = try keyPaths.property(named: member.key)
      } catch {
        if !member.value.isNull { report(member, error.message) }
        continue
      }
      let node = value(of: member)
      // Without a type, what a value should be is not known either.
      guard keyPaths.type != nil || property.owner == nil,
        !member.value.isNull || property.kind == .color, let value = node.value(of: property.kind)
      else { continue }
      if let rival = settings.first(where: { $0.property.competes(with: property) }) {
        report(
          member,
          "\(member.key.quoted) sets what \(rival.property.name.quoted) already does; keep only one"
        )
      }
      if ["opacity", "shadowOpacity"].contains(property.name), case .number(let opacity) = value,
        !(0...1).contains(opacity)
      {
        node.warn("\(node.label) runs from 0 to 1, and is clamped")
      }
      settings.append((property, value))
    }
    offer(keyPaths.names)
    return settings
  }
}

extension Property {
  /// Whether two keys of one layer fight over a value. A part may refine its own whole, as
  /// `position.x` does `position`, but `frame` mixes with nothing else.
  fileprivate func competes(with other: Property) -> Bool {
    let areWhole = root == name && other.root == other.name
    let mixesFrame = (root == "frame") != (other.root == "frame")
    return !footprint.isDisjoint(with: other.footprint)
      && (areWhole || mixesFrame || footprint == other.footprint)
  }
}
