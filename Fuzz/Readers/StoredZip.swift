import CZlib

/// A zip file without compression. Changing a real one at random would only ever break its checksums.
func storedZip(of files: [(path: String, contents: [UInt8])]) -> [UInt8] {
  func field(_ value: Int, bytes count: Int) -> [UInt8] {
    (0..<count).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
  }
  func joined(_ parts: [UInt8]...) -> [UInt8] { parts.flatMap(\.self) }
  var body: [UInt8] = []
  var directory: [UInt8] = []
  for (path, contents) in files {
    let name = Array(path.utf8)
    let checksum = field(Int(crc32(0, contents, UInt32(contents.count))), bytes: 4)
    let size = field(contents.count, bytes: 4)
    // The version, and no flags, method or date.
    let facts = joined(field(10, bytes: 10), checksum, size, size, field(name.count, bytes: 4))
    directory += joined(
      [0x50, 0x4B, 1, 2, 10, 0], facts, field(0, bytes: 10), field(body.count, bytes: 4), name)
    body += joined([0x50, 0x4B, 3, 4], facts, name, contents)
  }
  let count = field(files.count, bytes: 2)
  let place = joined(field(directory.count, bytes: 4), field(body.count, bytes: 6))
  return joined(body, directory, [0x50, 0x4B, 5, 6, 0, 0, 0, 0], count, count, place)
}
