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
        Part("translation", \Transform.flatTranslation, lanes: ["translation.x", "translation.y"]),
        Part("scale", \Transform.meanScale, lanes: ["scale.x", "scale.y", "scale.z"]),
        Part("scale.xy", \Transform.flatScale, lanes: ["scale.x", "scale.y"]),
        Part("rotation", \Transform.rotation.z, as: .angle, lanes: ["rotation.z"]),
        Part("translation.x", \Transform.translation.x),
        Part("translation.y", \Transform.translation.y),
        Part("translation.z", \Transform.translation.z),
        Part("scale.x", \Transform.scale.x),
        Part("scale.y", \Transform.scale.y),
        Part("scale.z", \Transform.scale.z),
        Part("rotation.x", \Transform.rotation.x, as: .angle),
        Part("rotation.y", \Transform.rotation.y, as: .angle),
        Part("rotation.z", \Transform.rotation.z, as: .angle),
        Part("perspective", \Transform.eyeDistance),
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
  fileprivate var flatTranslation: Point {
    get { Point(translation.x, translation.y) }
    set { (translation.x, translation.y) = (newValue.x, newValue.y) }
  }

  fileprivate var meanScale: Double {
    get { scale.x == scale.y && scale.x == scale.z ? scale.z : scale.sum() / 3 }
    set { scale = SIMD3(repeating: newValue) }
  }

  fileprivate var flatScale: Double {
    get { (scale.x + scale.y) / 2 }
    set { (scale.x, scale.y) = (newValue, newValue) }
  }

  /// 0 stands for no perspective.
  package var eyeDistance: Double {
    get { nearness == 0 ? 0 : 1 / nearness }
    set { nearness = newValue == 0 ? 0 : 1 / newValue }
  }
}
