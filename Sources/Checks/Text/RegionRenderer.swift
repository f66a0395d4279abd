import Drawing
import Geometry
import Raster

/// Draws one region of the canvas, finely enough for thin letters to have solid pixels.
struct RegionRenderer {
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
