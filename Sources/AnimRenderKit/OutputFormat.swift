import Drawing
import Encoders
import Posix

/// A kind of output. Its name is also its file extension.
package enum OutputFormat: String, CaseIterable, Sendable {
  case gif, webp, apng, mp4, webm, mov, png, rgba
  /// The scene itself, in place of its frames.
  case json

  /// The format of pictures or video that a file's extension stands for.
  package init?(ofMediaAt path: FilePath) {
    guard let format = OutputFormat(rawValue: path.fileExtension), format != .json else {
      return nil
    }
    self = format
  }

  package var isVideo: Bool { self == .mp4 || self == .webm || self == .mov }

  /// - Parameter quality: Nil leaves it to the format.
  /// - Returns: Nil if the format holds no frames.
  func encoder(matte: Color?, quality: Int?, codec: VideoCodec) -> (any Encoder)? {
    let level = quality ?? Quality.standard
    return switch self {
    case .gif: GIFEncoder(matte: matte, quality: level)
    case .webp: AnimatedImageEncoder(WebPFormat(quality: quality ?? 100))
    case .apng: AnimatedImageEncoder(APNGFormat())
    case .mp4: VideoEncoder(.mp4(codec), quality: level)
    case .webm: VideoEncoder(.webm, quality: level)
    case .mov: VideoEncoder(.mov, quality: level)
    case .png: PNGEncoder()
    case .rgba: RawEncoder()
    case .json: nil
    }
  }
}
