import Geometry
import JSONSource
import Layers

extension Node {
  func emitterCells() -> [EmitterCell] {
    var names: Set<String> = []
    return (elements ?? expected("a list of cells") ?? []).compactMap { element in
      let cell = element.child(element.json, label: "a cell").emitterCell()
      if let name = cell?.name, !names.insert(name).inserted {
        element.report("another cell is named \(name.quoted); give each its own name")
      }
      return cell
    }
  }

  private func emitterCell() -> EmitterCell? {
    Fields.read(self) { fields in
      var cell = EmitterCell()
      cell.name = fields.take("name")?.string()
      cell.cells = fields.take("emitterCells")?.emitterCells() ?? []
      cell.contents = fields.particleContents()
      for field in EmitterCell.table {
        if let value = fields.take(field.name)?.value(of: field.kind) { field.write(value, &cell) }
      }
      fields.passOverDepth(["emissionLatitude", "zAcceleration"])
      if !fields.has("lifetime", "lifetimeRange") || !fields.has("contents", "emitterCells") {
        warn(#"this cell shows nothing; it needs "birthRate", "lifetime" and "contents""#)
      }
      return cell
    }
  }
}

extension Fields {
  /// Core Animation's keys for particles in 3D.
  mutating func passOverDepth(_ keys: [String]) {
    for member in takeAll(where: keys.contains) {
      switch member.value.content {
      case .null, .bool(false), .number(0): break
      default:
        value(of: member).warn(
          "\(member.key.quoted) is ignored, because particles move in their layer's plane; remove it"
        )
      }
    }
  }

  /// A layer, or an image at its natural size.
  fileprivate mutating func particleContents() -> Layer? {
    guard let contents = take("contents") else { return nil }
    if contents.isObject { return contents.layer() }
    let keys = [
      ("contents", contents), ("contentsRect", take("contentsRect")),
      ("contentsScale", take("contentsScale")),
    ]
    var settings = keys.compactMap { name, node -> Layer.Setting? in
      guard let property = Property.named(name), let value = node?.value(of: property.kind) else {
        return nil
      }
      return (property, value)
    }
    let size = Layer(type: .image, settings: settings).naturalImageSize
    settings += Property.named("size").map { [($0, .pair(size))] } ?? []
    return Layer(type: .image, settings: settings)
  }
}
