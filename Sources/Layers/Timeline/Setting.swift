import Diagnostics
import Expressions
import Geometry

/// A model value for a key path.
package struct Setting: Sendable {
  package let property: Property
  /// With a binding, this is the expression's first value. It stands in whenever the expression fails.
  package var value: Value
  package var binding: Binding?
  /// Counts the settings that states and steps make on one layer, from 1.
  var serial = 0

  package init(_ property: Property, _ value: Value, binding: Binding? = nil) {
    self.property = property
    self.value = value
    self.binding = binding
  }

  package static func frame(_ rect: Rect) -> Setting {
    Setting(.row("frame", \.frame, ""), .rect(rect))
  }

  func value(in scope: Scope?) -> Value { scope.flatMap { try? binding?.value($0) } ?? value }

  func apply(in scope: Scope?, to state: inout LayerState) {
    let value = value(in: scope)
    if case .geometry = property.components.value {
      state.noteSetting(of: property.components, to: value)
    }
    property.write(value, &state)
  }

  /// Whether a layer is laid out because it has this setting.
  package var startsLayout: Bool {
    if case .automaticSize = value { return true }
    guard property.isReadByLayout else { return false }
    return property.startsLayout
      || (property.components.overlaps(.size)
        && binding?.expression.mentions(["fit", "fill"]) == true)
  }

  /// Each of the layer's own variables that this sets, with what the expression for that variable reads.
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
