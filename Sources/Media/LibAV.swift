import CLibAV
import Errors
import Libraries
import Posix

extension LibAV {
  /// Loaded the first time that a video or a sound is read or written.
  package static let shared = SharedLibrary.libAV.load(for: "video", with: libav_bind).map {
    library in
    library.av_log_set_level(AV_LOG_QUIET)
    return library
  }

  package func describe(error status: Int32) -> String {
    var text = [UInt8](repeating: 0, count: 128)
    _ = av_strerror(status, &text, text.count)
    return String(decoding: text.prefix { $0 != 0 }, as: UTF8.self)
  }

  /// Throws for a status that reading a file has given, if that is an error.
  func checkReading(_ status: Int32) throws(Failure) {
    if status < 0 { throw Failure("it is damaged (\(describe(error: status)))") }
  }

  /// Calls `body` with a dictionary of options, which it may change.
  package func withOptions(
    _ pairs: KeyValuePairs<String, String>, _ body: (inout OpaquePointer?) -> Int32
  )
    -> Int32
  {
    var options: OpaquePointer?
    defer { av_dict_free(&options) }
    for (key, value) in pairs {
      if case let status = av_dict_set(&options, key, value, 0), status < 0 { return status }
    }
    return body(&options)
  }
}

extension AVRational {
  var value: Double { den == 0 ? 0 : Double(num) / Double(den) }
}

/// A picture or a stretch of sound, in libav's memory. It is not changed once it has been filled.
package final class LibAVFrame: @unchecked Sendable {
  package let pointer: UnsafeMutablePointer<AVFrame>
  private let av: LibAV

  package init() throws(Failure) {
    av = try LibAV.shared.get()
    guard let pointer = av.av_frame_alloc() else { throw .outOfMemory }
    self.pointer = pointer
  }

  deinit {
    var frame = Optional(pointer)
    av.av_frame_free(&frame)
  }

  /// Gives it memory for the format and the size that have been set.
  package func allocate() throws(Failure) {
    guard av.av_frame_get_buffer(pointer, 0) >= 0 else { throw .outOfMemory }
  }

  /// In the ticks of its stream.
  var timestamp: Int64 {
    let own = pointer.pointee.pts
    return own == libav_no_timestamp ? pointer.pointee.best_effort_timestamp : own
  }

  var hasAlpha: Bool {
    let format = av.av_pix_fmt_desc_get(AVPixelFormat(pointer.pointee.format))
    return format.map { $0.pointee.flags & UInt64(AV_PIX_FMT_FLAG_ALPHA) != 0 } ?? false
  }
}
