import CLibAV
import Errors
import Media
import Posix

/// Feeds pictures to an encoder of libavcodec's, and its packets and those of the sound to a muxer of
/// libavformat's.
final class VideoWriter {
  /// An encoder's output changes with its thread count, so the count cannot follow the machine.
  private static var threadCount: Int32 { 4 }

  private let av: LibAV
  private let file: File
  private let settings: VideoSettings
  private var io: UnsafeMutablePointer<AVIOContext>?
  private var muxer: UnsafeMutablePointer<AVFormatContext>?
  private var stream: UnsafeMutablePointer<AVStream>?
  private var codec: UnsafeMutablePointer<AVCodecContext>?
  private var frame: UnsafeMutablePointer<AVFrame>?
  private var packet: UnsafeMutablePointer<AVPacket>?
  private let sound: SoundEncoder?
  private var soundStream: UnsafeMutablePointer<AVStream>?
  private let fps: Double
  private var frameCount: Int64 = 0
  /// A frame's duration in the codec's time base.
  private var ticks: Int64 = 1
  /// Why a callback failed; libav passes on only a number.
  private var fileFailure: Failure?

  init(clip: Clip, settings: VideoSettings, sound: SoundEncoder?, file: File) throws(Failure) {
    av = try LibAV.shared.get()
    fps = clip.playback.fps
    self.sound = sound
    self.file = file
    self.settings = settings
    frame = av.av_frame_alloc()
    packet = av.av_packet_alloc()
    let rate = av.av_d2q(clip.playback.fps, 100_000)
    try openCodec(width: Int32(clip.width), height: Int32(clip.height), rate: rate)
    try openMuxer(rate: rate)
  }

  deinit {
    av.av_packet_free(&packet)
    av.av_frame_free(&frame)
    av.avcodec_free_context(&codec)
    av.avformat_free_context(muxer)
    av.av_free(io?.pointee.buffer)
    av.avio_context_free(&io)
  }

  func append(_ picture: YUVPicture) throws(Failure) {
    guard let frame, let codec else { throw .outOfMemory }
    let status = picture.bytes.withUnsafeBufferPointer { bytes in
      // libavcodec copies a frame that has no buffer of its own, and never writes to it.
      func plane(_ index: Int) -> (UnsafeMutablePointer<UInt8>?, Int32) {
        guard index < picture.planes.count else { return (nil, 0) }
        return (
          UnsafeMutablePointer(
            mutating: bytes.baseAddress?.advanced(by: picture.planes[index].offset)),
          Int32(picture.planes[index].stride)
        )
      }
      (frame.pointee.data.0, frame.pointee.linesize.0) = plane(0)
      (frame.pointee.data.1, frame.pointee.linesize.1) = plane(1)
      (frame.pointee.data.2, frame.pointee.linesize.2) = plane(2)
      (frame.pointee.data.3, frame.pointee.linesize.3) = plane(3)
      frame.pointee.colorspace = codec.pointee.colorspace
      frame.pointee.color_range = codec.pointee.color_range
      frame.pointee.color_primaries = codec.pointee.color_primaries
      frame.pointee.color_trc = codec.pointee.color_trc
      frame.pointee.width = codec.pointee.width
      frame.pointee.height = codec.pointee.height
      frame.pointee.format = codec.pointee.pix_fmt.rawValue
      frame.pointee.pts = frameCount * ticks
      return av.avcodec_send_frame(codec, frame)
    }
    try check(status, "encode a frame")
    frameCount += 1
    try drain()
    while try sound?.sendFrame(before: Double(frameCount) / fps) == true { try drainSound() }
  }

  func finish() throws(Failure) {
    try check(av.avcodec_send_frame(codec, nil), "end the video")
    try drain()
    try sound?.finish()
    try drainSound()
    try check(av.av_write_trailer(muxer), "finish the file")
    av.avio_flush(io)
    try check(io?.pointee.error ?? 0, "finish the file")
    try file.close()
  }

  private func openCodec(width: Int32, height: Int32, rate: AVRational) throws(Failure) {
    let encoder = av.avcodec_find_encoder_by_name(settings.encoder)
    codec = av.avcodec_alloc_context3(encoder)
    guard let codec else { throw .outOfMemory }
    codec.pointee.width = width
    codec.pointee.height = height
    codec.pointee.pix_fmt = settings.layout.pixelFormat
    // libaom refuses a time base of over a second.
    if settings.encoder == "libaom-av1", rate.den > rate.num { ticks = Int64(rate.den) }
    codec.pointee.framerate = rate
    codec.pointee.time_base = AVRational(num: rate.den / Int32(ticks), den: rate.num)
    codec.pointee.colorspace = AVCOL_SPC_BT709
    codec.pointee.color_range = AVCOL_RANGE_MPEG
    // The pixels are sRGB, which has the primaries of BT.709 but not its transfer curve. Apple's
    // players heed the difference.
    codec.pointee.color_primaries = AVCOL_PRI_BT709
    codec.pointee.color_trc = AVCOL_TRC_IEC61966_2_1
    codec.pointee.chroma_sample_location = AVCHROMA_LOC_CENTER
    codec.pointee.thread_count = Self.threadCount
    codec.pointee.flags |= AV_CODEC_FLAG_GLOBAL_HEADER | AV_CODEC_FLAG_BITEXACT
    let status = av.withOptions(settings.options) { av.avcodec_open2(codec, encoder, &$0) }
    if status < 0, settings.encoder == "libsvtav1", min(width, height) < 64 {
      throw Failure(
        "this AV1 encoder needs 64 pixels on each side; raise the scale, or use another codec")
    }
    try check(status, "open \(settings.encoder) for \(width)x\(height) pixels")
  }

  private func openMuxer(rate: AVRational) throws(Failure) {
    // Moving the index to the front reads the file again, by this name. Without the protocol, a
    // colon in the name would be taken for one.
    try check(
      av.avformat_alloc_output_context2(
        &muxer, nil, settings.container, "file:" + (file.path ?? "")),
      "start the file")
    let write: LibAVWrite = { writer, bytes, count in
      Unmanaged<VideoWriter>.fromOpaque(writer).takeUnretainedValue().write(bytes, count: count)
    }
    let seek: LibAVSeek = { writer, offset, whence in
      Unmanaged<VideoWriter>.fromOpaque(writer).takeUnretainedValue().seek(
        to: offset, whence: whence)
    }
    io = withUnsafePointer(to: av) {
      libav_open_io(
        $0, Unmanaged.passUnretained(self).toOpaque(), nil, write, file.path == nil ? nil : seek)
    }
    stream = av.avformat_new_stream(muxer, nil)
    guard let muxer, let stream, let codec, io != nil, packet != nil else { throw .outOfMemory }
    muxer.pointee.pb = io
    muxer.pointee.flags |= AVFMT_FLAG_BITEXACT | AVFMT_FLAG_CUSTOM_IO
    stream.pointee.time_base = codec.pointee.time_base
    stream.pointee.avg_frame_rate = rate
    try check(
      av.avcodec_parameters_from_context(stream.pointee.codecpar, codec), "describe the video")
    if let tag = settings.tag {
      stream.pointee.codecpar.pointee.codec_tag = tag.utf8.reversed().reduce(0) {
        $0 << 8 | UInt32($1)
      }
    }
    if let codec = sound?.codec {
      soundStream = av.avformat_new_stream(muxer, nil)
      guard let soundStream else { throw .outOfMemory }
      soundStream.pointee.time_base = codec.pointee.time_base
      try check(
        av.avcodec_parameters_from_context(soundStream.pointee.codecpar, codec),
        "describe the sound")
    }

    // A pipe cannot be rewound, so it gets fragments. The time scale makes the duration exact.
    let layout = file.path == nil ? "frag_keyframe+delay_moov+default_base_moof" : "faststart"
    let status = av.withOptions([
      "movflags": layout + "+write_colr", "movie_timescale": String(rate.num),
    ]) {
      av.avformat_write_header(muxer, &$0)
    }
    try check(status, "start the file")
  }

  /// The byte of a ProRes frame that names its transfer curve.
  private static let proResCurveOffset = 23

  private func drain() throws(Failure) {
    try writePackets(of: codec, to: stream) { packet in
      // Each ProRes frame names its transfer curve, and this encoder leaves that blank for sRGB.
      if settings.encoder == "prores_aw", packet.size > Self.proResCurveOffset {
        packet.data[Self.proResCurveOffset] = UInt8(AVCOL_TRC_IEC61966_2_1.rawValue)
      }
      // Without a duration of its own, the last frame would not count towards the file's.
      packet.duration = ticks
    }
  }

  private func drainSound() throws(Failure) {
    try writePackets(of: sound?.codec, to: soundStream) { _ in }
  }

  /// Writes the packets that an encoder has ready, if there is one.
  private func writePackets(
    of codec: UnsafeMutablePointer<AVCodecContext>?, to stream: UnsafeMutablePointer<AVStream>?,
    adjust: (inout AVPacket) -> Void
  ) throws(Failure) {
    guard let codec, let packet, let stream else { return }
    while case let status = av.avcodec_receive_packet(codec, packet), status != libav_try_again,
      status != libav_end_of_file
    {
      try check(status, "encode a frame")
      adjust(&packet.pointee)
      packet.pointee.stream_index = stream.pointee.index
      av.av_packet_rescale_ts(packet, codec.pointee.time_base, stream.pointee.time_base)
      try check(av.av_interleaved_write_frame(muxer, packet), "write a frame")
    }
  }

  private func write(_ bytes: UnsafePointer<UInt8>, count: Int32) -> Int32 {
    succeeds { () throws(Failure) in
      try file.write(UnsafeRawBufferPointer(start: bytes, count: Int(count)))
    } ? count : libav_io_error
  }

  private func seek(to offset: Int64, whence: Int32) -> Int64 {
    if whence == AVSEEK_SIZE { return Int64(file.size) }
    return whence == SEEK_SET && succeeds { () throws(Failure) in try file.seek(to: Int(offset)) }
      ? offset : Int64(libav_io_error)
  }

  private func succeeds(_ operation: () throws(Failure) -> Void) -> Bool {
    do { try operation() } catch { fileFailure = error }
    return fileFailure == nil
  }

  private func check(_ status: Int32, _ attempt: String) throws(Failure) {
    if let fileFailure { throw fileFailure }
    if status < 0 { throw Failure("libav cannot \(attempt): \(av.describe(error: status))") }
  }
}
