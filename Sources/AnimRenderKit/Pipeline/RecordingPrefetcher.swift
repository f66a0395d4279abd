import Drawing
import Media
import Posix

/// Has the frames of recordings decoded in order, although threads draw runs of frames side by side.
///
/// A decoder can only go forward cheaply. So each thread, when all earlier runs have had their turn, has the
/// frames of its whole run decoded, and holds them while it draws.
struct RecordingPrefetcher: Sendable {
  private let width: Int
  private let height: Int
  /// The start of the run whose turn it is.
  private let turn = Monitor(0)

  init(width: Int, height: Int) {
    self.width = width
    self.height = height
  }

  /// This must be called once for each run that is taken.
  /// - Returns: The images, which stay decoded for as long as they are held.
  func decodeFrames(of run: Range<Int>, shownIn lists: some Sequence<DisplayList>) -> [Image] {
    var images: [ObjectIdentifier: Image] = [:]
    for list in lists {
      list.forEachVideoFrame(width: width, height: height) { image, _ in
        images[ObjectIdentifier(image)] = image
      }
    }
    turn.wait { $0 == run.lowerBound ? () : nil }
    VideoFrame.decode(images.values.compactMap { $0.source as? VideoFrame })
    turn.update { $0 = run.upperBound }
    return Array(images.values)
  }
}
