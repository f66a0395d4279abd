import Diagnostics
import Expressions
import Geometry
import Layers

/// Builds an emitter's cells.
extension BuildContext {
  /// A layer's cells, and their expressions that can change, as settings of the layer.
  func cells(of type: LayerType?, from cascade: StyleCascade) -> ([EmitterCell], [Setting]) {
    let list = cascade.nearest(\.emitterCells)
    let depthKeys = [
      cascade.nearest(\.emitterDepth), cascade.nearest(\.emitterZPosition),
      cascade.nearest(\.preservesDepth),
    ]
    guard type == .emitter || type == nil else {
      let reason = #"belongs to emitter layers; add "type": "emitter" to the layer"#
      list?.context.refuse(list?.field, reason)
      for case (let field, let context)? in depthKeys { context.refuse(field, reason) }
      return ([], [])
    }
    for case (let field, let context)? in depthKeys { context.warnOfDepth(field) }
    var liveSettings: [Setting] = []
    let cells = list?.context.cells(list?.field, inside: nil, liveSettings: &liveSettings)
    return (cells ?? [], liveSettings)
  }

  private func cells(
    _ list: Field<[Field<CellElement>]>?, inside outer: EmitterCell.Address?,
    liveSettings: inout [Setting]
  ) -> [EmitterCell] {
    var cells: [EmitterCell] = []
    var names: Set<String> = []
    for field in value(of: list) ?? [] {
      guard let element = element(of: field), let inner = nested(in: element) else { continue }
      var cell = EmitterCell()
      cell.name = value(of: element.name)
      if let name = cell.name, !names.insert(name).inserted {
        error(at: element, "another cell is named \(name.quoted); give each its own name")
      }
      let address = EmitterCell.Address(
        index: cells.count, name: cell.name ?? "[\(cells.count)]", inside: outer)
      liveSettings += readProperties(of: element, into: &cell, at: address)
      cell.cells = inner.cells(element.emitterCells, inside: address, liveSettings: &liveSettings)
      cell.contents = contents(of: element)
      cells.append(cell)
    }
    return cells
  }

  /// - Returns: The settings for the expressions that can change.
  private func readProperties(
    of element: CellElement, into cell: inout EmitterCell, at address: EmitterCell.Address
  ) -> [Setting] {
    var liveSettings: [Setting] = []
    for field in element.properties {
      guard let row = EmitterCell.table.first(where: { $0.name == field.source.key }),
        !field.source.json.isNull
      else { continue }
      let first = copy()
      first.isDeferred = true
      if let value = first.value(of: field, as: row.kind) { row.write(value, &cell) }
      guard field.source.hasExpression else { continue }
      let entry = StyleCascade.PropertyEntry(field: field, context: self)
      if let setting = Assignment(entry, to: address.property(for: row)).setting(),
        setting.binding != nil
      {
        liveSettings.append(setting)
      }
    }
    warnOfDepth(element.emissionLatitude)
    warnOfDepth(element.zAcceleration)

    let given = element.properties.map(\.source).filter { !$0.json.isNull }.map(\.key)
    let lives = given.contains("lifetime") || given.contains("lifetimeRange")
    let hasContents = element.contents.isGiven || element.emitterCells.isGiven
    if !given.contains("birthRate") || !lives || !hasContents {
      warn(
        at: element, #"this cell shows nothing; it needs "birthRate", "lifetime" and "contents""#)
    }
    return liveSettings
  }

  /// For Core Animation's keys for particles in 3D.
  private func warnOfDepth(_ field: Field<Datum>?) {
    guard let field, let datum = value(of: field),
      ![.null, .bool(false), .number(0)].contains(datum)
    else { return }
    warn(
      at: field,
      "\(field.source.label) is ignored, because particles move in their layer's plane; remove it")
  }

  /// A layer, or an image at its natural size.
  private func contents(of cell: CellElement) -> Layer? {
    let contents = value(of: cell.contents)
    guard case .name(let field)? = contents, let name = value(of: field) else {
      refuse(cell.contentsRect, #"goes with an image as "contents""#)
      refuse(cell.contentsScale, #"goes with an image as "contents""#)
      guard case .layer(let element)? = contents else { return nil }
      guard let root = singleLayer(element, isParticle: true) else { return nil }
      layOut(root)
      return finish(root)
    }
    func settings(_ values: KeyValuePairs<String, Value?>) -> [Setting] {
      values.compactMap { key, value in
        guard let property = Property.named(key), let value else { return nil }
        return Setting(property, value)
      }
    }
    let picture = settings([
      "contents": .image(image(.string(name), at: field.source)),
      "contentsRect": value(of: cell.contentsRect).map(Value.rect),
      "contentsScale": value(of: cell.contentsScale).map(Value.number),
    ])
    let size = LayerTimeline(settings: picture).model.naturalImageSize
    return Layer(
      type: .image, timeline: LayerTimeline(settings: picture + settings(["size": .pair(size)])))
  }
}
