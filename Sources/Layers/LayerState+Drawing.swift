import Drawing
import Geometry

/// What one layer draws by itself.
extension LayerState {
  /// The bounds as they are drawn.
  var box: RoundedRect { RoundedRect(bounds, radius: cornerRadius) }

  /// From the layer's coordinates to its parent's.
  var placement: Affine { transform.matrix.pivoting(on: anchor, placedAt: position) }

  /// From the coordinates that sublayers are placed in to the layer's own.
  var sublayerPlacement: Affine {
    sublayerTransform == Transform()
      ? .identity : sublayerTransform.matrix.pivoting(on: anchor, placedAt: anchor)
  }

  private var anchor: Point { bounds.origin + anchorPoint * box.rect.size }

  // Two antialiased edges in one place let a fringe through, so the layer's rim is drawn once.
  // Under a clip, the background and the border spill past the bounds to `overspill`, and the clip
  // makes the edge. Under an opaque border, the background stops half way across it.

  /// A box that covers every pixel which the bounds touch.
  func overspill(on toPixels: Affine) -> RoundedRect {
    RoundedRect(box.rect.inset(by: -2 * toPixels.largestScale / abs(toPixels.determinant)))
  }

  func backgroundOutline(overspill: RoundedRect?) -> Shape.Outline {
    let isCovered = borderWidth > 0 && borderColor?.pixel().isOpaque == true
    return .box(overspill ?? (isCovered ? box.inset(by: borderWidth / 2) : box))
  }

  func borderOutline(overspill: RoundedRect?) -> Shape.Outline {
    .ring(outer: overspill ?? box, inner: box.inset(by: borderWidth))
  }
}
