import Drawing
import Encoders
import Posix

/// A kind of output.
package enum OutputFormat: String, CaseIterable, CustomStringConvertible, Sendable {
  case gif, webp, apng, mp4, webm, mov, png, rgba
  /// The scene itself, in place of its frames.
  case json
  /// Vectors. `lottie` is dotLottie.
  case svg, lottie
  case lottieJSON = "lottie-json"

  /// The format that the end of a file's name stands for.
  package init?(of path: FilePath) {
    let name = "." + path.name.lowercased()
    guard let format = Self.allCases.last(where: { name.hasSuffix("." + $0.fileExtension) }),
      !path.fileExtension.isEmpty
    else { return nil }
    self = format
  }

  /// The format of a picture or a video, by its name. Nil for a name that could also be an input's.
  package init?(ofMediaAt path: FilePath) {
    guard let format = OutputFormat(of: path), format.encoder(matte: nil, codec: .h264) != nil
    else { return nil }
    self = format
  }

  package var description: String { rawValue }
  package var fileExtension: String { self == .lottieJSON ? "lottie.json" : rawValue }

  package var isVideo: Bool { self == .mp4 || self == .webm || self == .mov }

  /// Nil if the format holds no frames.
  func encoder(matte: Color?, codec: VideoCodec) -> EncoderFactory? {
    switch self {
    case .gif: { GIFEncoder(matte: matte, quality: $0 ?? Quality.standard) }
    case .webp: { WebPEncoder(quality: $0) }
    case .apng: { _ in AnimatedImageEncoder(APNGFormat()) }
    case .mp4: { VideoEncoder(.mp4(codec), quality: $0 ?? Quality.standard) }
    case .webm: { VideoEncoder(.webm, quality: $0 ?? Quality.standard) }
    case .mov: { VideoEncoder(.mov, quality: $0 ?? Quality.standard) }
    case .png: { _ in PNGEncoder() }
    case .rgba: { _ in RawEncoder() }
    case .json, .svg, .lottie, .lottieJSON: nil
    }
  }
}

/// Makes an encoder of some quality. Nil leaves that to the format.
typealias EncoderFactory = (_ quality: Int?) -> any Encoder
