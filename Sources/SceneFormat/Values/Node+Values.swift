import Geometry
import Layers
import PortableMath

extension Node {
  /// A property's value, in any spelling that its kind has.
  func value(of kind: ValueKind) -> Value? {
    guard let value = uncountedValue(of: kind) else { return nil }
    return value
  }

  private func uncountedValue(of kind: ValueKind) -> Value? {
    switch kind {
    case .number: number().map(Value.number)
    case .count: number("a whole number from 0") { $0 >= 0 && $0 == $0.rounded() }.map(Value.number)
    case .weight: fontWeight().map(Value.number)
    case .angle: angle().map(Value.number)
    case .time: time().map(Value.number)
    case .point: point().map(Value.pair)
    case .size: size().map(Value.pair)
    case .rect: rect().map(Value.rect)
    case .color: json.isNull ? .color(nil) : color().map(Value.color)
    case .colors: list("a list of colours") { $0.color() }.map(Value.colors)
    case .locations: list("a list of numbers") { $0.number() }.map(Value.locations)
    case .corners: corners().map(Value.corners)
    case .text: string().map(Value.text)
    case .font: font().map(Value.font)
    case .image: json.isNull ? .image(nil) : image().map(Value.image)
    case .lengths: list("a list of lengths") { $0.nonNegativeNumber() }.map(Value.numbers)
    case .path: path().map(Value.path)
    case .transform: transform().map(Value.transform)
    case .flag: flag().map(Value.flag)
    case .choice(let names): choice(among: names).map(Value.choice)
    case .param(let declared): datum().flatMap { conform($0, to: declared) }.map(Value.datum)
    }
  }

  func time() -> Double? {
    quantity(#"a time such as 0.3, "300ms" or "1.5s""#, parse: Double.init(time:))
  }
  func positiveTime() -> Double? { number("above 0", read: { $0.time() }, where: { $0 > 0 }) }
  func nonNegativeTime() -> Double? { number("0 or more", read: { $0.time() }, where: { $0 >= 0 }) }

  /// A whole multiple of 15 radians is almost always meant as degrees.
  func angle() -> Double? {
    if provenance == .written, case .number(let value) = json.content,
      (15.0...3600.0).contains(abs(value)), value.truncatingRemainder(dividingBy: 15) == 0
    {
      let number = value.shortDescription
      warn(
        #"a bare angle is in radians; write "\#(number)deg", or "\#(number)rad" if that is meant"#)
    }
    return numberOrAngle()
  }

  func numberOrAngle() -> Double? {
    quantity(#"an angle such as 1.57, "90deg" or "0.25turn""#, parse: Double.init(angle:))
  }

  /// Text that is about to be parsed, which is paid for.
  func spelling() -> String? {
    text.flatMap { afford(Cost.spelling + 3 * $0.utf8.count) ? $0 : nil }
  }

  private func quantity(_ wanted: String, parse: (String) -> Double?) -> Double? {
    if case .number(let value) = json.content { return value }
    return spelling().flatMap(parse) ?? expected(wanted)
  }

  func point() -> Point? { numbers("[x, y]", counts: 2...2).map { Point($0[0], $0[1]) } }
  func size() -> Point? { numbers("[width, height]", counts: 2...2).map { Point($0[0], $0[1]) } }

  private func corners() -> Corners? {
    let apple = ["MaxXMinY", "MaxXMaxY", "MinXMaxY", "MinXMinY"]
    let names =
      Corners.names + apple.map { "layer\($0)Corner" } + apple.map { "m" + $0.dropFirst() }
    return list(#"a list such as ["topLeft", "topRight"]"#) {
      $0.choice(among: names).flatMap(names.firstIndex).map { Corners(index: $0 % 4) }
    }.map { Corners($0) }
  }

  func rect() -> Rect? {
    numbers("[x, y, width, height]", counts: 4...4).map { Rect($0[0], $0[1], $0[2], $0[3]) }
  }
}

extension Double {
  /// Reads seconds from `300ms` or `1.5s`.
  package init?(time text: String) {
    self.init(text, units: ["ms": (1, 1000), "s": (1, 1)])
  }

  /// Reads radians from `90deg`, `0.25turn`, `100grad` or `1.57rad`.
  package init?(angle text: String) {
    self.init(
      text, units: ["deg": (.pi, 180), "turn": (2 * .pi, 1), "grad": (.pi, 200), "rad": (1, 1)])
  }

  /// Units are ratios, so that `300ms` is exactly what `0.3` is.
  private init?(_ text: String, units: KeyValuePairs<String, (times: Double, over: Double)>) {
    let text = text.folded
    guard let (name, ratio) = units.first(where: { text.hasSuffix($0.key) }),
      let amount = Double(decimal: String(text.dropLast(name.count)).folded),
      (amount * ratio.times).isFinite
    else { return nil }
    self = amount / ratio.over * ratio.times
  }
}
