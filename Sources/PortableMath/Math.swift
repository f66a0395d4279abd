/// Elementary functions that give the same bits on every machine.
///
/// The C library picks its routines by CPU, and they differ in the last place. That is enough to
/// move an edge across a rounding boundary and change a frame. These use only operations that
/// IEEE 754 defines exactly, and are good to a few units in the last place.
package enum Math {
  package static func sinCos(_ angle: Double) -> (sin: Double, cos: Double) {
    guard angle.isFinite else { return (.nan, .nan) }
    let angle = abs(angle) < 1e6 ? angle : angle.truncatingRemainder(dividingBy: 2 * .pi)
    // π/2 is split in two so that the first product is exact.
    let quarters = (angle * (2 / .pi)).rounded()
    let x = angle - quarters * 1.570_796_326_734_125_6 - quarters * 6.077_100_506_506_192e-11
    var sine = 1.0
    var cosine = 1.0
    for step in 0..<8 {
      let n = Double(16 - 2 * step)
      sine = 1 - x * x * (1 / (n * (n + 1))) * sine
      cosine = 1 - x * x * (1 / (n * (n - 1))) * cosine
    }
    sine *= x
    switch Int(quarters) & 3 {
    case 0: return (sine, cosine)
    case 1: return (cosine, -sine)
    case 2: return (-sine, -cosine)
    default: return (-cosine, sine)
    }
  }

  package static func atan2(_ y: Double, _ x: Double) -> Double {
    if x == 0 && y == 0 { return 0 }
    var tangent = min(abs(x), abs(y)) / max(abs(x), abs(y))
    // Halving the angle twice brings the tangent under 0.2, where the series is short.
    for _ in 0..<2 { tangent /= 1 + (1 + tangent * tangent).squareRoot() }
    var angle = 4 * tangent * oddSeries(-tangent * tangent)
    if abs(y) > abs(x) { angle = .pi / 2 - angle }
    if x < 0 { angle = .pi - angle }
    return y < 0 ? -angle : angle
  }

  package static func exp(_ x: Double) -> Double {
    guard abs(x) < 746 else { return x < 0 ? 0 : x * .infinity }
    let exponent = (x / (ln2.high + ln2.low)).rounded()
    let rest = x - exponent * ln2.high - exponent * ln2.low
    var sum = 1.0
    for step in 0..<14 { sum = 1 + rest * (1 / Double(14 - step)) * sum }
    return Double(sign: .plus, exponent: Int(exponent), significand: sum)
  }

  package static func log(_ x: Double) -> Double {
    guard x > 0, x.isFinite else { return x == 0 ? -.infinity : x > 0 ? x : .nan }
    var significand = x.significand
    var exponent = Double(x.exponent)
    if significand * significand > 2 {
      significand = significand / 2
      exponent = exponent + 1
    }
    let ratio = (significand - 1) / (significand + 1)
    return exponent * ln2.high + (exponent * ln2.low + 2 * ratio * oddSeries(ratio * ratio))
  }

  /// `base` must not be negative.
  package static func pow(_ base: Double, _ exponent: Double) -> Double {
    exp(exponent * log(base))
  }

  /// The natural logarithm of 2, split so that small multiples of the first part are exact.
  private static var ln2: (high: Double, low: Double) {
    (0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10)
  }

  /// 1 + x/3 + x²/5 + …, which the inverse tangent and the logarithm share.
  private static func oddSeries(_ x: Double) -> Double {
    var sum = 0.0
    for step in 0..<12 { sum = 1 / Double(23 - 2 * step) + x * sum }
    return sum
  }
}
