import Timing

/// When a GIF's frames appear, in hundredths of a second.
///
/// It is the running total that is rounded, not each delay, so the whole lasts exactly as long as
/// the scene.
struct GIFTimeline {
  static var shortestDelay: Int { 2 }

  let clip: Clip

  var end: Int { start(ofFrame: clip.frames.upperBound) }

  func start(ofFrame index: Int) -> Int {
    let seconds =
      clip.playback.offset(ofFrame: index) - clip.playback.offset(ofFrame: clip.frames.lowerBound)
    return Int(seconds * 100 + 0.500_001)
  }

  /// A duration that is no whole number of frames cuts one of the last two short. If that leaves it
  /// too short to be played, its time goes to the frame before.
  var frames: FrameSelection {
    let sliver = clip.frames.dropFirst().suffix(2).first {
      start(ofFrame: $0 + 1) - start(ofFrame: $0) < Self.shortestDelay
    }
    return FrameSelection(clip.frames, omitting: sliver)
  }
}
