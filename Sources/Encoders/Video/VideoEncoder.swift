import CLibAV
import Errors
import Libraries
import Media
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
    -> [EncoderMessage]
  {
    let clip = source.clip
    let kernels = source.kernels
    if case .mp4(.hevc) = kind, min(clip.width, clip.height) < 16 {
      throw Failure("HEVC needs 16 pixels on each side; raise the scale, or use another codec")
    }
    let av = try LibAV.shared.get()
    let choices = VideoSettings.choices(for: kind, quality: quality, clip: clip)
    guard
      let settings = choices.first(where: { av.avcodec_find_encoder_by_name($0.encoder) != nil })
    else {
      let names = choices.map(\.encoder).joined(separator: " or ")
      let source = SystemPackage(debian: "libavcodec\(libav_major_version)", homebrew: "ffmpeg")
      let example = source.description(on: .current).map { ", such as \($0)" } ?? ""
      throw Failure(
        "this libavcodec has no \(names) encoder; install one that has\(example)",
        reason: .missingLibrary)
    }
    let sound =
      clip.sounds.isEmpty
      ? nil
      : try SoundEncoder(
        clip: clip, container: settings.container, quality: quality, deadline: source.deadline)
    let writer = try VideoWriter(
      clip: clip, settings: settings, sound: sound,
      file: destination.file(forFrame: clip.frames.lowerBound))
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
    guard settings.encoder != choices[0].encoder else { return [] }
    return [
      .note(
        "this libavcodec has no \(choices[0].encoder), so \(settings.encoder) was used; the size and "
          + "the quality differ")
    ]
  }
}
