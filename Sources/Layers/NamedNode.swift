/// A layer, finished or not, as names find it.
package protocol NamedNode: AnyObject {
  var name: String? { get }
  var type: LayerType { get }
  var children: [Self] { get }
  /// Whether the same `repeat` made it and the sibling before it.
  var repeatsSibling: Bool { get }
}

extension NamedNode {
  /// The name without the `[1]` of a repeat.
  package var familyName: Substring? {
    name.map { name in
      guard name.utf8.last == UInt8(ascii: "]") else { return name[...] }
      return name[..<(name.utf8.lastIndex(of: UInt8(ascii: "[")) ?? name.endIndex)]
    }
  }

  /// The descendants that a name or a path of names such as `wifi/knob` means, each with the way
  /// down to it. A name may lie any number of levels below the one before.
  ///
  /// The repeats of one layer are a single meaning. Any other two make the path ambiguous.
  /// - Parameter mayLead: False for layers that are known to have nothing at or below them.
  package func find(_ path: String, through mayLead: (Self) -> Bool = { _ in true }) -> (
    ways: [[Self]], isAmbiguous: Bool
  ) {
    let whole = find(names: [path[...]], mayLead)
    let names = path.split(separator: "/")
    let found = whole.ways.isEmpty && names.count > 1 ? find(names: names, mayLead) : whole
    return (found.ways, found.meanings > 1)
  }

  private func find(names: [Substring], _ mayLead: (Self) -> Bool) -> (
    ways: [[Self]], meanings: Int
  ) {
    guard let wanted = names.first else { return ([[]], 1) }
    var (ways, meanings, inRepeat) = ([[Self]](), 0, 0)
    for child in children {
      if !child.repeatsSibling { (meanings, inRepeat) = (meanings + inRepeat, 0) }
      guard mayLead(child) else { continue }
      let matches = child.name?[...] == wanted || child.familyName == wanted
      var found =
        matches ? child.find(names: Array(names.dropFirst()), mayLead) : (ways: [], meanings: 0)
      // If the rest of the names are not below a match, neither are all of them.
      if !matches || names.count == 1, case let deeper = child.find(names: names, mayLead) {
        found = (found.ways + deeper.ways, found.meanings + deeper.meanings)
      }
      ways += found.ways.map { [child] + $0 }
      inRepeat = max(inRepeat, found.meanings)
    }
    return (ways, meanings + inRepeat)
  }

  /// Every name below it, for suggestions.
  package var descendantNames: [String] {
    children.flatMap { ($0.familyName.map { [String($0)] } ?? []) + $0.descendantNames }
  }

  /// - Parameter way: From the scene's root, which is left out unless it is all there is.
  package static func path(through way: [Self]) -> String {
    guard way.count > 1, let last = way.last else { return "scene" }
    return
      (way.dropFirst().dropLast().compactMap { $0.name } + [last.name ?? "(\(last.type.rawValue))"])
      .joined(separator: "/")
  }
}
