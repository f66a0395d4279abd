import CZlib

/// A zip file without compression. Changing a real one at random would only ever break its checksums.
func storedZip(of files: [(path: String, contents: [UInt8])]) -> [UInt8] {
  func field(_ value: Int, bytes count: Int) -> [UInt8] {
    (0..<count).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
  }
  var body: [UInt8] = []
  var directory: [UInt8] = []
  for (path, contents) in files {
    let checksum = Int(crc32(0, contents, UInt32(contents.count)))
    let size = field(contents.count, bytes: 4)
    // The version, and no flags, method or date.
    let facts = [
      field(10, bytes: 10), field(checksum, bytes: 4), size, size, field(path.utf8.count, bytes: 4),
    ].joined()
    directory += [
      [0x50, 0x4B, 1, 2, 10, 0], Array(facts), field(0, bytes: 10), field(body.count, bytes: 4),
      Array(path.utf8),
    ].joined()
    body += [[0x50, 0x4B, 3, 4], Array(facts), Array(path.utf8), contents].joined()
  }
  let count = field(files.count, bytes: 2)
  let end = [
    [0x50, 0x4B, 5, 6, 0, 0, 0, 0], count, count, field(directory.count, bytes: 4),
    field(body.count, bytes: 6),
  ]
  return body + directory + end.joined()
}
