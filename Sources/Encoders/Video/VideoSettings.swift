/// What libav is asked for.
struct VideoSettings: Sendable {
  let encoder: String
  let options: KeyValuePairs<String, String>
  var container = "mp4"
  var layout = YUVPicture.PlaneLayout.halfChroma
  var tag: String?

  /// The encoders that can write a kind of video, the best first. Builds of FFmpeg differ in which they have.
  static func choices(for kind: VideoEncoder.Container, quality: Int, clip: Clip) -> [VideoSettings]
  {
    /// The quality as the encoder's rate factor or quantizer, given that for the standard and the lowest quality.
    func factor(_ standard: Int, _ lowest: Int) -> String {
      String(standard + (lowest - standard) * (Quality.standard - quality) / (Quality.standard - 1))
    }
    /// VideoToolbox has a constant quality only on some Macs, so it is given a bit rate.
    var videoToolbox: KeyValuePairs<String, String> {
      let bitsPerPixel = 0.15 * Double(quality) / Double(Quality.standard)
      let rate = Double(clip.width * clip.height) * clip.playback.fps * bitsPerPixel
      return ["b": String(Int(min(max(rate, 100e3), 2e9))), "allow_sw": "1"]
    }
    switch kind {
    case .mp4(.h264):
      // Drawn shapes move by fractions of a pixel and have no grain, so time goes to sub-pixel motion,
      // and no bits to keeping texture.
      let tuning =
        "subme=6:trellis=1:ref=3:mixed-refs=1:b-adapt=0:direct=auto:weightp=0:rc-lookahead=20:psy=0:aq-strength=0.4"
      return [
        VideoSettings(
          encoder: "libx264",
          options: [
            "preset": "veryfast", "crf": factor(23, 44),
            "x264-params": tuning + ":cpu-independent=1",
          ]),
        VideoSettings(
          encoder: "libopenh264",
          options: ["qmin": factor(23, 44), "qmax": factor(23, 44), "b": "50M", "g": "250"]),
        VideoSettings(encoder: "h264_videotoolbox", options: videoToolbox),
      ]
    case .mp4(.hevc):
      // Apple's players take only this tag.
      return [
        VideoSettings(
          encoder: "libx265",
          options: [
            "preset": "veryfast", "crf": factor(18, 46),
            "x265-params": "log-level=none:pools=4:frame-threads=2:info=0",
          ], tag: "hvc1"),
        VideoSettings(encoder: "hevc_videotoolbox", options: videoToolbox, tag: "hvc1"),
      ]
    case .mp4(.av1):
      return [
        VideoSettings(
          encoder: "libaom-av1",
          options: ["usage": "realtime", "cpu-used": "7", "crf": factor(18, 60), "b": "0"]),
        VideoSettings(encoder: "libsvtav1", options: ["preset": "8", "crf": factor(22, 60)]),
      ]
    case .webm:
      return [
        VideoSettings(
          encoder: "libvpx-vp9",
          options: ["deadline": "realtime", "cpu-used": "6", "crf": factor(20, 60), "b": "0"],
          container: "webm", layout: clip.background.isOpaque ? .halfChroma : .halfChromaWithAlpha)
      ]
    case .mov:
      // The faster of the two takes only even widths.
      return [
        VideoSettings(
          encoder: clip.width.isMultiple(of: 2) ? "prores_aw" : "prores_ks",
          options: ["profile": "4", "vendor": "apl0"], container: "mov",
          layout: .fullChromaWithAlpha)
      ]
    }
  }
}
