import Drawing
import Geometry

extension DisplayItem.Content {
  func blended(by mode: BlendMode) -> DisplayItem.Content {
    mode == .normal ? self : .group(Group([DisplayItem(self)], blendMode: mode))
  }
}

extension DisplayItem {
  /// The σ of a Gaussian for each unit of After Effects' blurriness, softness and feather.
  static var sigmaPerBlurSize: Double { 0.3 }

  func masked(by mask: DisplayItem, mode: MaskMode) -> DisplayItem {
    DisplayItem(.group(Group([self], mask: [mask], maskMode: mode)))
  }

  /// A blur that differs between the axes is drawn as an even one in a stretched space.
  func blurred(by sigma: Point) -> DisplayItem {
    let widest = max(sigma.x, sigma.y)
    guard widest > 0 else { return self }
    let maxStretch = 256.0
    let narrowest = widest / maxStretch
    let stretch = Point(widest / max(sigma.x, narrowest), widest / max(sigma.y, narrowest))
    var stretched = self
    stretched.transform = transform.then(Affine(scale: stretch))
    return DisplayItem(
      .blur(Blur(Group([stretched]), sigma: widest)),
      transform: Projection(Affine(scale: Point(1, 1) / stretch)))
  }
}
