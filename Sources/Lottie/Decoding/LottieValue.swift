import Diagnostics
import Drawing
import Errors
import Geometry
import JSONSource
import PortableMath

/// A JSON value of a Lottie file, on its way into the model.
///
/// Exporters differ, so unknown keys are passed over and absent ones have defaults. A method that finds
/// a value of the wrong form records an error and returns nil, and decoding goes on. The properties
/// only look, and record nothing.
struct LottieValue {
  var json: JSON
  /// The key that it is under, for messages.
  var key: String
  /// As in `LottieLocation`.
  let slotOverride: Int?
  let decoder: LottieDecoder

  var location: LottieLocation {
    LottieLocation(offset: json.range.lowerBound, slotOverride: slotOverride)
  }

  func located<Value>(_ value: Value) -> LottieLocated<Value> {
    LottieLocated(value: value, location: location)
  }

  func child(_ json: JSON, key: String) -> LottieValue {
    LottieValue(json: json, key: key, slotOverride: slotOverride, decoder: decoder)
  }

  /// A member that is null counts as absent.
  subscript(key: some LottieKey) -> LottieValue? {
    let name = key.rawValue
    return json[name].flatMap { $0.isNull ? nil : child($0, key: name) }
  }

  func keyed<Key>(by keys: Key.Type = Key.self) -> LottieObject<Key> { LottieObject(value: self) }

  // MARK: Problems

  func error(_ message: String) {
    decoder.add(LottieProblem(isError: true, message: message, location: location))
  }

  func fail<Result>(_ message: String) -> Result? {
    error(message)
    return nil
  }

  func warn(_ message: String) {
    decoder.add(LottieProblem(isError: false, message: message, location: location))
  }

  func expected<Result>(_ wanted: String) -> Result? { fail("\(key.quoted) must be \(wanted)") }

  // MARK: Looking

  var isObject: Bool {
    if case .object = json.content { true } else { false }
  }

  var elements: [LottieValue]? { json.elements?.map { child($0, key: key) } }

  var text: String? { json.lottieText }

  var wholeNumber: Int? { json.lottieNumber.map(Int.init(saturating:)) }

  // MARK: Decoding

  func string() -> String? { text ?? expected("a string") }

  /// Keyframes wrap their numbers in a list, so the first of a list counts too.
  func number() -> Double? {
    (json.elements?.first ?? json).lottieNumber ?? expected("a number")
  }

  func integer() -> Int? { number().map(Int.init(saturating:)) }

  func numbers() -> [Double]? {
    guard let items = json.elements else { return number().map { [$0] } }
    let numbers = items.compactMap(\.lottieNumber)
    return numbers.count == items.count ? numbers : expected("a list of numbers")
  }

  /// A single number stands for both coordinates.
  func point() -> Point? {
    if let point = json.lottiePoint { return point }
    guard json.elements != nil || json.lottieNumber != nil else { return expected("[x, y]") }
    return numbers().flatMap { $0.count == 1 ? Point($0[0], $0[0]) : expected("[x, y]") }
  }

  func points() -> [Point]? {
    guard let items = json.elements else { return expected("a list of points") }
    return items.map { $0.lottiePoint ?? child($0, key: key).point() ?? .zero }
  }

  /// Players ignore an alpha in the list.
  func color() -> Color? {
    if let text = json.string {
      let isShort = text.utf8.count <= Limits.nameBytes
      return (isShort ? decoder.color(text) ?? decoder.color("#" + text) : nil)
        ?? fail("\(text.quoted) is not a colour")
    }
    guard json.elements != nil else { return expected("a colour") }
    guard let levels = numbers()?.prefix(3) else { return nil }
    guard levels.count == 3 else { return expected("[red, green, blue]") }
    return Color(lottieLevels: levels)
  }

  /// - Parameter closedByDefault: Old files say whether a path is closed beside it, and not in it.
  func path(closedByDefault: Bool) -> Path? {
    guard let bezier = (isObject ? self : elements?.first)?.keyed(by: BezierKey.self) else {
      return json.elements == nil ? expected("a path") : Path()
    }
    guard let points = bezier.require(.vertices)?.points() else { return nil }
    let inTangents = bezier[.inTangents]?.points() ?? []
    let outTangents = bezier[.outTangents]?.points() ?? []
    let vertices = points.indices.map {
      let origin = decoder.hasAbsoluteTangents ? points[$0] : .zero
      return BezierVertex(
        point: points[$0], inTangent: $0 < inTangents.count ? inTangents[$0] - origin : .zero,
        outTangent: $0 < outTangents.count ? outTangents[$0] - origin : .zero)
    }
    return Path(
      through: vertices, closed: bezier.has(.isClosed) ? bezier.flag(.isClosed) : closedByDefault)
  }
}

extension JSON {
  subscript(key: some LottieKey) -> JSON? { self[key.rawValue] }

  /// Exporters write some numbers as strings or as Booleans.
  var lottieNumber: Double? {
    switch content {
    case .number(let number): number
    case .bool(let flag): flag ? 1 : 0
    case .string(let text): text.utf8.count > Limits.nameBytes ? nil : Double(decimal: text)
    default: nil
    }
  }

  /// Exporters write some names as numbers.
  var lottieText: String? {
    if case .number(let number) = content { number.shortDescription } else { string }
  }

  fileprivate var lottiePoint: Point? {
    guard case .array(let items) = content, items.count >= 2, let x = items[0].lottieNumber,
      let y = items[1].lottieNumber
    else { return nil }
    return Point(x, y)
  }
}

extension Int {
  fileprivate init(saturating number: Double) {
    self.init(number.clamped(to: -1e15...1e15))
  }
}

extension Color {
  /// Takes red, green and blue. Old exporters count to 255.
  init(lottieLevels levels: ArraySlice<Double>) {
    let full: Double = levels.contains { $0 > 2 } ? 255 : 1
    self.init(red: levels[0] / full, green: levels[1] / full, blue: levels[2] / full)
  }
}
