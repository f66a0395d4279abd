import CZlib
import Errors

/// A zip file, by PKWARE's APPNOTE. Every entry has the same date, so that the same contents give the same bytes.
func zipFile(of entries: KeyValuePairs<String, [UInt8]>) throws(Failure) -> [UInt8] {
  func bytes(_ size: Int, _ numbers: Int...) -> [UInt8] {
    numbers.flatMap { number in (0..<size).map { UInt8(truncatingIfNeeded: number >> (8 * $0)) } }
  }
  let version = 20
  let deflate = 8
  let newYear1980 = 0x21
  let fileSignature = 0x0403_4B50
  let directorySignature = 0x0201_4B50
  let endSignature = 0x0605_4B50
  var file: [UInt8] = []
  var directory: [UInt8] = []
  for (name, contents) in entries {
    var size = compressBound(uLong(contents.count))
    var packed = [UInt8](repeating: 0, count: Int(size))
    guard compress2(&packed, &size, contents, uLong(contents.count), Z_BEST_COMPRESSION) == Z_OK
    else { throw .outOfMemory }
    // A zip file has the stream without zlib's header and checksum.
    let stream = packed[2..<Int(size) - 4]
    let checksum = Int(crc32(0, contents, uInt(contents.count)))
    let description =
      bytes(2, version, 0, deflate, 0, newYear1980)
      + bytes(4, checksum, stream.count, contents.count) + bytes(2, name.utf8.count, 0)
    directory += [
      bytes(4, directorySignature), bytes(2, version), description, bytes(2, 0, 0, 0),
      bytes(4, 0, file.count), Array(name.utf8),
    ].joined()
    file += [bytes(4, fileSignature), description, Array(name.utf8), Array(stream)].joined()
  }
  let end =
    bytes(4, endSignature) + bytes(2, 0, 0, entries.count, entries.count)
    + bytes(4, directory.count, file.count) + bytes(2, 0)
  return file + directory + end
}
