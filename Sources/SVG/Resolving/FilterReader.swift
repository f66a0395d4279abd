import Diagnostics
import Drawing
import Geometry
import PortableMath

/// Translates the primitives of one `<filter>` into the steps of an `SVGFilter`.
struct FilterReader {
  /// Figma multiplies alpha by 127 to make a shape solid. A factor from this on is taken to mean that.
  private static var solidFactor: Double { 100 }

  private let definition: TemplateChain
  private let bounds: Bounds
  private let user: ResolvingContext
  private unowned let resolver: SVGResolver
  private var filter = SVGFilter()
  private var region = Rect(size: .zero)
  /// The results that have names, and that of the primitive before.
  private var named: [String: Int] = [:]
  private var previous = 0

  init(_ definition: XMLElement, bounds: Bounds, user: ResolvingContext, resolver: SVGResolver) {
    self.definition = resolver.templateChain(from: definition)
    self.bounds = bounds
    self.user = user
    self.resolver = resolver
  }

  private var usesBounds: Bool {
    definition["primitiveUnits"]["primitiveUnits"] == "objectBoundingBox"
  }
  private var unit: Point { usesBounds ? bounds.rect.size : Point(1, 1) }

  /// Nil if it has something that is not supported.
  mutating func read() -> SVGFilter? {
    let primitives = resolver.primitives(of: definition.elements[0])
    guard
      let region = resolver.region(of: definition, units: "filterUnits", bounds: bounds, in: user),
      !primitives.isEmpty, !usesBounds || !bounds.rect.isEmpty
    else {
      // Such a filter leaves nothing of its element.
      _ = filter.add(.merge(.normal), of: [])
      return filter
    }
    self.region = region
    previous = filter.add(.crop(region), of: 0)
    named["SourceGraphic"] = previous
    named["SourceAlpha"] = filter.add(.silhouette(SVGColor(own: .black)), of: previous)
    for element in primitives {
      guard let result = add(element) else {
        resolver.warn(
          "this <\(element.name)> is not supported, so its whole filter is ignored", at: element)
        return nil
      }
      previous = filter.add(.crop(subregion(of: element)), of: result)
      if let name = element["result"] { named[name] = previous }
    }
    return filter
  }

  /// - Returns: The number of its result; nil if it is not supported.
  private mutating func add(_ element: XMLElement) -> Int? {
    let context = resolver.definitionContext(of: element, usedIn: user)
    guard let first = input("in", of: element), let second = input("in2", of: element) else {
      return nil
    }
    switch element.name {
    case "feGaussianBlur":
      return filter.add(.blur(sigma: distance("stdDeviation", of: element) ?? .zero), of: first)
    case "feOffset": return filter.add(.offset(offset(of: element, or: 0)), of: first)
    case "feFlood":
      return filter.add(.flood(resolver.color("flood", of: element, in: context), region), of: [])
    case "feDropShadow":
      return filter.addDropShadow(
        of: first, color: resolver.color("flood", of: element, in: context),
        offset: offset(of: element, or: 2),
        sigma: distance("stdDeviation", of: element) ?? unit * 2)
    case "feMorphology":
      let radius = distance("radius", of: element) ?? .zero
      return filter.add(.spread(element["operator"] == "dilate" ? radius : -radius), of: first)
    case "feMerge":
      let inputs = element.children.filter { $0.name == "feMergeNode" }.map { input("in", of: $0) }
      return inputs.contains(nil) ? nil : filter.add(.merge(.normal), of: inputs.compactMap(\.self))
    case "feBlend":
      let mode = resolver.value("mode", of: element, BlendMode.init(css:))
      return filter.add(.merge(mode ?? .normal), of: second, first)
    case "feComposite": return addComposite(element, of: first, and: second)
    case "feColorMatrix":
      return colorMatrix(of: element, isLinear: context.style.usesLinearLightInFilters).map {
        filter.add($0, of: first)
      }
    case "feComponentTransfer":
      // Only a factor for alpha, which is one way to make a shadow fainter.
      guard element.children.count == 1, let function = element.children.first,
        function.name == "feFuncA",
        function["type"] == "linear", number("intercept", of: function) ?? 0 == 0,
        case let slope = number("slope", of: function) ?? 1, (0...1).contains(slope)
      else { return nil }
      return filter.add(.fade(slope), of: first)
    default: return nil
    }
  }

  private mutating func addComposite(_ element: XMLElement, of first: Int, and second: Int) -> Int?
  {
    switch element["operator"] ?? "over" {
    case "over": return filter.add(.merge(.normal), of: second, first)
    case "in": return filter.add(.mask(.alpha), of: first, second)
    case "out": return filter.add(.mask(.invertedAlpha), of: first, second)
    case "atop", "xor":
      let upper = filter.add(
        .mask(element["operator"] == "atop" ? .alpha : .invertedAlpha), of: first, second)
      let lower = filter.add(.mask(.invertedAlpha), of: second, first)
      return filter.add(.merge(.plusLighter), of: lower, upper)
    case "arithmetic":
      // An inner shadow takes the blurred shape away from the sharp one.
      switch ["k1", "k2", "k3", "k4"].map({ number($0, of: element) ?? 0 }) {
      case [0, -1, 1, 0]: return filter.add(.mask(.invertedAlpha), of: second, first)
      case [0, 1, -1, 0]: return filter.add(.mask(.invertedAlpha), of: first, second)
      default: return nil
      }
    default: return nil
    }
  }

  /// Only a matrix that multiplies alpha, and that keeps the colours or replaces them all by one.
  private func colorMatrix(of element: XMLElement, isLinear: Bool) -> SVGFilter.Primitive? {
    guard element["type"] ?? "matrix" == "matrix" else { return nil }
    guard let values = resolver.value("values", of: element, Double.list), values.count == 20 else {
      return .fade(1)
    }
    let rows = (0..<4).map { Array(values[5 * $0..<5 * $0 + 5]) }
    let factor = rows[3][3]
    let isSolid = factor >= Self.solidFactor
    guard rows[3] == [0, 0, 0, factor, 0], isSolid || (0...1).contains(factor) else { return nil }
    if !isSolid, rows[..<3] == [[1, 0, 0, 0, 0], [0, 1, 0, 0, 0], [0, 0, 1, 0, 0]] {
      return .fade(factor)
    }
    guard rows[..<3].allSatisfy({ $0[..<4] == [0, 0, 0, 0] }) else { return nil }
    let levels = rows.map { isLinear ? Color.sRGBLevel(ofLight: $0[4]) : $0[4] }
    let color = Color(red: levels[0], green: levels[1], blue: levels[2], alpha: factor).clamped
    return .silhouette(SVGColor(own: color), isSolid: isSolid)
  }

  // MARK: Attributes

  /// Nil for the inputs that are not supported.
  private func input(_ name: String, of element: XMLElement) -> Int? {
    guard let text = element[name] else { return previous }
    let isOther = ["BackgroundImage", "BackgroundAlpha", "FillPaint", "StrokePaint"].contains(text)
    return named[text] ?? (isOther ? nil : previous)
  }

  private func number(_ name: String, of element: XMLElement) -> Double? {
    resolver.value(name, of: element, Double.number)
  }

  private func offset(of element: XMLElement, or standard: Double) -> Point {
    Point(number("dx", of: element) ?? standard, number("dy", of: element) ?? standard) * unit
  }

  /// One that is negative switches the primitive off.
  private func distance(_ name: String, of element: XMLElement) -> Point? {
    resolver.value(name, of: element, Point.oneOrTwo).map {
      min($0.x, $0.y) < 0 ? .zero : $0 * unit
    }
  }

  private func subregion(of element: XMLElement) -> Rect {
    var context = user
    if usesBounds { context.viewport = Point(1, 1) }
    let origin = usesBounds ? bounds.low : .zero
    func length(_ name: String, _ direction: KeyPath<Point, Double>) -> Double? {
      resolver.length(name, of: element, in: context, along: direction).map {
        $0 * unit[keyPath: direction]
      }
    }
    let own = Rect(
      length("x", \.x).map { origin.x + $0 } ?? region.minX,
      length("y", \.y).map { origin.y + $0 } ?? region.minY,
      length("width", \.x) ?? region.size.x, length("height", \.y) ?? region.size.y)
    let shared = Bounds(own).intersection(Bounds(region))
    return shared.isEmpty ? Rect(size: .zero) : shared.rect
  }
}
