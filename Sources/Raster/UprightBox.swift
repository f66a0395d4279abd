import Drawing
import Geometry
import PixelKernels

/// A fill or a clip whose outline is a box with horizontal and vertical sides on the canvas, as
/// `SeamCloser` sees it.
final class UprightBox {
  private enum Kind {
    case solid
    /// What lies between `outer` and `inner`.
    case ring
    /// Likewise, as a share of what the clip at `outer` lets through.
    case clippedRing
    /// All of `outer`, beneath a ring of some opacity.
    case underlay(rimOpacity: Double)
  }

  private let kind: Kind
  let outer: FixedRect
  /// The inside of its border; empty if it has none.
  let inner: FixedRect
  /// The pixels around its rounded corners, where it is not a rectangle.
  let roundedCorners: [PixelRect]
  /// Whether it hides all that lies behind it.
  let isOpaque: Bool
  /// The sign of the area that the fill kernel finds inside it.
  let winding: Int
  /// For the band that is being painted.
  var corrections: [CoverageCorrection] = []

  /// Nil for any other outline.
  init?(_ outline: Outline, toCanvas: Projection, isOpaque: Bool) {
    let box: RoundedRect
    var hole: RoundedRect?
    switch outline {
    case .box(let solid):
      kind = .solid
      box = solid
    case .interior(let path, _):
      guard let rect = path.rect else { return nil }
      kind = .solid
      box = RoundedRect(rect)
    case .spill:
      kind = .solid
      box = RoundedRect(Bounds.everywhere.rect)
    case .ring(let outer, let inner):
      kind = .ring
      box = outer
      hole = inner
    case .clippedRing(let outer, let inner):
      kind = .clippedRing
      box = outer
      hole = inner
    case .underlay(let outer, let rim, let rimOpacity):
      kind = .underlay(rimOpacity: rimOpacity)
      box = outer
      hole = outer.inset(by: rim)
    case .stroke, .glyphs: return nil
    }
    guard toCanvas.keepsUpright else { return nil }
    func onCanvas(_ bounds: Bounds) -> FixedRect { FixedRect(toCanvas.apply(to: bounds)) }
    outer = onCanvas(Bounds(box.rect))
    inner = onCanvas(hole.map { Bounds($0.rect) } ?? .empty)
    roundedCorners = box.roundedCorners.map { onCanvas($0).pixels }
    self.isOpaque = isOpaque
    switch kind {
    // A box runs clockwise, so its left side runs up unless it is mirrored.
    case .solid, .ring: winding = toCanvas.determinant > 0 ? -1 : 1
    // Taking a cover into account leaves a positive area.
    case .clippedRing, .underlay: winding = 1
    }
  }

  /// Whether what lies within `inner` is left unpainted.
  var isHollow: Bool {
    switch kind {
    case .ring, .clippedRing: true
    case .solid, .underlay: false
    }
  }

  /// The coverage to paint with, for part of a pixel: the share of it that lies in the box.
  /// - Parameters:
  ///   - area: The area of that part.
  ///   - outerArea: How much of it lies within `outer`.
  ///   - innerArea: How much of it lies within `inner`.
  func coverage(ofArea area: Int, outerArea: Int, innerArea: Int) -> Double {
    func share(_ part: Double, of whole: Double) -> Double { whole > 0 ? part / whole : 0 }
    let rim = Double(outerArea - innerArea)
    switch kind {
    case .solid, .ring: return share(rim, of: Double(area))
    case .clippedRing: return share(rim, of: Double(outerArea))
    case .underlay(let rimOpacity):
      return share(Double(outerArea) - rim * rimOpacity, of: Double(area) - rim * rimOpacity)
    }
  }
}

extension Projection {
  /// Whether horizontal and vertical lines stay so, or change places. A quarter turn leaves a rounding
  /// error in the matrix, which is allowed for.
  fileprivate var keepsUpright: Bool {
    func isUpright(_ axis: Point) -> Bool { abs(axis.x * axis.y) <= 1e-9 * axis.dot(axis) }
    return isAffine && isUpright(affine.xAxis) && isUpright(affine.yAxis)
  }
}
