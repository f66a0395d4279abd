/// The blocks of a GIF file. libav takes a file that ends in the middle of one for a shorter animation.
package enum GIFBlocks {
  /// Nil unless the last block is whole. Some encoders leave out the byte that should follow it.
  package static func imageCount(in bytes: [UInt8]) -> Int? {
    let (extensionMark, imageMark): (UInt8, UInt8) = (0x21, 0x2C)
    func byte(at offset: Int) -> UInt8 { offset < bytes.count ? bytes[offset] : 0 }
    func paletteSize(flagsAt offset: Int) -> Int {
      byte(at: offset) & 0x80 == 0 ? 0 : 6 << Int(byte(at: offset) & 7)
    }
    var offset = 13 + paletteSize(flagsAt: 10)
    var count = 0
    while case let mark = byte(at: offset), mark == extensionMark || mark == imageMark {
      if mark == imageMark { count += 1 }
      offset += mark == extensionMark ? 2 : 11 + paletteSize(flagsAt: offset + 9)
      // Its data is in pieces that start with their lengths, and the last of them is empty.
      while byte(at: offset) > 0 { offset += 1 + Int(byte(at: offset)) }
      offset += 1
    }
    return offset <= bytes.count ? count : nil
  }
}
