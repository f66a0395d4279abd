import Drawing
import Errors

/// Counts the pixels of one scene's images against `Limits.imagePixels`, before each is decoded.
/// A file of a few kilobytes can claim any size.
package final class ImageBudget {
  private let limit: Int
  private let decodeLimit: Int
  private(set) var spent = 0
  var areas: [ObjectIdentifier: Int] = [:]
  private var isOverLimit = false

  /// - Parameter decoded: Past so many pixels, images are only counted and a blank stands in for each.
  package init(pixels: Int = Limits.imagePixels, decoded: Int = .max) {
    limit = pixels
    decodeLimit = decoded
  }

  /// Whether some images were only counted, although all of them fit the limit.
  package var hasSkippedImages: Bool { spent > decodeLimit && !isOverLimit }

  /// The pixels that an image has, or would have if it were not a blank.
  package func area(of image: Image) -> Int { areas[ObjectIdentifier(image)] ?? 0 }

  /// An image that proves damaged still counts, because decoding it has taken its time.
  func bitmap(width: Int, height: Int, filledBy decode: (Bitmap) throws(Failure) -> Void)
    throws(Failure) -> Bitmap
  {
    guard min(width, height) > 0 else { throw Failure("it holds no picture") }
    guard max(width, height) <= Limits.pixelsOnASide else {
      throw Failure(
        "it is \(width)x\(height), over the limit of \(Limits.pixelsOnASide) pixels on a side")
    }
    guard spent + width * height <= limit else {
      isOverLimit = true
      throw Failure("with it, the scene's images are over the limit of \(limit) pixels")
    }
    spent += width * height
    guard spent <= decodeLimit else { return Bitmap(width: 1, height: 1) }
    let bitmap = Bitmap(width: width, height: height)
    try decode(bitmap)
    return bitmap
  }
}
