import CLibAV
import Errors
import Posix

/// Gives the frames of a file one after another, in the order in which they are shown.
protocol FrameReader: AnyObject {
  /// Nil at the end.
  func nextFrame() throws(Failure) -> LibAVFrame?
  /// False if it cannot, and has to be opened again.
  func seek(toKeyframe timestamp: Int64) -> Bool
}

/// Decodes the video or the sound of a file, through libavcodec.
final class StreamDecoder: FrameReader {
  /// Each thread holds frames of its own, and more than this gain little. The pixels are the same with any count.
  private static var mostThreads: Int { 4 }

  let demuxer: Demuxer
  let stream: UnsafeMutablePointer<AVStream>
  /// Packets from before this time on the stream's clock are passed over without being decoded.
  var earliestTime = -Double.infinity
  private let av: LibAV
  private var codec: UnsafeMutablePointer<AVCodecContext>?

  init(_ kind: Demuxer.StreamKind, of path: FilePath, hasOpenGroups: Bool = false) throws(Failure) {
    demuxer = try Demuxer(path)
    av = demuxer.av
    guard let stream = demuxer.stream(of: kind) else { throw Failure("it has no \(kind)") }
    self.stream = stream
    demuxer.select(stream)

    let id = stream.pointee.codecpar.pointee.codec_id
    // libavcodec's own decoders for WebM leave out the alpha, which is stored beside the frames.
    let hasSeparateAlpha = av.av_dict_get(stream.pointee.metadata, "alpha_mode", nil, 0) != nil
    let vpxName = id == AV_CODEC_ID_VP9 ? "libvpx-vp9" : id == AV_CODEC_ID_VP8 ? "libvpx" : nil
    let name = hasSeparateAlpha ? vpxName : nil
    guard
      let decoder = name.map({ av.avcodec_find_decoder_by_name($0) }) ?? av.avcodec_find_decoder(id)
    else {
      let missing = name ?? av.avcodec_get_name(id).map { String(cString: $0) } ?? "such"
      throw Failure("this libavcodec has no \(missing) decoder")
    }
    codec = av.avcodec_alloc_context3(decoder)
    guard let codec else { throw .outOfMemory }
    try av.checkReading(av.avcodec_parameters_to_context(codec, stream.pointee.codecpar))
    codec.pointee.pkt_timebase = stream.pointee.time_base
    codec.pointee.flags |= AV_CODEC_FLAG_BITEXACT
    if kind == .video {
      codec.pointee.thread_count = Int32(min(coreCount, Self.mostThreads))
      // Otherwise a damaged frame would be patched up with guessed pixels. But H.264's decoder would then also
      // stop at a harmless mention of a frame from before the keyframe that it began with.
      if id != AV_CODEC_ID_H264 || !hasOpenGroups { codec.pointee.err_recognition = AV_EF_EXPLODE }
    }
    try av.checkReading(av.avcodec_open2(codec, decoder, nil))
  }

  deinit { av.avcodec_free_context(&codec) }

  func nextFrame() throws(Failure) -> LibAVFrame? {
    let frame = try LibAVFrame()
    while case let status = av.avcodec_receive_frame(codec, frame.pointer),
      status != libav_end_of_file
    {
      guard status == libav_try_again else {
        try av.checkReading(status)
        guard frame.pointer.pointee.decode_error_flags == 0 else { throw Failure("it is damaged") }
        return frame
      }
      // No packet tells the decoder to give up the frames that it still holds.
      try av.checkReading(av.avcodec_send_packet(codec, try nextPacket()))
    }
    return nil
  }

  private func nextPacket() throws(Failure) -> UnsafeMutablePointer<AVPacket>? {
    while let (packet, tick) = try demuxer.nextPacket() {
      let isEarly =
        packet.pointee.pts != libav_no_timestamp && Double(packet.pointee.pts) * tick < earliestTime
      if packet.pointee.stream_index == stream.pointee.index, !isEarly { return packet }
    }
    return nil
  }

  func seek(toKeyframe timestamp: Int64) -> Bool {
    av.avcodec_flush_buffers(codec)
    return demuxer.seek(stream, to: timestamp)
  }
}
