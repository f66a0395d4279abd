import CGIF
import Drawing
import Errors

/// Reads the first frame of a GIF, through giflib.
enum GIFStill {
  private static let damaged = Failure("the GIF is damaged")

  /// - Parameter bitmap: Nil to read only the size.
  static func decode(_ file: [UInt8], into bitmap: Bitmap?) throws(Failure) -> (
    width: Int32, height: Int32
  ) {
    let unread = UnsafeMutablePointer<ArraySlice<UInt8>>.allocate(capacity: 1)
    unread.initialize(to: file[...])
    defer { unread.deinitialize(count: 1).deallocate() }
    let read: InputFunc = { gif, buffer, count in
      guard let unread = gif?.pointee.UserData.assumingMemoryBound(to: ArraySlice<UInt8>.self)
      else { return 0 }
      let taken = UnsafeMutableBufferPointer(start: buffer, count: Int(count)).update(
        fromContentsOf: unread.pointee.prefix(Int(count)))
      unread.pointee = unread.pointee.dropFirst(taken)
      return Int32(taken)
    }
    guard let gif = DGifOpen(unread, read, nil) else { throw damaged }
    defer { DGifCloseFile(gif, nil) }
    if let bitmap {
      try readImage(of: gif, transparentIndex: skipExtensions(of: gif), into: bitmap)
    }
    return (gif.pointee.SWidth, gif.pointee.SHeight)
  }

  /// - Returns: The index of the first image's transparent colour, or -1.
  private static func skipExtensions(of gif: UnsafeMutablePointer<GifFileType>) throws(Failure)
    -> Int
  {
    var control = GraphicsControlBlock()
    control.TransparentColor = NO_TRANSPARENT_COLOR
    var record = UNDEFINED_RECORD_TYPE
    while DGifGetRecordType(gif, &record) == GIF_OK, record == EXTENSION_RECORD_TYPE {
      var code = Int32()
      var block: UnsafeMutablePointer<GifByteType>?
      guard DGifGetExtension(gif, &code, &block) == GIF_OK else { throw damaged }
      if code == GRAPHICS_EXT_FUNC_CODE, let block {
        DGifExtensionToGCB(Int(block[0]), block + 1, &control)
      }
      while block != nil {
        guard DGifGetExtensionNext(gif, &block) == GIF_OK else { throw damaged }
      }
    }
    guard record == IMAGE_DESC_RECORD_TYPE, DGifGetImageDesc(gif) == GIF_OK else { throw damaged }
    return Int(control.TransparentColor)
  }

  private static func readImage(
    of gif: UnsafeMutablePointer<GifFileType>, transparentIndex: Int, into bitmap: Bitmap
  ) throws(Failure) {
    let image = gif.pointee.Image
    guard let map = (image.ColorMap ?? gif.pointee.SColorMap)?.pointee, image.Width > 0,
      image.Left + image.Width <= bitmap.width, image.Top + image.Height <= bitmap.height
    else { throw damaged }
    // An interlaced image has its rows in four passes.
    let passes = image.Interlace ? [(0, 8), (4, 8), (2, 4), (1, 2)] : [(0, 1)]
    var indices = [GifPixelType](repeating: 0, count: Int(image.Width))
    for y in passes.flatMap({ stride(from: $0, to: Int(image.Height), by: $1) }) {
      guard DGifGetLine(gif, &indices, image.Width) == GIF_OK else { throw damaged }
      let row = bitmap.row(Int(image.Top) + y) + Int(image.Left)
      for (x, index) in indices.map(Int.init).enumerated()
      where index != transparentIndex && index < map.ColorCount {
        let color = map.Colors[index]
        row[x] = UInt32(color.Red) | UInt32(color.Green) << 8 | UInt32(color.Blue) << 16 | 255 << 24
      }
    }
  }
}
