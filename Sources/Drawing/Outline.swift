import Geometry

/// A region to fill or to clip to.
///
/// Two antialiased edges in one place let a fringe through, so a layer's rim must be drawn once.
/// `spill` and `underlay` keep an edge about a pixel away from another, at whatever scale.
package enum Outline: Equatable, Sendable {
  case box(RoundedRect)
  /// What lies between two boxes, one inside the other.
  case ring(outer: RoundedRect, inner: RoundedRect)
  case interior(Path, FillRule)
  case stroke(Path, StrokeStyle)
  /// Every pixel that a rectangle touches, less a hole. A clip around it makes the edge.
  case spill(Rect, hole: RoundedRect?)
  /// A box whose edge stops under an opaque rim of some width, which makes the edge.
  case underlay(RoundedRect, rim: Double)

  package var bounds: Bounds {
    switch self {
    case .box(let box), .ring(let box, _), .underlay(let box, _): Bounds(box.rect)
    case .spill(let rect, _): Bounds(rect)
    case .interior(let path, _): path.bounds
    case .stroke(let path, let style): path.bounds.grown(by: style.reach)
    }
  }
}
