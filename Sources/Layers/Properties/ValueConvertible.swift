import Assets
import Drawing
import Geometry
import Locales
import SVG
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

extension Insets: ValueConvertible {
  static var kind: ValueKind { .insets }
  init?(value: Value) {
    guard case .rect(let own) = value else { return nil }
    self.init(top: own.origin.x, left: own.origin.y, bottom: own.size.x, right: own.size.y)
  }
  var value: Value { .rect(Rect(top, left, bottom, right)) }
}

extension StyledText: ValueConvertible {
  static var kind: ValueKind { .text }
  init?(value: Value) { if case .text(let own) = value { self = own } else { return nil } }
  var value: Value { .text(self) }
}

extension GradientStyle: ValueConvertible {
  static var kind: ValueKind { .gradient }
  init?(value: Value) { if case .gradient(let own) = value { self = own } else { return nil } }
  var value: Value { .gradient(self) }
}

extension GradientStyle.Locations: ValueConvertible {
  static var kind: ValueKind { .locations }
  init?(value: Value) { if case .locations(let own) = value { values = own } else { return nil } }
  var value: Value { .locations(values) }
}

/// A type that a property holds an optional of. Swift lets `Optional` conform to `ValueConvertible` only once,
/// so the wrapped type says how it is converted.
protocol OptionalValue: Sendable {
  static var optional: ValueCase<Self?> { get }
}

extension Optional: ValueConvertible where Wrapped: OptionalValue {
  static var kind: ValueKind { Wrapped.optional.kind }
  init?(value: Value) {
    if let own = Wrapped.optional.unwrap(value) { self = own } else { return nil }
  }
  var value: Value { Wrapped.optional.wrap(self) }
}

extension Color: OptionalValue {
  static var optional: ValueCase<Color?> {
    ValueCase(.color, Value.color) { if case .color(let own) = $0 { .some(own) } else { nil } }
  }
}

extension FontFamily: OptionalValue {
  static var optional: ValueCase<FontFamily?> {
    ValueCase(.font, Value.font) { if case .font(let own) = $0 { .some(own) } else { nil } }
  }
}

extension ImageContents: OptionalValue {
  static var optional: ValueCase<ImageContents?> {
    ValueCase(.image, Value.image) { if case .image(let own) = $0 { .some(own) } else { nil } }
  }
}

extension LocaleTag: OptionalValue {
  static var optional: ValueCase<LocaleTag?> {
    ValueCase(.locale, Value.locale) { if case .locale(let own) = $0 { .some(own) } else { nil } }
  }
}

extension StackAlignment: OptionalValue {
  static var optional: ValueCase<StackAlignment?> {
    func wrap(_ alignment: StackAlignment?) -> Value { .choice(alignment?.rawValue ?? "auto") }
    return ValueCase(.choice(["auto"] + names), wrap) {
      if case .choice(let name) = $0 { .some(StackAlignment(rawValue: name)) } else { nil }
    }
  }
}

/// A type that a property holds a list of. It says how such a list is converted.
protocol ListElement: Sendable {
  static var list: ValueCase<[Self]> { get }
}

extension Array: ValueConvertible where Element: ListElement {
  static var kind: ValueKind { Element.list.kind }
  init?(value: Value) { if let own = Element.list.unwrap(value) { self = own } else { return nil } }
  var value: Value { Element.list.wrap(self) }
}

extension Double: ListElement {
  static var list: ValueCase<[Double]> {
    ValueCase(.lengths, Value.numbers) { if case .numbers(let own) = $0 { own } else { nil } }
  }
}

extension Color: ListElement {
  static var list: ValueCase<[Color]> {
    ValueCase(.colors, Value.colors) { if case .colors(let own) = $0 { own } else { nil } }
  }
}

/// The case of `Value` that carries a type.
struct ValueCase<Payload> {
  let kind: ValueKind
  let wrap: (Payload) -> Value
  let unwrap: (Value) -> Payload?

  init(
    _ kind: ValueKind, _ wrap: @escaping (Payload) -> Value, unwrap: @escaping (Value) -> Payload?
  ) {
    self.kind = kind
    self.wrap = wrap
    self.unwrap = unwrap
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
extension Axis: ValueConvertible {}
extension StackAlignment: ValueConvertible {}
extension StackDistribution: ValueConvertible {}
extension Gravity: ValueConvertible {}
extension Emission.Shape: ValueConvertible {}
extension Emission.Mode: ValueConvertible {}
extension Emission.RenderMode: ValueConvertible {}
