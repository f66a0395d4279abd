import Timing

/// When a GIF's frames appear, in hundredths of a second.
///
/// It is the running total that is rounded, not each delay, so the whole lasts exactly as long as
/// the scene.
struct GIFTimeline {
  static var shortestDelay: Int { 2 }

  private let clip: Clip
  /// A duration that is no whole number of frames can leave one of the last two too short to be played.
  private var shortFrame: Int?

  init(clip: Clip) {
    self.clip = clip
    shortFrame = clip.frames.dropFirst().suffix(2).first {
      start(ofFrame: $0 + 1) - start(ofFrame: $0) < Self.shortestDelay
    }
  }

  var end: Int { start(ofFrame: clip.frames.upperBound) }

  /// The short frame starts early, so that it lasts long enough.
  func start(ofFrame index: Int) -> Int {
    guard index != shortFrame else { return start(ofFrame: index + 1) - Self.shortestDelay }
    let seconds =
      clip.playback.offset(ofFrame: index) - clip.playback.offset(ofFrame: clip.frames.lowerBound)
    return Int(seconds * 100 + 0.500_001)
  }

  /// The short frame is left out if the frame before cannot spare the time.
  var frames: FrameSelection {
    FrameSelection(
      clip.frames,
      omitting: shortFrame.flatMap {
        start(ofFrame: $0) - start(ofFrame: $0 - 1) < Self.shortestDelay ? $0 : nil
      })
  }
}
