import Diagnostics
import Drawing
import JSONSource
import PortableMath

/// CSS's shorthands and functions.
extension ForeignValues {
  /// From `0 4px 12px black`, as an object of `color`, `offset`, `blur` and perhaps `spread`.
  static func cssShadow(_ text: String) -> JSONOutput? {
    let words = pieces(of: text[...], separatedBy: " ")
    let lengths = words.compactMap(Double.init(length:))
    let colors = words.filter(isColor)
    guard (2...4).contains(lengths.count), colors.count == 1, words.count == lengths.count + 1
    else { return nil }
    let spread: Members = lengths.dropFirst(3).filter { $0 != 0 }.map { ("spread", .number($0)) }
    return .members(
      [
        ("color", .string(String(colors[0]))), ("offset", .numbers(Array(lengths.prefix(2)))),
        ("blur", .number(lengths.dropFirst(2).first ?? 0)),
      ] + spread)
  }

  /// From `1px solid red`, as an object of `width` and `color`.
  static func cssBorder(_ text: String) -> JSONOutput? {
    let words = pieces(of: text[...], separatedBy: " ").filter { $0 != "solid" }
    guard words.count == 2, let width = Double(length: words[0]), isColor(words[1]) else {
      return nil
    }
    return .object(["width": .number(width), "color": .string(String(words[1]))])
  }

  /// From `blur(4px)`.
  static func cssBlur(_ text: String) -> JSONOutput? {
    guard let function = CSSFunction(text), function.name == "blur" else { return nil }
    return Double(length: function.arguments.trimmed).map(JSONOutput.number)
  }

  /// From `8px 16px`. CSS gives the vertical padding first, and four sides clockwise.
  static func cssPadding(_ text: String) -> JSONOutput? {
    let words = pieces(of: text[...], separatedBy: " ")
    let sides = words.compactMap(Double.init(length:))
    switch sides.count == words.count ? sides.count : 0 {
    case 2: return .numbers([sides[1], sides[0]])
    case 4: return .numbers([sides[0], sides[3], sides[2], sides[1]])
    default: return nil
    }
  }

  /// From `linear-gradient(90deg, red, blue)`, as the keys of a gradient layer.
  static func cssGradient(_ text: String) -> JSONOutput? {
    guard let function = CSSFunction(text), function.name == "linear-gradient" else { return nil }
    let arguments = pieces(of: function.arguments, separatedBy: ",")
    let angle = arguments.first.flatMap(gradientAngle)
    let stops = arguments.dropFirst(angle == nil ? 0 : 1).map { pieces(of: $0, separatedBy: " ") }
    let colors = stops.compactMap(\.first).filter(isColor)
    let locations = stops.flatMap { $0.dropFirst() }.map(Double.init(percentage:))
    guard colors.count == stops.count, colors.count > 1, !locations.contains(nil),
      locations.isEmpty || stops.allSatisfy({ $0.count == 2 })
    else { return nil }

    // The line goes through the centre, and is just long enough to reach the corners.
    let (sine, cosine) = Math.sinCos(angle ?? .pi)
    let direction: [Double] = [sine, -cosine]
    let reach = (abs(direction[0]) + abs(direction[1])) / 2
    func end(_ side: Double) -> JSONOutput {
      let point: [Double] = direction.map { 0.5 + side * reach * $0 }
      return .numbers(point.map { Double(Int(($0 * 100).rounded())) / 100 })
    }
    let evenly = colors.indices.map {
      (Double($0) / Double(colors.count - 1) * 1000).rounded() / 1000
    }
    let places = locations.isEmpty ? evenly : locations.compactMap(\.self)
    let converted = colors.indices.flatMap { index in
      stopColors(at: index, of: colors).map { (color: $0, location: places[index]) }
    }
    var members: Members = [("colors", .array(converted.map(\.color)))]
    if !locations.isEmpty || converted.count > colors.count {
      members.append(("locations", .numbers(converted.map(\.location))))
    }
    return .members(members + [("startPoint", end(-1)), ("endPoint", end(1))])
  }

  /// CSS fades a colour to `transparent` without darkening it. Here that takes the same colour with no
  /// alpha, so such a stop between two colours becomes two stops.
  private static func stopColors(at index: Int, of colors: [Substring]) -> [JSONOutput] {
    guard colors[index] == "transparent" else { return [.string(String(colors[index]))] }
    return [index - 1, index + 1].filter(colors.indices.contains).compactMap { neighbor in
      Color(ifSpelled: String(colors[neighbor]), appearance: .light).map { color in
        .numbers((0..<3).map { (color.channels[$0] * 1000).rounded() / 1000 } + [0])
      }
    }
  }

  /// Clockwise from upward.
  private static func gradientAngle(_ text: Substring) -> Double? {
    let eighths = [
      "top", "top right", "right", "bottom right", "bottom", "bottom left", "left", "top left",
    ]
    return eighths.firstIndex { text == "to \($0)" }.map { Double($0) * .pi / 4 }
      ?? Double(angle: String(text))
  }

  /// From `rotate(45deg) scale(2)`, or from an object with such keys as `rotate` and `translateX`.
  static func transform(_ json: JSON) -> JSONOutput? {
    guard let parts = json.members?.map({ ($0.key, $0.value) }) ?? json.string.flatMap(functions)
    else { return nil }
    var translation: [JSONOutput?] = [nil, nil]
    var scale: [JSONOutput?] = [nil, nil]
    var rotation: JSONOutput?
    for (name, value) in parts {
      let pair = value.elements ?? [value]
      let lengths = pair.compactMap(\.length).map(JSONOutput.number)
      let factors = pair.compactMap(Self.scale)
      switch (name.simplified, pair.count) {
      case ("translate", 2) where lengths.count == 2, ("translation", 2) where lengths.count == 2:
        translation = lengths
      case ("translatex", lengths.count), ("x", lengths.count): translation[0] = lengths.first
      case ("translatey", lengths.count), ("y", lengths.count): translation[1] = lengths.first
      case ("scale", factors.count): scale = [factors.first, factors.last]
      case ("scalex", factors.count): scale[0] = factors.first
      case ("scaley", factors.count): scale[1] = factors.first
      case ("rotate", 1), ("rotation", 1):
        guard let converted = angle(value) else { return nil }
        rotation = converted
      default: return nil
      }
    }
    var members: Members = []
    if translation.contains(where: { $0 != nil }) {
      members.append(("translation", .array(translation.map { $0 ?? .number(0) })))
    }
    if scale.contains(where: { $0 != nil }) {
      members.append(("scale", .array(scale.map { $0 ?? .number(1) })))
    }
    if let rotation { members.append(("rotation", rotation)) }
    return .members(members)
  }

  /// The name of each function, with its argument or a list of them.
  private static func functions(_ text: String) -> [(String, JSON)]? {
    guard text != "none" else { return [] }
    let words = pieces(of: text[...], separatedBy: " ")
    let functions = words.compactMap { CSSFunction(String($0)) }
    guard functions.count == words.count, !words.isEmpty else { return nil }
    return functions.map { function in
      let arguments = function.commaSeparated.map { JSONOutput.string(String($0)) }
      let value = arguments.count == 1 ? arguments[0] : .array(arguments)
      return (function.name, JSON(value, at: 0))
    }
  }

  private static func isColor(_ word: Substring) -> Bool {
    Color(ifSpelled: String(word), appearance: .light) != nil
  }

  /// Splits only outside parentheses.
  static func pieces(of text: Substring, separatedBy separator: Character) -> [Substring] {
    var depth = 0
    let pieces = text.split { character in
      if character == "(" { depth += 1 }
      if character == ")" { depth -= 1 }
      return character == separator && depth == 0
    }
    return pieces.map(\.trimmed)
  }
}
