import Expressions

/// How the expressions of one layer read that layer's own variables.
package struct DependencyGraph {
  /// The variables that are set, each after all those that it reads. Cycles are left out.
  private(set) var order: [Variable] = []
  /// The variables that are on a cycle, or that read one that is.
  private(set) var circular: Set<Variable> = []
  private var depths: [Variable: Int] = [:]

  /// Sorts the variables topologically, by Kahn's algorithm.
  /// - Parameter settings: Of those that set the same variable, the last one counts.
  init(_ settings: [Setting]) {
    var sources: [Variable: [Variable]] = [:]
    var variables: [Variable] = []
    for (variable, reads) in settings.flatMap(\.dependencies) {
      if sources.updateValue(reads.ownVariables, forKey: variable) == nil {
        variables.append(variable)
      }
    }
    var readers: [Variable: [Variable]] = [:]
    var unsortedSources: [Variable: Int] = [:]
    for variable in variables {
      for source in sources[variable, default: []] where sources[source] != nil {
        readers[source, default: []].append(variable)
        unsortedSources[variable, default: 0] += 1
      }
    }
    order = variables.filter { unsortedSources[$0] == nil }
    var next = 0
    while next < order.count {
      let variable = order[next]
      next += 1
      depths[variable] = sources[variable]?.map { depth(of: $0) + 1 }.max()
      for reader in readers[variable, default: []] {
        unsortedSources[reader, default: 0] -= 1
        if unsortedSources[reader] == 0 { order.append(reader) }
      }
    }
    circular = Set(variables).subtracting(order)
  }

  /// The length of the longest chain of the layer's own expressions that leads to a variable.
  package func depth(of variable: Variable) -> Int { depths[variable] ?? 0 }
}

extension Set<Reference> {
  /// The variables of the layer that the expression stands in.
  var ownVariables: [Variable] { lazy.filter { $0.levelsUp == 0 }.map(\.variable) }

  /// - Parameter variables: Of a layer, of its parent, and so on.
  package func areAny(of variables: [Set<Variable>]) -> Bool {
    contains { $0.levelsUp < variables.count && variables[$0.levelsUp].contains($0.variable) }
  }
}
