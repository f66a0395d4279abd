import Drawing
import Encoders
import Errors
import PortableMath
import Posix

/// What can be given up to make a file smaller.
struct Fidelity {
  var quality: Int?
  var fps: Double
  var viewport: Viewport

  /// Gives up quality, then frames and then pixels, until a trial is small enough.
  func lowered(
    toFit limit: Int, isLossy: Bool, isMoving: Bool, size: (Fidelity) throws(Failure) -> Int
  ) throws(Failure) -> Fidelity {
    var (trial, bytes) = (self, try size(self))
    for level in [70, 55, 40] where bytes > limit && isLossy && level < quality ?? 100 {
      trial.quality = level
      bytes = try size(trial)
    }
    for rate in [3.0, 4, 5, 6, 8].map({ ticks in 100 / ticks })
    where bytes > limit && isMoving && rate < 0.9 * fps {
      trial.fps = rate
      bytes = try size(trial)
    }
    var share = 1.0
    while bytes > limit {
      // Size falls faster than the length of the edges, and more slowly than the area.
      share *= Math.pow(Double(limit) / Double(bytes), 0.6).clamped(to: 0.5...0.95)
      share = max(share, 32.5 / Double(max(viewport.width, viewport.height)))
      guard share < 1, max(trial.viewport.width, trial.viewport.height) > 32,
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

  /// Nil if there are none.
  func losses(from asked: Fidelity) -> String? {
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
