import Geometry

/// A region to fill or to clip to.
///
/// Two antialiased edges in the same place let a fringe of the background through. So the last three
/// cases say what else shares their edge, a clip or a border, and the rasterizer counts it only once.
package enum Outline: Equatable, Sendable {
  case box(RoundedRect)
  /// What lies between two boxes, one inside the other.
  case ring(outer: RoundedRect, inner: RoundedRect)
  case interior(Path, FillRule)
  /// The non-zero interior of outlines from a font. They are wound alike, so they are not searched
  /// for overlaps, which would cost more than drawing them.
  case glyphs(Path)
  case stroke(Path, StrokeStyle)
  /// Every pixel that a rectangle touches. A clip around it makes the edge.
  case touchedPixels(Rect)
  /// A ring inside a clip to `outer`, which makes the outer edge.
  case clippedRing(outer: RoundedRect, inner: RoundedRect)
  /// A box that will get a border of some width and opacity on top.
  case boxUnderBorder(RoundedRect, border: Double, borderOpacity: Double)

  package var bounds: Bounds {
    switch self {
    case .box(let box), .ring(let box, _), .clippedRing(let box, _), .boxUnderBorder(let box, _, _):
      Bounds(box.rect)
    case .touchedPixels(let rect): Bounds(rect)
    case .interior(let path, _), .glyphs(let path): path.bounds
    case .stroke(let path, let style): path.bounds.grown(by: style.reach)
    }
  }
}
