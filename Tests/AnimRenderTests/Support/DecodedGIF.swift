import CGIF
import Drawing
import Testing

/// A GIF's structure, as giflib's decoder reads it.
struct DecodedGIF {
  struct Image {
    let rect: PixelRect
    let delay: Int
    let hasOwnPalette: Bool
    let clearPixels: Int
  }

  var images: [Image] = []
  /// The count in the loop block, if there is one.
  var repeats: Int?

  var delays: [Int] { images.map(\.delay) }

  init(_ name: String, in folder: Folder) throws {
    let gif = try #require(DGifOpenFileName(folder.path + "/" + name, nil))
    defer { DGifCloseFile(gif, nil) }
    try #require(DGifSlurp(gif) == GIF_OK)
    for index in 0..<gif.pointee.ImageCount {
      let image = gif.pointee.SavedImages[Int(index)]
      var control = GraphicsControlBlock()
      DGifSavedExtensionToGCB(gif, index, &control)
      let (left, top) = (Int(image.ImageDesc.Left), Int(image.ImageDesc.Top))
      let rect = PixelRect(
        columns: left..<left + Int(image.ImageDesc.Width),
        rows: top..<top + Int(image.ImageDesc.Height))
      images.append(
        Image(
          rect: rect, delay: Int(control.DelayTime), hasOwnPalette: image.ImageDesc.ColorMap != nil,
          clearPixels: (0..<rect.columns.count * rect.rows.count).count {
            image.RasterBits[$0] == control.TransparentColor
          })
      )
      let blocks = UnsafeBufferPointer(
        start: image.ExtensionBlocks, count: Int(image.ExtensionBlockCount))
      if let header = blocks.firstIndex(where: { $0.Function == APPLICATION_EXT_FUNC_CODE }) {
        repeats = Int(blocks[header + 1].Bytes[1]) | Int(blocks[header + 1].Bytes[2]) << 8
      }
    }
  }

  /// The image that is on screen at each hundredth of a second.
  var imageByTick: [Int] { delays.enumerated().flatMap { repeatElement($0, count: $1) } }
}
