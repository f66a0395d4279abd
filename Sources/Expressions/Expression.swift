import Diagnostics
import Errors

/// Why an expression cannot be read, or has no value.
package struct ExpressionError: Error, Sendable {
  /// A byte of the file that it is in.
  package let offset: Int
  package let message: String

  package init(at offset: Int, _ message: String) {
    self.offset = offset
    self.message = message
  }
}

/// A parsed expression, or a JSON value with some in it. It cannot loop, so it always ends.
package struct Expression: Sendable {
  package indirect enum Form: Sendable {
    case constant(Datum)
    case reference(Reference)
    case list([Expression])
    case object([(key: String, value: Expression)])
    /// Pieces that are formatted and joined.
    case text([Expression])
    case member(Expression, String)
    /// Only the branch that is chosen is evaluated. `&&` and `||` are written as this too.
    case choice(Expression, Expression, Expression)
    case call(Function, [Expression])
  }

  package let form: Form
  let offset: Int

  package init(_ form: Form, at offset: Int) {
    self.form = form
    self.offset = offset
  }

  private var parts: [Expression] {
    switch form {
    case .constant, .reference: []
    case .list(let items), .text(let items), .call(_, let items): items
    case .object(let members): members.map(\.value)
    case .member(let whole, _): [whole]
    case .choice(let condition, let yes, let no): [condition, yes, no]
    }
  }

  package var references: Set<Reference> {
    var found: Set<Reference> = []
    func visit(_ expression: Expression) {
      if case .reference(let reference) = expression.form { found.insert(reference) }
      for part in expression.parts { visit(part) }
    }
    visit(self)
    return found
  }

  /// Whether one of some words is written anywhere in it, as a whole string.
  package func mentions(_ words: [String]) -> Bool {
    if case .constant(let datum) = form {
      return (datum.list ?? [datum]).contains {
        $0.string.map { words.contains($0.folded) } == true
      }
    }
    return parts.contains { $0.mentions(words) }
  }

  /// Whether it may have no value for some numbers, though it has one for others.
  package var canFail: Bool {
    switch form {
    case .choice, .call(.sqrt, _), .call(.element, _): return true
    case .call(.divide, let pair), .call(.remainder, let pair):
      return !pair[1].references.isEmpty || pair[0].canFail
    default: return parts.contains(where: \.canFail)
    }
  }

  package func value(in scope: Scope) throws(ExpressionError) -> Datum {
    func values(_ items: [Expression]) throws(ExpressionError) -> [Datum] {
      try items.map { item throws(ExpressionError) in try item.value(in: scope) }
    }
    func call(_ function: Function, _ items: [Expression]) throws(ExpressionError) -> Datum {
      let arguments = try values(items)
      do {
        return try function.apply(to: arguments, locale: scope.locale)
      } catch {
        throw failure(error.message)
      }
    }
    switch form {
    case .constant(let datum): return datum
    case .reference(let reference):
      guard let datum = scope[reference] else { throw failure("this is not known yet") }
      return datum
    case .list(let items): return try checkingSize(.list(values(items)))
    case .object(let members):
      let results = try values(members.map(\.value))
      return try checkingSize(.object(zip(members, results).map { Datum.KeyValue($0.key, $1) }))
    case .text(let pieces): return try call(.join, pieces)
    case .member(let whole, let key): return try member(key, of: whole.value(in: scope))
    case .choice(let condition, let yes, let no):
      return try (condition.value(in: scope).isTrue ? yes : no).value(in: scope)
    case .call(let function, let arguments): return try call(function, arguments)
    }
  }

  /// Params that each hold the one before twice would soon be too large to go through.
  private func checkingSize(_ datum: Datum) throws(ExpressionError) -> Datum {
    let extent = datum.extent
    guard extent.size <= Limits.computedValues else {
      throw failure("this holds more than the limit of \(Limits.computedValues) values")
    }
    guard extent.depth <= Limits.nesting else {
      throw failure("this holds values that are nested over \(Limits.nesting) deep")
    }
    return datum
  }

  /// Of a list, it gives that member of each item.
  private func member(_ key: String, of whole: Datum) throws(ExpressionError) -> Datum {
    switch whole {
    case .list(let items):
      return .list(try items.map { item throws(ExpressionError) in try member(key, of: item) })
    case .object(let members):
      if let found = members.first(where: { $0.key == key }) { return found.value }
      throw failure(
        "there is no \(key.quoted) here; \(Spelling.advice(for: key, among: members.map(\.key)))")
    default: throw failure("\(key.quoted) is read from an object, not from \(whole.kind)")
    }
  }

  private func failure(_ message: String) -> ExpressionError {
    ExpressionError(at: offset, message)
  }
}
