import CLibAV
import Errors
import Posix

/// A file behind libav's callbacks.
final class FileInput {
  let size: Int
  private let file: File
  private(set) var position = 0

  init(_ path: FilePath) throws(Failure) {
    file = try File.reading(path.text)
    size = path.size ?? 0
  }

  /// This object must outlive the result.
  func makeContext(_ av: LibAV) -> UnsafeMutablePointer<AVIOContext>? {
    let read: LibAVRead = { input, bytes, count in
      Unmanaged<FileInput>.fromOpaque(input).takeUnretainedValue().read(
        into: UnsafeMutableRawBufferPointer(start: bytes, count: Int(count)))
    }
    let seek: LibAVSeek = { input, offset, whence in
      Unmanaged<FileInput>.fromOpaque(input).takeUnretainedValue().seek(to: offset, whence: whence)
    }
    return withUnsafePointer(to: av) {
      libav_open_io($0, Unmanaged.passUnretained(self).toOpaque(), read, nil, seek)
    }
  }

  /// As many of a range's bytes as the file has.
  func bytes(in range: Range<Int>) -> [UInt8] {
    let range = range.clamped(to: 0..<size)
    return Array(unsafeUninitializedCapacity: range.count) { bytes, filled in
      let buffer = UnsafeMutableRawBufferPointer(start: bytes.baseAddress, count: range.count)
      filled = max(0, file.readBytes(at: range.lowerBound, into: buffer))
    }
  }

  private func read(into buffer: UnsafeMutableRawBufferPointer) -> Int32 {
    let count = file.readBytes(at: position, into: buffer)
    guard count > 0 else { return count == 0 ? libav_end_of_file : libav_io_error }
    position += count
    return Int32(count)
  }

  private func seek(to offset: Int64, whence: Int32) -> Int64 {
    if whence == AVSEEK_SIZE { return Int64(size) }
    guard whence == SEEK_SET, offset >= 0 else { return Int64(libav_io_error) }
    position = Int(offset)
    return offset
  }
}
