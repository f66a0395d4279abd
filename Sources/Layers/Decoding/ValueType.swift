import Expressions
import Geometry

/// A form that a value can have in a scene: how it is decoded, and what the JSON Schema says of it.
package struct ValueType<Decoded>: Sendable {
  package let schema: @Sendable () -> Schema
  package let decode: @Sendable (ValueDecoder) -> Decoded?

  package init(
    _ schema: @autoclosure @escaping @Sendable () -> Schema,
    decode: @escaping @Sendable (ValueDecoder) -> Decoded?
  ) {
    self.schema = schema
    self.decode = decode
  }

  package static func list<Item>(of item: ValueType<Item>) -> Self where Decoded == [Item] {
    Self(.list(of: item.schema())) { $0.list(of: item.decode) }
  }
}

extension ValueType<Double> {
  package static var number: Self { Self(.number) { $0.number() } }
  package static var time: Self { Self(.named("time")) { $0.time() } }
  package static var angle: Self { Self(.named("angle")) { $0.angle() } }

  package static var positiveNumber: Self { number.limited(to: "above 0") { $0 > 0 } }
  package static var positiveTime: Self { time.limited(to: "above 0") { $0 > 0 } }
  package static var nonNegativeNumber: Self { number.limited(to: "0 or more") { $0 >= 0 } }
  package static var nonNegativeTime: Self { time.limited(to: "0 or more") { $0 >= 0 } }

  /// - Parameter wanted: The valid numbers, in words.
  package func limited(to wanted: String, _ isValid: @escaping @Sendable (Double) -> Bool) -> Self {
    Self(schema()) { $0.check(decode($0), is: wanted, isValid) }
  }
}

extension ValueType<Bool> {
  package static var flag: Self { Self(.flag) { $0.flag() } }
}

extension ValueType<String> {
  package static var string: Self { Self(.text) { $0.string() } }
  package static var name: Self { Self(.text) { $0.name() } }
}

extension ValueType<Point> {
  package static var point: Self { Self(Schema(.point)) { $0.point() } }
  package static var size: Self { Self(Schema(.size)) { $0.size() } }
}

extension ValueType<Rect> {
  package static var rect: Self { Self(Schema(.rect)) { $0.rect() } }
}

extension ValueType<Datum> {
  package static var anything: Self { Self(.anything) { $0.datum } }
}

extension ValueType where Decoded: NamedChoice {
  package static var choice: Self { Self(.choice(Decoded.names)) { $0.choice(of: Decoded.self) } }
}
