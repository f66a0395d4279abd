import AnimRenderKit
import Drawing
import Errors
import Geometry
import Layers
import PortableMath
import Posix

/// Curves in panels, one under another, over the scene's time.
package struct Plot {
  private var figure: Figure
  private let colors: FigureColors
  private let times: Axis

  private static let (left, width, pitch) = (64.0, 640.0, 150.0)
  private static let inks = [0xFF3B30, 0x28A745, 0x007AFF, 0x8E8E93, 0xFF9500, 0xAF52DE].map {
    Color(hex: $0)
  }

  package static func figure(of curves: [Curve], in scene: Scene) throws(Failure) -> Figure {
    let (colors, playback) = (FigureColors(scene.appearance), scene.playback)
    var plot = Plot(
      figure: try Figure(
        size: Point(left + width + 28, pitch * Double(curves.count) + 6), background: colors.paper),
      colors: colors, times: Axis(from: playback.start, to: playback.start + playback.duration))
    for (index, curve) in curves.enumerated() {
      plot.draw(curve, in: Rect(left, pitch * Double(index) + 28, width, pitch - 50))
    }
    return plot.figure
  }

  private mutating func draw(_ curve: Curve, in panel: Rect) {
    let values = curve.series.flatMap(\.values)
    let axis = Axis(from: values.min() ?? 0, to: values.max() ?? 0)
    func y(_ value: Double) -> Double {
      panel.maxY - 8 - axis.share(of: value) * (panel.size.y - 16)
    }

    figure.fill(panel, with: colors.panel)
    for (time, text) in times.ticks(atMost: 10) {
      let x = (panel.minX + times.share(of: time) * panel.size.x).rounded()
      figure.fill(Rect(x, panel.minY, 1, panel.size.y), with: colors.rule)
      figure.label(text + " s", in: Rect(x - 32, panel.maxY, 64, 20), color: colors.ink)
    }
    for (value, text) in axis.ticks(atMost: 4) {
      figure.fill(Rect(panel.minX, y(value).rounded(), panel.size.x, 1), with: colors.rule)
      figure.label(
        text, in: Rect(0, y(value) - 10, panel.minX - 6, 20), aligned: .right, color: colors.ink)
    }

    var right = panel.maxX
    for (index, series) in curve.series.enumerated().reversed() {
      let channel = ["red", "green", "blue", "alpha"].firstIndex(of: series.name)
      let ink = Self.inks[(channel ?? index + 2) % Self.inks.count]
      let step = panel.size.x / Double(series.values.count - 1)
      figure.line(
        through: series.values.enumerated().map { Point(panel.minX + step * Double($0), y($1)) },
        width: 2, color: ink)
      let room = 7 * Double(series.name.count) + 12
      right -= room
      figure.label(
        series.name, in: Rect(right, panel.minY - 22, room, 20), aligned: .right, color: ink)
    }
    figure.label(
      curve.title, in: Rect(panel.minX, panel.minY - 22, max(0, right - panel.minX), 20),
      aligned: .left, color: colors.ink)
  }
}

private struct Axis {
  private let low: Double
  private let span: Double

  /// A range of no length is widened about its middle.
  init(from low: Double, to high: Double) {
    let least = max(1e-9, abs(low) * 1e-9)
    (self.low, span) =
      high - low > least ? (low, high - low) : (low - max(1, abs(low)), 2 * max(1, abs(low)))
  }

  func share(of value: Double) -> Double { (value - low) / span }

  /// At multiples of 1, 2 or 5 times a power of ten.
  func ticks(atMost count: Int) -> [(value: Double, text: String)] {
    let least = span / (Double(count) * 1.001)
    var power = 1e-10
    while 5 * power < least { power *= 10 }
    let step = power >= least ? power : 2 * power >= least ? 2 * power : 5 * power
    let first = (low / step - 1e-6).rounded(.up)
    return (0...count).map { (first + Double($0)) * step }.filter { share(of: $0) < 1.001 }
      .map { ($0, $0.description(decimals: 9)) }
  }
}
