import CLibAV
import Libraries
import Posix

extension LibAV {
  /// Loaded the first time that video is written.
  static let shared = SharedLibrary.libAV.load(for: "video", with: libav_bind).map { library in
    library.av_log_set_level(AV_LOG_QUIET)
    return library
  }

  func describe(error status: Int32) -> String {
    var text = [UInt8](repeating: 0, count: 128)
    _ = av_strerror(status, &text, text.count)
    return String(decoding: text.prefix { $0 != 0 }, as: UTF8.self)
  }

  /// Calls `body` with a dictionary of options, which it may change.
  func withOptions(_ pairs: KeyValuePairs<String, String>, _ body: (inout OpaquePointer?) -> Int32)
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
