import Drawing
import Geometry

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

extension Color?: ValueConvertible {
  static var kind: ValueKind { .color }
  init?(value: Value) { if case .color(let own) = value { self = own } else { return nil } }
  var value: Value { .color(self) }
}

extension [Double]: ValueConvertible {
  static var kind: ValueKind { .lengths }
  init?(value: Value) { if case .numbers(let own) = value { self = own } else { return nil } }
  var value: Value { .numbers(self) }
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
