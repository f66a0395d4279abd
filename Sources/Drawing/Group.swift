import Geometry

/// CSS's blend modes.
package enum BlendMode: String, CaseIterable, Sendable {
  case normal, multiply, screen, overlay, darken, lighten, colorDodge, colorBurn, hardLight
  case softLight, difference, exclusion, hue, saturation, color, luminosity, plusLighter
}

/// What of a mask lets the picture through.
package enum MaskMode: Sendable {
  case alpha, invertedAlpha
  /// Its brightness over black, by Rec. 709's weights.
  case luma, invertedLuma

  package var isInverted: Bool { self == .invertedAlpha || self == .invertedLuma }
}

/// Items that are clipped, masked, faded and blended as one picture.
package struct Group: Equatable, Sendable {
  package let opacity: Double
  package let blendMode: BlendMode
  package private(set) var clip: Outline?
  package let bounds: Bounds
  /// Whether there is a `backdrop` inside, which changes when anything behind it does.
  package let hasBackdrop: Bool
  /// The most blurs and shadows inside that are nested in one another.
  package let blurDepth: Int
  /// Whether an item inside blends with what lies behind the group. As in CSS, it does so through
  /// a clip, but not through an opacity, a mask or another blend mode.
  package let blendsThrough: Bool
  /// Whether its items blend with one another alone, even if nothing else would keep them apart.
  package let isIsolated: Bool
  package private(set) var items: [DisplayItem]
  package let mask: [DisplayItem]?
  package let maskMode: MaskMode
  /// What its glyphs spell, if it is the picture of a text layer. Drawing ignores it.
  package var text: String?

  package init(
    _ items: [DisplayItem], opacity: Double = 1, clip: Outline? = nil, mask: [DisplayItem]? = nil,
    maskMode: MaskMode = .alpha, blendMode: BlendMode = .normal, isIsolated: Bool = false
  ) {
    self.items = items
    self.opacity = opacity
    self.clip = clip
    self.mask = mask
    self.maskMode = maskMode
    self.blendMode = blendMode
    self.isIsolated = isIsolated
    var bounds = Bounds.empty
    var hasBackdrop = false
    var blends = false
    var blurDepth = 0
    for index in items.indices {
      bounds = bounds.union(items[index].bounds)
      switch items[index].content {
      case .backdrop: hasBackdrop = true
      case .group(let group):
        hasBackdrop = hasBackdrop || group.hasBackdrop
        blends = blends || group.blendMode != .normal || group.blendsThrough
        blurDepth = max(blurDepth, group.blurDepth)
      case .dropShadow(let blur, _):
        hasBackdrop = hasBackdrop || blur.source.hasBackdrop
        blends = blends || blur.source.blendsThrough
        blurDepth = max(blurDepth, blur.source.blurDepth + 1)
      case .blur(let blur): blurDepth = max(blurDepth, blur.source.blurDepth + 1)
      case .fill: break
      }
    }
    if let clip { bounds = bounds.intersection(clip.bounds) }
    if let mask = mask.map({ Group($0) }) {
      if !maskMode.isInverted { bounds = bounds.intersection(mask.bounds) }
      hasBackdrop = hasBackdrop || mask.hasBackdrop
      blurDepth = max(blurDepth, mask.blurDepth)
    }
    self.bounds = bounds
    self.blurDepth = blurDepth
    self.hasBackdrop = hasBackdrop
    blendsThrough = blends && !isIsolated && opacity == 1 && mask == nil && blendMode == .normal
  }

  /// A shadow, and over it the items that cast it. The source's clip shapes only the shadow: the caller
  /// must put the same clip around the whole.
  package init(dropShadow blur: Blur, offset: Point) {
    let shadow = DisplayItem(
      id: -1, .blur(blur), transform: Projection(Affine(translation: offset)))
    self.init([shadow] + blur.source.items)
  }

  /// Whether a blur of it would be the fourth in a nest, or deeper. Such a blur is drawn by methods that
  /// keep the work in proportion to the depth.
  package var hasNestedBlurs: Bool { blurDepth >= 3 }

  /// Whether the items can be painted straight onto what is behind them.
  package var isPlain: Bool {
    !isIsolated && opacity == 1 && clip == nil && mask == nil && blendMode == .normal
  }

  /// For where its clip cuts nothing that can be seen.
  package var unclipped: Group {
    var result = self
    result.clip = nil
    return result
  }

  package func with(items: [DisplayItem]? = nil, opacity: Double? = nil) -> Group {
    var result = Group(
      items ?? self.items, opacity: opacity ?? self.opacity, clip: clip, mask: mask,
      maskMode: maskMode, blendMode: blendMode, isIsolated: isIsolated)
    result.text = text
    return result
  }

  func recolored(by matrix: ColorMatrix) -> Group {
    var result = self
    result.items = items.map { $0.recolored(by: matrix) }
    return result
  }
}
