import Diagnostics
import Drawing
import Geometry

/// The `filter` property: references to `<filter>` elements, and CSS's functions for blurs and shadows.
extension SVGResolver {
  func filters(of element: XMLElement, bounds: Bounds, in context: ResolvingContext) -> [SVGFilter]
  {
    filterWords(of: element).compactMap { word in
      guard let reference = URLReference(word) else {
        let filter = CSSFunction(String(word)).flatMap { self.filter(for: $0, in: context) }
        if filter == nil {
          warn("the filter \(String(word).quoted) is not supported, so it is ignored", at: element)
        }
        return filter
      }
      guard let definition = target(of: reference.address, named: ["filter"], for: element) else {
        return nil
      }
      var reader = FilterReader(definition, bounds: bounds, user: context, resolver: self)
      return reader.read()
    }
  }

  /// At most how much deeper its filters nest an element's display items.
  func filterDepth(of element: XMLElement) -> Int {
    filterWords(of: element).reduce(0) { depth, word in
      let definition = URLReference(word).flatMap {
        target(of: $0.address, named: ["filter"], for: element)
      }
      return depth + 1 + (definition.map(primitives)?.count ?? 0)
    }
  }

  func primitives(of filter: XMLElement) -> [XMLElement] {
    templateChain(from: filter).holder?.children.filter { $0.name.hasPrefix("fe") } ?? []
  }

  private func filterWords(of element: XMLElement) -> [Substring] {
    element["filter"]?[...].splitOutsideBrackets(at: " ").filter { $0 != "none" } ?? []
  }

  private func filter(for function: CSSFunction, in context: ResolvingContext) -> SVGFilter? {
    let words = function.arguments.splitOutsideBrackets(at: " ").map(String.init)
    let lengths = words.compactMap(Length.init).map { context.resolve($0, along: \.diagonal) }
    let colors = words.compactMap(colorValue)
    guard lengths.count + colors.count == words.count else { return nil }
    var filter = SVGFilter()
    switch (function.name, lengths.count, colors.count) {
    case ("blur", 0...1, 0): _ = filter.add(.blur(sigma: Point(1, 1) * (lengths.first ?? 0)), of: 0)
    case ("drop-shadow", 2...3, 0...1):
      _ = filter.addDropShadow(
        of: 0, color: resolve(colors.first ?? .current, in: context),
        offset: Point(lengths[0], lengths[1]),
        sigma: Point(1, 1) * (lengths.dropFirst(2).first ?? 0))
    default: return nil
    }
    return filter
  }
}

extension SVGFilter {
  mutating func addDropShadow(
    of source: Int, color: SVGColor, offset: Point, sigma: Point, isLinear: Bool = false
  ) -> Int {
    var shadow = add(.silhouette(color), of: source)
    shadow = add(.blur(sigma: sigma), of: shadow)
    shadow = add(.offset(offset), of: shadow)
    return add(.merge(.normal, isLinear: isLinear), of: shadow, source)
  }
}
