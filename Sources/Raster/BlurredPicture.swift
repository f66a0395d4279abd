import Drawing
import Errors
import Geometry
import PixelKernels

/// Some items, drawn whole on a bitmap of their own, filtered and blurred.
final class BlurredPicture {
  /// All that the pixels depend on.
  struct Parameters: Equatable {
    let width: Int
    let height: Int
    let toBitmap: Projection
    let filters: [PixelFilter]
    let gaussian: Gaussian
    let isShadow: Bool
    /// Whether it is a shadow, or is drawn into one.
    let isAlphaOnly: Bool
    /// If this is set, the source stays sharp, and a blurred copy is added this many pixels away.
    let dropOffset: Point?
    /// The opacity of that copy.
    let shadowAlpha: Double
    let source: Group

    var byteCount: Int { 4 * width * height }
  }

  let parameters: Parameters
  /// It covers `width` by `height` pixels, or only the part of them that is not clear.
  let image: Image
  /// Where the image starts.
  let origin: Point
  private let cache: PictureCache

  init(_ parameters: Parameters, bandShift: Int, scratch: RasterScratch) {
    self.parameters = parameters
    cache = scratch.pictures
    var (bitmap, origin) = Self.draw(parameters, bandShift: bandShift, scratch: scratch)
    // Each blur widens the bounds by 3.5 σ, but a nest of them spreads far more slowly than that.
    // Cropping keeps the next blur of the nest from working on clear pixels.
    if parameters.source.hasNestedBlurs {
      let visible = bitmap.visibleRect
      bitmap = bitmap.cropped(withClearBorderTo: visible)
      origin = origin + visible.corner - Point(1, 1)
    }
    image = Image(bitmap, hasMipmaps: false)
    self.origin = origin
    cache.bytesLeft -= byteCount
  }

  deinit { cache.bytesLeft += byteCount }

  private var byteCount: Int { 4 * Int(image.size.x * image.size.y) }

  private static func draw(_ parameters: Parameters, bandShift: Int, scratch: RasterScratch)
    -> (bitmap: Bitmap, origin: Point)
  {
    let grid = BandGrid(width: parameters.width, height: parameters.height, bandShift: bandShift)
    var reconciler = Reconciler(grid: grid, scratch: scratch)
    reconciler.isSilhouette = parameters.isShadow
    reconciler.isAlphaOnly = parameters.isAlphaOnly
    let root = reconciler.root(
      for: parameters.source, toCanvas: parameters.toBitmap, replacing: nil)

    var region = PixelRect(columns: 0..<grid.width, rows: 0..<grid.height)
    if parameters.source.hasNestedBlurs, parameters.filters.isEmpty {
      let shift = parameters.dropOffset ?? .zero
      let margin = parameters.gaussian.reach + Point(abs(shift.x) + 1, abs(shift.y) + 1)
      region = grid.region(covering: Bounds(root.bounds.rect).grown(by: margin))
    }
    let bitmap = Bitmap(width: region.columns.count, height: region.rows.count)
    scratch.painter.paint(
      [root], over: Pixel(bits: 0), on: reconciler.grid, region: region, into: bitmap)
    guard !region.isEmpty, !scratch.deadline.hasPassed else { return (bitmap, .zero) }

    let blurred = parameters.dropOffset == nil ? bitmap : bitmap.copy()
    for filter in parameters.filters { filter.apply(to: blurred) }
    parameters.gaussian.apply(
      to: blurred, extendsEdges: false, isAlphaOnly: parameters.isAlphaOnly,
      kernels: scratch.kernels)
    if let offset = parameters.dropOffset {
      // Only alpha matters here, so the shadow may as well lie on top.
      var paint = ImagePaint(
        Image(blurred, hasMipmaps: false), map: Affine(translation: -(region.corner + offset)))
      paint.tint = Color.black.faded(to: parameters.shadowAlpha)
      paint.isTemplate = true
      let shadow = PaintNode(root.content, toCanvas: .identity)
      shadow.fill(
        scratch.builder.table(for: region, in: reconciler.grid),
        with: PreparedPaint(paint, toCanvas: .identity))
      scratch.painter.paint([shadow], over: nil, on: reconciler.grid, region: region, into: bitmap)
    }
    return (bitmap, region.corner)
  }
}

extension Bitmap {
  /// The smallest rectangle that holds every pixel that is not clear.
  fileprivate var visibleRect: PixelRect {
    var visible = PixelRect.empty
    for y in 0..<height {
      let pixels = UnsafeBufferPointer(start: row(y), count: width)
      guard let first = pixels.firstIndex(where: { $0 != 0 }),
        let last = pixels.lastIndex(where: { $0 != 0 })
      else { continue }
      visible = visible.union(PixelRect(columns: first..<last + 1, rows: y..<y + 1))
    }
    return visible
  }

  /// A copy of a rectangle, with one clear pixel more on each side.
  fileprivate func cropped(withClearBorderTo rect: PixelRect) -> Bitmap {
    let result = Bitmap(width: rect.columns.count + 2, height: rect.rows.count + 2)
    for (index, y) in rect.rows.enumerated() {
      (result.row(index + 1) + 1).update(
        from: row(y) + rect.columns.lowerBound, count: rect.columns.count)
    }
    return result
  }
}
