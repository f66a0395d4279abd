import Errors
import Geometry

/// Where a picture measured in points lies on a canvas of pixels.
package struct Viewport: Equatable, Sendable {
  package enum Sizing: Equatable, Sendable {
    /// Pixels per point.
    case scale(Double)
    /// One side in pixels; the other keeps the aspect.
    case width(Int)
    case height(Int)
    /// Both sides; the picture is fitted and centred.
    case fit(width: Int, height: Int)

    /// The pixels per point for a picture of some size.
    package func scale(for size: Point) -> Double {
      switch self {
      case .scale(let scale): scale
      case .width(let width): Double(width) / size.x
      case .height(let height): Double(height) / size.y
      case .fit(let width, let height): min(Double(width) / size.x, Double(height) / size.y)
      }
    }
  }

  package private(set) var width: Int
  package private(set) var height: Int
  /// From points to pixels.
  package let transform: Affine
  /// The pixels that belong to the picture, when the canvas has a margin around them.
  private var picture: Rect?
  private let size: Point

  /// Fails if a side would be longer than `Limits.pixelsOnASide`.
  package init?(size: Point, sizing: Sizing) {
    self.size = size
    let scale = sizing.scale(for: size)
    var canvas: Point?
    if case .fit(let width, let height) = sizing { canvas = Point(Double(width), Double(height)) }
    let drawn = Point(max(1, (size.x * scale).rounded()), max(1, (size.y * scale).rounded()))
    let whole = canvas ?? drawn
    guard max(whole.x, whole.y) <= Double(Limits.pixelsOnASide) else { return nil }
    width = Int(whole.x)
    height = Int(whole.y)
    // A whole number of pixels, so that centring does not blur edges.
    let margin = Point(
      ((whole.x - drawn.x) / 2).rounded(.down), ((whole.y - drawn.y) / 2).rounded(.down))
    // A side that was derived is stretched by its rounding, or its last row would be half empty.
    let stretch = sizing == .scale(scale) ? Point(scale, scale) : drawn / size
    transform = Affine(scale: stretch, translation: margin)
    picture = whole == drawn ? nil : Rect(origin: margin, size: drawn)
  }

  /// The same picture with fewer pixels.
  package func scaled(by share: Double) -> Viewport? {
    let sides = [width, height].map { max(2, Int(Double($0) * share) & ~1) }
    return Viewport(
      size: size,
      sizing: picture != nil
        ? .fit(width: sides[0], height: sides[1])
        : width >= height ? .width(sides[0]) : .height(sides[1]))
  }

  /// The viewport with a margin at the right and the bottom that makes both sides even.
  package var evenSided: Viewport {
    guard (width | height) & 1 == 1 else { return self }
    var result = self
    result.picture = picture ?? Rect(0, 0, Double(width), Double(height))
    result.width = width + width & 1
    result.height = height + height & 1
    return result
  }

  /// The list that shows `items`, which are in points, in the picture and only the background in the margin.
  package func displayList(of items: [DisplayItem], over background: Color) -> DisplayList {
    let placed = DisplayItem(.group(Group(items)), transform: Projection(transform))
    let clipped = picture.map { DisplayItem(.group(Group([placed], clip: .box(RoundedRect($0))))) }
    return DisplayList(background: background.pixel(), items: [clipped ?? placed])
  }
}
