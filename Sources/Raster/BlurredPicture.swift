import Drawing
import Geometry

/// Where and how finely a blur is drawn.
///
/// A slight blur is drawn on the canvas's own grid, and stays as sharp as it should be. A wider one
/// is drawn in its item's coordinates, where it is the same however the item moves, turns or tilts,
/// and so is drawn once. A very wide one needs fewer pixels than it covers; its resolution falls
/// evenly as it widens, so that nothing steps.
struct BlurPlan {
  /// From this σ in pixels, resampling changes no pixel by a whole level.
  private static var movableSigma: Double { 3 }
  /// The widest σ on a bitmap. Antialiasing seams at that resolution stay near two levels.
  private static var coarsestSigma: Double { 12 }
  /// A bitmap of up to this many pixels is drawn whole, even where it is out of sight.
  private static var largestWholeArea: Double { 1e6 }

  let recipe: BlurredPicture.Recipe
  /// From the bitmap's pixels.
  let toCanvas: Projection

  /// Nil if nothing would show.
  init?(_ blur: Blur, toCanvas itemToCanvas: Projection, canvas: Grid) {
    let content = blur.source.bounds
    let local = itemToCanvas.derivative(at: content.rect.center)
    let natural = Point(local.xAxis.length, local.yAxis.length)
    let isMovable = blur.sigma * max(natural.x, natural.y) >= Self.movableSigma
    let finest = Self.coarsestSigma / blur.sigma
    var scale = Point(min(natural.x, finest), min(natural.y, finest))
    let longestSide = Double(max(4096, canvas.width + 128, canvas.height + 128))

    // Seen at a slant, even what is in sight may be too large, and is tried again more coarsely.
    for _ in 0..<8 {
      let toBitmap = isMovable ? Projection(Affine(scale: scale)) : itemToCanvas
      let toCanvas =
        isMovable ? Projection(Affine(scale: Point(1, 1) / scale)).then(itemToCanvas) : .identity
      let gaussian = Gaussian(blur.sigma, under: isMovable ? Affine(scale: scale) : local)
      let margin = gaussian.reach + Point(2, 2)
      var area = toBitmap.apply(to: content).grown(by: margin)
      guard let fromCanvas = toCanvas.inverse else { return nil }
      if !isMovable || !(area.rect.size.x * area.rect.size.y <= Self.largestWholeArea) {
        area = area.intersection(fromCanvas.apply(to: Bounds(canvas.bounds)).grown(by: margin))
      }
      guard !area.isEmpty else { return nil }

      let corner = Point(area.low.x.rounded(.down), area.low.y.rounded(.down))
      let size = area.high - corner
      guard size.x <= longestSide, size.y <= longestSide else {
        scale = scale * Point(min(1, longestSide / 2 / size.x), min(1, longestSide / 2 / size.y))
        continue
      }
      recipe = BlurredPicture.Recipe(
        width: Int(size.x) + 1, height: Int(size.y) + 1,
        toBitmap: toBitmap.then(Affine(translation: -corner)), gaussian: gaussian,
        isAlphaOnly: blur.shadow != nil, source: blur.source)
      self.toCanvas = Projection(Affine(translation: corner)).then(toCanvas)
      return
    }
    return nil
  }
}

struct BlurredPicture {
  /// All that the pixels depend on.
  struct Recipe: Equatable {
    let width: Int
    let height: Int
    let toBitmap: Projection
    let gaussian: Gaussian
    let isAlphaOnly: Bool
    let source: Group
  }

  let recipe: Recipe
  let image: Image

  init(_ recipe: Recipe, bandShift: Int, bench: Workbench) {
    let grid = Grid(width: recipe.width, height: recipe.height, bandShift: bandShift)
    var reconciler = Reconciler(grid: grid, bench: bench)
    let root = reconciler.node(
      for: .group(recipe.source), toCanvas: recipe.toBitmap, replacing: nil)
    let bitmap = Bitmap(width: grid.width, height: grid.height)
    let whole = PixelRect(columns: 0..<grid.width, rows: 0..<grid.height)
    bench.painter.paint([root], over: Pixel(bits: 0), on: grid, region: whole, into: bitmap)
    recipe.gaussian.apply(
      to: bitmap, extendsEdges: false, isAlphaOnly: recipe.isAlphaOnly, kernels: bench.kernels)
    (self.recipe, image) = (recipe, Image(bitmap, isReduced: false))
  }
}
