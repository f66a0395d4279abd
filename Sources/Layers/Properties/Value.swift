import Assets
import Drawing
import Expressions
import Geometry
import Locales
import PortableMath
import SVG
import Text

/// What a property holds, in the form that animations work on.
package enum Value: Equatable, Sendable {
  case number(Double)
  /// A point or a size.
  case pair(Point)
  case automaticSize(AutomaticSize)
  /// A rectangle, or the four numbers of a padding.
  case rect(Rect)
  case color(Color?)
  case numbers([Double])
  /// A gradient's colours.
  case colors([Color])
  /// A gradient's locations; none means evenly spaced.
  case locations([Double])
  indirect case gradient(GradientStyle)
  case path(Path)
  case transform(Transform)
  case flag(Bool)
  case corners(Corners)
  case text(StyledText)
  case locale(LocaleTag?)
  case font(FontFamily?)
  case image(ImageContents?)
  /// The value of a param.
  case datum(Datum)
  /// One of a property's named constants.
  case choice(String)

  /// The value `amount` of the way to `other`. Amounts outside 0...1 extrapolate; what cannot be
  /// blended switches half way.
  package func lerp(to other: Value, by amount: Double) -> Value {
    switch (self, other) {
    case (.colors, _) where amount == 0 || amount == 1,
      (.locations, _) where amount == 0 || amount == 1:
      return amount == 0 ? self : other
    case (.colors([]), .colors(let b)) where !b.isEmpty:
      return Value.colors(b.map { $0.withAlpha(0) }).lerp(to: other, by: amount)
    case (.colors(let a), .colors([])) where !a.isEmpty:
      return lerp(to: .colors(a.map { $0.withAlpha(0) }), by: amount)
    case (.datum(let a), .datum(let b)):
      let blended = a.combined(with: b, takingItsWords: amount >= 0.5) {
        $0.lerp(to: $1, by: amount)
      }
      return .datum(blended ?? (amount < 0.5 ? a : b))
    case (.gradient(var a), .gradient(var b)):
      // One that is not there has the other's shape, and only fades.
      if a.colors.isEmpty { a = b.withoutColors } else if b.colors.isEmpty { b = a.withoutColors }
      return a.combined(with: b) { $0.lerp(to: $1, by: amount) } ?? self
    case (.path(let a), .path(let b)): return .path(a.morphed(into: b, by: amount))
    case (.transform(let a), .transform(let b)): return .transform(a.lerp(to: b, by: amount))
    case (.color(nil), .color(let b?)) where amount != 0:
      return Value.color(b.withAlpha(0)).lerp(to: other, by: amount)
    case (.color(let a?), .color(nil)) where amount != 1:
      return lerp(to: .color(a.withAlpha(0)), by: amount)
    default:
      return combined(with: other) { $0.lerp(to: $1, by: amount) }
        ?? (amount < 0.5 ? self : other)
    }
  }

  /// This value with `other` added `count` times. A transform is added by applying it first; what
  /// cannot be added stays as it is.
  package func adding(_ other: Value, times count: Int = 1) -> Value {
    switch (self, other) {
    case (.path(let a), .path(let b)): .path(a.adding(b, times: Double(count)))
    case (.transform(let a), .transform(let b)): .transform(b.repeated(count).then(a))
    case (.color(nil), .color(.some)): Value.color(.clear).adding(other, times: count)
    case (.numbers([]), .numbers(let b)): .numbers(b.map { $0 * Double(count) })
    default: combined(with: other) { $0 + $1 * Double(count) } ?? self
    }
  }

  /// This value plus a multiple of `other`, number by number. Nil unless their numbers correspond, which
  /// those of matrices, paths and missing colours do not.
  package func displaced(by other: Value, times factor: Double) -> Value? {
    switch (self, other) {
    case (.transform(let a), .transform(let b)):
      a.displaced(by: b, times: factor).map(Value.transform)
    case (.numbers(let a), .numbers(let b)) where a.count != b.count: nil
    default: combined(with: other) { $0 + $1 * factor }
    }
  }

  package func isClose(to other: Value) -> Bool {
    guard self != other else { return true }
    let tolerance = 1e-9
    if case .transform(let a) = self, case .transform(let b) = other,
      let gap = a.displaced(by: b, times: -1)
    {
      return [gap.scale, gap.rotation, gap.translation, SIMD3(repeating: gap.inverseDistance)]
        .allSatisfy { ($0 * $0).sum() < tolerance * tolerance }
    }
    // A param that is not a number may differ only in its strings, which have no distance.
    if case .datum(let datum) = self, datum.number == nil { return false }
    return (distance(to: other) ?? 1) < tolerance
  }

  /// The number, if it is a single one.
  package var number: Double? {
    switch self {
    case .number(let number): number
    case .datum(let datum): datum.number
    default: nil
    }
  }

  /// A number in the form that this value has: a param holds a datum, and any other key path a plain number.
  package func with(number: Double) -> Value {
    if case .datum = self { .datum(.number(number)) } else { .number(number) }
  }

  /// A value like this one that changes nothing when it is added.
  var zero: Value {
    if case .transform = self { .transform(Transform()) } else { adding(self, times: -1) }
  }

  /// The Euclidean distance, for values that have one.
  func distance(to other: Value) -> Double? {
    var sum = 0.0
    let difference = combined(with: other) {
      sum += ($0 - $1) * ($0 - $1)
      return 0
    }
    return difference == nil ? nil : sum.squareRoot()
  }

  /// Combines two values number by number, if they are made of numbers.
  private func combined(with other: Value, _ combine: (Double, Double) -> Double) -> Value? {
    func both(_ a: Point, _ b: Point) -> Point { Point(combine(a.x, b.x), combine(a.y, b.y)) }
    func all(_ a: Color, _ b: Color) -> Color {
      var result = a
      for lane in 0..<4 { result.channels[lane] = combine(a.channels[lane], b.channels[lane]) }
      return result
    }
    switch (self, other) {
    case (.number(let a), .number(let b)): return .number(combine(a, b))
    case (.datum(let a), .datum(let b)): return a.combined(with: b, combine).map(Value.datum)
    case (.pair(let a), .pair(let b)): return .pair(both(a, b))
    case (.rect(let a), .rect(let b)):
      return .rect(Rect(origin: both(a.origin, b.origin), size: both(a.size, b.size)))
    case (.gradient(let a), .gradient(let b)) where a.kind == b.kind:
      return a.combined(with: b) {
        if case .choice = $0 { $0 } else { $0.combined(with: $1, combine) }
      }
    case (.color(let a?), .color(let b?)): return .color(all(a, b))
    case (.colors(let a), .colors(let b)) where !a.isEmpty && !b.isEmpty:
      let count = StopList.commonCount(a.count, b.count)
      return .colors(
        zip(StopList.resampled(a, to: count), StopList.resampled(b, to: count)).map(all))
    case (.locations(let a), .locations(let b)):
      let a = a.isEmpty ? [0, 1] : a
      let b = b.isEmpty ? [0, 1] : b
      let count = StopList.commonCount(a.count, b.count)
      return .locations(
        zip(StopList.resampled(a, to: count), StopList.resampled(b, to: count)).map {
          combine($0, $1)
        })
    case (.numbers(let a), .numbers(let b)) where !a.isEmpty && !b.isEmpty:
      // Lists are repeating patterns, so those of different lengths are repeated until they agree.
      let longestPattern = max(a.count, 1024)
      let counts = stride(from: a.count, through: longestPattern, by: a.count)
      guard let count = counts.first(where: { $0.isMultiple(of: b.count) }) else { return nil }
      return .numbers((0..<count).map { combine(a[$0 % a.count], b[$0 % b.count]) })
    default: return nil
    }
  }
}

/// How a value is spelled in a scene, and what parts it has.
package enum ValueKind: Equatable, Sendable {
  case number, count, angle, time, weight, point, size, rect, color, colors, lengths, locations
  case path, transform, flag, corners, text, font, image, insets, locale, gradient
  /// A layer's size, or one side of it, where it may be `fit` or `fill`.
  case layerSize, layerSide
  case choice([String])
  /// A param, with the value that it was declared with.
  case param(Datum)

  package var isAddable: Bool {
    switch self {
    case .flag, .corners, .text, .font, .image, .locale, .choice: false
    default: true
    }
  }
}
