import JSONSource

/// Counts the layers that repeats and components are sure to make, without making them. That refuses
/// a scene with too many at once, where reading it would take seconds.
///
/// Whatever depends on an expression or a style counts as nothing, and is left to the reader.
struct Census {
  private let library: Library
  /// The layers inside each component that has been met.
  private var insides: [String: Double] = [:]

  init(library: Library) {
    self.library = library
  }

  mutating func count(_ layer: JSON, depth: Int = 0) -> Double {
    guard depth <= 128, layer.members != nil else { return 0 }
    var (repeats, holder, owner) = (layer["repeat"], layer, String?.none)
    var (level, usesLeft) = (layer, 100)
    while let use = level["use"], !use.isNull {
      guard usesLeft > 0, let name = use.string, let component = library.component(named: name)
      else { return 0 }
      if repeats == nil { repeats = component["repeat"] }
      if holder["sublayers"] == nil { (holder, owner) = (component, name) }
      (level, usesLeft) = (component, usesLeft - 1)
    }
    let inside = count(inside: holder, of: owner, depth: depth)
    return min(Self.copies(by: repeats) * (1 + inside), 1e9)
  }

  private mutating func count(inside holder: JSON, of component: String?, depth: Int) -> Double {
    guard case .array(let sublayers) = holder["sublayers"]?.content else { return 0 }
    if let component {
      if let known = insides[component] { return known }
      // A cycle is the reader's to report.
      insides[component] = 0
    }
    var total = 0.0
    for sublayer in sublayers { total += count(sublayer, depth: depth + 1) }
    if let component { insides[component] = total }
    return total
  }

  private static func copies(by repeats: JSON?) -> Double {
    guard let repeats else { return 1 }
    switch repeats.content {
    case .null: return 1
    case .number(let count): return max(0, count)
    case .array(let items): return Double(items.count)
    case .bool, .string, .object: return 0
    }
  }
}

extension Node {
  /// Whether this list of a scene's layers may be within the limit. If not, that is reported.
  func passesCensus() -> Bool {
    guard case .array(let layers) = json.content else { return true }
    var (census, total) = (Census(library: context.reading.library), 0.0)
    for layer in layers {
      total += census.count(layer)
      guard total > Double(Reading.mostLayers) else { continue }
      raw(layer["repeat"] ?? layer, label: label).report(Reading.tooManyLayers)
      return false
    }
    return true
  }
}
