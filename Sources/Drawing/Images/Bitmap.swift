import CMemory
import Geometry

/// A rectangle of whole pixels.
package struct PixelRect: Equatable, Sendable {
  package var columns: Range<Int>
  package var rows: Range<Int>

  package init(columns: Range<Int>, rows: Range<Int>) {
    self.columns = columns
    self.rows = rows
  }

  package static var empty: PixelRect { PixelRect(columns: 0..<0, rows: 0..<0) }

  package var isEmpty: Bool { columns.isEmpty || rows.isEmpty }

  package func intersection(_ other: PixelRect) -> PixelRect {
    let shared = PixelRect(
      columns: columns.clamped(to: other.columns), rows: rows.clamped(to: other.rows))
    return shared.isEmpty ? .empty : shared
  }

  /// The smallest rectangle that holds both.
  package func union(_ other: PixelRect) -> PixelRect {
    PixelRect(columns: columns.spanning(other.columns), rows: rows.spanning(other.rows))
  }
}

extension Range<Int> {
  /// The smallest range that holds both. An empty range adds nothing.
  @inlinable package func spanning(_ other: Range<Int>) -> Range<Int> {
    if isEmpty || other.isEmpty { return isEmpty ? other : self }
    return Swift.min(lowerBound, other.lowerBound)..<Swift.max(upperBound, other.upperBound)
  }
}

/// Pixels in memory, laid out as `Pixel.bits` and at first clear.
@usableFromInline package final class Bitmap {
  package let width: Int
  @usableFromInline package let height: Int
  /// Pixels from one row to the next. Rows are padded, so a loop may work on whole blocks of eight,
  /// and may read a row and three blocks past the last pixel.
  @usableFromInline package let stride: Int
  @usableFromInline let pixels: UnsafeMutablePointer<UInt32>
  private let memory: UnsafeMutableRawPointer

  package var size: Point { Point(Double(width), Double(height)) }

  package init(width: Int, height: Int) {
    self.width = width
    self.height = height
    let cacheLine = 64
    let pixelsPerLine = cacheLine / 4
    let sparePixels = 24
    stride = (width + pixelsPerLine - 1) & -pixelsPerLine
    let count = stride * (height + 1) + sparePixels
    guard let memory = memory_allocate_zeroed(count * 4 + cacheLine - 1) else {
      fatalError("out of memory")
    }
    self.memory = memory
    let padding = -Int(bitPattern: memory) & (cacheLine - 1)
    pixels = (memory + padding).bindMemory(to: UInt32.self, capacity: count)
  }

  deinit { memory_free(memory) }

  /// The rectangle of all its pixels.
  package var rect: PixelRect { PixelRect(columns: 0..<width, rows: 0..<height) }

  /// The first pixel of row `y`, valid for as long as the bitmap lives.
  @inlinable package func row(_ y: Int) -> UnsafeMutablePointer<UInt32> {
    precondition(y >= 0 && y < height, "row outside the bitmap")
    return pixels + y * stride
  }

  package func copy() -> Bitmap {
    let copy = Bitmap(width: width, height: height)
    copy.pixels.update(from: pixels, count: stride * height)
    return copy
  }

  package subscript(x: Int, y: Int) -> Pixel {
    precondition(x >= 0 && x < width, "column outside the bitmap")
    return Pixel(bits: row(y)[x])
  }
}
