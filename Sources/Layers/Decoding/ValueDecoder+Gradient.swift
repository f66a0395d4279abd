import Expressions

/// A shape's gradient is an object with the keys of a gradient layer.
private let gradientKeys = ValueKind.gradient.parts.map { part in
  ValueKey(
    part.name, ValueType(Schema(part.kind)) { $0.value(of: part.kind) },
    Property.named(part.name)?.help ?? "",
    requiredLike: part.kind == .colors ? #"["red", "blue"]"# : nil)
}

extension Schema {
  static var gradient: Schema {
    object(gradientKeys).described(as: "Colours that blend into one another.")
  }
}

extension ValueDecoder {
  func gradient() -> Value? {
    guard
      let object = object(#"an object such as {"colors": ["red", "blue"]}"#, withKeys: gradientKeys)
    else { return nil }
    var result = GradientStyle().value
    var isComplete = true
    for (key, part) in zip(gradientKeys, ValueKind.gradient.parts) where object.has(key) {
      if let value = object[key] {
        result = part.replace(value, result)
      } else {
        isComplete = false
      }
    }
    guard isComplete, let gradient = GradientStyle(value: result) else { return nil }
    let counts = (colors: gradient.colors.count, locations: gradient.locations.values.count)
    guard counts.locations > 0, counts.locations != counts.colors else { return result }
    return fail(
      #""locations" needs one number for each of the \#(counts.colors) colours, not \#(counts.locations)"#
    )
  }
}
