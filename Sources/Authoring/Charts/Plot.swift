import AnimRenderKit
import Drawing
import Errors
import Geometry
import Layers
import PortableMath

/// Curves in panels, one under another, over the scene's time.
package struct Plot {
  private var image: LabelledImage
  private let colors: ChartColors
  private let times: PlotAxis

  /// The margin for the labels of values.
  private static let left = 64.0
  private static let width = 640.0
  /// From the top of one panel to the top of the next.
  private static let pitch = 150.0
  private static let titleHeight = 28.0
  private static let labelHeight = 20.0
  /// Between a panel's top or bottom and its curves.
  private static let inset = 8.0
  private static let seriesColors = [0xFF3B30, 0x28A745, 0x007AFF, 0x8E8E93, 0xFF9500, 0xAF52DE].map
  {
    Color(hex: $0)
  }

  package static func image(of curves: [PlotCurve], in scene: Scene) throws(Failure)
    -> LabelledImage
  {
    let colors = ChartColors(scene.appearance)
    let playback = scene.playback
    var plot = Plot(
      image: try LabelledImage(
        size: Point(left + width + 28, pitch * Double(curves.count) + 6),
        background: colors.background),
      colors: colors, times: PlotAxis(from: playback.start, to: playback.start + playback.duration))
    for (index, curve) in curves.enumerated() {
      let top = pitch * Double(index) + titleHeight
      plot.draw(curve, in: Rect(left, top, width, pitch - titleHeight - labelHeight - 2))
    }
    return plot.image
  }

  private mutating func draw(_ curve: PlotCurve, in panel: Rect) {
    let values = curve.series.flatMap(\.values)
    let axis = PlotAxis(from: values.min() ?? 0, to: values.max() ?? 0)
    func y(_ value: Double) -> Double {
      panel.maxY - Self.inset - axis.share(of: value) * (panel.size.y - 2 * Self.inset)
    }

    image.fill(panel, with: colors.panel)
    for (time, text) in times.ticks(atMost: 10) {
      let x = (panel.minX + times.share(of: time) * panel.size.x).rounded()
      image.fill(Rect(x, panel.minY, 1, panel.size.y), with: colors.grid)
      image.label(
        text + " s", in: Rect(x - 32, panel.maxY, 64, Self.labelHeight), color: colors.text)
    }
    for (value, text) in axis.ticks(atMost: 4) {
      image.fill(Rect(panel.minX, y(value).rounded(), panel.size.x, 1), with: colors.grid)
      image.label(
        text, in: Rect(0, y(value) - Self.labelHeight / 2, panel.minX - 6, Self.labelHeight),
        aligned: .right, color: colors.text)
    }

    let titleTop = panel.minY - Self.labelHeight - 2
    var right = panel.maxX
    for (index, series) in curve.series.enumerated().reversed() {
      let channel = ["red", "green", "blue", "alpha"].firstIndex(of: series.name)
      let color = Self.seriesColors[(channel ?? index + 2) % Self.seriesColors.count]
      let step = panel.size.x / Double(series.values.count - 1)
      image.line(
        through: series.values.enumerated().map { Point(panel.minX + step * Double($0), y($1)) },
        width: 2, color: color)
      let letterWidth = 7.0
      let room = letterWidth * Double(series.name.count) + 12
      right -= room
      image.label(
        series.name, in: Rect(right, titleTop, room, Self.labelHeight), aligned: .right,
        color: color)
    }
    image.label(
      curve.title, in: Rect(panel.minX, titleTop, max(0, right - panel.minX), Self.labelHeight),
      aligned: .left, color: colors.text)
  }
}

private struct PlotAxis {
  private let low: Double
  private let span: Double

  /// A range of no length is widened about its middle.
  init(from low: Double, to high: Double) {
    let least = max(1e-9, abs(low) * 1e-9)
    let isEmpty = !(high - low > least)
    self.low = isEmpty ? low - max(1, abs(low)) : low
    span = isEmpty ? 2 * max(1, abs(low)) : high - low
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
