import Drawing
import Layers

/// The colours around a figure's subject.
struct FigureColors {
  let paper, panel, rule, ink: Color

  init(_ appearance: Appearance) {
    let hexes: [UInt32] =
      appearance == .light
      ? [0xE5E5EA, 0xFFFFFF, 0xE5E5EA, 0x3A3A3C] : [0x2C2C2E, 0x111113, 0x3A3A3C, 0xD1D1D6]
    let colors = hexes.map { Color(hex: $0) }
    (paper, panel, rule, ink) = (colors[0], colors[1], colors[2], colors[3])
  }
}
