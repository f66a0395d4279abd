import Geometry

/// Pixels that no longer change, with copies at a half, a quarter and so on of the size, so that
/// drawing them small costs little and does not shimmer.
package final class Image: Equatable, @unchecked Sendable {
  /// The full size first. Each pixel of a level is the mean of 2x2 in the one before.
  package let levels: [Bitmap]
  /// What the scene called it.
  package let name: String

  /// Takes over `bitmap`, which must not be written to again.
  package init(_ bitmap: Bitmap, name: String = "", isReduced: Bool = true) {
    self.name = name
    levels = Array(
      sequence(first: bitmap) { isReduced && max($0.width, $0.height) > 1 ? $0.halved() : nil })
  }

  package var size: Point { Point(Double(levels[0].width), Double(levels[0].height)) }

  package static func == (a: Image, b: Image) -> Bool { a === b }
}

extension Bitmap {
  /// An odd last row or column counts twice.
  fileprivate func halved() -> Bitmap {
    let result = Bitmap(width: (width + 1) / 2, height: (height + 1) / 2)
    for y in 0..<result.height {
      let (upper, lower, target) = (row(2 * y), row(min(2 * y + 1, height - 1)), result.row(y))
      func mean(_ left: Int, _ right: Int) -> UInt32 {
        func half(_ shift: UInt32) -> UInt32 {
          let mask: UInt32 = 0x00FF_00FF
          let above = upper[left] &>> shift & mask &+ upper[right] &>> shift & mask
          let below = lower[left] &>> shift & mask &+ lower[right] &>> shift & mask
          // Ties round up and down by turns, or each level would be lighter than the last.
          let bias: UInt32 = y & 1 == 0 ? 0x0001_0001 : 0x0002_0002
          return ((above &+ below &+ bias) &>> 2 & mask) &<< shift
        }
        return half(0) | half(8)
      }
      for x in 0..<width / 2 { target[x] = mean(x &* 2, x &* 2 &+ 1) }
      if width & 1 == 1 { target[width / 2] = mean(width - 1, width - 1) }
    }
    return result
  }
}
