import CZlib

/// The pieces that PNG and animated PNG files are made of.
enum PNGChunk {
  static func bytes(_ name: String, _ contents: [UInt8]) -> [UInt8] {
    let body = name.utf8 + contents
    return words(contents.count) + body + words(Int(crc32(0, body, uInt(body.count))))
  }

  /// Four bytes for each number, the highest first.
  static func words(_ numbers: Int...) -> [UInt8] {
    numbers.flatMap { number in [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: number >> $0) } }
  }

  /// The chunks that end a file.
  static func ending(comment: String?) -> [UInt8] {
    (comment.map { bytes("tEXt", Array("Comment\0\($0)".utf8)) } ?? []) + bytes("IEND", [])
  }
}
