import Diagnostics
import Drawing
import Geometry
import PortableMath

/// A length that may still depend on a font or on a viewport.
enum Length: Equatable {
  case pixels(Double)
  case ems(Double)
  /// A percentage, where 1 is 100%.
  case share(Double)

  init?(_ text: String) {
    guard let length = ValueScanner.whole(text, { $0.length() }) else { return nil }
    self = length
  }

  static func list(_ text: String) -> [Length]? {
    ValueScanner.whole(text) { $0.list { $0.length() } }
  }

  func resolved(fontSize: Double, whole: Double) -> Double {
    switch self {
    case .pixels(let pixels): pixels
    case .ems(let ems): ems * fontSize
    case .share(let share): share * whole
    }
  }
}

extension ValueScanner {
  private static let pixelsPerUnit: [String: Double] = [
    "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6, "pt": 96 / 72, "pc": 16,
    "rem": 16,
  ]

  mutating func length() -> Length? {
    guard let (number, unit) = dimension() else { return nil }
    return switch unit {
    case "": .pixels(number)
    case "%": .share(number / 100)
    case "em": .ems(number)
    case "ex", "ch": .ems(number / 2)
    default: Self.pixelsPerUnit[unit].map { .pixels(number * $0) }
    }
  }
}

extension Double {
  static func list(_ text: String) -> [Double]? {
    ValueScanner.whole(text) { $0.list { $0.number() } }
  }

  static func number(_ text: String) -> Double? { ValueScanner.whole(text) { $0.number() } }

  /// A number or a percentage, held within 0...1.
  static func fraction(_ text: String) -> Double? {
    (number(text) ?? Double(percentage: text.trimmed))?.clamped(to: 0...1)
  }

  /// In radians. A bare number is in degrees.
  static func angle(_ text: String) -> Double? {
    number(text).map { $0 / 180 * .pi } ?? Double(angle: text)
  }
}

extension Point {
  /// Two numbers, or one that stands for both.
  static func oneOrTwo(_ text: String) -> Point? {
    Double.list(text).flatMap { (1...2).contains($0.count) ? Point($0[0], $0[$0.count - 1]) : nil }
  }
}

extension BlendMode {
  /// Reads a name such as `color-dodge`.
  init?(css name: String) {
    let letters = name.filter { $0 != "-" }
    guard let mode = Self.allCases.first(where: { $0.rawValue.lowercased() == letters }) else {
      return nil
    }
    self = mode
  }
}

extension Affine {
  /// Reads the functions of a `transform`, as an attribute or as CSS spells them.
  init?(transformList text: String) {
    guard text.trimmed != "none" else {
      self = .identity
      return
    }
    guard let list = ValueScanner.whole(text, { $0.list { Self.function(from: &$0) } }) else {
      return nil
    }
    self = list.reduce(.identity) { $1.then($0) }
  }

  private static func function(from scanner: inout ValueScanner) -> Affine? {
    let name = scanner.word()
    guard scanner.take("(") else { return nil }
    let arguments = scanner.list { $0.dimension() }
    guard scanner.take(")"), let first = arguments.first else { return nil }
    let numbers = arguments.map(\.number)
    if name == "rotate" || name.hasPrefix("skew") {
      guard let angle = Double.angle("\(first.number)\(first.unit)") else { return nil }
      let direction = Point(angle: angle)
      switch (name, numbers.count) {
      case ("rotate", 1): return Affine(rotation: angle)
      case ("rotate", 3):
        let center = Point(numbers[1], numbers[2])
        return Affine(rotation: angle).pivoting(on: center, placedAt: center)
      case ("skewX", 1):
        return Affine(xAxis: Point(1, 0), yAxis: Point(direction.y / direction.x, 1))
      case ("skewY", 1):
        return Affine(xAxis: Point(1, direction.y / direction.x), yAxis: Point(0, 1))
      default: return nil
      }
    }
    guard arguments.allSatisfy({ $0.unit.isEmpty || $0.unit == "px" }) else { return nil }
    return switch (name, numbers.count) {
    case ("matrix", 6):
      Affine(
        xAxis: Point(numbers[0], numbers[1]), yAxis: Point(numbers[2], numbers[3]),
        translation: Point(numbers[4], numbers[5]))
    case ("translate", 2): Affine(translation: Point(numbers[0], numbers[1]))
    case ("translate", 1), ("translateX", 1): Affine(translation: Point(numbers[0], 0))
    case ("translateY", 1): Affine(translation: Point(0, numbers[0]))
    case ("scale", 1...2): Affine(scale: Point(numbers[0], numbers[numbers.count - 1]))
    case ("scaleX", 1): Affine(scale: Point(numbers[0], 1))
    case ("scaleY", 1): Affine(scale: Point(1, numbers[0]))
    default: nil
    }
  }
}

/// The value of `preserveAspectRatio`: how a picture is fitted into a box.
struct AspectRatio {
  /// The share of the spare room that lies to the left and above. Nil stretches the picture.
  private var alignment: Point? = Point(0.5, 0.5)
  /// Whether it covers the box, and not only fits inside it.
  private var slices = false

  init() {}

  init?(_ text: String) {
    let words = text.split(whereSeparator: \.isWhitespace).drop { $0 == "defer" }
    let shares = ["Min": 0, "Mid": 0.5, "Max": 1]
    guard let first = words.first else { return nil }
    slices = words.last == "slice"
    if first == "none" {
      alignment = nil
    } else if let x = shares[String(first.prefix(4).dropFirst())],
      let y = shares[String(first.dropFirst(5))]
    {
      alignment = Point(x, y)
    } else {
      return nil
    }
  }

  func map(from picture: Rect, to box: Rect) -> Affine {
    var scale = box.size / picture.size
    if alignment != nil {
      scale = Point(1, 1) * (slices ? max(scale.x, scale.y) : min(scale.x, scale.y))
    }
    let margin = (box.size - picture.size * scale) * (alignment ?? .zero)
    return Affine(scale: scale).pivoting(on: picture.origin, placedAt: box.origin + margin)
  }
}

/// A value that starts with `url(…)`.
struct URLReference {
  /// Such as `#glow`.
  let address: Substring
  /// What follows it, such as a colour to fall back on.
  let rest: Substring

  init?(_ text: some StringProtocol) {
    let text = Substring(text).trimmed
    guard text.hasPrefix("url("), let call = text.splitOutsideBrackets(at: " ").first,
      let close = call.lastIndex(of: ")")
    else { return nil }
    address = text[..<close].dropFirst(4).unquoted
    rest = text[close...].dropFirst().trimmed
  }
}

extension Substring {
  /// Trimmed, and without the quotes around it.
  var unquoted: Substring {
    let text = trimmed
    let isQuoted =
      text.count > 1 && text.first == text.last && (text.first == "'" || text.first == "\"")
    return isQuoted ? text.dropFirst().dropLast() : text
  }

  /// Splits it at a character, except inside quotes and brackets. The pieces are trimmed, and none is empty.
  func splitOutsideBrackets(at separator: Unicode.Scalar) -> [Substring] {
    var depth = 0
    var quote: Unicode.Scalar?
    let pieces = unicodeScalars.split { scalar in
      switch scalar {
      case quote: quote = nil
      case _ where quote != nil: break
      case "'", "\"": quote = scalar
      case "(", "[", "{": depth += 1
      case ")", "]", "}": depth -= 1
      default: break
      }
      return scalar == separator && depth <= 0 && quote == nil
    }
    return pieces.map { Substring($0).trimmed }.filter { !$0.isEmpty }
  }
}
