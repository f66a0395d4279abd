import Drawing
import Encoders
import Errors
import PortableMath

/// The settings that can be lowered to make a file smaller.
struct OutputQuality {
  var quality: Int?
  var fps: Double
  var viewport: Viewport

  private static let lowerQualities = [70, 55, 40]
  /// Each lasts a whole number of hundredths of a second, as a GIF's frames must.
  private static let lowerFrameRates = [3.0, 4, 5, 6, 8].map { 100 / $0 }
  /// In pixels. The longer side is not made shorter than this.
  private static let smallestSide = 32

  /// Lowers the quality, then the frame rate and then the size, until a trial is small enough.
  func lowered(
    toFit limit: Int, isLossy: Bool, isMoving: Bool, size: (OutputQuality) throws(Failure) -> Int
  ) throws(Failure) -> OutputQuality {
    var trial = self
    var bytes = try size(self)
    var steps = lowerSettings(isLossy: isLossy, isMoving: isMoving)
    // Far over the limit, the last step is tried first. If even that is too large, so are the others.
    if bytes / 3 > limit, let last = steps.last, case let least = try size(last), least > limit {
      trial = last
      bytes = least
      steps = []
    }
    for step in steps where bytes > limit {
      trial = step
      bytes = try size(step)
    }

    return bytes > limit
      ? try trial.shrunk(from: bytes, toFit: limit, asked: self, size: size) : trial
  }

  private func shrunk(
    from fullSize: Int, toFit limit: Int, asked: OutputQuality,
    size: (OutputQuality) throws(Failure) -> Int
  ) throws(Failure) -> OutputQuality {
    var trial = self
    var bytes = fullSize
    var share = 1.0
    var shareTooLarge = 1.0
    // Bytes grow with a power of the scale between 1 (edges) and 2 (area). 0.6 undoes about that.
    var scaleToFit: Double { Math.pow(Double(limit) / Double(bytes), 0.6) }
    while bytes > limit {
      shareTooLarge = share
      share = max(
        share * scaleToFit.clamped(to: 0.5...0.95),
        (Double(Self.smallestSide) + 0.5) / Double(max(viewport.width, viewport.height)))
      guard share < 1, max(trial.viewport.width, trial.viewport.height) > Self.smallestSide,
        let smaller = viewport.scaled(by: share)
      else {
        throw Failure(
          "it cannot be made to fit in \(limit) bytes; it still has about \(bytes) when \(trial.losses(from: asked) ?? "nothing is given up")"
        )
      }
      trial.viewport = smaller
      bytes = try size(trial)
    }
    // A size that was only estimated may have led too far.
    guard bytes < limit / 3 * 2,
      let larger = viewport.scaled(by: 0.9 * min(shareTooLarge, share * scaleToFit)),
      larger.width > trial.viewport.width,
      case let better = OutputQuality(quality: quality, fps: fps, viewport: larger),
      try size(better) <= limit
    else { return trial }
    return better
  }

  /// Each lower quality, and then each lower frame rate at the lowest of those.
  private func lowerSettings(isLossy: Bool, isMoving: Bool) -> [OutputQuality] {
    let levels = Self.lowerQualities.filter { isLossy && $0 < quality ?? 100 }
    let rates = Self.lowerFrameRates.filter { isMoving && $0 < 0.9 * fps }
    return levels.map { OutputQuality(quality: $0, fps: fps, viewport: viewport) }
      + rates.map { OutputQuality(quality: levels.last ?? quality, fps: $0, viewport: viewport) }
  }

  /// What was lowered, in words; nil if nothing was.
  func losses(from asked: OutputQuality) -> String? {
    let losses = [
      quality == asked.quality ? nil : quality.map { "the quality is \($0)" },
      fps == asked.fps
        ? nil
        : "the frame rate is \(fps.description(decimals: 1)) instead of \(asked.fps.description(decimals: 1))",
      viewport == asked.viewport
        ? nil
        : "the size is \(viewport.width)x\(viewport.height) instead of \(asked.viewport.width)x\(asked.viewport.height)",
    ].compactMap { $0 }
    return losses.isEmpty ? nil : losses.joined(separator: ", ")
  }
}
