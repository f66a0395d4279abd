import Geometry

/// Pixels that no longer change, with copies at a half, a quarter and so on of the size, so that drawing them
/// small costs little and does not shimmer (Williams, "Pyramidal parametrics", 1983).
package final class Mipmaps: @unchecked Sendable {
  /// Each is half the size of the one before.
  package let levels: [Bitmap]
  /// Whether every pixel is opaque.
  package let isOpaque: Bool
  private let onRelease: (@Sendable () -> Void)?

  /// Takes over `bitmap`, which must not be written to again.
  /// - Parameters:
  ///   - skipped: How many of the largest levels to leave out.
  ///   - isSingleLevel: For pixels that are never drawn smaller than they are.
  ///   - onRelease: Called when the memory is freed.
  package init(
    _ bitmap: Bitmap, skipping skipped: Int = 0, isSingleLevel: Bool = false,
    onRelease: (@Sendable () -> Void)? = nil
  ) {
    self.onRelease = onRelease
    isOpaque = (0..<bitmap.height).allSatisfy { y in
      let row = UnsafeBufferPointer(start: bitmap.row(y), count: bitmap.width)
      return Pixel(bits: row.reduce(.max, &)).isOpaque
    }
    // The first copy is a plain mean, so that art drawn at twice the size stays crisp. The others
    // use a softer filter, because a plain mean would let fine patterns through as moiré.
    let all = Array(
      sequence(first: bitmap) {
        !isSingleLevel && max($0.width, $0.height) > 1 ? $0.halved(isSoft: $0 !== bitmap) : nil
      })
    levels = Array(all.dropFirst(min(skipped, all.count - 1)))
  }

  deinit { onRelease?() }

  /// The size of the first level.
  package var size: Point { levels[0].size }
}

extension Mipmaps: PixelSource {
  package func mipmaps(for resolution: Resolution) -> Mipmaps? { self }
}

extension Bitmap {
  /// Half the size. Each pixel is the mean of 2x2, or if `isSoft` of 4x4 weighted 1, 3, 3, 1.
  fileprivate func halved(isSoft: Bool) -> Bitmap {
    let result = Bitmap(width: (width + 1) / 2, height: (height + 1) / 2)
    let outer: UInt64 = isSoft ? 1 : 0
    let inner: UInt64 = isSoft ? 3 : 4
    // A channel has 16 bits here, and the first and last columns are repeated.
    var sums = [UInt64](repeating: 0, count: width + 3)
    func widened(_ pixel: UInt32) -> UInt64 {
      UInt64(pixel & 0x00FF_00FF) | UInt64(pixel & 0xFF00_FF00) << 24
    }
    for y in 0..<result.height {
      func source(_ offset: Int) -> UnsafeMutablePointer<UInt32> {
        row(min(max(2 * y + offset, 0), height - 1))
      }
      let a = source(-1)
      let b = source(0)
      let c = source(1)
      let d = source(2)
      let target = result.row(y)
      sums.withUnsafeMutableBufferPointer { sums in
        for x in 0..<width {
          sums[x &+ 1] =
            (widened(a[x]) &+ widened(d[x])) &* outer &+ (widened(b[x]) &+ widened(c[x])) &* inner
        }
        sums[0] = sums[1]
        sums[width + 1] = sums[width]
        sums[width + 2] = sums[width]
        // Ties round up and down by turns, or each level would be lighter than the last.
        let bias = UInt64(31 + y & 1) &* 0x0001_0001_0001_0001
        for x in 0..<result.width {
          let left = x &* 2
          let sum =
            (sums[left] &+ sums[left &+ 3]) &* outer &+ (sums[left &+ 1] &+ sums[left &+ 2])
            &* inner
          let mean = (sum &+ bias) >> 6 & 0x00FF_00FF_00FF_00FF
          target[x] = UInt32(truncatingIfNeeded: mean | mean >> 24)
        }
      }
    }
    return result
  }
}
