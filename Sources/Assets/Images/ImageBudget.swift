import Drawing
import Posix

/// The pixels that some images may take together. A file of a few kilobytes can claim them all.
package final class ImageBudget {
  /// A camera's largest pictures fit, in about 700 MB with their reduced copies.
  private static var largestArea: Int { 1 << 27 }

  private let pixels: Int
  private var spent = 0

  package init(pixels: Int = 1 << 29) {
    self.pixels = pixels
  }

  /// An image that proves damaged is not refunded, as its time has been spent.
  func bitmap(width: Int, height: Int) throws(Failure) -> Bitmap {
    guard min(width, height) > 0 else { throw Failure("it holds no picture") }
    guard max(width, height) <= Viewport.largestSide, width * height <= Self.largestArea else {
      throw Failure(
        "it is \(width)x\(height), and the limits are \(Viewport.largestSide) pixels a side and "
          + "\(Self.largestArea) in all")
    }
    guard spent + width * height <= pixels else {
      throw Failure("with it, the scene's images are over the limit of \(pixels) pixels")
    }
    spent += width * height
    return Bitmap(width: width, height: height)
  }
}
