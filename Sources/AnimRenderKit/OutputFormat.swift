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

  /// Nil if the format holds no frames.
  func encoder(matte: Color?, codec: VideoCodec) -> EncoderFactory? {
    switch self {
    case .gif: { GIFEncoder(matte: matte, quality: $0 ?? Quality.standard) }
    case .webp: { AnimatedImageEncoder(WebPFormat(quality: $0 ?? 100)) }
    case .apng: { _ in AnimatedImageEncoder(APNGFormat()) }
    case .mp4: { VideoEncoder(.mp4(codec), quality: $0 ?? Quality.standard) }
    case .webm: { VideoEncoder(.webm, quality: $0 ?? Quality.standard) }
    case .mov: { VideoEncoder(.mov, quality: $0 ?? Quality.standard) }
    case .png: { _ in PNGEncoder() }
    case .rgba: { _ in RawEncoder() }
    case .json: nil
    }
  }
}

/// Makes an encoder of some quality. Nil leaves that to the format.
typealias EncoderFactory = (_ quality: Int?) -> any Encoder
