import AnimRenderKit
import CBuildID
import Libraries
import Posix
import Text

/// Hashes of all that decides an output's bytes, besides the scene, its files and the options. Each is
/// worked out when it is first needed.
enum EnvironmentHashes {
  /// This build of the program, and the libraries that read fonts and images and write pictures.
  /// ICU is left out, because a build loads only the major version that it was compiled against.
  static let program: String = {
    let linked = ["png_create_read_struct", "deflate", "EGifOpen"].map { (name: String) in
      UnsafeRawPointer(dlsym(dlopen(nil, RTLD_LAZY), name))
    }
    let functions: [(library: SharedLibrary, name: String)] = [
      (.harfBuzz, "hb_shape"), (.freeType, "FT_Load_Glyph"), (.friBidi, "fribidi_reorder_line"),
      (.fontconfig, "FcFontMatch"), (.jpeg, "jpeg_read_header"), (.webP, "WebPGetInfo"),
      (.littleCMS, "cmsDoTransform"), (.expat, "XML_Parse"),
    ]
    let loaded = functions.map { $0.library.address(of: $0.name) }
    let settings = InstalledFonts.variables.map { environmentVariable($0) ?? "" }
    return hash(of: ([#dsohandle] + linked + loaded).map(buildID) + settings)
  }()

  /// libav and the encoders behind it. They are slow to load, so only video depends on them.
  private static let videoCodecs: String = {
    let functions = [
      "avformat_version", "avcodec_version", "avutil_version", "x264_encoder_encode",
      "x265_api_query", "aom_codec_encode", "vpx_codec_encode", "WelsCreateSVCEncoder",
      "svt_av1_enc_init", "opus_encode_float",
    ]
    return hash(of: functions.map { buildID(ofBinaryAt: SharedLibrary.libAV.address(of: $0)) })
  }()

  /// All that reads recordings and sounds.
  static let decoders: String = {
    let functions: [(library: SharedLibrary, name: String)] = [
      (.swScale, "sws_scale"), (.swResample, "swr_convert"), (.webPDemux, "WebPDemuxGetFrame"),
    ]
    return hash(
      of: [videoCodecs] + functions.map { buildID(ofBinaryAt: $0.library.address(of: $0.name)) })
  }()

  static let javaScript = hash(of: [
    buildID(ofBinaryAt: SharedLibrary.javaScriptCore.address(of: "JSEvaluateScript"))
  ])

  static func codecs(for format: OutputFormat) -> String { format.isVideo ? videoCodecs : "" }

  /// Every font that a name or a missing character could lead to, and the rules that choose among them.
  /// They may come to gigabytes, so their sizes and times stand for their contents. A package gives its
  /// files the same times on every machine.
  static let installedFonts: String = {
    guard let fonts = try? InstalledFonts() else { return "" }
    return hash(
      of: (fonts.files + fonts.configurationFiles).map {
        "\($0.text) \($0.size ?? 0) \($0.modificationTime?.tv_sec ?? 0)"
      })
  }()

  private static func buildID(ofBinaryAt address: UnsafeRawPointer?) -> String {
    guard let address else { return "absent" }
    var size = 0
    // Without an ID there is no telling whether it has changed, so no stamp must match.
    guard let id = build_id_of(address, &size) else { return String(UInt64.random(in: 0 ... .max)) }
    return Array(UnsafeBufferPointer(start: id, count: size)).description
  }

  private static func hash(of lines: [String]) -> String {
    SHA256.of(Array(lines.joined(separator: "\n").utf8))
  }
}
