import Errors
import Layers
import Posix
import SceneFormat

/// Choosing the quality, the frame rate and the size of an output.
extension RenderJob {
  /// A trial with more pixels than this, in all its frames together, is first estimated from a part of them.
  private static var pixelsOfSlowTrial: Int { 10_000_000 }

  /// What was requested, or the best that stays within the limit on size.
  func fittedQuality(
    of output: Output, for makeEncoder: EncoderFactory, showing display: SceneDisplay,
    in files: FileTransaction,
    report: Reporter
  ) throws(Failure) -> OutputQuality {
    let limits = makeEncoder(settings.quality).limits
    let requested = OutputQuality(
      quality: settings.quality, fps: min(scene.playback.fps, limits.largestFPS),
      viewport: scene.viewport)
    var isMoving = !output.isStill && scene.playback.duration > 0
    if case .moment = settings.extent { isMoving = false }
    if isMoving, scene.hasChosenFrameRate, requested.fps < scene.playback.fps {
      report(
        .note,
        "the frame rate is \(requested.fps.shortDescription) instead of \(scene.playback.fps.description(decimals: 3)), "
          + "because browsers slow down a faster \(output.format.rawValue) file")
    }
    guard let sizeLimit = settings.sizeLimit else { return requested }
    if case .whole = settings.extent {} else { isMoving = false }
    let fitted = try requested.lowered(
      toFit: sizeLimit, isLossy: limits.isLossy, isMoving: isMoving
    ) {
      trial throws(Failure) in
      func size(of part: Range<Int>?) throws(Failure) -> Int {
        defer { files.withdraw([output.path]) }
        let destination = OutputDestination(output: output, files: files, isTrial: true)
        return try encode(
          output, part: part, with: makeEncoder, at: trial, showing: display, to: destination,
          report: { _, _ in }
        ).bytes
      }
      let frames = try frames(of: output, at: trial.fps).range
      let isSlow =
        frames.count * trial.viewport.width * trial.viewport.height > Self.pixelsOfSlowTrial
      // A video codec spends bytes by what follows, so its first frames alone say less.
      if isSlow, !output.format.isVideo,
        let estimate = try Self.estimate(of: frames, over: sizeLimit, from: size)
      {
        return estimate
      }
      return try size(of: nil)
    }
    if let losses = fitted.losses(from: requested) {
      report(.note, "to stay within \(sizeLimit) bytes, \(losses)")
    }
    return fitted
  }

  /// Encodes more and more of the first frames. If those alone are over the limit, so is the whole.
  /// - Returns: The size that the whole would reach at their rate; nil if only a whole trial can tell whether it fits.
  private static func estimate(
    of frames: Range<Int>, over limit: Int, from size: (Range<Int>?) throws(Failure) -> Int
  ) throws(Failure) -> Int? {
    var last = (count: 1, bytes: try size(frames.prefix(1)))
    var count = 2
    var rate = 0.0
    while last.bytes <= limit {
      guard count <= frames.count / 2 else { return nil }
      let bytes = try size(frames.prefix(count))
      rate = max(1, Double(bytes - last.bytes) / Double(count - last.count))
      last = (count, bytes)
      count += max(count, Int(min(1.2 * Double(limit - bytes) / rate, Double(frames.count))))
    }
    return last.bytes + Int(rate * Double(frames.count - last.count))
  }
}
