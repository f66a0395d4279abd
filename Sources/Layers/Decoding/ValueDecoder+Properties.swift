import Diagnostics
import Errors
import Expressions
import Geometry
import Locales
import PortableMath
import Text

/// The values of layer properties.
extension ValueDecoder {
  /// A property's value, in any spelling that its kind has. Images, fonts and lists of runs decode to
  /// nil, since their files and styles have to be found first.
  package func value(of kind: ValueKind) -> Value? {
    switch kind {
    case .number: number().map(Value.number)
    case .count: count().map(Value.number)
    case .weight: fontWeight().map(Value.number)
    case .angle: angle().map(Value.number)
    case .time: time().map(Value.number)
    case .point: point().map(Value.pair)
    case .size: size().map(Value.pair)
    case .rect: rect().map(Value.rect)
    case .color: datum == .null ? .color(nil) : color().map(Value.color)
    case .colors: list("a list of colours") { $0.color() }.map(Value.colors)
    case .locations: list("a list of numbers") { $0.number() }.map(Value.locations)
    case .lengths:
      list("a list of lengths", of: ValueType.nonNegativeNumber.decode).map(Value.numbers)
    case .corners: corners().map(Value.corners)
    case .text: datum.list == nil ? text().map { .text(StyledText($0)) } : nil
    case .layerSize: layerSize()
    case .layerSide: layerSide()
    case .insets: insets()?.value
    case .locale: locale()
    case .gradient: gradient()
    case .path: path().map(Value.path)
    case .transform: transform().map(Value.transform)
    case .flag: flag().map(Value.flag)
    case .choice(let names): choice(among: names).map(Value.choice)
    case .param(let declared): param(like: declared).map(Value.datum)
    case .font, .image: nil
    }
  }

  func time() -> Double? {
    datum.number ?? datum.string.flatMap(Double.init(time:))
      ?? expected(#"a time such as 0.3, "300ms" or "1.5s""#)
  }

  /// Warns of a whole number of radians that is well over a turn, which is almost always meant as degrees.
  func angle() -> Double? {
    // A particle may well spin by a dozen radians a second, so there only the usual degrees count.
    let step = label.words.hasPrefix("spin") ? 15.0 : 1
    if !isData, case .number(let value) = json.content, (10.0...3600.0).contains(abs(value)),
      value.truncatingRemainder(dividingBy: step) == 0
    {
      let number = value.shortDescription
      warn(
        #"a bare angle is in radians; write "\#(number)deg", or "\#(number)rad" if that is meant"#)
    }
    return numberOrAngle()
  }

  package func numberOrAngle() -> Double? {
    datum.number ?? datum.string.flatMap(Double.init(angle:))
      ?? expected(#"an angle such as 1.57, "90deg" or "0.25turn""#)
  }

  func point() -> Point? { numbers("[x, y]", counts: 2...2).map { Point($0[0], $0[1]) } }

  func size() -> Point? { numbers("[width, height]", counts: 2...2).map { Point($0[0], $0[1]) } }

  func rect() -> Rect? {
    numbers("[x, y, width, height]", counts: 4...4).map { Rect($0[0], $0[1], $0[2], $0[3]) }
  }

  /// A new value for a param, which must be of the type that the param was declared with.
  package func param(like declared: Datum) -> Datum? {
    if let converted = datum.converted(like: declared) { return converted }
    let found = datum.string.map { "the string \($0.quoted)" } ?? datum.kind
    let hasComma = declared.number != nil && datum.string?.contains(",") == true
    let remedy = hasComma ? "; write it without commas, as in 1234.5" : ""
    return fail("\(label) must be \(declared.kind), like its default, not \(found)\(remedy)")
  }

  private func count() -> Double? {
    check(number(), is: "a whole number from 0") { $0 >= 0 && $0 == $0.rounded() }
  }

  func text() -> String? {
    guard let text = string() else { return nil }
    return text.utf8.count <= Limits.textBytes
      ? text : fail("\(label) is over the limit of \(Limits.textBytes) bytes for a text")
  }

  /// An empty string, as from an empty cell of a table, means none.
  private func locale() -> Value? {
    guard let name = string()?.trimmed else { return nil }
    guard !name.isEmpty else { return .locale(nil) }
    return LocaleTag(String(name)).map(Value.locale)
      ?? expected(#"a language tag such as "de", "pt-BR" or "zh-Hant""#)
  }

  /// A number as in CSS, or one of UIKit's names, which stand for 100 to 900.
  private func fontWeight() -> Double? {
    let names = FontWeight.names
    guard let text = datum.string else {
      return check(number(), is: "from 1 to 1000, or a name", (1...1000).contains)
    }
    if text.folded == "normal" { return 400 }
    return choice(among: names).flatMap(names.firstIndex).map { Double($0 + 1) * 100 }
  }

  /// Each corner has three names: ours, Objective-C's and Swift's.
  private func corners() -> Corners? {
    let apple = ["MaxXMinY", "MaxXMaxY", "MinXMaxY", "MinXMinY"]
    let names =
      Corners.names + apple.map { "layer\($0)Corner" } + apple.map { "m" + $0.dropFirst() }
    return list(#"a list such as ["topLeft", "topRight"]"#) {
      $0.choice(among: names).flatMap(names.firstIndex).map { Corners(index: $0 % apple.count) }
    }.map { Corners($0) }
  }
}

extension Schema {
  package init(_ kind: ValueKind) {
    self =
      switch kind {
      case .number: .number
      case .count: .count
      case .weight: .either(.number, .text)
      case .angle, .time, .color, .path, .transform, .gradient: .named("\(kind)")
      case .point, .size: .list(of: .number, counts: 2...2)
      case .rect: .list(of: .number, counts: 4...4)
      case .colors: .list(of: .named("color"))
      case .locations, .lengths: .list(of: .number)
      case .corners: .list(of: .text)
      case .layerSide: .either(.number, .choice(["fit", "fill"]))
      case .layerSize:
        .either(.choice(["fit", "fill"]), .list(of: Schema(.layerSide), counts: 2...2))
      case .insets:
        .either(.number, .list(of: .number, counts: 2...2), .list(of: .number, counts: 4...4))
      case .text: .either(.text, .list(of: .either(.text, .named("run"))))
      case .font, .image, .locale: .text
      case .flag: .flag
      case .choice(let names): .choice(names)
      case .param: .anything
      }
  }

  /// The definitions that the schemas of values refer to.
  package static var valueDefinitions: [(name: String, schema: Schema)] {
    let time = either(number, text(matching: "[0-9.] *m?s *$"))
    let angle = either(number, text(matching: "[0-9.] *(deg|turn|g?rad) *$"))
    return [
      ("expression", text(matching: #"\$\{"#).described(as: "A string with ${…} in it.")),
      ("time", time.described(as: #"Seconds, or such as "300ms"."#)),
      ("angle", angle.described(as: #"Radians, or such as "90deg"."#)),
      ("color", color), ("path", path), ("transform", transform), ("run", run),
      ("gradient", gradient),
    ]
  }
}

extension Datum {
  /// This value as a param of the declared type holds it; nil if it is plainly of another type. A string
  /// may stand for anything, and so may `null`.
  func converted(like declared: Datum) -> Datum? {
    switch (declared, self) {
    case (.color, .list), (.spelled(_, .color), .list): color.map(Datum.color)
    case (.list, .color), (.list, .spelled(_, .color)): declared.color == nil ? nil : self
    case (_, .null), (.null, _), (.string, _), (.spelled, _), (.color, .color),
      (.color, .spelled(_, .color)):
      self
    case (.number, _): number == nil ? nil : self
    default: kind == declared.kind ? self : nil
    }
  }
}
