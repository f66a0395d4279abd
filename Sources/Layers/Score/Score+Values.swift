import Drawing
import Geometry

/// The values that a score names, and what the worst of them cost.
extension Score {
  func values(of keyPath: String) -> [Value] {
    guard let property = Property.named(keyPath) else { return [] }
    let changes = epochs.flatMap(\.animations).flatMap(\.animation.changes)
    return [property.read(model)]
      + settings.filter { $0.property.name == property.name }.map(\.value)
      + changes.filter { $0.property.name == property.name }.flatMap(\.namedValues)
  }

  /// About how many segments the layer takes to draw. A dash or a gradient's colour counts as four.
  /// - Parameter changed: The key paths that animations, states or expressions change.
  func bulk(as type: LayerType, casting hasShadow: Bool, changing changed: [String]) -> Int {
    var bulk = hasShadow ? largestBulk(of: values(of: "shadowPath")) : 0
    switch type {
    case .text: bulk += largestBulk(of: values(of: "string"))
    case .shape:
      let paths = values(of: "path")
      // A pattern that changes may pass through any fineness.
      let finest = changed.contains("lineDashPattern") ? Int(StrokeStyle.dashLimit) : 0
      bulk += largestBulk(of: paths) + 4 * max(finest, mostDashes(along: paths))
    case .gradient:
      var most = 0
      for case .colors(let colors) in values(of: "colors") { most = max(most, colors.count) }
      bulk += 4 * most
    default: break
    }
    return bulk
  }

  /// The steps of work that one pass took to reach a state.
  func cost(of state: LayerState, inEpoch index: Int) -> Int {
    (liveSettings.map(\.property) + epochs[index].properties).reduce(4) { sum, property in
      switch property.kind {
      case .number, .angle, .point, .size, .rect, .color: sum + 5
      default: sum + 5 + property.read(state).cost
      }
    }
  }

  private func largestBulk(of values: [Value]) -> Int { values.map(\.bulk).max() ?? 0 }

  private func mostDashes(along paths: [Value]) -> Int {
    var (length, most) = (0.0, 0)
    for case .path(let path) in paths { length = max(length, path.controlLength) }
    for case .numbers(let pattern) in values(of: "lineDashPattern") {
      let dashes = Int(StrokeStyle.dashCount(of: pattern, along: length))
      most = max(most, dashes, pattern.count / 2)
    }
    return most
  }
}
