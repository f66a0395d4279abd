import Drawing

/// Averages up to 256 pictures into one. Sums are exact, and are rounded once.
///
/// A pixel's four sums are 16 bits each of one word: from the low end, red, blue, green and alpha.
struct MotionBlurAccumulator {
  let picture: Bitmap
  private var sums: [UInt64]
  private var count: UInt64 = 0

  init(width: Int, height: Int) {
    picture = Bitmap(width: width, height: height)
    sums = Array(repeating: 0, count: width * height)
  }

  mutating func add(_ sample: Bitmap) {
    count += 1
    sums.withUnsafeMutableBufferPointer { sums in
      for y in 0..<sample.height {
        let row = sample.row(y)
        let start = y * sample.width
        for x in 0..<sample.width {
          sums[start &+ x] &+= UInt64(row[x] & 0x00FF_00FF) | UInt64(row[x] & 0xFF00_FF00) << 24
        }
      }
    }
  }

  /// Puts the mean in `picture`, and starts afresh.
  mutating func resolve() {
    // Multiplying by this and shifting by 32 divides exactly, for sums of 16 bits.
    let reciprocal = (1 << 32) / count + 1
    let half = count / 2
    let width = picture.width
    for y in 0..<picture.height {
      let row = picture.row(y)
      for x in 0..<width {
        let sum = sums[y * width + x]
        func mean(_ shift: UInt64) -> UInt32 {
          UInt32(truncatingIfNeeded: (((sum >> shift & 0xFFFF) &+ half) &* reciprocal) >> 32)
        }
        row[x] = mean(0) | mean(32) << 8 | mean(16) << 16 | mean(48) << 24
        sums[y * width + x] = 0
      }
    }
    count = 0
  }
}
