import PortableMath

/// Replaces each colour by one between two others, by how light it is. Alpha is kept.
///
/// That is linear, so doing it to each paint gives what doing it to the finished picture would.
package struct Recoloring: Sendable {
  private let dark: Color
  private let light: Color
  private let amount: Double

  private static var rec709Weights: SIMD4<Double> { SIMD4(0.2126, 0.7152, 0.0722, 0) }

  /// - Parameter amount: How far from the old colour to the new.
  package init(blackTo dark: Color, whiteTo light: Color, amount: Double) {
    self.dark = dark.clamped
    self.light = light.clamped
    self.amount = amount.clamped(to: 0...1)
  }

  package func apply(to items: [DisplayItem]) -> [DisplayItem] {
    items.map { $0.repainted(with: apply(to:)) }
  }

  private func apply(to color: Color) -> Color {
    let old = color.clamped.channels
    let luma = (old * Self.rec709Weights).sum()
    let new = dark.channels + (light.channels - dark.channels) * luma
    return Color(channels: old + (new - old) * amount).withAlpha(color.alpha)
  }

  private func apply(to paint: Paint) -> Paint {
    switch paint {
    case .color(let color): return .color(apply(to: color))
    case .gradient(var gradient):
      gradient.stops = gradient.stops.map { Gradient.Stop(apply(to: $0.color), at: $0.location) }
      return .gradient(gradient)
    case .image(var paint):
      guard let whole = paint.image.source.mipmaps(for: .full) else { return .color(.clear) }
      paint.image = Image(apply(to: whole.levels[0]))
      return .image(paint)
    }
  }

  private func apply(to bitmap: Bitmap) -> Bitmap {
    let result = Bitmap(width: bitmap.width, height: bitmap.height)
    for y in 0..<bitmap.height {
      let source = bitmap.row(y)
      let target = result.row(y)
      for x in 0..<bitmap.width where source[x] != 0 {
        let levels = SIMD4<Double>(SIMD4(repeating: source[x]) &>> SIMD4(0, 8, 16, 24) & 255)
        target[x] =
          apply(to: Color(channels: levels / max(1, levels.w)).withAlpha(levels.w / 255)).pixel()
          .bits
      }
    }
    return result
  }
}
