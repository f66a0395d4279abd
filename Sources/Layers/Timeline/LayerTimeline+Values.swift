import Drawing
import Geometry

/// The values that a timeline names, and what the worst of them cost.
extension LayerTimeline {
  func values(of keyPath: String) -> [Value] {
    guard let property = Property.named(keyPath) else { return [] }
    // What lasts through many epochs is listed once.
    var (values, previous, seen) = ([property.read(model)], [Value](), Set<ObjectIdentifier>())
    for index in epochs.indices {
      let set = settings(inEpoch: index).filter { $0.property.name == property.name }.map(\.value)
      values += set.indices.filter { $0 >= previous.count || set[$0] != previous[$0] }.map {
        set[$0]
      }
      previous = set
    }
    for change in epochs.flatMap(\.animations).flatMap(\.animation.changes)
    where change.property.name == property.name && seen.insert(ObjectIdentifier(change)).inserted {
      values += change.namedValues
    }
    return values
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
    func size(of property: Property) -> Int {
      if property.root == "emitterCells" { return 4 * state.cells.totalCount }
      switch property.kind {
      case .number, .angle, .point, .size, .rect, .color: return 0
      default: return property.read(state).cost
      }
    }
    let epoch = epochs[index]
    var cost = 4 + 7 * (liveSettings.count + epoch.load)
    // A plain value is only copied, however large it is.
    for setting in liveSettings + epoch.settings
    where setting.binding != nil || setting.property.root == "emitterCells" {
      cost += size(of: setting.property)
    }
    for offset in epoch.offsets + epoch.decays { cost += size(of: offset.property) }
    return epoch.changes.reduce(cost) { $0 + max($1.cost, size(of: $1.property)) }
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
