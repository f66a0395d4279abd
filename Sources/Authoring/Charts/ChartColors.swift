import Drawing
import Layers

/// The colours of a contact sheet or a plot, apart from those of the scene and the curves.
struct ChartColors {
  let background: Color
  let panel: Color
  let grid: Color
  let text: Color

  init(_ appearance: Appearance) {
    let isLight = appearance == .light
    background = Color(hex: isLight ? 0xE5E5EA : 0x2C2C2E)
    panel = Color(hex: isLight ? 0xFFFFFF : 0x111113)
    grid = Color(hex: isLight ? 0xE5E5EA : 0x3A3A3C)
    text = Color(hex: isLight ? 0x3A3A3C : 0xD1D1D6)
  }
}
