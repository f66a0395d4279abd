import Drawing
import Errors
import Posix

/// The pixels that some images may take together. A file of a few kilobytes can claim them all.
package final class ImageBudget {
  /// A camera's largest pictures fit, in about 700 MB with their reduced copies.
  private static var largestArea: Int { 1 << 27 }

  private let pixels: Int
  private let decoded: Int
  private(set) var spent = 0
  var areas: [ObjectIdentifier: Int] = [:]
  private var hasRunOut = false

  /// - Parameter decoded: Past so many pixels, images are only counted and a blank stands in for each.
  package init(pixels: Int = 1 << 29, decoded: Int = .max) {
    (self.pixels, self.decoded) = (pixels, decoded)
  }

  /// Whether some images were only counted, and all would fit.
  package var allowsMoreDecoding: Bool { spent > decoded && !hasRunOut }

  /// The pixels that an image has, or would have if it were not a blank.
  package func area(of image: Image) -> Int { areas[ObjectIdentifier(image)] ?? 0 }

  /// An image that proves damaged is not refunded, as its time has been spent.
  func bitmap(width: Int, height: Int, filledBy decode: (Bitmap) throws(Failure) -> Void)
    throws(Failure) -> Bitmap
  {
    guard min(width, height) > 0 else { throw Failure("it holds no picture") }
    guard max(width, height) <= Viewport.largestSide, width * height <= Self.largestArea else {
      throw Failure(
        "it is \(width)x\(height), and the limits are \(Viewport.largestSide) pixels a side and "
          + "\(Self.largestArea) in all")
    }
    guard spent + width * height <= pixels else {
      hasRunOut = true
      throw Failure("with it, the scene's images are over the limit of \(pixels) pixels")
    }
    spent += width * height
    guard spent <= decoded else { return Bitmap(width: 1, height: 1) }
    let bitmap = Bitmap(width: width, height: height)
    try decode(bitmap)
    return bitmap
  }
}
