import Assets
import Drawing
import Geometry
import Text

/// A type that a layer stores and that an animation can carry as a `Value`.
protocol ValueConvertible: Sendable {
  /// The kind of a property of this type, unless its row in the table says otherwise.
  static var kind: ValueKind { get }
  init?(value: Value)
  var value: Value { get }
}

extension Double: ValueConvertible {
  static var kind: ValueKind { .number }
  init?(value: Value) { if case .number(let own) = value { self = own } else { return nil } }
  var value: Value { .number(self) }
}

extension Point: ValueConvertible {
  static var kind: ValueKind { .point }
  init?(value: Value) { if case .pair(let own) = value { self = own } else { return nil } }
  var value: Value { .pair(self) }
}

extension Rect: ValueConvertible {
  static var kind: ValueKind { .rect }
  init?(value: Value) { if case .rect(let own) = value { self = own } else { return nil } }
  var value: Value { .rect(self) }
}

extension Path: ValueConvertible {
  static var kind: ValueKind { .path }
  init?(value: Value) { if case .path(let own) = value { self = own } else { return nil } }
  var value: Value { .path(self) }
}

extension Transform: ValueConvertible {
  static var kind: ValueKind { .transform }
  init?(value: Value) { if case .transform(let own) = value { self = own } else { return nil } }
  var value: Value { .transform(self) }
}

extension Bool: ValueConvertible {
  static var kind: ValueKind { .flag }
  init?(value: Value) { if case .flag(let own) = value { self = own } else { return nil } }
  var value: Value { .flag(self) }
}

extension Corners: ValueConvertible {
  static var kind: ValueKind { .corners }
  init?(value: Value) { if case .corners(let own) = value { self = own } else { return nil } }
  var value: Value { .corners(self) }
}

extension String: ValueConvertible {
  static var kind: ValueKind { .text }
  init?(value: Value) { if case .text(let own) = value { self = own } else { return nil } }
  var value: Value { .text(self) }
}

extension GradientStyle.Locations: ValueConvertible {
  static var kind: ValueKind { .locations }
  init?(value: Value) { if case .locations(let own) = value { values = own } else { return nil } }
  var value: Value { .locations(values) }
}

/// A type that a property may lack. Swift lets `Optional` conform only once, so it asks the type.
protocol Omittable: Sendable {
  static var optional: Embedding<Self?> { get }
}

extension Optional: ValueConvertible where Wrapped: Omittable {
  static var kind: ValueKind { Wrapped.optional.kind }
  init?(value: Value) {
    if let own = Wrapped.optional.unwrap(value) { self = own } else { return nil }
  }
  var value: Value { Wrapped.optional.wrap(self) }
}

extension Color: Omittable {
  static var optional: Embedding<Color?> {
    Embedding(.color, Value.color) { if case .color(let own) = $0 { .some(own) } else { nil } }
  }
}

extension FontFamily: Omittable {
  static var optional: Embedding<FontFamily?> {
    Embedding(.font, Value.font) { if case .font(let own) = $0 { .some(own) } else { nil } }
  }
}

extension Image: Omittable {
  static var optional: Embedding<Image?> {
    Embedding(.image, Value.image) { if case .image(let own) = $0 { .some(own) } else { nil } }
  }
}

/// Likewise, a type that a property holds a list of.
protocol Listable: Sendable {
  static var list: Embedding<[Self]> { get }
}

extension Array: ValueConvertible where Element: Listable {
  static var kind: ValueKind { Element.list.kind }
  init?(value: Value) { if let own = Element.list.unwrap(value) { self = own } else { return nil } }
  var value: Value { Element.list.wrap(self) }
}

extension Double: Listable {
  static var list: Embedding<[Double]> {
    Embedding(.lengths, Value.numbers) { if case .numbers(let own) = $0 { own } else { nil } }
  }
}

extension Color: Listable {
  static var list: Embedding<[Color]> {
    Embedding(.colors, Value.colors) { if case .colors(let own) = $0 { own } else { nil } }
  }
}

/// The case of `Value` that carries a type.
struct Embedding<Payload> {
  let kind: ValueKind
  let wrap: (Payload) -> Value
  let unwrap: (Value) -> Payload?

  init(
    _ kind: ValueKind, _ wrap: @escaping (Payload) -> Value, unwrap: @escaping (Value) -> Payload?
  ) {
    (self.kind, self.wrap, self.unwrap) = (kind, wrap, unwrap)
  }
}

extension ValueConvertible where Self: CaseIterable & RawRepresentable<String> {
  static var kind: ValueKind { .choice(allCases.map(\.rawValue)) }
  init?(value: Value) {
    if case .choice(let name) = value { self.init(rawValue: name) } else { return nil }
  }
  var value: Value { .choice(rawValue) }
}

extension FillRule: ValueConvertible {}
extension LineCap: ValueConvertible {}
extension LineJoin: ValueConvertible {}
extension CornerCurve: ValueConvertible {}
extension BlendMode: ValueConvertible {}
extension Gradient.Kind: ValueConvertible {}
extension TextAlignment: ValueConvertible {}
extension VerticalAlignment: ValueConvertible {}
extension Truncation: ValueConvertible {}
extension Gravity: ValueConvertible {}
extension Emission.Shape: ValueConvertible {}
extension Emission.Mode: ValueConvertible {}
extension Emission.RenderMode: ValueConvertible {}
