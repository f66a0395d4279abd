import Errors
import Posix

/// What an MP4 holds.
package enum VideoCodec: String, Sendable {
  case h264, hevc, av1
}

/// Video in sRGB, with BT.709's matrix, through libavcodec and libavformat.
package struct VideoEncoder: Encoder {
  package enum Container: Sendable {
    case mp4(VideoCodec)
    /// VP9.
    case webm
    /// ProRes 4444.
    case mov
  }

  private let kind: Container
  private let quality: Int

  package init(_ kind: Container, quality: Int) {
    self.kind = kind
    self.quality = quality
  }

  package var limits: FormatLimits {
    switch kind {
    case .mp4: FormatLimits(needsEvenSides: true, alpha: .opaque, isLossy: true)
    case .webm: FormatLimits(needsEvenSides: true, isLossy: true)
    case .mov: FormatLimits()
    }
  }

  package func encode(_ source: some FrameSource, to destination: some Destination) throws(Failure)
    -> [String]
  {
    let clip = source.clip
    let kernels = source.kernels
    if case .mp4(.hevc) = kind, min(clip.width, clip.height) < 16 {
      throw Failure("HEVC needs 16 pixels on each side; raise the scale, or use another codec")
    }
    let settings = VideoSettings(kind, quality: quality, for: clip)
    let writer = try VideoWriter(
      clip: clip, settings: settings, file: destination.file(forFrame: clip.frames.lowerBound))
    func append(_ index: Int, _ picture: YUVPicture) throws(Failure) { try writer.append(picture) }
    if settings.layout == .halfChroma {
      try source.stream(
        FrameSelection(clip.frames), through: { YUVProcessor(clip: clip, kernels: kernels) },
        into: append)
    } else {
      try source.stream(
        FrameSelection(clip.frames),
        through: { YUVAlphaProcessor(clip: clip, layout: settings.layout) },
        into: append)
    }
    try writer.finish()
    return []
  }
}

/// What libav is asked for.
struct VideoSettings: Sendable {
  private(set) var container = "mp4"
  private(set) var layout = YUVPicture.PlaneLayout.halfChroma
  let encoder: String
  let options: KeyValuePairs<String, String>
  private(set) var tag: String?

  init(_ kind: VideoEncoder.Container, quality: Int, for clip: Clip) {
    /// The quality as the encoder's constant rate factor, given that for the standard and the lowest quality.
    func factor(_ standard: Int, _ lowest: Int) -> String {
      String(standard + (lowest - standard) * (Quality.standard - quality) / (Quality.standard - 1))
    }
    switch kind {
    case .mp4(.h264):
      // Drawn shapes move by fractions of a pixel and have no grain, so time goes to sub-pixel motion,
      // and no bits to keeping texture.
      let tuning =
        "subme=6:trellis=1:ref=3:mixed-refs=1:b-adapt=0:direct=auto:weightp=0:rc-lookahead=20:psy=0:aq-strength=0.4"
      encoder = "libx264"
      options = [
        "preset": "veryfast", "crf": factor(23, 44), "x264-params": tuning + ":cpu-independent=1",
      ]
    case .mp4(.hevc):
      // Apple's players take only this tag.
      encoder = "libx265"
      tag = "hvc1"
      options = [
        "preset": "veryfast", "crf": factor(18, 46),
        "x265-params": "log-level=none:pools=4:frame-threads=2:info=0",
      ]
    case .mp4(.av1):
      encoder = "libaom-av1"
      options = ["usage": "realtime", "cpu-used": "7", "crf": factor(18, 60), "b": "0"]
    case .webm:
      container = "webm"
      layout = clip.background.isOpaque ? .halfChroma : .halfChromaWithAlpha
      encoder = "libvpx-vp9"
      options = ["deadline": "realtime", "cpu-used": "6", "crf": factor(20, 60), "b": "0"]
    case .mov:
      // The faster of the two takes only even widths.
      encoder = clip.width.isMultiple(of: 2) ? "prores_aw" : "prores_ks"
      container = "mov"
      layout = .fullChromaWithAlpha
      options = ["profile": "4", "vendor": "apl0"]
    }
  }
}
