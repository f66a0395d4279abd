import Diagnostics
import Drawing
import Errors
import Locales
import PortableMath

/// The operators and functions of expressions, by the names that they are written with.
package enum Function: String, CaseIterable, Sendable {
  case add = "+"
  case subtract = "-"
  case multiply = "*"
  case divide = "/"
  case remainder = "%"
  case not = "!"
  case less = "<"
  case atMost = "<="
  case greater = ">"
  case atLeast = ">="
  case equal = "=="
  case unequal = "!="
  case element = "[]"
  case join = "${}"
  case min, max, clamp, mix, round, floor, ceil, abs, sqrt, sin, cos
  case count, sum, prefix, format, lighten, darken, alpha

  /// A number that falls short of a whole one by this much is a rounding error, and counts as that.
  private static var wholeNumberSlack: Double { 1e-9 }

  package static var named: [Function] { allCases.filter { $0.rawValue.allSatisfy(\.isLetter) } }

  /// How many arguments a named function takes.
  var arity: ClosedRange<Int> {
    switch self {
    case .min, .max: 1...1000
    case .clamp, .mix: 3...3
    case .round: 1...2
    case .prefix, .format, .lighten, .darken, .alpha: 2...2
    default: 1...1
    }
  }

  func apply(to arguments: [Datum], locale: LocaleTag?) throws(Failure) -> Datum {
    func need<Part>(_ index: Int, _ part: (Datum) -> Part?, _ kind: String) throws(Failure)
      -> Part
    {
      if let part = part(arguments[index]) { return part }
      var found = arguments[index].string.map { "the string \($0.quoted)" } ?? arguments[index].kind
      if let odd = arguments[index].list?.first(where: { $0.number == nil }) {
        found += " with \(odd.string?.quoted ?? odd.kind) in it"
      }
      throw Failure("\(rawValue.quoted) needs \(kind), not \(found)")
    }
    func number(_ index: Int) throws(Failure) -> Double { try need(index, \.number, "a number") }
    func numbers() throws(Failure) -> [Double] {
      try arguments.indices.map { index throws(Failure) in try number(index) }
    }

    switch self {
    case .not: return .bool(!arguments[0].isTrue)
    case .equal, .unequal:
      return .bool(Self.areEqual(arguments[0], arguments[1]) == (self == .equal))
    case .less, .atMost, .greater, .atLeast:
      if case (.string(let a), .string(let b)) = (arguments[0], arguments[1]) {
        return compare(a, b)
      }
      return try compare(number(0), number(1))
    case .join, .add:
      if self == .add, let a = arguments[0].number, let b = arguments[1].number {
        return try finite(a + b)
      }
      if self == .add, arguments.allSatisfy({ $0.string == nil }) {
        return try .number(number(0) + number(1))
      }
      var text = ""
      for argument in arguments {
        text += argument.text
        guard text.utf8.count <= Limits.textBytes else {
          throw Failure("this text is over the limit of \(Limits.textBytes) bytes")
        }
      }
      guard !text.hasTooManyMarks else { throw Failure(String.tooManyMarks) }
      return .string(text)
    case .element: return try element(of: arguments[0], at: arguments[1])
    case .min, .max:
      let all =
        arguments.count == 1
        ? try need(0, \.numbers, "several numbers or a list of them") : try numbers()
      return try finite((self == .min ? all.min() : all.max()) ?? .nan)
    case .mix:
      let amount = try number(2)
      guard
        let blend = arguments[0].combined(with: arguments[1], { $0.lerp(to: $1, by: amount) })
      else {
        throw Failure(#""mix" needs two numbers, colours or lists of one length"#)
      }
      if case .spelled(_, let meaning) = blend { return meaning } else { return blend }
    case .count:
      if let text = arguments[0].string { return .number(Double(text.count)) }
      return .number(Double(try need(0, \.list, "a list or a string").count))
    case .sum: return try finite(need(0, \.numbers, "a list of numbers").reduce(0, +))
    case .prefix:
      let count = Int((try number(1) + Self.wholeNumberSlack).clamped(to: 0...1e9))
      return arguments[0].list.map { .list(Array($0.prefix(count))) }
        ?? .string(String(arguments[0].text.prefix(count)))
    case .format:
      guard let pattern = NumberPattern(try need(1, \.string, "a pattern such as '#,##0.0'")) else {
        throw Failure(#""format" needs a pattern with a 0 or a # in it, such as '#,##0.0'"#)
      }
      return .string(try pattern.text(for: number(0), separators: NumberSeparators(of: locale)))
    case .lighten, .darken, .alpha:
      let color = try need(0, \.color, "a colour")
      let amount = try number(1)
      let channels = self == .lighten ? color.channels + amount : color.channels * (1 - amount)
      return .color(
        (self == .alpha
          ? color.withAlpha(amount) : Color(channels: channels).withAlpha(color.alpha)).clamped)
    default: return try finite(calculate(numbers()))
    }
  }

  private func calculate(_ x: [Double]) -> Double {
    switch self {
    case .subtract: x.count == 1 ? -x[0] : x[0] - x[1]
    case .multiply: x[0] * x[1]
    case .divide: x[0] / x[1]
    case .remainder: x[0].truncatingRemainder(dividingBy: x[1])
    case .clamp: Swift.min(Swift.max(x[0], x[1]), x[2])
    case .round: Self.round(x[0], decimals: x.count == 1 ? 0 : Int(x[1].clamped(to: -15...15)))
    case .floor: x[0].rounded(.down)
    case .ceil: x[0].rounded(.up)
    case .abs: x[0].magnitude
    case .sqrt: x[0].squareRoot()
    case .sin: Math.sinCos(x[0]).sin
    case .cos: Math.sinCos(x[0]).cos
    default: .nan
    }
  }

  private static func round(_ number: Double, decimals: Int) -> Double {
    let unit = (0..<decimals.magnitude).reduce(1.0) { unit, _ in unit * 10 }
    return decimals < 0 ? (number / unit).rounded() * unit : (number * unit).rounded() / unit
  }

  private func finite(_ result: Double) throws(Failure) -> Datum {
    if result.isFinite { return .number(result) }
    throw Failure(
      self == .divide || self == .remainder
        ? "this divides by 0" : "\(rawValue.quoted) has no finite result here")
  }

  private func compare<Subject: Comparable>(_ a: Subject, _ b: Subject) -> Datum {
    .bool(self == .less ? a < b : self == .atMost ? a <= b : self == .greater ? a > b : a >= b)
  }

  private static func areEqual(_ a: Datum, _ b: Datum) -> Bool {
    if let a = a.string, let b = b.string { return a == b }
    if let a = a.number, let b = b.number { return a == b }
    return a == b || (a.color != nil && a.list == nil && a.color == b.color)
  }

  private func element(of whole: Datum, at place: Datum) throws(Failure) -> Datum {
    if case .object(let members) = whole, let key = place.string {
      if let found = members.first(where: { $0.key == key }) { return found.value }
      throw Failure(
        "there is no \(key.quoted) here; \(Spelling.advice(for: key, among: members.map(\.key)))")
    }
    guard let items = whole.list, let number = place.number else {
      throw Failure("[ ] takes a number after a list, or a string after an object")
    }
    guard case let index = (number + Self.wholeNumberSlack).rounded(.down), index >= 0,
      index < Double(items.count)
    else {
      throw Failure(
        "there is no item \(number.description(decimals: 6)) in a list of \(items.count)")
    }
    return items[Int(index)]
  }
}
