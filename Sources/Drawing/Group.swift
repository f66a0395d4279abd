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
  /// Whether an item inside blends with what lies behind the group. As in CSS, it does so through
  /// a clip, but not through an opacity, a mask or another blend mode.
  package let blendsThrough: Bool
  /// Whether its items blend with one another alone, even if nothing else would keep them apart.
  package let isIsolated: Bool
  package private(set) var items: [DisplayItem]
  package let mask: [DisplayItem]?
  package let maskMode: MaskMode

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
    for index in items.indices {
      bounds = bounds.union(items[index].bounds)
      switch items[index].content {
      case .backdrop: hasBackdrop = true
      case .group(let group):
        hasBackdrop = hasBackdrop || group.hasBackdrop
        blends = blends || group.blendMode != .normal || group.blendsThrough
      case .fill, .blur: break
      }
    }
    if let clip { bounds = bounds.intersection(clip.bounds) }
    if let mask = mask.map({ Group($0) }) {
      if !maskMode.isInverted { bounds = bounds.intersection(mask.bounds) }
      hasBackdrop = hasBackdrop || mask.hasBackdrop
    }
    self.bounds = bounds
    self.hasBackdrop = hasBackdrop
    blendsThrough = blends && !isIsolated && opacity == 1 && mask == nil && blendMode == .normal
  }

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

  func repainted(with change: (Paint) -> Paint) -> Group {
    var result = self
    result.items = items.map { $0.repainted(with: change) }
    return result
  }
}

/// A picture under a Gaussian blur, or the shadow that it casts.
package struct Blur: Equatable, Sendable {
  package struct Shadow: Equatable, Sendable {
    /// Multiplied by the blurred alpha.
    package var color: Color
    /// Something opaque will be drawn over this, so it need not be painted.
    package var hidden: RoundedRect?

    package init(color: Color, hidden: RoundedRect? = nil) {
      self.color = color
      self.hidden = hidden
    }
  }

  package var sigma: Double
  package var shadow: Shadow?
  package var source: Group

  package init(_ source: Group, sigma: Double, shadow: Shadow? = nil) {
    self.source = source
    self.sigma = sigma
    self.shadow = shadow
  }

  /// Beyond 3.5 σ, a Gaussian leaves a twentieth of a level.
  package var bounds: Bounds { source.bounds.grown(by: 3.5 * sigma) }

  /// A faint shadow falls under a third of a level sooner.
  package var visibleBounds: Bounds {
    let alpha = shadow?.color.alpha ?? 1
    return source.bounds.grown(by: (alpha <= 0.2 ? 2.5 : alpha <= 0.5 ? 2.8 : 3.5) * sigma)
  }
}
