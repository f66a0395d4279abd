import Drawing
import Geometry

/// The steps of a filter. They are carried out on display items, so only those are supported that a display list
/// can express. That is enough for blurs, changes of colour, and the shadows that design tools export.
package struct SVGFilter: Sendable {
  /// Linear primitives work with amounts of light, and the others with sRGB's levels.
  enum Primitive: Sendable {
    case blur(sigma: Point, isLinear: Bool = false)
    case offset(Point)
    case flood(SVGColor, Rect)
    case crop(Rect)
    /// Widens the picture's bounds, without drawing anything.
    case extend(Rect)
    case fade(Double)
    /// Keeps only the alpha.
    case silhouette(SVGColor)
    case pixels([PixelFilter])
    /// Draws the inputs in turn, each after the first with a blend mode.
    case merge(BlendMode, isLinear: Bool = false)
    /// Shows the first input through the second.
    case mask(MaskMode)
  }

  /// An input is 0 for the element's own picture, and 1 for the result of the first step.
  private(set) var steps: [(primitive: Primitive, inputs: [Int])] = []
  /// How many times each result holds the element's picture, or a flood.
  private var copies = [1.0]

  /// How often the source is drawn for the last result. Each use of a result draws it again.
  var copyCount: Double { copies[copies.count - 1] }

  /// - Returns: The number of its result.
  mutating func add(_ primitive: Primitive, of inputs: Int...) -> Int { add(primitive, of: inputs) }

  mutating func add(_ primitive: Primitive, of inputs: [Int]) -> Int {
    steps.append((primitive, inputs))
    copies.append(max(1, inputs.reduce(0) { $0 + copies[$1] }))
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
    case .blur(let sigma, let isLinear):
      guard isLinear, sigma != .zero, first.colors?.count != 1 else {
        return first.blurred(by: sigma)
      }
      return first.filtered(by: [.toLinearLight]).blurred(by: sigma).filtered(by: [.toSRGB])
    case .offset(let offset): return first.moved(by: Affine(translation: offset))
    case .flood(let color, let rect):
      let color = color.resolved(currentColor: currentColor)
      return color.alpha > 0 ? [DisplayItem(.fill(.box(RoundedRect(rect)), .color(color)))] : []
    case .extend(let rect):
      return [DisplayItem(.fill(.box(RoundedRect(rect)), .color(.clear)))] + first
    case .crop(let rect): return first.clipped(to: rect)
    case .fade(let opacity): return first.faded(to: opacity)
    case .silhouette(let color):
      let color = color.resolved(currentColor: currentColor)
      let matrix = ColorMatrix(blackTo: color, whiteTo: color)
      return first.map { $0.recolored(by: matrix) }.faded(to: color.alpha)
    case .pixels(let filters): return first.filtered(by: filters)
    case .merge(let mode, let isLinear):
      guard isLinear, inputs.count(where: { !$0.isEmpty }) > 1 else {
        return inputs.merged(by: mode)
      }
      return inputs.map { $0.filtered(by: [.toLinearLight]) }.merged(by: mode).filtered(by: [
        .toSRGB
      ])
    case .mask(let mode): return first.masked(by: inputs[1], mode: mode)
    }
  }
}

extension [DisplayItem] {
  fileprivate func faded(to opacity: Double) -> [DisplayItem] {
    opacity == 1 || isEmpty ? self : [DisplayItem(.group(Group(self, opacity: opacity)))]
  }

  fileprivate func blurred(by sigma: Point) -> [DisplayItem] {
    isEmpty || sigma == .zero ? self : [DisplayItem(.group(Group(self))).blurred(by: sigma)]
  }

  fileprivate func filtered(by filters: [PixelFilter]) -> [DisplayItem] {
    isEmpty ? [] : [DisplayItem(.group(Group(self))).filtered(by: filters)]
  }

  /// The colours that it is painted in, whatever their alpha. Nil if some cannot be told without drawing it.
  fileprivate var colors: Set<SIMD4<Double>>? {
    var all: Set<SIMD4<Double>> = []
    for item in self {
      let own: Set<SIMD4<Double>>? =
        switch item.content {
        case .fill(_, .color(let color)): [color.withAlpha(1).channels]
        case .group(let group) where group.blendMode == .normal: group.items.colors
        case .blur(let blur) where blur.filters.allSatisfy({ $0.reach > 0 }):
          blur.source.items.colors
        case .blur(let blur):
          if case .matrix(let matrix) = blur.filters.last {
            matrix.constantColor.map { [$0.channels] }
          } else {
            nil
          }
        default: nil
        }
      guard let own else { return nil }
      all.formUnion(own)
    }
    return all
  }
}

extension [[DisplayItem]] {
  fileprivate func merged(by mode: BlendMode) -> [DisplayItem] {
    enumerated().map {
      DisplayItem(id: $0, .group(Group($1, blendMode: $0 == 0 ? .normal : mode)))
    }.isolated()
  }
}
