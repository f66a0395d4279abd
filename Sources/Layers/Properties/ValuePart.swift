import Geometry

/// A piece of a value that a key path can name, such as a point's `x`.
struct ValuePart: Sendable {
  let name: String
  let kind: ValueKind
  /// A bit for each of the value's numbers that this part covers.
  let mask: UInt16
  let read: @Sendable (_ whole: Value) -> Value
  let replace: @Sendable (_ part: Value, _ whole: Value) -> Value

  /// - Parameter numbers: The indices of the value's numbers that the part covers.
  @inline(__always)
  fileprivate init<Whole: ValueConvertible, Piece: ValueConvertible>(
    _ name: String, _ field: WritableKeyPath<Whole, Piece> & Sendable,
    _ numbers: ClosedRange<Int>, as kind: ValueKind = Piece.kind
  ) {
    self.name = name
    self.kind = kind
    mask = (1 << numbers.count - 1) << numbers.lowerBound
    read = { Whole(value: $0)?[keyPath: field].value ?? $0 }
    replace = { part, whole in
      guard var result = Whole(value: whole), let piece = Piece(value: part) else { return whole }
      result[keyPath: field] = piece
      return result.value
    }
  }

  fileprivate static let ofPoint = [Self("x", \Point.x, 0...0), Self("y", \Point.y, 1...1)]

  fileprivate static let ofSize = [Self("width", \Point.x, 0...0), Self("height", \Point.y, 1...1)]

  fileprivate static let ofRect = [
    Self("origin", \Rect.origin, 0...1),
    Self("size", \Rect.size, 2...3, as: .size),
    Self("origin.x", \Rect.origin.x, 0...0),
    Self("origin.y", \Rect.origin.y, 1...1),
    Self("size.width", \Rect.size.x, 2...2),
    Self("size.height", \Rect.size.y, 3...3),
  ]

  fileprivate static let ofInsets = [
    Self("top", \Insets.top, 0...0), Self("left", \Insets.left, 1...1),
    Self("bottom", \Insets.bottom, 2...2), Self("right", \Insets.right, 3...3),
  ]

  fileprivate static let ofGradient = [
    Self("gradientType", \GradientStyle.kind, 0...0), Self("colors", \GradientStyle.colors, 1...1),
    Self("locations", \GradientStyle.locations, 2...2),
    Self("startPoint", \GradientStyle.start, 3...3),
    Self("endPoint", \GradientStyle.end, 4...4),
  ]

  fileprivate static let ofTransform = [
    Self("translation", \Transform.flatTranslation, 0...1),
    Self("scale", \Transform.meanScale, 3...5),
    Self("scale.xy", \Transform.flatScale, 3...4),
    Self("rotation", \Transform.rotation.z, 8...8, as: .angle),
    Self("translation.x", \Transform.translation.x, 0...0),
    Self("translation.y", \Transform.translation.y, 1...1),
    Self("translation.z", \Transform.translation.z, 2...2),
    Self("scale.x", \Transform.scale.x, 3...3),
    Self("scale.y", \Transform.scale.y, 4...4),
    Self("scale.z", \Transform.scale.z, 5...5),
    Self("rotation.x", \Transform.rotation.x, 6...6, as: .angle),
    Self("rotation.y", \Transform.rotation.y, 7...7, as: .angle),
    Self("rotation.z", \Transform.rotation.z, 8...8, as: .angle),
    Self("perspective", \Transform.eyeDistance, 9...9),
  ]
}

extension ValueKind {
  var parts: [ValuePart] {
    switch self {
    case .point: ValuePart.ofPoint
    case .size: ValuePart.ofSize
    case .rect: ValuePart.ofRect
    case .insets: ValuePart.ofInsets
    case .gradient: ValuePart.ofGradient
    case .transform: ValuePart.ofTransform
    default: []
    }
  }

  /// The bits of a whole value. One that has no parts counts as a single number.
  var componentMask: UInt16 { parts.reduce(1) { $0 | $1.mask } }
}

extension Transform {
  fileprivate var flatTranslation: Point {
    get { Point(translation.x, translation.y) }
    set { translation = SIMD3(newValue.x, newValue.y, translation.z) }
  }

  fileprivate var meanScale: Double {
    get { scale.x == scale.y && scale.x == scale.z ? scale.z : scale.sum() / 3 }
    set { scale = SIMD3(repeating: newValue) }
  }

  fileprivate var flatScale: Double {
    get { (scale.x + scale.y) / 2 }
    set { scale = SIMD3(newValue, newValue, scale.z) }
  }

  /// 0 stands for no perspective.
  package var eyeDistance: Double {
    get { inverseDistance == 0 ? 0 : 1 / inverseDistance }
    set { inverseDistance = newValue == 0 ? 0 : 1 / newValue }
  }
}
