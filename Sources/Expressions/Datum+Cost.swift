/// The steps of work that expressions pay while a scene is read.
extension Datum {
  /// For going through all of it, as a comparison does.
  package var cost: Int {
    switch self {
    case .string(let text), .spelled(let text, _): 1 + text.cost
    case .list(let items): items.reduce(1) { $0 + $1.cost }
    case .object(let members): members.reduce(1) { $0 + $1.key.cost + $1.value.cost }
    case .null, .bool, .number, .color: 1
    }
  }

  /// For finding a key in it, or in each of its items.
  var lookupCost: Int {
    switch self {
    case .list(let items): items.reduce(0) { $0 + 1 + $1.lookupCost }
    case .object(let members): members.reduce(members.count / 2) { $0 + $1.key.cost }
    default: 0
    }
  }

  /// For making it a part of a text.
  fileprivate var textCost: Int { string.map { $0.utf8.count / 3 } ?? 10 * cost }
}

extension Function {
  /// - Parameter limit: Past it, no more arguments are gone through.
  func cost(of arguments: [Datum], upTo limit: Int) -> Int {
    let list = arguments.first?.list
    func sum(_ cost: (Datum) -> Int) -> Int {
      arguments.reduce(0) { $0 > limit ? $0 : $0 + cost($1) }
    }
    return switch self {
    case .element: list == nil ? arguments[0].lookupCost : 0
    case .count, .prefix: list.map { self == .count ? 0 : $0.count / 4 } ?? arguments[0].textCost
    case .min, .max, .sum: (list?.count ?? 0) / 4
    case .add: arguments.contains { $0.string != nil } ? sum(\.textCost) : 0
    case .join: sum(\.textCost)
    case .format: 60 + 5 * (arguments[1].string?.utf8.count ?? 0)
    case .mix: 3 * sum(\.cost)
    default: sum(\.cost)
    }
  }
}
