import Drawing

/// Averages up to 256 pictures into one. Sums are exact, and are rounded once.
struct Exposure {
  let picture: Bitmap
  private var sums: [UInt64]
  private var count: UInt64 = 0

  init(width: Int, height: Int) {
    (picture, sums) = (
      Bitmap(width: width, height: height), Array(repeating: 0, count: width * height)
    )
  }

  mutating func add(_ sample: Bitmap) {
    count += 1
    sums.withUnsafeMutableBufferPointer { sums in
      for y in 0..<sample.height {
        let (row, start) = (sample.row(y), y * sample.width)
        for x in 0..<sample.width {
          sums[start &+ x] &+= UInt64(row[x] & 0x00FF_00FF) | UInt64(row[x] & 0xFF00_FF00) << 24
        }
      }
    }
  }

  /// Puts the mean in `picture`, and starts afresh.
  mutating func develop() {
    // Exact for sums of 16 bits.
    let (reciprocal, half, width) = ((1 << 32) / count + 1, count / 2, picture.width)
    for y in 0..<picture.height {
      let row = picture.row(y)
      for x in 0..<width {
        let sum = sums[y * width + x]
        func mean(_ shift: UInt64) -> UInt32 {
          UInt32(truncatingIfNeeded: (((sum >> shift & 0xFFFF) &+ half) &* reciprocal) >> 32)
        }
        (row[x], sums[y * width + x]) = (
          mean(0) | mean(32) << 8 | mean(16) << 16 | mean(48) << 24, 0
        )
      }
    }
    count = 0
  }
}
