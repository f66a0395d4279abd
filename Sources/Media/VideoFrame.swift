import Drawing
import Errors
import Posix

/// One frame of a recording. It is decoded when it is first needed, and stays so for as long as it lives.
package final class VideoFrame: PixelSource {
  private let timestamp: Int64
  private let player: RecordingPlayer
  private let decoded = Monitor<Result<LibAVFrame, Failure>?>(nil)
  private let converted = Monitor(
    (target: FrameConverter.Target?.none, mipmaps: WeakReference<Mipmaps>(nil)))

  init(timestamp: Int64, player: RecordingPlayer) {
    self.timestamp = timestamp
    self.player = player
  }

  /// Decodes frames ahead of their drawing, in the order that is quickest.
  package static func decode(_ frames: [VideoFrame]) {
    for frame in frames.sorted(by: { $0.timestamp < $1.timestamp }) { _ = frame.decode() }
  }

  private func decode() -> Result<LibAVFrame, Failure> {
    decoded.update { decoded in
      let result = decoded ?? Result { () throws(Failure) in try player.decode(timestamp) }
      decoded = result
      return result
    }
  }

  package func mipmaps(for resolution: Resolution) -> Mipmaps? {
    do throws(Failure) {
      let frame = try decode().get()
      let target = FrameConverter.Target(for: frame, of: player.recording.size, at: resolution)
      return try converted.update { converted throws(Failure) in
        if converted.target == target, let known = converted.mipmaps.value { return known }
        let mipmaps = try player.converter.mipmaps(of: frame, for: target)
        converted = (target, WeakReference(mipmaps))
        return mipmaps
      }
    } catch {
      player.report(error, at: timestamp)
      return nil
    }
  }
}
