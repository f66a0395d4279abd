import Diagnostics
import Expressions
import Geometry

/// A model value for a key path.
package struct Setting: Sendable {
  package let property: Property
  /// With a binding, this is what it gave when it was read, and stands in wherever it gives nothing.
  package var value: Value
  package var binding: Binding?
  /// Counts the settings that states and steps make on one layer, from 1.
  var serial = 0

  package init(_ property: Property, _ value: Value, binding: Binding? = nil) {
    (self.property, self.value, self.binding) = (property, value, binding)
  }

  package static func frame(_ rect: Rect) -> Setting {
    Setting(.row("frame", \.frame, ""), .rect(rect))
  }

  func apply(in scope: Scope?, to state: inout LayerState) {
    property.write(scope.flatMap { try? binding?.value($0) } ?? value, &state)
  }

  /// Each of the layer's own variables that this sets, with what it reads for that.
  package var dependencies: [(variable: Variable, reads: Set<Reference>)] {
    property.variables.map { variable, element in
      guard let expression = binding?.expression else { return (variable, []) }
      if case .list(let items) = expression.form, let element, element < items.count {
        return (variable, items[element].references)
      }
      return (variable, expression.references)
    }
  }
}

/// An expression that is evaluated afresh for every frame.
package final class Binding: Sendable {
  package let expression: Expression
  /// Tells its reader where it was written.
  package let origin: Int
  private let convert: @Sendable (Datum, WorkBudget?) throws(ExpressionError) -> Value

  package init(
    _ expression: Expression, origin: Int,
    convert: @escaping @Sendable (Datum, WorkBudget?) throws(ExpressionError) -> Value
  ) {
    (self.expression, self.origin, self.convert) = (expression, origin, convert)
  }

  package func value(_ scope: Scope) throws(ExpressionError) -> Value {
    try convert(expression.value(in: scope), scope.work)
  }
}

extension Property {
  /// The key path of one of a layer's params.
  package static func param(_ name: String, slot: Int, kind: ValueKind) -> Property {
    Property(
      name: "params.\(name)", alias: nil, kind: kind, help: "", owner: nil, isAnimatable: true,
      footprint: ["params.\(slot)"],
      read: { .datum(slot < $0.params.count ? $0.params[slot] : .null) },
      write: { value, state in
        // A blank state has no params.
        if case .datum(let datum) = value, slot < state.params.count { state.params[slot] = datum }
      })
  }

  package static let hidden = Property.row("hidden", \.isHidden, "")

  /// 1 for a layer that is shown and 0 for one that is hidden. Scenes cannot name it; `show` and
  /// `hide` fade it.
  package static let visibility = Property.row("hidden", \.visibility, "")

  static func variables(in footprint: Set<String>, of kind: ValueKind) -> [(
    variable: Variable, element: Int?
  )] {
    footprint.sorted().compactMap { lane in
      let first: Int? = kind == .rect ? 2 : kind == .size ? 0 : nil
      switch lane {
      case "bounds.width": return (.width, first)
      case "bounds.height": return (.height, first.map { $0 + 1 })
      case "cornerRadius.value": return (.cornerRadius, nil)
      default:
        return lane.hasPrefix("params.") ? Int(lane.dropFirst(7)).map { (.param($0), nil) } : nil
      }
    }
  }
}
