import Geometry
import Layers

extension Node {
  func emitterCells() -> [EmitterCell] {
    var names: Set<String> = []
    return (elements ?? expected("a list of cells") ?? []).compactMap { element in
      let cell = element.labelled("a cell").emitterCell()
      if let name = cell?.name, !names.insert(name).inserted {
        element.report("another cell is named \(name.quoted); give each its own name")
      }
      return cell
    }
  }

  /// The expressions in a list of cells that can change, as settings of the layer.
  /// - Parameter cells: What was read from the list.
  func liveSettings(of cells: [EmitterCell], inside outer: EmitterCell.Address? = nil) -> [Setting]
  {
    guard hasExpression, let elements, elements.count == cells.count else { return [] }
    return cells.indices.flatMap { index -> [Setting] in
      let address = EmitterCell.Address(
        index: index, name: cells[index].name ?? "[\(index)]", inside: outer)
      let own = elements[index].entries().compactMap { entry -> Setting? in
        guard entry.raw.hasExpression,
          let field = EmitterCell.table.first(where: { $0.name == entry.key })
        else { return nil }
        return Assignment(entry, address.property(for: field)).setting()
      }
      let inner = elements[index]["emitterCells"]?.liveSettings(
        of: cells[index].cells, inside: address)
      return own.filter { $0.binding != nil } + (inner ?? [])
    }
  }

  private func emitterCell() -> EmitterCell? {
    guard afford(Cost.cell) else { return nil }
    return Fields.read(self) { fields in
      var cell = EmitterCell()
      cell.name = fields.take("name")?.name()
      cell.cells = fields.take("emitterCells")?.emitterCells() ?? []
      cell.contents = fields.particleContents()
      for field in EmitterCell.table {
        if let value = fields.take(field.name)?.value(of: field.kind) { field.write(value, &cell) }
      }
      fields.passOverDepth(["emissionLatitude", "zAcceleration"])
      if !fields.has("birthRate") || !fields.has("lifetime", "lifetimeRange")
        || !fields.has("contents", "emitterCells")
      {
        warn(#"this cell shows nothing; it needs "birthRate", "lifetime" and "contents""#)
      }
      return cell
    }
  }
}

extension Fields {
  /// Core Animation's keys for particles in 3D.
  mutating func passOverDepth(_ keys: [String]) {
    for entry in takeAll(where: keys.contains) {
      switch entry.value.json.content {
      case .null, .bool(false), .number(0): break
      default:
        entry.raw.warn(
          "\(entry.key.quoted) is ignored, because particles move in their layer's plane; remove it"
        )
      }
    }
  }

  /// A layer, or an image at its natural size.
  fileprivate mutating func particleContents() -> Layer? {
    guard let contents = take("contents") else { return nil }
    if contents.isObject { return contents.detachedLayer() }
    let keys = [
      ("contents", contents), ("contentsRect", take("contentsRect")),
      ("contentsScale", take("contentsScale")),
    ]
    var settings = keys.compactMap { name, node -> Setting? in
      guard let property = Property.named(name), let value = node?.value(of: property.kind) else {
        return nil
      }
      return Setting(property, value)
    }
    let size = LayerTimeline(settings: settings).model.naturalImageSize
    settings += Property.named("size").map { [Setting($0, .pair(size))] } ?? []
    return Layer(type: .image, timeline: LayerTimeline(settings: settings))
  }
}
