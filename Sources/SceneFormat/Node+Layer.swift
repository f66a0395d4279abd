import JSONSource
import Layers

extension Node {
  func layers() -> [Layer] {
    (elements ?? expected("a list") ?? []).compactMap {
      $0.child($0.json, label: "a layer").layer()
    }
  }

  private func layer() -> Layer? {
    Fields.read(self) { fields in
      let type = fields.take("type").map { $0.layerType() } ?? .layer
      let name = fields.take("name")?.layerName()
      let animations =
        fields.take("animations")?.animations(in: AnimationScope(layerType: type)) ?? []
      let sublayers = fields.take("sublayers")?.layers() ?? []
      let settings = fields.settings(for: type)
      return type.map {
        Layer(
          name: name, type: $0, settings: settings, animations: animations, sublayers: sublayers)
      }
    }
  }

  private func layerType() -> LayerType? {
    let names = LayerType.allCases.map(\.rawValue)
    return choice(among: names + Unbuilt.layerTypes).flatMap {
      LayerType(rawValue: $0) ?? fail(Unbuilt.message("layers of type \($0.quoted)"))
    }
  }

  private func layerName() -> String? {
    guard let name = string() else { return nil }
    return name == "self" || name == "scene"
      ? fail("the name \(name.quoted) is reserved; choose another") : name
  }
}

extension Fields {
  /// Reads the keys that are key paths.
  /// - Parameter type: Nil if it is at fault; what keys it has is then unknown, and they are let be.
  fileprivate mutating func settings(for type: LayerType?) -> [Layer.Setting] {
    var settings: [Layer.Setting] = []
    for member in takeAll(where: {
      type == nil || Property.named($0) != nil || Unbuilt.includes(keyPath: $0)
    }) {
      let property: Property
      do {
        property = try Property(keyPath: member.key, of: type)
      } catch {
        if type != nil, !member.value.isNull { report(member, error.message) }
        continue
      }
      let node = value(of: member)
      guard !member.value.isNull || property.kind == .color,
        let value = node.value(of: property.kind)
      else { continue }
      if let rival = settings.first(where: { $0.property.competes(with: property) }) {
        report(
          member,
          "\(member.key.quoted) sets what \(rival.property.name.quoted) already does; keep only one"
        )
      }
      if property.name == "opacity", case .number(let opacity) = value, !(0...1).contains(opacity) {
        node.warn(#""opacity" runs from 0 to 1, and is clamped"#)
      }
      settings.append((property, value))
    }
    offer(Property.keyPaths(of: type))
    return settings
  }
}

extension Property {
  /// Finds a key path that a layer of `type` has, or says why there is none.
  package init(keyPath: String, of type: LayerType?) throws(TextError) {
    guard let property = Property.named(keyPath) else {
      if Unbuilt.includes(keyPath: keyPath) {
        throw TextError(message: Unbuilt.message(keyPath.quoted))
      }
      let advice = Spelling.advice(for: keyPath, among: Self.keyPaths(of: type))
      throw TextError(message: "unknown key path \(keyPath.quoted); \(advice)")
    }
    if let owner = property.owner, let type, owner != type {
      throw TextError(
        message:
          #"\#(keyPath.quoted) belongs to \#(owner) layers; add "type": "\#(owner)" to the layer"#)
    }
    self = property
  }

  fileprivate static func keyPaths(of type: LayerType?) -> [String] {
    all.filter { $0.owner == nil || type == nil || $0.owner == type }.map(\.name)
  }

  /// Whether two keys of one layer fight over a value. A part may refine its own whole, as
  /// `position.x` does `position`, but `frame` mixes with nothing else.
  fileprivate func competes(with other: Property) -> Bool {
    let areWhole = root == name && other.root == other.name
    let mixesFrame = (root == "frame") != (other.root == "frame")
    return !footprint.isDisjoint(with: other.footprint)
      && (areWhole || mixesFrame || footprint == other.footprint)
  }
}
