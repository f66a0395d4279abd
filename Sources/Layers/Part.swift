import Geometry

/// A piece of a value that a key path can name, such as a point's `x`.
struct Part: Sendable {
  let name: String
  let kind: ValueKind
  /// The value's numbers that this part covers.
  let lanes: [String]
  let read: @Sendable (_ whole: Value) -> Value
  let replace: @Sendable (_ part: Value, _ whole: Value) -> Value

  @inline(__always)
  fileprivate init<Whole: ValueConvertible, Piece: ValueConvertible>(
    _ name: String, _ field: WritableKeyPath<Whole, Piece> & Sendable,
    as kind: ValueKind = Piece.kind, lanes: [String]? = nil
  ) {
    (self.name, self.kind, self.lanes) = (name, kind, lanes ?? [name])
    read = { Whole(value: $0)?[keyPath: field].value ?? $0 }
    replace = { part, whole in
      guard var result = Whole(value: whole), let piece = Piece(value: part) else { return whole }
      result[keyPath: field] = piece
      return result.value
    }
  }
}

extension ValueKind {
  var parts: [Part] {
    switch self {
    case .point: [Part("x", \Point.x), Part("y", \Point.y)]
    case .size: [Part("width", \Point.x), Part("height", \Point.y)]
    case .rect:
      [
        Part("origin", \Rect.origin, lanes: ["x", "y"]),
        Part("size", \Rect.size, as: .size, lanes: ["width", "height"]),
        Part("origin.x", \Rect.origin.x, lanes: ["x"]),
        Part("origin.y", \Rect.origin.y, lanes: ["y"]),
        Part("size.width", \Rect.size.x, lanes: ["width"]),
        Part("size.height", \Rect.size.y, lanes: ["height"]),
      ]
    case .transform:
      [
        Part("translation", \Transform.translation, lanes: ["translation.x", "translation.y"]),
        Part("scale", \Transform.meanScale, lanes: ["scale.x", "scale.y", "scale.z"]),
        Part("scale.xy", \Transform.flatScale, lanes: ["scale.x", "scale.y"]),
        Part("rotation", \Transform.rotation, as: .angle, lanes: ["rotation.z"]),
        Part("translation.x", \Transform.translation.x),
        Part("translation.y", \Transform.translation.y),
        Part("scale.x", \Transform.scale.x),
        Part("scale.y", \Transform.scale.y),
        Part("scale.z", \Transform.scaleZ),
        Part("rotation.z", \Transform.rotation, as: .angle),
      ]
    default: []
    }
  }

  /// The lanes of a whole value.
  var lanes: [String] {
    let lanes = parts.flatMap(\.lanes)
    return lanes.isEmpty ? ["value"] : lanes
  }
}

extension Transform {
  fileprivate var meanScale: Double {
    get { scale.x == scale.y && scale.x == scaleZ ? scaleZ : (scale.x + scale.y + scaleZ) / 3 }
    set { (flatScale, scaleZ) = (newValue, newValue) }
  }

  fileprivate var flatScale: Double {
    get { (scale.x + scale.y) / 2 }
    set { scale = Point(newValue, newValue) }
  }
}
