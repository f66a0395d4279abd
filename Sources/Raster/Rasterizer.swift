import Drawing
import Errors
import Geometry
import PixelKernels

/// Keeps a canvas showing the latest display list, by repainting what differs from the one before.
///
/// The pixels depend on the latest list alone: not on earlier ones, the options or the kernels.
package final class Rasterizer {
  package struct Configuration: Sendable {
    package var kernels = Kernels.fastest
    /// Off, every frame is prepared and painted from nothing.
    package var tracksDamage = true
    /// Bands are two to the power of this rows high. At 32 rows, a 1920-pixel band takes 240 KiB.
    package var bandShift = 5
    /// The memory for keeping blurred pictures. Nil means 128 MiB, or eight canvases if that is more.
    package var pictureBytes: Int?

    package init() {}
  }

  package let canvas: Bitmap
  /// Once this has passed, `draw` gives up early and leaves pixels that must not be used.
  package var deadline = Deadline.never
  private let tracksDamage: Bool
  private var reconciler: Reconciler
  private var shown: PaintNode?

  package init(width: Int, height: Int, options: Configuration = Configuration()) {
    precondition(
      min(width, height) > 0 && max(width, height) <= Limits.pixelsOnASide, "unsupported size")
    canvas = Bitmap(width: width, height: height)
    let grid = BandGrid(width: width, height: height, bandShift: options.bandShift)
    tracksDamage = options.tracksDamage
    let pictureBytes = options.pictureBytes ?? max(128 << 20, 8 * 4 * width * height)
    reconciler = Reconciler(
      grid: grid,
      scratch: RasterScratch(kernels: options.kernels, pictures: PictureCache(bytes: pictureBytes)))
  }

  /// What it has had to approximate, in all the lists that it has drawn.
  package var warnings: [String] {
    guard reconciler.scratch.builder.hasMergedDashes else { return [] }
    return [
      "a stroke has over \(Limits.drawnLayers) dashes in sight, so it is drawn as a translucent "
        + "solid line; use a longer dash pattern"
    ]
  }

  /// Returns the rectangles that were repainted, from the top; they do not overlap.
  @discardableResult
  package func draw(_ list: DisplayList) -> [PixelRect] {
    if !tracksDamage { shown = nil }
    reconciler.scratch.deadline = deadline
    // An unfinished frame is no base for the next one.
    defer { if deadline.hasPassed { shown = nil } }
    reconciler.damage.setAll(dirty: shown == nil || reconciler.background != list.background)
    reconciler.background = list.background
    let root = reconciler.root(for: Group(list.items), toCanvas: .identity, replacing: shown)
    shown = root
    defer { reconciler.scratch.pictures.removeAll() }

    let grid = reconciler.grid
    var repainted: [PixelRect] = []
    for band in 0..<grid.bandCount {
      let spans = reconciler.damage.spans(inBand: band)
      guard !spans.isEmpty, !deadline.hasPassed else { continue }
      reconciler.scratch.painter.paint(
        [root], over: list.background, on: grid, band: band, spans: spans, into: canvas)
      repainted += spans.map {
        PixelRect(columns: $0.clamped(to: 0..<grid.width), rows: grid.rows(ofBand: band))
      }
    }
    return repainted
  }
}
