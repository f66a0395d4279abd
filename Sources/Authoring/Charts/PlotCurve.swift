import AnimRenderKit
import Diagnostics
import Errors
import Layers

/// One key path of one layer, sampled over a scene's length.
package struct PlotCurve {
  struct PlotSeries {
    let name: String
    let values: [Double]

    var isConstant: Bool { values.allSatisfy { $0 == values[0] } }
  }

  let title: String
  let series: [PlotSeries]

  private static let steps = 640

  /// The curves that move, or else the one that is named in full.
  package static func all(
    in scene: Scene, layer name: String?, keyPath: String?, limit: Int, deadline: Deadline
  )
    throws(Failure)
    -> [PlotCurve]
  {
    let layers =
      if let name { [try scene.layer(named: name)] } else { [scene.rootAddress] + scene.allLayers }
    var subjects: [(LayerAddress, Property)] = []
    for address in layers {
      var seen: Set<String> = []
      let properties =
        if let keyPath {
          name == nil
            ? [try? address.property(named: keyPath)].compactMap { $0 }
            : [try address.property(named: keyPath)]
        } else {
          (address.layer.timeline.changingProperties
            + address.layer.timeline.settings.map(\.property))
            .filter { seen.insert($0.name).inserted }
        }
      subjects += properties.map { (address, $0) }
    }
    let keepsConstants = name != nil && keyPath != nil
    var curves: [PlotCurve] = []
    for (address, property) in subjects where curves.count < limit {
      try deadline.check()
      let curve = PlotCurve(property, of: address, in: scene, keepsConstants: keepsConstants)
      if !curve.series.isEmpty { curves.append(curve) }
    }
    return curves
  }

  private init(
    _ property: Property, of address: LayerAddress, in scene: Scene, keepsConstants: Bool
  ) {
    title = (address.ancestors.isEmpty ? "scene" : address.path) + "  " + property.name
    let states = (0...Self.steps).map {
      address.presentation(
        at: scene.playback.start + scene.playback.duration * Double($0) / Double(Self.steps)
      )
    }
    // A value with named parts, such as a transform, is shown by the smallest of those.
    var lanes: Set<PropertyComponents> = []
    let parts = Property.all.filter {
      $0.name.hasPrefix(property.name + ".") && $0.components.count == 1
    }.reversed().filter { lanes.insert($0.components).inserted }.reversed()
    let all =
      property.kind == .transform
        || (!parts.isEmpty && property.components.count > 1 && property.kind != .number)
      ? parts.flatMap {
        Self.series(
          of: states.map($0.read), named: String($0.name.dropFirst(property.name.count + 1)))
      }
      : Self.series(of: states.map(property.read), named: "")
    series = all.filter { keepsConstants || !$0.isConstant }
  }

  /// Empty for what is not made of numbers.
  private static func series(of values: [Value], named name: String) -> [PlotSeries] {
    let rows = values.map { value -> [Double] in
      if case .color(nil) = value { return [0, 0, 0, 0] }
      return value.json.numbers
    }
    let count = min(rows.map(\.count).min() ?? 0, 8)
    let isColor = if case .color = values[0] { true } else { false }
    return (0..<count).map { lane in
      PlotSeries(
        name: isColor ? ["red", "green", "blue", "alpha"][lane] : count > 1 ? "[\(lane)]" : name,
        values: rows.map { $0[lane] })
    }
  }
}

extension JSONOutput {
  fileprivate var numbers: [Double] {
    switch self {
    case .number(let number): [abs(number) < 1e300 ? number : 0]
    case .bool(let flag): [flag ? 1 : 0]
    case .array(let elements): elements.flatMap(\.numbers)
    case .null, .string, .members: []
    }
  }
}
