import CLibAV
import CLibraries
import Errors
import Images
import Libraries
import Posix

/// Decodes an animated WebP through libwebp, since libavcodec cannot.
final class AnimatedWebPReader: FrameReader {
  private static let library = SharedLibrary.webPDemux.load(
    for: "animated WebP", with: webp_demux_bind)

  private let webP: WebPDemuxing
  /// The decoder points into it.
  private let file: UnsafeMutableBufferPointer<UInt8>
  private var decoder: OpaquePointer?
  private var info = WebPAnimInfo()
  /// When each frame starts, and when the last is over, in milliseconds.
  private var times: [Int64] = [0]
  private var framesRead = 0

  init(_ path: FilePath) throws(Failure) {
    webP = try Self.library.get()
    let bytes = try path.contents()
    // This checks the size before the library allocates its canvas.
    _ = try ImageDecoder(bytes)
    file = .allocate(capacity: bytes.count)
    _ = file.initialize(from: bytes)
    var data = WebPData(bytes: file.baseAddress, size: file.count)
    decoder = webP.WebPAnimDecoderNewInternal(&data, nil, WEBP_DEMUX_ABI_VERSION)
    guard decoder != nil, webP.WebPAnimDecoderGetInfo(decoder, &info) != 0, info.frame_count > 0
    else { throw Failure("the WebP is damaged") }
    for number in 1...Int32(clamping: info.frame_count) {
      var frame = WebPIterator()
      _ = webP.WebPDemuxGetFrame(webP.WebPAnimDecoderGetDemuxer(decoder), number, &frame)
      // Browsers slow down the shortest frames, as in a GIF.
      times.append(times[times.count - 1] + Int64(frame.duration <= 10 ? 100 : frame.duration))
    }
  }

  deinit {
    webP.WebPAnimDecoderDelete(decoder)
    file.deallocate()
  }

  var index: FrameIndex {
    FrameIndex(
      tick: 0.001, timestamps: times.dropLast(), end: Double(times[times.count - 1]) / 1000)
  }

  func nextFrame() throws(Failure) -> LibAVFrame? {
    guard framesRead < info.frame_count else { return nil }
    var canvas: UnsafeMutablePointer<UInt8>?
    var end: Int32 = 0
    guard webP.WebPAnimDecoderGetNext(decoder, &canvas, &end) != 0, let canvas else {
      throw Failure("the WebP is damaged")
    }
    let frame = try LibAVFrame()
    let picture = frame.pointer
    picture.pointee.format = AV_PIX_FMT_RGBA.rawValue
    picture.pointee.width = Int32(info.canvas_width)
    picture.pointee.height = Int32(info.canvas_height)
    picture.pointee.pts = times[framesRead]
    try frame.allocate()
    let rowBytes = 4 * Int(info.canvas_width)
    for y in 0..<Int(info.canvas_height) {
      picture.pointee.data.0?.advanced(by: y * Int(picture.pointee.linesize.0))
        .update(from: canvas + y * rowBytes, count: rowBytes)
    }
    framesRead += 1
    return frame
  }

  func seek(toKeyframe timestamp: Int64) -> Bool { false }
}
