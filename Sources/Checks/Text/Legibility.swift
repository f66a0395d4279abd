import Drawing
import Geometry
import PortableMath
import Raster

/// How well a text can be read in one frame.
///
/// It is measured by drawing the frame with the text's letters white, and again with them black. Where the two pictures
/// differ, the letters show, whatever clips, masks or covers them elsewhere.
struct Legibility {
  /// In square points. It is the mean for all its letters.
  let inkOfLetter: Double
  /// The share of its ink that does not show at all.
  let hiddenShare: Double
  /// How many letters' worth of ink that is.
  let hiddenLetters: Double
  /// That of its colour and its layers together.
  let opacity: Double
  /// The ratio that three quarters of its ink reach. Nil if what it is read against is unknown, or if something in front
  /// of it dims it.
  let contrast: Double?

  /// Nil if it has no ink.
  init?(of text: PlacedText, in frame: Frame, with view: RegionView) {
    let letters = text.group.with(opacity: 1).recoloringLetters(keepsOthers: false) { $0 }
    let ink = view.pixels(
      of: [DisplayItem(.group(letters), transform: text.toCanvas)], over: .clear
    )
    .map { Double($0.alpha) / 255 }
    guard let densest = ink.max(), densest > 0 else { return nil }
    let shown = view.visibility(of: text, in: frame)
    let inked = ink.indices.filter { ink[$0] > densest / 2 }
    let visible = inked.filter { shown[$0] > 0 }
    let letterCount = Double(max(1, text.string.count { !$0.isWhitespace }))
    inkOfLetter = Double(inked.count) * view.pixelArea / letterCount
    hiddenShare = 1 - Double(visible.count) / Double(inked.count)
    hiddenLetters = hiddenShare * letterCount
    opacity = densest * text.opacity

    // The edge of a letter is a blend, so only its solid pixels are compared with what is behind them.
    let unobscured = visible.filter {
      ink[$0] > 0.97 * densest && shown[$0] > 0.9 * ink[$0] * text.opacity
    }
    let seen = view.pixels(of: frame, showing: text) { $0 }
    let behind = view.pixels(of: frame, showing: text) { _ in .clear }
    let ratios = unobscured.filter { behind[$0].isOpaque }.map {
      seen[$0].contrast(with: behind[$0])
    }
    let solidCount = ink.count { $0 > 0.97 * densest }
    contrast = 2 * ratios.count > solidCount ? ratios.sorted()[ratios.count / 4] : nil
  }
}

/// Draws one region of the canvas, finely enough for thin letters to have solid pixels.
struct RegionView {
  private static var mostPixelsOnASide: Double { 2048 }

  let region: Bounds
  private let scale: Double

  /// - Parameter scale: The pixels for each point, unless the region is too large for that.
  init(of region: Bounds, scale: Double) {
    self.region = region
    let size = region.rect.size
    self.scale = min(scale, Self.mostPixelsOnASide / max(size.x, size.y))
  }

  /// In square points.
  var pixelArea: Double { 1 / (scale * scale) }

  /// For each pixel, how much of the text's colour reaches it, from 0 to 1.
  func visibility(of text: PlacedText, in frame: Frame) -> [Double] {
    let white = pixels(of: frame, showing: text) { Color.white.withAlpha($0.alpha) }
    let black = pixels(of: frame, showing: text) { Color.black.withAlpha($0.alpha) }
    return zip(white, black).map { Double($0.levels(from: $1)) / 255 }
  }

  func pixels(of frame: Frame, showing text: PlacedText, as recolor: (Color) -> Color) -> [Pixel] {
    pixels(of: frame.items(in: region, showing: text, as: recolor), over: frame.background)
  }

  /// Row after row.
  func pixels(of items: [DisplayItem], over background: Color) -> [Pixel] {
    let size = region.rect.size * scale
    let rasterizer = Rasterizer(width: Int(size.x) + 1, height: Int(size.y) + 1)
    let map = Affine(scale: Point(scale, scale), translation: region.low * -scale)
    let placed = DisplayItem(.group(Group(items)), transform: Projection(map))
    rasterizer.draw(DisplayList(background: background.pixel(), items: [placed]))
    let canvas = rasterizer.canvas
    return (0..<canvas.height).flatMap { y in (0..<canvas.width).map { canvas[$0, y] } }
  }
}
