import PortableMath

/// Makes each channel of a colour a weighted sum of all four, plus a constant. Alpha is straight.
package struct ColorMatrix: Equatable, Sendable {
  /// For red, green, blue and alpha in turn, what one unit of it adds to the result.
  package var columns: [SIMD4<Double>]
  package var offset = SIMD4<Double>.zero

  /// The share of each channel in a colour's brightness, by Rec. 709.
  package static var lumaWeights: SIMD4<Double> { SIMD4(0.2126, 0.7152, 0.0722, 0) }

  /// Reads the weights off a function, which must be linear apart from a constant.
  package init(_ change: (SIMD4<Double>) -> SIMD4<Double>) {
    let offset = change(.zero)
    self.offset = offset
    columns = [SIMD4(1, 0, 0, 0), SIMD4(0, 1, 0, 0), SIMD4(0, 0, 1, 0), SIMD4(0, 0, 0, 1)].map {
      change($0) - offset
    }
  }

  /// Replaces each colour by one between two others, by how light it is. Alpha is kept.
  /// - Parameter amount: How far from the old colour to the new.
  package init(blackTo dark: Color, whiteTo light: Color, amount: Double = 1) {
    let dark = dark.clamped.channels
    let span = light.clamped.channels - dark
    let share = amount.clamped(to: 0...1)
    self.init { old in
      let new = dark + span * (old * Self.lumaWeights).sum()
      return Color(channels: old * (1 - share) + new * share).withAlpha(old.w).channels
    }
  }

  package func apply(to color: Color) -> Color {
    let old = color.clamped.channels
    var new = offset
    for channel in 0..<4 { new += columns[channel] * old[channel] }
    return Color(channels: new).clamped
  }

  /// The colour that it gives to everything, whatever it does to alpha. Nil if there is no such colour.
  package var constantColor: Color? {
    let keepsNothing = columns.allSatisfy { $0.x == 0 && $0.y == 0 && $0.z == 0 }
    return keepsNothing ? Color(channels: offset).withAlpha(1).clamped : nil
  }

  /// The colour that it multiplies by, if that is all that it does.
  var tint: Color? {
    let diagonal = SIMD4(columns[0].x, columns[1].y, columns[2].z, columns[3].w)
    return self == ColorMatrix { $0 * diagonal } ? Color(channels: diagonal) : nil
  }
}
