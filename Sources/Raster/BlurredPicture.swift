import Drawing
import Errors
import Geometry

/// Some items, drawn whole on a bitmap of their own and blurred.
final class BlurredPicture {
  /// All that the pixels depend on.
  struct Recipe: Equatable {
    let width: Int
    let height: Int
    let toBitmap: Projection
    let gaussian: Gaussian
    let isAlphaOnly: Bool
    let source: Group

    var byteCount: Int { 4 * width * height }

    func image(bandShift: Int, bench: Workbench) -> Image {
      let grid = Grid(width: width, height: height, bandShift: bandShift)
      var reconciler = Reconciler(grid: grid, bench: bench)
      reconciler.isSilhouette = isAlphaOnly
      let root = reconciler.root(for: source, toCanvas: toBitmap, replacing: nil)
      let bitmap = Bitmap(width: width, height: height)
      bench.painter.paint(
        [root], over: Pixel(bits: 0), on: reconciler.grid,
        region: PixelRect(columns: 0..<width, rows: 0..<height), into: bitmap)
      if !bench.deadline.hasPassed {
        gaussian.apply(
          to: bitmap, extendsEdges: false, isAlphaOnly: isAlphaOnly, kernels: bench.kernels)
      }
      return Image(bitmap, isReduced: false)
    }
  }

  let recipe: Recipe
  let image: Image
  private let budget: PictureBudget

  /// Nil if the bench's budget has no room for it.
  init?(_ recipe: Recipe, bandShift: Int, bench: Workbench) {
    guard bench.budget.take(recipe.byteCount) else { return nil }
    (self.recipe, budget) = (recipe, bench.budget)
    image = recipe.image(bandShift: bandShift, bench: bench)
  }

  deinit { budget.giveBack(recipe.byteCount) }
}

/// The memory that one thread may keep blurred pictures in. Any more are drawn when they are
/// painted, and dropped at once.
final class PictureBudget {
  private var bytesLeft: Int
  private(set) var hasRunOut = false

  init(bytes: Int) {
    bytesLeft = bytes
  }

  fileprivate func take(_ bytes: Int) -> Bool {
    guard bytes <= bytesLeft else {
      hasRunOut = true
      return false
    }
    bytesLeft -= bytes
    return true
  }

  fileprivate func giveBack(_ bytes: Int) { bytesLeft += bytes }
}

/// The pictures of the frame in hand, so that items with equal recipes share one.
struct PictureIndex {
  /// Recipes that differ only in colours or details share a key. Comparing a new one with all of
  /// them would take quadratic time.
  private static var mostPerKey: Int { 16 }

  private var pictures: [[Double]: [BlurredPicture]] = [:]

  mutating func removeAll() { pictures = [:] }

  func picture(for recipe: BlurredPicture.Recipe) -> BlurredPicture? {
    pictures[Self.key(for: recipe)]?.last { $0.recipe == recipe }
  }

  mutating func add(_ picture: BlurredPicture) {
    let key = Self.key(for: picture.recipe)
    pictures[key] = pictures[key, default: []].suffix(Self.mostPerKey - 1) + [picture]
  }

  private static func key(for recipe: BlurredPicture.Recipe) -> [Double] {
    [recipe.gaussian.sigma, recipe.toBitmap.affine.translation, recipe.source.bounds.high]
      .flatMap { [$0.x, $0.y] }
  }
}
