import Diagnostics
import Drawing
import Geometry
import JSONSource
import PortableMath

/// A JSON value of a Lottie file.
///
/// Exporters differ, so unknown keys are passed over and absent ones have defaults. A value of the
/// wrong form is reported, and reading goes on.
struct Element {
  let json: JSON
  /// The key that it is under, for messages.
  let key: String
  let reader: Reader
  /// The file that it is in; a slot's value may come from another.
  let source: SourceFile

  func child(_ json: JSON, key: String) -> Element {
    Element(json: json, key: key, reader: reader, source: source)
  }

  subscript(key: String) -> Element? {
    if let count = json.members?.count, count > 32, !afford(count / 4) { return nil }
    return json[key].flatMap { $0.isNull ? nil : child($0, key: key) }
  }

  func fail<Result>(_ message: String) -> Result? {
    report(message)
    return nil
  }

  /// Says once for each layer that something is not drawn as it was meant.
  func warn(_ message: String) {
    guard afford(2 * Cost.name + message.utf8.count / 8) else { return }
    let text = reader.inLayer(message)
    if reader.warnings.insert(text).inserted { source.warning(at: json.range.lowerBound, text) }
  }

  func expected<Result>(_ wanted: String) -> Result? { fail("\(key.quoted) must be \(wanted)") }

  func require(_ key: String) -> Element? {
    guard isObject else { return expected("an object") }
    return self[key] ?? fail("\(key.quoted) is missing here")
  }

  // MARK: Looking without reporting

  var isObject: Bool {
    if case .object = json.content { true } else { false }
  }

  var elements: [Element]? { json.elements?.map { child($0, key: key) } }

  /// Exporters write some names as numbers.
  var text: String? {
    switch json.content {
    case .string(let text): text.utf8.count < 16 || afford(text.cost) ? text : nil
    case .number(let number): number.shortDescription
    default: nil
    }
  }

  // MARK: Values

  func string() -> String? { text ?? expected("a string") }

  /// The first of a list counts, since keyframes wrap their numbers in one.
  func number() -> Double? {
    if case .array(let items) = json.content { return items.first?.number ?? expected("a number") }
    return json.number ?? expected("a number")
  }

  func numbers() -> [Double]? {
    guard case .array(let items) = json.content else { return number().map { [$0] } }
    let numbers = items.compactMap(\.number)
    return numbers.count == items.count ? numbers : expected("a list of numbers")
  }

  func point() -> Point? {
    if case .array(let items) = json.content, items.count >= 2, let x = items[0].number,
      let y = items[1].number
    {
      return Point(x, y)
    }
    guard json.elements != nil || json.number != nil else { return expected("[x, y]") }
    return numbers().flatMap { $0.count == 1 ? Point($0[0], $0[0]) : expected("[x, y]") }
  }

  /// Old exporters count to 255. Players ignore an alpha.
  func color() -> Color? {
    if case .string(let text) = json.content {
      guard afford(Cost.name + 4 * text.utf8.count) else { return nil }
      return reader.options.color(text) ?? reader.options.color("#" + text)
        ?? fail("\(text.quoted) is not a colour")
    }
    guard json.elements != nil else { return expected("a colour") }
    guard let levels = numbers()?.prefix(3) else { return nil }
    guard levels.count == 3 else { return expected("[red, green, blue]") }
    let full: Double = levels.contains { $0 > 2 } ? 255 : 1
    return Color(red: levels[0] / full, green: levels[1] / full, blue: levels[2] / full)
  }

  func list(_ key: String) -> [Element] {
    guard afford(1 + Cost.item * (self[key]?.json.elements?.count ?? 0)) else { return [] }
    return self[key].flatMap { $0.elements ?? $0.expected("a list") } ?? []
  }

  func objects(_ key: String) -> [Element] {
    list(key).compactMap { $0.isObject ? $0 : $0.fail("\(key.quoted) must hold objects") }
  }

  func number(_ key: String, or standard: Double = 0) -> Double { self[key]?.number() ?? standard }

  func flag(_ key: String) -> Bool { self[key]?.json.number ?? 0 != 0 }

  func integer(_ key: String) -> Int? {
    self[key]?.number().map { Int($0.clamped(to: -1e15...1e15)) }
  }

  /// One of some constants, which are numbered from `first`.
  func choice<Choice>(_ key: String, among choices: [Choice], from first: Int = 1) -> Choice? {
    // Some exporters write 0 where they mean the default.
    guard let code = integer(key), code != 0 || first == 0 else { return nil }
    if choices.indices.contains(code - first) { return choices[code - first] }
    self[key]?.warn("\(key.quoted) has the unknown value \(code), and its default is drawn")
    return nil
  }

  /// A time in frames. Exporters' rounding leaves whole ones a hair off, which would cost or add a frame.
  func frame(_ key: String) -> Double? {
    self[key]?.number().map { abs($0 - $0.rounded()) < 1e-3 ? $0.rounded() : $0 }
  }

  func blendMode() -> BlendMode {
    let modes: [BlendMode] = [
      .normal, .multiply, .screen, .overlay, .darken, .lighten, .colorDodge, .colorBurn, .hardLight,
      .softLight,
      .difference, .exclusion, .hue, .saturation, .color, .luminosity, .plusLighter,
    ]
    guard integer("bm") != 17 else {
      self["bm"]?.warn("the blend mode hard mix is drawn as normal")
      return .normal
    }
    return choice("bm", among: modes, from: 0) ?? .normal
  }
}

extension JSON {
  fileprivate var number: Double? {
    switch content {
    case .number(let number): number
    case .bool(let flag): flag ? 1 : 0
    case .string(let text): text.utf8.count > 100 ? nil : Double(decimal: text)
    default: nil
    }
  }
}
