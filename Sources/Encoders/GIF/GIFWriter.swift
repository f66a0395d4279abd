import CGIF
import Errors
import Posix
import Timing

/// Writes the GIF container with giflib, around images that are already compressed.
final class GIFWriter {
  private static var longestDelay: Int { 65_535 }

  private let file: File
  private let bitDepth: Int
  private let disposal: Int32
  private var gif: UnsafeMutablePointer<GifFileType>?
  /// giflib writes a few bytes at a time, so they are gathered here.
  private var buffer: [UInt8] = []
  private var isEmpty = true

  init(clip: Clip, palette: Palette, file: File) throws(Failure) {
    self.file = file
    bitDepth = palette.bitDepth
    disposal = clip.background.isOpaque ? DISPOSE_DO_NOT : DISPOSE_BACKGROUND
    gif = EGifOpen(
      Unmanaged.passUnretained(self).toOpaque(),
      { gif, bytes, count in
        guard let writer = gif?.pointee.UserData else { return 0 }
        Unmanaged<GIFWriter>.fromOpaque(writer).takeUnretainedValue().buffer += UnsafeBufferPointer(
          start: bytes, count: Int(count))
        return count
      }, nil)
    guard gif != nil else { throw .outOfMemory }
    EGifSetGifVersion(gif, true)
    try check(
      withColorMap(of: palette) {
        EGifPutScreenDesc(
          gif, Int32(clip.width), Int32(clip.height), 8, Int32(Palette.clearIndex), $0)
      })

    // The loop block counts the plays after the first, with 0 for no end.
    switch clip.playback.plays {
    case .forever: try putLoopBlock(repeats: 0)
    case .count(let plays): if plays > 1 { try putLoopBlock(repeats: plays - 1) }
    }
  }

  deinit { close() }

  /// A delay too long for one image is spread over copies of it.
  func append(_ image: GIFImage, delay: Int) throws(Failure) {
    let copies = (delay + Self.longestDelay - 1) / Self.longestDelay
    for copy in 0..<copies {
      try put(image, delay: delay * (copy + 1) / copies - delay * copy / copies)
      if buffer.count >= 1 << 16 { try flush() }
    }
  }

  func finish(comment: String?) throws(Failure) {
    guard let gif else { return }
    if let comment { try check(EGifPutComment(gif, comment)) }
    self.gif = nil
    guard EGifCloseFile(gif, nil) == GIF_OK else { throw Failure("giflib cannot end the file") }
    try flush()
    try file.close()
  }

  /// Frees an unfinished file. With no writer to call back, its last byte goes nowhere.
  private func close() {
    gif?.pointee.UserData = nil
    if let gif { EGifCloseFile(gif, nil) }
  }

  private func putLoopBlock(repeats: Int) throws(Failure) {
    try check(EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE))
    try check(EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0"))
    try check(EGifPutExtensionBlock(gif, 3, [1, UInt8(repeats & 255), UInt8(repeats >> 8)]))
    try check(EGifPutExtensionTrailer(gif))
  }

  private func put(_ image: GIFImage, delay: Int) throws(Failure) {
    // Disposing of an image clears it only if it declares a clear index. The first of an opaque
    // file declares none, or viewers would take the file to have alpha.
    let declaresClear = !isEmpty || disposal == DISPOSE_BACKGROUND
    isEmpty = false
    var control = GraphicsControlBlock(
      DisposalMode: disposal, UserInputFlag: false, DelayTime: Int32(delay),
      TransparentColor: declaresClear ? Int32(Palette.clearIndex) : NO_TRANSPARENT_COLOR)
    var block = [UInt8](repeating: 0, count: 256)
    let length = EGifGCBToExtension(&control, &block)
    try check(EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, Int32(length), block))

    // giflib 5.2 leaks the last image's palette when the next has none.
    GifFreeMapObject(gif?.pointee.Image.ColorMap)
    gif?.pointee.Image.ColorMap = nil
    let columns = image.rect.columns
    let rows = image.rect.rows
    try check(
      withColorMap(of: image.palette) {
        EGifPutImageDesc(
          gif, Int32(columns.lowerBound), Int32(rows.lowerBound), Int32(columns.count),
          Int32(rows.count), false, $0)
      })

    for start in stride(from: 0, to: image.codes.count, by: 255) {
      let codes = image.codes[start...].prefix(255)
      block[0] = UInt8(codes.count)
      block.replaceSubrange(1...codes.count, with: codes)
      let depth = Int32(image.palette?.bitDepth ?? bitDepth)
      try check(start == 0 ? EGifPutCode(gif, depth, block) : EGifPutCodeNext(gif, block))
    }
    try check(EGifPutCodeNext(gif, nil))
  }

  private func withColorMap(of palette: Palette?, _ body: (UnsafePointer<ColorMapObject>?) -> Int32)
    -> Int32
  {
    guard let palette else { return body(nil) }
    var entries = Array(repeating: GifColorType(), count: 1 << palette.bitDepth)
    for (index, color) in palette.colors.enumerated() {
      entries[index + 1] = GifColorType(
        Red: UInt8(color & 255), Green: UInt8(color >> 8 & 255), Blue: UInt8(color >> 16 & 255))
    }
    return entries.withUnsafeMutableBufferPointer {
      var map = ColorMapObject(
        ColorCount: Int32($0.count), BitsPerPixel: Int32(palette.bitDepth), SortFlag: false,
        Colors: $0.baseAddress)
      return body(&map)
    }
  }

  private func flush() throws(Failure) {
    try file.write(buffer)
    buffer.removeAll(keepingCapacity: true)
  }

  private func check(_ status: Int32) throws(Failure) {
    guard status != GIF_OK else { return }
    let reason = GifErrorString(gif?.pointee.Error ?? 0).map { String(cString: $0) }
    throw Failure("giflib failed: \(reason ?? "no reason given")")
  }
}
