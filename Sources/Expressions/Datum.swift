import Drawing
import Errors
import PortableMath

/// What a param holds and an expression gives: JSON's values, and colours.
package enum Datum: Equatable, Sendable {
  case null
  case bool(Bool)
  case number(Double)
  case string(String)
  case color(Color)
  /// A string that also reads as a colour, an angle or a time. It is computed with and animated as
  /// that, and shown as it was written.
  indirect case spelled(String, Datum)
  case list([Datum])
  case object([KeyValue])

  package struct KeyValue: Equatable, Sendable {
    package let key: String
    package let value: Datum

    package init(_ key: String, _ value: Datum) {
      self.key = key
      self.value = value
    }
  }

  package var number: Double? {
    switch self {
    case .number(let number), .spelled(_, .number(let number)): number
    default: nil
    }
  }

  package var string: String? {
    switch self {
    case .string(let text), .spelled(let text, _): text
    default: nil
    }
  }

  package var list: [Datum]? {
    if case .list(let items) = self { items } else { nil }
  }

  /// The numbers of a list that holds nothing else.
  package var numbers: [Double]? {
    list.flatMap { items in
      let numbers = items.compactMap(\.number)
      return numbers.count == items.count ? numbers : nil
    }
  }

  package var color: Color? {
    switch self {
    case .color(let color), .spelled(_, .color(let color)): color
    default:
      numbers.flatMap {
        (3...4).contains($0.count) ? Color(channels: SIMD4(($0 + [1]).prefix(4))) : nil
      }
    }
  }

  /// False, null, 0 and what is empty count as false.
  var isTrue: Bool {
    switch self {
    case .null, .bool(false), .number(0), .string(""), .list([]): false
    default: true
    }
  }

  /// How many values it holds, and how deep they lie. Text counts as a value for every 32 bytes, which is
  /// about the memory of one. Counting stops once it has passed `Limits.computedValues`.
  package var extent: (size: Int, depth: Int) {
    var extent = (size: 0, depth: 0)
    _ = measure(at: 0, into: &extent)
    return extent
  }

  /// False once it is too large.
  private func measure(at depth: Int, into extent: inout (size: Int, depth: Int)) -> Bool {
    let bytesPerValue = 32
    extent.size += 1
    extent.depth = max(extent.depth, depth)
    guard extent.size <= Limits.computedValues else { return false }
    switch self {
    case .list(let items): return items.allSatisfy { $0.measure(at: depth + 1, into: &extent) }
    case .object(let members):
      extent.size += members.reduce(0) { $0 + $1.key.utf8.count / bytesPerValue }
      return members.allSatisfy { $0.value.measure(at: depth + 1, into: &extent) }
    case .string(let text): extent.size += text.utf8.count / bytesPerValue
    default: break
    }
    return true
  }

  /// What messages call its type.
  package var kind: String {
    switch self {
    case .null: "null"
    case .bool: "true or false"
    case .number: "a number"
    case .string, .spelled: "a string"
    case .color: "a colour"
    case .list: "a list"
    case .object: "an object"
    }
  }

  /// As it appears inside a longer string.
  package var text: String {
    switch self {
    case .null: ""
    case .bool(let flag): String(flag)
    case .number(let number): number.description(decimals: 6)
    case .string(let text), .spelled(let text, _): text
    case .color(let color):
      (0..<(color.isOpaque ? 3 : 4)).reduce("#") {
        $0 + String(256 + Int(color.clamped.channels[$1] * 255 + 0.5), radix: 16).dropFirst()
      }
    case .list(let items): items.map(\.text).joined(separator: ", ")
    case .object(let members): members.map { "\($0.key): \($0.value.text)" }.joined(separator: ", ")
    }
  }

  /// Combines two values of one shape, number by number. Strings cannot be combined, so they come from
  /// this value or, with `takingItsWords`, from the other. Nil if the shapes differ, or for two strings.
  package func combined(
    with other: Datum, takingItsWords: Bool = false, _ combine: (Double, Double) -> Double
  ) -> Datum? {
    func inner(_ a: Datum, _ b: Datum) -> Datum {
      a.combined(with: b, takingItsWords: takingItsWords, combine) ?? (takingItsWords ? b : a)
    }
    switch (self, other) {
    case (.number(let a), .number(let b)): return .number(combine(a, b))
    case (.color(var a), .color(let b)):
      for lane in 0..<4 { a.channels[lane] = combine(a.channels[lane], b.channels[lane]) }
      return .color(a)
    case (.spelled(let text, let a), .spelled(let otherText, let b)):
      return a.combined(with: b, combine).map { .spelled(takingItsWords ? otherText : text, $0) }
    case (.spelled(_, let a), _): return a.combined(with: other, combine)
    case (_, .spelled(_, let b)): return combined(with: b, combine)
    case (.list(let a), .list(let b)) where a.count == b.count: return .list(zip(a, b).map(inner))
    case (.object(let a), .object(let b)) where a.map(\.key) == b.map(\.key):
      return .object(zip(a, b).map { KeyValue($0.key, inner($0.value, $1.value)) })
    default: return nil
    }
  }
}
