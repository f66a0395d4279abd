import CLibAV
import Errors
import Media

/// Feeds a clip's sounds to an encoder of libavcodec's: Opus for WebM, and otherwise AAC.
final class SoundEncoder {
  private(set) var codec: UnsafeMutablePointer<AVCodecContext>?
  private let av: LibAV
  private let mixer: Mixer
  private let totalSamples: Int
  private var sentSamples = 0

  init(clip: Clip, container: String, quality: Int, deadline: Deadline) throws(Failure) {
    av = try LibAV.shared.get()
    mixer = Mixer(
      clip.sounds, from: clip.playback.time(ofFrame: clip.frames.lowerBound), deadline: deadline)
    totalSamples = Int((Double(clip.frames.count * Mixer.sampleRate) / clip.playback.fps).rounded())

    let isOpus = container == "webm"
    let names = isOpus ? ["libopus", "opus"] : ["aac"]
    guard let name = names.first(where: { av.avcodec_find_encoder_by_name($0) != nil }),
      let encoder = av.avcodec_find_encoder_by_name(name)
    else {
      throw Failure(
        "this libavcodec has no \(names[0]) encoder for the sound", reason: .missingLibrary)
    }
    codec = av.avcodec_alloc_context3(encoder)
    guard let codec else { throw .outOfMemory }
    libav_set_stereo_codec(codec)
    // libavcodec calls its own encoder for Opus experimental.
    if name == "opus" { codec.pointee.strict_std_compliance = FF_COMPLIANCE_EXPERIMENTAL }
    codec.pointee.sample_fmt = name == "libopus" ? AV_SAMPLE_FMT_FLT : AV_SAMPLE_FMT_FLTP
    codec.pointee.sample_rate = Int32(Mixer.sampleRate)
    codec.pointee.time_base = AVRational(num: 1, den: Int32(Mixer.sampleRate))
    let standardBitRate = isOpus ? 128_000 : 160_000
    codec.pointee.bit_rate = Int64(max(32_000, standardBitRate * quality / Quality.standard))
    codec.pointee.flags |= AV_CODEC_FLAG_GLOBAL_HEADER | AV_CODEC_FLAG_BITEXACT
    try check(av.avcodec_open2(codec, encoder, nil))
  }

  deinit { av.avcodec_free_context(&codec) }

  /// Encodes the next frame of sound, if that starts before a time. The caller takes the packets.
  /// - Parameter time: Seconds from the clip's start.
  /// - Returns: False if there was none.
  func sendFrame(before time: Double) throws(Failure) -> Bool {
    guard let codec, sentSamples < totalSamples,
      Double(sentSamples) < time * Double(Mixer.sampleRate)
    else { return false }
    let samples = try mixer.read(
      count: min(Int(codec.pointee.frame_size), totalSamples - sentSamples))
    let frame = try LibAVFrame()
    libav_set_stereo_frame(frame.pointer)
    frame.pointer.pointee.format = codec.pointee.sample_fmt.rawValue
    frame.pointer.pointee.sample_rate = codec.pointee.sample_rate
    frame.pointer.pointee.nb_samples = Int32(samples.count)
    frame.pointer.pointee.pts = Int64(sentSamples)
    try frame.allocate()

    let planes: [[Float]] =
      codec.pointee.sample_fmt == AV_SAMPLE_FMT_FLTP
      ? [samples.map(\.x), samples.map(\.y)] : [samples.flatMap { [$0.x, $0.y] }]
    for (index, plane) in planes.enumerated() {
      UnsafeMutableRawPointer(frame.pointer.pointee.extended_data[index])?
        .copyMemory(from: plane, byteCount: 4 * plane.count)
    }
    try check(av.avcodec_send_frame(codec, frame.pointer))
    sentSamples += samples.count
    return true
  }

  /// Has the encoder give up the packets that it still holds.
  func finish() throws(Failure) { try check(av.avcodec_send_frame(codec, nil)) }

  private func check(_ status: Int32) throws(Failure) {
    if status < 0 { throw Failure("libav cannot encode the sound: \(av.describe(error: status))") }
  }
}
