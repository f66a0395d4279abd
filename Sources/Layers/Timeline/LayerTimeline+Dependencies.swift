import Expressions

/// How a layer's expressions hang together.
extension LayerTimeline {
  /// Makes room for the longest chain of expressions in the latest epoch. The result is a setting
  /// that depends on itself, if there is one.
  package mutating func countPasses() -> Setting? {
    let bound = settings(inEpoch: epochs.count - 1).filter { $0.binding != nil }
    guard !bound.isEmpty else { return nil }
    let read = bound.flatMap { $0.binding?.expression.references.own ?? [] }
    let (links, circular) = read.isEmpty ? ([:], []) : chains()
    guard circular.isEmpty else {
      return bound.last { $0.dependencies.contains { circular.contains($0.variable) } }
    }
    // A variable is right after a pass for each link, and one to begin with.
    passes = max(passes, read.map { links[$0, default: 0] + 2 }.max() ?? 1)
    return nil
  }

  /// How many of the layer's own expressions lie on the longest way to a variable, in the latest epoch.
  package func links(to variable: Variable) -> Int {
    passes == 0 ? 0 : chains().links[variable] ?? 0
  }

  private func chains() -> (links: [Variable: Int], circular: Set<Variable>) {
    var (reads, links) = ([Variable: [Variable]](), [Variable: Int]())
    for (variable, references) in settings(inEpoch: epochs.count - 1).flatMap(\.dependencies) {
      reads[variable] = references.own
    }
    // Each round settles the variables that read only settled ones.
    while case let ready = reads.filter({ $0.value.allSatisfy { reads[$0] == nil } }),
      !ready.isEmpty
    {
      for (variable, sources) in ready {
        (links[variable], reads[variable]) = (sources.map { links[$0, default: 0] + 1 }.max(), nil)
      }
    }
    return (links, Set(reads.keys))
  }

  /// Its variables that are not the same at every time.
  /// - Parameter outer: The same of the parent, of its parent, and so on.
  package func changingVariables(below outer: [Set<Variable>]) -> Set<Variable> {
    var changing = Set(changingProperties.flatMap(\.variables).map(\.variable))
    changing.formUnion(inheritedVariables.filter { outer.first?.contains($0) == true })
    let dependencies = settings.filter { $0.binding != nil }.flatMap(\.dependencies)
    while let next = dependencies.first(where: {
      !changing.contains($0.variable) && $0.reads.areAny(of: [changing] + outer)
    }) {
      changing.insert(next.variable)
    }
    return changing
  }
}

extension Set<Reference> {
  fileprivate var own: [Variable] { filter { $0.levelsUp == 0 }.map(\.variable) }

  /// - Parameter variables: Of a layer, of its parent, and so on.
  package func areAny(of variables: [Set<Variable>]) -> Bool {
    contains { $0.levelsUp < variables.count && variables[$0.levelsUp].contains($0.variable) }
  }
}
