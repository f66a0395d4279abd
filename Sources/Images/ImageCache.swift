import Drawing
import Errors
import Posix

/// Bounds the memory of one scene's decoded images.
///
/// An image stays decoded for as long as a frame shows it. Beyond that, only the latest are kept.
package final class ImageCache: Sendable {
  /// About 180 MB, with their mipmaps.
  private static var mostKeptPixels: Double { 32e6 }
  /// A file may have to be decoded whole before it is made smaller. Threads wait while others are decoding
  /// this many pixels, so that many cores do not take much memory.
  private static var mostPixelsInProgress: Int { 40_000_000 }

  private let limit: Int
  private let livePixels = Monitor(0)
  private let pixelsInProgress = Monitor(0)
  /// The oldest first.
  private let kept = Monitor((list: [Mipmaps](), pixels: 0.0))

  /// - Parameter limit: The most pixels that may be decoded at one time.
  package init(limit: Int = Limits.imagePixels) {
    self.limit = limit
  }

  /// Fails if images of so many pixels could not be decoded at one time.
  package func check(pixels: Int) throws(Failure) {
    guard pixels > limit else { return }
    throw Failure(
      "with it, the images of a frame are over the limit of \(limit) pixels; draw them smaller")
  }

  /// - Parameters:
  ///   - pixels: Those of the result's first level.
  ///   - skipped: How often the decoded bitmap has to be halved for that.
  func mipmaps(of pixels: Int, skipping skipped: Int, decode: () throws(Failure) -> Bitmap)
    throws(Failure) -> Mipmaps
  {
    try livePixels.update { live throws(Failure) in
      try check(pixels: live + pixels)
      live += pixels
    }
    let release = { @Sendable [livePixels] in livePixels.update { $0 -= pixels } }

    let decodedPixels = pixels << (2 * skipped)
    pixelsInProgress.wait { others -> Void? in
      guard others == 0 || others + decodedPixels <= Self.mostPixelsInProgress else { return nil }
      others += decodedPixels
      return ()
    }
    defer { pixelsInProgress.update { $0 -= decodedPixels } }
    do {
      let mipmaps = Mipmaps(try decode(), skipping: skipped, onRelease: release)
      keep(mipmaps)
      return mipmaps
    } catch {
      release()
      throw error
    }
  }

  private func keep(_ mipmaps: Mipmaps) {
    kept.update { kept in
      while kept.pixels > Self.mostKeptPixels {
        let oldest = kept.list.removeFirst()
        kept.pixels -= oldest.size.x * oldest.size.y
      }
      kept.list.append(mipmaps)
      kept.pixels += mipmaps.size.x * mipmaps.size.y
    }
  }
}
