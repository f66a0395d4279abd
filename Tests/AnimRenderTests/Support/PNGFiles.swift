import CZlib
import Foundation

/// The pieces of PNG files, for tests that need one which no encoder would write.
enum PNGFile {
  static func word(_ value: Int) -> [UInt8] {
    [24, 16, 8, 0].map { (shift: Int) in UInt8(truncatingIfNeeded: value >> shift) }
  }

  static func chunk(_ name: String, _ data: [UInt8]) -> [UInt8] {
    let body = Array(name.utf8) + data
    return word(data.count) + body + word(Int(crc32(0, body, uInt(body.count))))
  }

  static func packed(_ bytes: [UInt8]) -> [UInt8] {
    var size = compressBound(uLong(bytes.count))
    var result = [UInt8](repeating: 0, count: Int(size))
    _ = compress2(&result, &size, bytes, uLong(bytes.count), 6)
    return Array(result.prefix(Int(size)))
  }

  /// A picture of one row.
  /// - Parameter extra: Chunks that go before the pixels.
  static func bytes(
    row: [UInt8], width: Int, depth: UInt8 = 8, colorType: UInt8, extra: [UInt8] = []
  ) -> [UInt8] {
    let parts: [[UInt8]] = [
      [0x89, 0x50, 0x4E, 0x47, 13, 10, 26, 10],
      chunk("IHDR", word(width) + word(1) + [depth, colorType, 0, 0, 0]), extra,
      chunk("IDAT", packed([0] + row)), chunk("IEND", []),
    ]
    return Array(parts.joined())
  }
}

extension Folder {
  func write(bytes: [UInt8], to name: String) throws {
    try Data(bytes).write(to: URL(filePath: path + "/" + name))
  }
}
