import CGIF
import Drawing
import Errors
import Posix

/// Composes a GIF's images one after another as a viewer does, through giflib.
final class GIFPlayer {
  let screen: Bitmap
  /// In hundredths of a second; `Int.max` once the last image is showing.
  private(set) var nextChange = 0
  var imageCount: Int { Int(gif.pointee.ImageCount) }
  private let gif: UnsafeMutablePointer<GifFileType>
  private var shown = -1
  /// What the image that is showing wants cleared when it goes.
  private var disposed = PixelRect.empty
  /// What was under it, if it wants that back instead.
  private var covered: Bitmap?

  /// giflib allocates memory for each image and each block of an extension, however small.
  private static let maxBlocks = 1 << 20

  init(_ file: FilePath) throws(Failure) {
    let size = try Self.size(of: file.contents())
    guard size.screen <= ImageDifference.maxPixels, size.pixels <= Limits.imagePixels,
      size.blocks <= Self.maxBlocks
    else { throw ImageDifference.tooLarge }
    guard let gif = DGifOpenFileName(file.text, nil) else { throw Failure("it is not a GIF") }
    let sides = [Int(gif.pointee.SWidth), Int(gif.pointee.SHeight)]
    guard sides.allSatisfy((1...Limits.pixelsOnASide).contains), DGifSlurp(gif) == GIF_OK,
      gif.pointee.ImageCount > 0
    else {
      DGifCloseFile(gif, nil)
      throw Failure("the GIF is damaged")
    }
    self.gif = gif
    screen = Bitmap(width: sides[0], height: sides[1])
    advance()
  }

  /// giflib unpacks every image at once, so their sizes are added up first. Finding damage is left to
  /// giflib. The offsets are those of the GIF89a specification.
  private static func size(of bytes: [UInt8]) -> (screen: Int, pixels: Int, blocks: Int) {
    func byte(_ offset: Int) -> Int { offset < bytes.count ? Int(bytes[offset]) : 0 }
    func side(_ offset: Int) -> Int { byte(offset) + 256 * byte(offset + 1) }
    func paletteLength(_ flags: Int) -> Int { flags < 0x80 ? 0 : 6 << (flags & 7) }
    let extensionIntroducer = 0x21
    let imageSeparator = 0x2C
    var offset = 13 + paletteLength(byte(10))
    var pixels = 0
    var blocks = 0
    while byte(offset) == extensionIntroducer || byte(offset) == imageSeparator {
      let isImage = byte(offset) == imageSeparator
      if isImage {
        blocks += 1
        pixels += side(offset + 5) * side(offset + 7)
        offset += 11 + paletteLength(byte(offset + 9))
      } else {
        offset += 2
      }
      while byte(offset) > 0 {
        offset += byte(offset) + 1
        if !isImage { blocks += 1 }
      }
      offset += 1
    }
    return (side(6) * side(8), pixels, blocks)
  }

  deinit { DGifCloseFile(gif, nil) }

  func advance() {
    shown += 1
    for y in disposed.rows {
      let left = disposed.columns.lowerBound
      let count = disposed.columns.count
      if let covered {
        (screen.row(y) + left).update(from: covered.row(y) + left, count: count)
      } else {
        (screen.row(y) + left).update(repeating: 0, count: count)
      }
    }
    var control = GraphicsControlBlock()
    DGifSavedExtensionToGCB(gif, Int32(shown), &control)
    covered = control.DisposalMode == DISPOSE_PREVIOUS ? screen.copy() : nil
    let image = gif.pointee.SavedImages[shown]
    let left = Int(image.ImageDesc.Left)
    let top = Int(image.ImageDesc.Top)
    let width = Int(image.ImageDesc.Width)
    let rect = PixelRect(
      columns: left..<left + width, rows: top..<top + Int(image.ImageDesc.Height)
    )
    .intersection(PixelRect(columns: 0..<screen.width, rows: 0..<screen.height))
    let map = (image.ImageDesc.ColorMap ?? gif.pointee.SColorMap)?.pointee
    let colors = UnsafeBufferPointer(start: map?.Colors, count: Int(map?.ColorCount ?? 0))
    for y in rect.rows {
      for x in rect.columns {
        let index = Int(image.RasterBits[(y - top) * width + x - left])
        guard index != control.TransparentColor, index < colors.count else { continue }
        let color = colors[index]
        screen.row(y)[x] =
          UInt32(color.Red) | UInt32(color.Green) << 8 | UInt32(color.Blue) << 16 | 255 << 24
      }
    }
    disposed = control.DisposalMode == DISPOSE_BACKGROUND || covered != nil ? rect : .empty
    nextChange = shown + 1 < gif.pointee.ImageCount ? nextChange + Int(control.DelayTime) : .max
  }
}
