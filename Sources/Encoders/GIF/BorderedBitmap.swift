import Drawing

/// A bitmap with clear pixels all round it, so that a loop may read the neighbours of any pixel.
struct BorderedBitmap {
  static var border: Int { 3 }

  let width: Int
  let height: Int
  /// Pixels from one row to the next.
  let stride: Int
  private let bitmap: Bitmap
  private let origin: UnsafeMutablePointer<UInt32>

  init(width: Int, height: Int) {
    self.width = width
    self.height = height
    // The pixels before a row are those after the row above.
    bitmap = Bitmap(width: width + Self.border, height: height + 2 * Self.border)
    stride = bitmap.stride
    origin = bitmap.row(Self.border)
  }

  @inline(__always)
  func row(_ y: Int) -> UnsafeMutablePointer<UInt32> { origin + y &* stride }
}
