import Diagnostics
import Drawing

/// The parents and mattes of a list of layers, as indices into that list. They form no cycle.
struct LayerLinks: Sendable {
  private(set) var parents: [Int?] = []
  private(set) var mattes: [(layer: Int, mode: MaskMode)?] = []
  /// Whether each layer is drawn for its own sake.
  private(set) var isDrawn: [Bool]
  /// Whether each layer is drawn or is a matte. Any other can only be a parent.
  private(set) var isUsed: [Bool]

  init(_ layers: [LottieLayer], reporter: LottieReporter) {
    isDrawn = layers.map { !$0.isHidden && !$0.isMatte }
    isUsed = isDrawn
    let numbered = layers.indices.compactMap { index in
      layers[index].names.index.map { ($0, index) }
    }
    let indexByNumber = Dictionary(numbered) { first, _ in first }

    for (index, layer) in layers.enumerated() {
      func resolve(_ number: LottieLocated<Int>, role: String) -> Int? {
        if let found = indexByNumber[number.value] { return found }
        reporter.layerLabel = layers.label(at: index)
        reporter.warn(
          "its \(role), layer \(number.value), is not in the file and is left out",
          at: number.location)
        return nil
      }
      parents.append(layer.parent.flatMap { resolve($0, role: "parent") })
      mattes.append(nil)
      if let mode = layer.matteMode, let number = layer.matteIndex {
        mattes[index] = resolve(number, role: "matte").map { ($0, mode) }
      } else if let mode = layer.matteMode, index > 0 {
        mattes[index] = (index - 1, mode)
        isDrawn[index - 1] = false
      }
      for (number, mode) in layer.effects.compactMap(\.matte)
      where number.value != layer.names.index {
        if mattes[index] == nil {
          mattes[index] = resolve(number, role: "matte").map { ($0, mode) }
        } else {
          reporter.layerLabel = layers.label(at: index)
          reporter.warn(
            "only one matte is applied, so this Set Matte effect is not", at: number.location)
        }
      }
      if let matte = mattes[index] { isUsed[matte.layer] = true }
    }

    for (role, links) in [("parents", parents), ("mattes", mattes.map { $0?.layer })] {
      guard let index = Self.firstLeadingToCycle(links) else { continue }
      reporter.layerLabel = layers.label(at: index)
      reporter.error("its \(role) form a cycle", at: layers[index].location)
      parents = layers.map { _ in nil }
      mattes = layers.map { _ in nil }
    }
  }

  /// Each walk marks the layers that it passes, and ends at one that is marked. If the mark is its own, it
  /// has gone round a cycle. So every layer is passed only once.
  private static func firstLeadingToCycle(_ links: [Int?]) -> Int? {
    var marks = [Int?](repeating: nil, count: links.count)
    return links.indices.first { start in
      var next: Int? = start
      while let index = next {
        if let mark = marks[index] { return mark == start }
        marks[index] = start
        next = links[index]
      }
      return false
    }
  }
}

extension [LottieLayer] {
  /// What messages call a layer: its name, or else its place in the list.
  func label(at index: Int) -> String { self[index].names.name?.quoted ?? "\(index + 1)" }
}
