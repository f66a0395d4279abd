/// The blocks of a GIF file. libav takes a file that ends in the middle of one for a shorter animation.
package enum GIFBlocks {
  private static var extensionMark: UInt8 { 0x21 }
  private static var imageMark: UInt8 { 0x2C }
  /// The signature and the logical screen descriptor.
  private static var fileHeaderSize: Int { 13 }
  /// The mark and the label.
  private static var extensionHeaderSize: Int { 2 }
  /// The image descriptor and the LZW code size, without the palette between them.
  private static var imageHeaderSize: Int { 11 }

  /// Nil unless the last block is whole. Some encoders leave out the byte that should follow it.
  package static func imageCount(in bytes: [UInt8]) -> Int? {
    func byte(at offset: Int) -> UInt8 { offset < bytes.count ? bytes[offset] : 0 }
    func paletteSize(flagsAt offset: Int) -> Int {
      byte(at: offset) & 0x80 == 0 ? 0 : 6 << Int(byte(at: offset) & 7)
    }
    var offset = fileHeaderSize + paletteSize(flagsAt: 10)
    var count = 0
    while case let mark = byte(at: offset), mark == extensionMark || mark == imageMark {
      if mark == imageMark { count += 1 }
      offset +=
        mark == extensionMark
        ? extensionHeaderSize : imageHeaderSize + paletteSize(flagsAt: offset + 9)
      // Its data is in pieces that start with their lengths, and the last of them is empty.
      while byte(at: offset) > 0 { offset += 1 + Int(byte(at: offset)) }
      offset += 1
    }
    return offset <= bytes.count ? count : nil
  }
}
