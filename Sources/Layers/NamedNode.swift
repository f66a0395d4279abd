/// A layer that can be found by name, whether it is finished or still being built.
package protocol NamedNode: AnyObject {
  var name: String? { get }
  var type: LayerType { get }
  var children: [Self] { get }
  /// Whether the same `repeat` made it and the sibling before it.
  var repeatsSibling: Bool { get }
}

extension NamedNode {
  /// The name without the `[1]` of a repeat.
  @inlinable package var familyName: Substring? {
    name.map { name in
      guard name.utf8.last == UInt8(ascii: "]") else { return name[...] }
      return name[..<(name.utf8.lastIndex(of: UInt8(ascii: "[")) ?? name.endIndex)]
    }
  }

  /// Finds the descendants that a name, or a path of names such as `wifi/knob`, refers to. Each name may lie
  /// any number of levels below the one before.
  /// - Parameter mayMatch: False for layers that are known to have no match at or below them.
  /// - Returns: For each match, the layers from a child of this one down to it. The path is ambiguous if
  ///   there are two matches that are not repeats of one layer.
  @inlinable package func find(_ path: String, through mayMatch: (Self) -> Bool = { _ in true })
    -> (
      ways: [[Self]], isAmbiguous: Bool
    )
  {
    let whole = find(names: [path[...]], mayMatch)
    let names = path.split(separator: "/")
    let found = whole.ways.isEmpty && names.count > 1 ? find(names: names, mayMatch) : whole
    return (found.ways, found.distinct > 1)
  }

  /// `distinct` counts the matches, with all the repeats of one layer as one.
  @inlinable package func find(names: [Substring], _ mayMatch: (Self) -> Bool) -> (
    ways: [[Self]], distinct: Int
  ) {
    guard let wanted = names.first else { return ([[]], 1) }
    var ways: [[Self]] = []
    var distinct = 0
    var distinctInRepeat = 0
    for child in children {
      if !child.repeatsSibling {
        distinct += distinctInRepeat
        distinctInRepeat = 0
      }
      guard mayMatch(child) else { continue }
      let matches = child.name?[...] == wanted || child.familyName == wanted
      var found =
        matches ? child.find(names: Array(names.dropFirst()), mayMatch) : (ways: [], distinct: 0)
      // Below a match, a search for the whole path would only find again what the search for its rest found.
      if !matches || names.count == 1 {
        let deeper = child.find(names: names, mayMatch)
        found.ways += deeper.ways
        found.distinct += deeper.distinct
      }
      ways += found.ways.map { [child] + $0 }
      distinctInRepeat = max(distinctInRepeat, found.distinct)
    }
    return (ways, distinct + distinctInRepeat)
  }

  /// Every name below it, for suggestions.
  package var descendantNames: [String] {
    children.flatMap { ($0.familyName.map { [String($0)] } ?? []) + $0.descendantNames }
  }

  /// - Parameter layers: A layer's ancestors from the scene's root on, and then the layer.
  package static func path(through layers: [Self]) -> String {
    guard layers.count > 1, let last = layers.last else { return "scene" }
    let outerNames = layers.dropFirst().dropLast().compactMap { $0.name }
    return (outerNames + [last.nameOrType]).joined(separator: "/")
  }

  var nameOrType: String { name ?? "(\(type.rawValue))" }
}
