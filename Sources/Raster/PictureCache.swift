import Drawing
import Geometry

/// The memory that one thread may keep blurred pictures in. Any more are drawn when they are
/// painted, and dropped at once.
final class PictureBudget {
  var bytesLeft: Int
  /// Whether a picture has ever been refused.
  var hasRunOut = false

  init(bytes: Int) {
    bytesLeft = bytes
  }
}

/// The pictures of the current frame, so that items with equal parameters share one.
struct PictureCache {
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
    let points = [
      parameters.gaussian.sigma, parameters.toBitmap.affine.translation,
      parameters.source.bounds.high,
    ]
    return points.flatMap { [$0.x, $0.y] } + [Double(parameters.source.blurDepth)]
  }
}
