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
    for level in Self.lowerQualities where bytes > limit && isLossy && level < quality ?? 100 {
      trial.quality = level
      bytes = try size(trial)
    }
    for rate in Self.lowerFrameRates
    where bytes > limit && isMoving && rate < 0.9 * fps {
      trial.fps = rate
      bytes = try size(trial)
    }
    var share = 1.0
    while bytes > limit {
      // Bytes grow with a power of the scale between 1 (edges) and 2 (area). 0.6 undoes about that.
      share *= Math.pow(Double(limit) / Double(bytes), 0.6).clamped(to: 0.5...0.95)
      share = max(
        share, (Double(Self.smallestSide) + 0.5) / Double(max(viewport.width, viewport.height)))
      guard share < 1, max(trial.viewport.width, trial.viewport.height) > Self.smallestSide,
        let smaller = viewport.scaled(by: share)
      else {
        throw Failure(
          "it cannot be made to fit in \(limit) bytes; it still has \(bytes) when \(trial.losses(from: self) ?? "nothing is given up")"
        )
      }
      trial.viewport = smaller
      bytes = try size(trial)
    }
    return trial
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
