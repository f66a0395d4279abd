import Drawing
import Errors
import Geometry

/// Some items, drawn whole on a bitmap of their own and blurred.
final class BlurredPicture {
  /// All that the pixels depend on.
  struct Parameters: Equatable {
    let width: Int
    let height: Int
    let toBitmap: Projection
    let gaussian: Gaussian
    let isAlphaOnly: Bool
    let source: Group

    var byteCount: Int { 4 * width * height }

    func image(bandShift: Int, scratch: RasterScratch) -> Image {
      let grid = BandGrid(width: width, height: height, bandShift: bandShift)
      var reconciler = Reconciler(grid: grid, scratch: scratch)
      reconciler.isSilhouette = isAlphaOnly
      let root = reconciler.root(for: source, toCanvas: toBitmap, replacing: nil)
      let bitmap = Bitmap(width: width, height: height)
      scratch.painter.paint(
        [root], over: Pixel(bits: 0), on: reconciler.grid,
        region: PixelRect(columns: 0..<width, rows: 0..<height), into: bitmap)
      if !scratch.deadline.hasPassed {
        gaussian.apply(
          to: bitmap, extendsEdges: false, isAlphaOnly: isAlphaOnly, kernels: scratch.kernels)
      }
      return Image(bitmap, isReduced: false)
    }
  }

  let parameters: Parameters
  let image: Image
  private let budget: PictureBudget

  /// Nil if the scratch's budget has no room for it.
  init?(_ parameters: Parameters, bandShift: Int, scratch: RasterScratch) {
    guard scratch.budget.take(parameters.byteCount) else { return nil }
    self.parameters = parameters
    budget = scratch.budget
    image = parameters.image(bandShift: bandShift, scratch: scratch)
  }

  deinit { budget.giveBack(parameters.byteCount) }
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

/// The pictures of the frame in hand, so that items with equal parameters share one.
struct PictureIndex {
  /// Parameters that differ only in colours or details share a key. Comparing a new one with all of
  /// them would take quadratic time.
  private static var mostPerKey: Int { 16 }

  private var pictures: [[Double]: [BlurredPicture]] = [:]

  mutating func removeAll() { pictures = [:] }

  func picture(for parameters: BlurredPicture.Parameters) -> BlurredPicture? {
    pictures[Self.key(for: parameters)]?.last { $0.parameters == parameters }
  }

  mutating func add(_ picture: BlurredPicture) {
    let key = Self.key(for: picture.parameters)
    pictures[key] = pictures[key, default: []].suffix(Self.mostPerKey - 1) + [picture]
  }

  private static func key(for parameters: BlurredPicture.Parameters) -> [Double] {
    [
      parameters.gaussian.sigma, parameters.toBitmap.affine.translation,
      parameters.source.bounds.high,
    ]
    .flatMap { [$0.x, $0.y] }
  }
}
