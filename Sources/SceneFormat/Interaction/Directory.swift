import Diagnostics
import JSONSource
import Layers
import Timeline

/// Finds layers by name, without walking the whole tree for each.
struct Directory {
  /// For each name, the layers that have it or have a descendant that does.
  private var ways: [Substring: Set<ObjectIdentifier>] = [:]
  /// The names inside repeats that made nothing.
  private var absent: Set<String> = []

  mutating func add(_ layer: LayerBuilder) {
    guard let name = layer.name, let family = layer.familyName else { return }
    for step in sequence(first: layer, next: \.parent) {
      for key in [name[...], family] { ways[key, default: []].insert(ObjectIdentifier(step)) }
    }
  }

  mutating func addAbsent(_ json: JSON) {
    if let name = json["name"]?.string { absent.insert(name) }
    for sublayer in json["sublayers"]?.elements ?? [] { addAbsent(sublayer) }
  }

  /// Whether it would mean some layers if their data were not empty.
  func isAbsent(_ path: String) -> Bool {
    path.split(separator: "/").contains { absent.contains(String($0)) }
  }

  /// Looks among a layer's descendants, and then outward.
  func meanings(of path: String, from asker: LayerBuilder, within work: WorkBudget) -> (
    ways: [[LayerBuilder]], isAmbiguous: Bool
  ) {
    let (whole, last) = (
      ways[path[...]] ?? [], path.split(separator: "/").last.flatMap { ways[$0] } ?? []
    )
    func mayLead(_ layer: LayerBuilder) -> Bool {
      let leads = last.contains(ObjectIdentifier(layer)) || whole.contains(ObjectIdentifier(layer))
      return work.afford(
        leads ? 5 + path.utf8.count / 2 + 3 * (path.cost + (layer.name?.cost ?? 0)) : 2) && leads
    }
    for (word, start) in [("self", asker), ("scene", asker.lineage.last ?? asker)] {
      if path == word { return ([[start]], false) }
      if path.hasPrefix(word + "/") {
        return start.find(String(path.dropFirst(word.count + 1)), through: mayLead)
      }
    }
    for layer in asker.lineage where work.afford(Cost.target + path.utf8.count) {
      if case let found = layer.find(path, through: mayLead), !found.ways.isEmpty { return found }
    }
    return ([], false)
  }
}
