import Drawing
import Geometry

/// The steps of a filter. They are carried out on display items and not on pixels, so only those are supported
/// that a display list can express. That is enough for blurs, and for the shadows that design tools export.
package struct SVGFilter: Sendable {
  enum Primitive: Sendable {
    case blur(sigma: Point)
    case offset(Point)
    case flood(SVGColor, Rect)
    case crop(Rect)
    case fade(Double)
    /// Keeps only the alpha. If it is solid, all that is not clear becomes opaque.
    case silhouette(SVGColor, isSolid: Bool = false)
    /// Grows a shape by a distance, or shrinks it if that is negative.
    case spread(Point)
    /// Draws the inputs in turn, each after the first with a blend mode.
    case merge(BlendMode)
    /// Shows the first input through the second.
    case mask(MaskMode)
  }

  /// An input is 0 for the element's own picture, and 1 for the result of the first step.
  private(set) var steps: [(primitive: Primitive, inputs: [Int])] = []
  /// How many times each result holds the element's picture, or a flood.
  private var copies = [1.0]

  /// That of the last result. Each use of a result draws it again.
  var copyCount: Double { copies[copies.count - 1] }

  /// - Returns: The number of its result.
  mutating func add(_ primitive: Primitive, of inputs: Int...) -> Int { add(primitive, of: inputs) }

  mutating func add(_ primitive: Primitive, of inputs: [Int]) -> Int {
    let uses = if case .spread = primitive { 9.0 } else { 1.0 }
    steps.append((primitive, inputs))
    copies.append(max(1, uses * inputs.reduce(0) { $0 + copies[$1] }))
    return steps.count
  }

  func apply(to source: [DisplayItem], currentColor: Color) -> [DisplayItem] {
    var results = [source.isolated()]
    for (primitive, inputs) in steps {
      results.append(primitive.apply(to: inputs.map { results[$0] }, currentColor: currentColor))
    }
    return results[results.count - 1]
  }
}

extension SVGFilter.Primitive {
  fileprivate func apply(to inputs: [[DisplayItem]], currentColor: Color) -> [DisplayItem] {
    let first = inputs.first ?? []
    switch self {
    case .blur(let sigma): return first.blurred(by: sigma)
    case .offset(let offset): return first.moved(by: Affine(translation: offset))
    case .flood(let color, let rect):
      let color = color.resolved(currentColor: currentColor)
      return color.alpha > 0 ? [DisplayItem(.fill(.box(RoundedRect(rect)), .color(color)))] : []
    case .crop(let rect): return first.clipped(to: rect)
    case .fade(let opacity): return first.faded(to: opacity)
    case .silhouette(let color, let isSolid):
      let color = color.resolved(currentColor: currentColor)
      return first.map { $0.repainted { $0.silhouette(in: color, isSolid: isSolid) } }.faded(
        to: color.alpha)
    case .spread(let distance):
      return first.spread(by: Point(distance.x, 0)).spread(by: Point(0, distance.y))
    case .merge(let mode):
      return inputs.enumerated().map {
        DisplayItem(id: $0, .group(Group($1, blendMode: $0 == 0 ? .normal : mode)))
      }.isolated()
    case .mask(let mode): return first.masked(by: inputs[1], mode: mode)
    }
  }
}

extension [DisplayItem] {
  fileprivate func faded(to opacity: Double) -> [DisplayItem] {
    opacity == 1 || isEmpty ? self : [DisplayItem(.group(Group(self, opacity: opacity)))]
  }

  /// A blur is the same in all directions, so for any other the items are stretched before it and after it.
  fileprivate func blurred(by sigma: Point) -> [DisplayItem] {
    let larger = Swift.max(sigma.x, sigma.y)
    guard larger > 0, !isEmpty else { return self }
    let leastShare = 0.001
    let shares = Point(
      Swift.max(sigma.x / larger, leastShare), Swift.max(sigma.y / larger, leastShare))
    let stretched = moved(by: Affine(scale: Point(1, 1) / shares))
    return [DisplayItem(.blur(Blur(Group(stretched), sigma: larger)))].moved(
      by: Affine(scale: shares))
  }

  /// Joins three shifted copies, or takes what they share. That is exact for a convex shape that is larger than
  /// the distance.
  fileprivate func spread(by distance: Point) -> [DisplayItem] {
    guard distance != .zero else { return self }
    let copies = [distance, -distance].map { moved(by: Affine(translation: $0)) }
    return distance.x + distance.y > 0
      ? self + copies.joined() : copies.reduce(self) { $0.masked(by: $1) }
  }
}

extension Paint {
  /// With its own alpha, and otherwise all in one colour.
  fileprivate func silhouette(in color: Color, isSolid: Bool) -> Paint {
    func recolored(_ old: Color) -> Color {
      color.withAlpha(isSolid && old.alpha > 0 ? 1 : old.alpha)
    }
    switch self {
    case .color(let old): return .color(recolored(old))
    case .gradient(var gradient):
      gradient.stops = gradient.stops.map { Gradient.Stop(recolored($0.color), at: $0.location) }
      return .gradient(gradient)
    case .image(var paint):
      paint.isTemplate = true
      paint.tint = recolored(paint.tint)
      return .image(paint)
    }
  }
}
