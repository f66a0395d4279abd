import Drawing
import Geometry
import PixelKernels

/// A fill or a clip whose outline is a box with horizontal and vertical sides on the canvas, as
/// `SeamCloser` sees it.
final class AxisAlignedBox {
  private enum BoxKind {
    case solid
    /// What lies between `outer` and `inner`.
    case ring
    /// That ring, as a share of what the clip at `outer` lets through.
    case clippedRing
    /// All of `outer`, beneath a ring of some opacity.
    case boxUnderBorder(borderOpacity: Double)
  }

  private let kind: BoxKind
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
    case .touchedPixels:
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
    case .boxUnderBorder(let outer, let border, let borderOpacity):
      kind = .boxUnderBorder(borderOpacity: borderOpacity)
      box = outer
      hole = outer.inset(by: border)
    case .stroke, .glyphs: return nil
    }
    guard toCanvas.keepsAxesAligned else { return nil }
    func onCanvas(_ bounds: Bounds) -> FixedRect { FixedRect(toCanvas.apply(to: bounds)) }
    outer = onCanvas(Bounds(box.rect))
    inner = onCanvas(hole.map { Bounds($0.rect) } ?? .empty)
    roundedCorners = box.roundedCorners.map { onCanvas($0).pixels }
    self.isOpaque = isOpaque
    switch kind {
    // A box runs clockwise, so its left side runs up unless it is mirrored.
    case .solid, .ring: winding = toCanvas.determinant > 0 ? -1 : 1
    // Taking a cover into account leaves a positive area.
    case .clippedRing, .boxUnderBorder: winding = 1
    }
  }

  /// Whether what lies within `inner` is left unpainted.
  var isHollow: Bool {
    switch kind {
    case .ring, .clippedRing: true
    case .solid, .boxUnderBorder: false
    }
  }

  /// The coverage to paint with, for part of a pixel: the share of it that lies in the box.
  /// - Parameters:
  ///   - area: The area of that part.
  ///   - outerArea: How much of it lies within `outer`.
  ///   - innerArea: How much of it lies within `inner`.
  func coverage(ofArea area: Int, outerArea: Int, innerArea: Int) -> Double {
    func share(_ part: Double, of whole: Double) -> Double { whole > 0 ? part / whole : 0 }
    let border = Double(outerArea - innerArea)
    switch kind {
    case .solid, .ring: return share(border, of: Double(area))
    case .clippedRing: return share(border, of: Double(outerArea))
    case .boxUnderBorder(let borderOpacity):
      return share(
        Double(outerArea) - border * borderOpacity, of: Double(area) - border * borderOpacity)
    }
  }
}

extension Projection {
  /// Whether horizontal and vertical lines stay so, or change places. A quarter turn leaves a rounding
  /// error in the matrix, which is allowed for.
  fileprivate var keepsAxesAligned: Bool {
    func isAxisAligned(_ axis: Point) -> Bool { abs(axis.x * axis.y) <= 1e-9 * axis.dot(axis) }
    return isAffine && isAxisAligned(affine.xAxis) && isAxisAligned(affine.yAxis)
  }
}
