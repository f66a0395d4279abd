import Drawing
import Geometry

/// The blurred pictures of the current frame, so that items with equal parameters share one. It also
/// counts the memory of all the pictures that one thread keeps.
final class PictureCache {
  /// Each level of a nest of shadows needs the silhouette of the level inside it. Drawing that again would
  /// take quadratic time, so silhouettes may overdraw the budget by this much.
  private static var silhouetteOverdraft: Int { 1 << 30 }
  /// Parameters that differ only in colours or details share a key. Comparing a new one with all of
  /// them would take quadratic time.
  private static var mostPerKey: Int { 16 }

  var bytesLeft: Int
  /// Whether a picture has ever been refused.
  private(set) var hasRunOut = false
  private var pictures: [[Double]: [BlurredPicture]] = [:]

  init(bytes: Int) {
    bytesLeft = bytes
  }

  /// If there is no room for a picture, it is drawn when it is painted, and dropped at once.
  func admits(_ parameters: BlurredPicture.Parameters) -> Bool {
    let fits =
      parameters.dropOffset == nil
      ? parameters.byteCount <= bytesLeft : bytesLeft > -Self.silhouetteOverdraft
    if !fits { hasRunOut = true }
    return fits
  }

  func removeAll() { pictures = [:] }

  func picture(for parameters: BlurredPicture.Parameters) -> BlurredPicture? {
    pictures[Self.key(for: parameters)]?.last { $0.parameters == parameters }
  }

  func add(_ picture: BlurredPicture) {
    let key = Self.key(for: picture.parameters)
    pictures[key] = pictures[key, default: []].suffix(Self.mostPerKey - 1) + [picture]
  }

  private static func key(for parameters: BlurredPicture.Parameters) -> [Double] {
    let points = [
      parameters.gaussian.sigma, parameters.toBitmap.affine.translation,
      parameters.source.bounds.high,
    ]
    return points.flatMap { [$0.x, $0.y] } + [Double(parameters.source.blurDepth)]
  }
}
