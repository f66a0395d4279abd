import Drawing

/// What decoders do to the pixels that a library has written.
extension Bitmap {
  package var bytes: UnsafeMutablePointer<UInt8> {
    UnsafeMutableRawPointer(row(0)).assumingMemoryBound(to: UInt8.self)
  }

  /// Bytes from one row to the next.
  package var pitch: Int { 4 * stride }

  package func updatePixels(_ change: (UInt32) -> UInt32) {
    for y in 0..<height {
      let pixels = row(y)
      for x in 0..<width { pixels[x] = change(pixels[x]) }
    }
  }

  package func premultiply() {
    updatePixels { pixel in
      let alpha = pixel >> 24
      func scaled(_ shift: UInt32) -> UInt32 {
        // Blinn's exact division by 255, from "Three Wrongs Make a Right".
        let product = (pixel &>> shift & 255) &* alpha &+ 128
        return ((product &+ product >> 8) >> 8) &<< shift
      }
      return scaled(0) | scaled(8) | scaled(16) | alpha << 24
    }
  }

  /// - Parameter wide: Has two words for each of these pixels, which end with 16 bits of alpha.
  func takeAlpha(of16Bit wide: Bitmap) {
    for y in 0..<height {
      for x in 0..<width {
        let alpha = UInt32(bigEndian: wide.row(y)[2 * x + 1]) & 0xFFFF
        row(y)[x] = ((alpha + 128) / 257) << 24  // 65,535 is 257 times 255.
      }
    }
  }
}
