import Geometry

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
