import Drawing
import Geometry
import Media

/// Outlines that are filled with an image.
extension SnapshotBuilder {
  func snapshot(filling outline: Outline, with paint: ImagePaint) -> ItemSnapshot? {
    if paint.image.source is VideoFrame { noteLoss("only one frame of its recording is kept") }
    if perspectiveError(over: outline.bounds).distance > 1 {
      noteLoss("its image is drawn without perspective")
    }

    let image = images.image(of: paint, layer: layerName)
    let whole = Bounds(Rect(size: paint.image.size))
    let covered = paint.map.apply(to: outline.bounds)
    if !whole.grown(by: 1).contains(covered), paint.stretchX == ImagePaint.Stretch(),
      paint.stretchY == ImagePaint.Stretch()
    {
      noteLoss("its image's edge is not continued outside the image")
    }
    let isRectangle =
      switch outline {
      case .box(let box): !(box.radius > 0)
      case .touchedPixels: true
      default: false
      }
    let isClipped = !isRectangle || !covered.grown(by: 1e-3).contains(whole)
    var plane = ItemSnapshot(image: image)
    plane.values = [(.color, paint.tint.clamped.rgb)]
    var snapshot = snapshot(
      filling: outline, with: plane, measuredBy: paint.map, isClipped: isClipped)
    if paint.stretchX != ImagePaint.Stretch() || paint.stretchY != ImagePaint.Stretch() {
      let stretched = self.snapshot(
        filling: outline, with: plane,
        measuredBy: Self.map(from: outline.bounds, to: paint.source))
      snapshot = container(.effect(.losing("its contentsCenter")), around: outline.bounds) {
        stretched.map { [$0] } ?? []
      }
      var opaque = paint
      opaque.tint = paint.tint.withAlpha(1)
      snapshot?.effect = .fill(outline, .image(opaque))
    }
    snapshot?.opacity = paint.tint.clamped.alpha
    return snapshot
  }

  private static func map(from source: Bounds, to target: Bounds) -> Affine {
    Affine(scale: target.rect.size / source.rect.size).pivoting(
      on: source.low, placedAt: target.low)
  }
}

extension ItemSnapshot {
  init(image: EmbeddedImage) {
    self.init(kind: .image(image), bounds: Bounds(Rect(size: image.size)))
  }
}
