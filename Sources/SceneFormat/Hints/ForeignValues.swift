import Diagnostics
import JSONSource
import PortableMath
import Timing

/// Converts values as other tools spell them to the format's own, for hints. Each function gives nil for
/// a value that it does not understand as a whole.
enum ForeignValues {
  typealias Members = [(key: String, value: JSONOutput)]

  /// The unit is always written out, so that a wrong guess can be seen.
  static func angle(_ json: JSON) -> JSONOutput? {
    if json.string.flatMap(Double.init(angle:)) != nil { return json.output }
    if json.members?.count == 1, let degrees = json["degrees"]?.length {
      return .string(degrees.shortDescription + "deg")
    }
    guard let number = json.length else { return nil }
    guard number != 0 else { return .number(0) }
    return .string(number.shortDescription + (looksLikeDegrees(number) ? "deg" : "rad"))
  }

  static func looksLikeDegrees(_ number: Double) -> Bool {
    number != 0 && (number == number.rounded() || abs(number) > 4 * .pi)
  }

  static func time(_ json: JSON) -> JSONOutput? {
    if json.string.flatMap(Double.init(time:)) != nil { return json.output }
    let fewestMilliseconds = 50.0
    return json.length.map {
      $0 >= fewestMilliseconds ? .string($0.shortDescription + "ms") : .number($0)
    }
  }

  /// Lottie's scales are percentages. A smaller number than this is taken for a factor.
  static var smallestPercentage: Double { 50 }

  static func scale(_ json: JSON) -> JSONOutput? {
    let factor = json.length.map { $0 >= smallestPercentage ? $0 / 100 : $0 }
    return (factor ?? json.percentage).map(JSONOutput.number)
  }

  static func scalePair(_ json: JSON) -> JSONOutput? {
    guard let items = json.elements, (2...3).contains(items.count) else { return nil }
    let factors = items.compactMap(scale)
    return factors.count == items.count ? .array(Array(factors.prefix(2))) : nil
  }

  /// The name in a constant such as `.easeIn`, `UIColor.red` or `kCAFillModeBoth`.
  static func constantName(in text: String) -> String? {
    let prefixes = ["kCAMediaTimingFunction", "kCAFillMode", "kCALineCap", "kCALineJoin", "curve"]
    var name = text[...]
    if name.hasSuffix(".cgColor") { name = name.dropLast(".cgColor".count) }
    // A type's name starts with a capital, unlike that of a curve such as `power2.out`.
    if name.first?.isLowercase == false { name = name.split(separator: ".").last ?? name }
    if let prefix = prefixes.first(where: name.hasPrefix) { name = name.dropFirst(prefix.count) }
    if name.hasSuffix("Color") { name = name.dropLast("Color".count) }
    guard name != text, name.first?.isLetter == true,
      name.allSatisfy({ $0.isLetter || $0.isNumber })
    else {
      return nil
    }
    return name.prefix(1).lowercased() + name.dropFirst()
  }

  /// From a list or an object of red, green, blue and perhaps alpha, which run to 1 or to 255.
  static func channels(_ json: JSON) -> JSONOutput? {
    let names = [["r", "red"], ["g", "green"], ["b", "blue"], ["a", "alpha", "opacity"]]
    let values = json.elements ?? names.compactMap(json.value(forAnyOf:))
    let numbers = values.compactMap(\.number)
    guard numbers.count == (json.members?.count ?? values.count), (3...4).contains(numbers.count),
      numbers.allSatisfy((0...255).contains)
    else { return nil }
    guard numbers.contains(where: { $0 > 1 }) else { return .numbers(numbers) }
    let color = numbers.prefix(3)
    guard color.allSatisfy({ $0 == $0.rounded() }) else { return nil }
    let alpha = numbers.dropFirst(3).map {
      " / " + ($0 > 1 ? $0 / 255 : $0).description(decimals: 3)
    }
    return .string("rgb(\(color.map(\.shortDescription).joined(separator: " "))\(alpha.joined()))")
  }

  /// From a list of `[x, y]`.
  static func pathData(through json: JSON) -> String? {
    let items = json.elements ?? []
    let pairs = items.compactMap { $0.elements?.compactMap(\.number) }.filter { $0.count == 2 }
    guard pairs.count == items.count, pairs.count > 1 else { return nil }
    let corners = pairs.map { "\($0[0].shortDescription) \($0[1].shortDescription)" }
    return "M" + corners.joined(separator: " L")
  }

  /// The keys of a shape layer that draws a star. Nil if its path would be too long for a hint.
  static func star(points: Double, innerRadius inner: Double, outerRadius outer: Double)
    -> JSONOutput?
  {
    guard (3...12).contains(points) else { return nil }
    let cornerCount = 2 * Int(points)
    let corners = (0..<cornerCount).map { index in
      let radius = index.isMultiple(of: 2) ? outer : inner
      let (sine, cosine) = Math.sinCos(2 * .pi * Double(index) / Double(cornerCount))
      return [outer + radius * sine, outer - radius * cosine].map { $0.description(decimals: 1) }
    }
    let path = "M" + corners.map { $0.joined(separator: " ") }.joined(separator: " L") + " Z"
    return .object([
      "type": .string("shape"), "size?": .numbers([2 * outer, 2 * outer]), "path": .string(path),
    ])
  }

  /// The keys of a spring, from those of React Spring, Framer Motion and UIKit.
  static func spring(_ json: JSON) -> JSONOutput? {
    guard let members = json.members?.filter({ $0.key != "type" }), json["spring"] == nil else {
      return nil
    }
    let dampingIsRatio = json["stiffness"] == nil && (json["damping"]?.number ?? .infinity) <= 1
    let ratio = json["response"] == nil ? "dampingRatio" : "dampingFraction"
    let names = [
      "tension": "stiffness", "friction": "damping", "velocity": "initialVelocity",
      "damping": dampingIsRatio ? ratio : "damping", "dampingRatio": ratio,
    ]
    let renamed = members.map { (key: names[$0.key] ?? $0.key, value: $0.value.output) }
    let keys = Set(renamed.map(\.key))
    guard keys.count == renamed.count, keys.isSubset(of: Easing.springKeys) else { return nil }
    return .members(renamed)
  }
}
