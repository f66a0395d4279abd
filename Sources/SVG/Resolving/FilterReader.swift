import Diagnostics
import Drawing
import Geometry
import PortableMath

/// Translates the primitives of one `<filter>` into the steps of an `SVGFilter`.
struct FilterReader {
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
    let isLinear = context.style.usesLinearLightInFilters
    switch element.name {
    case "feGaussianBlur":
      let sigma = distance("stdDeviation", of: element) ?? .zero
      return filter.add(.blur(sigma: sigma, isLinear: isLinear), of: first)
    case "feOffset": return filter.add(.offset(offset(of: element, or: 0)), of: first)
    case "feFlood":
      return filter.add(.flood(resolver.color("flood", of: element, in: context), region), of: [])
    case "feDropShadow":
      return filter.addDropShadow(
        of: first, color: resolver.color("flood", of: element, in: context),
        offset: offset(of: element, or: 2),
        sigma: distance("stdDeviation", of: element) ?? unit * 2, isLinear: isLinear)
    case "feMorphology":
      let radius = distance("radius", of: element) ?? .zero
      let distance = element["operator"] == "dilate" ? radius : -radius
      return radius == .zero ? first : filter.add(.pixels([.morphology(distance)]), of: first)
    case "feMerge":
      let inputs = element.children.filter { $0.name == "feMergeNode" }.map { input("in", of: $0) }
      return inputs.contains(nil)
        ? nil : filter.add(.merge(.normal, isLinear: isLinear), of: inputs.compactMap(\.self))
    case "feBlend":
      let mode = resolver.value("mode", of: element, BlendMode.init(css:))
      return filter.add(.merge(mode ?? .normal, isLinear: isLinear), of: second, first)
    case "feComposite": return addComposite(element, of: first, and: second, isLinear: isLinear)
    case "feColorMatrix":
      return colorMatrix(of: element).map { add($0, of: first, isLinear: isLinear) }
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

  private mutating func addComposite(
    _ element: XMLElement, of first: Int, and second: Int, isLinear: Bool
  ) -> Int? {
    switch element["operator"] ?? "over" {
    case "over": return filter.add(.merge(.normal, isLinear: isLinear), of: second, first)
    case "in": return filter.add(.mask(.alpha), of: first, second)
    case "out": return filter.add(.mask(.invertedAlpha), of: first, second)
    case "atop", "xor":
      let upper = filter.add(
        .mask(element["operator"] == "atop" ? .alpha : .invertedAlpha), of: first, second)
      let lower = filter.add(.mask(.invertedAlpha), of: second, first)
      return filter.add(.merge(.plusLighter, isLinear: isLinear), of: lower, upper)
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

  private mutating func add(_ matrix: ColorMatrix, of input: Int, isLinear: Bool) -> Int {
    var matrix = matrix
    var input = input
    if matrix.offset.w > 0 {
      // What is clear will show too, so the picture has to fill the region.
      input = filter.add(.extend(region), of: input)
    }
    guard let color = matrix.constantColor else {
      let filters =
        isLinear ? [.toLinearLight, .matrix(matrix), .toSRGB] : [PixelFilter.matrix(matrix)]
      return filter.add(.pixels(filters), of: input)
    }
    for channel in 0..<3 where isLinear {
      matrix.offset[channel] = Color.sRGBLevel(ofLight: color.channels[channel])
    }
    // This is how shadows are coloured, and it needs no pixels.
    let factor = matrix.columns[3].w
    let onlyFades = matrix.offset.w == 0 && matrix.columns[..<3].allSatisfy { $0.w == 0 }
    guard onlyFades, (0...1).contains(factor) else {
      return filter.add(.pixels([.matrix(matrix)]), of: input)
    }
    let shade = Color(channels: matrix.offset).withAlpha(factor).clamped
    return filter.add(.silhouette(SVGColor(own: shade)), of: input)
  }

  /// Nil for a turn of the hue.
  private func colorMatrix(of element: XMLElement) -> ColorMatrix? {
    let values = resolver.value("values", of: element, Double.list) ?? []
    func luma(_ color: SIMD4<Double>) -> Double { (color * ColorMatrix.lumaWeights).sum() }
    switch element["type"] ?? "matrix" {
    case "matrix" where values.count == 20:
      let rows = (0..<4).map { row in
        (weights: SIMD4(values[(5 * row)...].prefix(4)), offset: values[5 * row + 4])
      }
      return ColorMatrix { color in SIMD4(rows.map { ($0.weights * color).sum() + $0.offset }) }
    case "matrix": return ColorMatrix { $0 }
    case "saturate":
      return ColorMatrix { color in
        let grey = SIMD4(SIMD3(repeating: luma(color)), color.w)
        return grey + (color - grey) * max(0, values.first ?? 1)
      }
    case "luminanceToAlpha": return ColorMatrix { SIMD4(.zero, luma($0)) }
    default: return nil
    }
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
