import Drawing

/// Converts the repainted parts of each frame to YUV with straight alpha.
///
/// The weights and ranges are those of ITU-R BT.709, section 3: luma runs from 16 to 235, and chroma
/// from 16 to 240.
struct YUVAlphaProcessor: FrameProcessor {
  private let isFull: Bool
  private var picture: YUVPicture

  init(clip: Clip, layout: YUVPicture.PlaneLayout) {
    isFull = layout == .fullChromaWithAlpha
    picture = YUVPicture(layout, width: clip.width, height: clip.height)
  }

  mutating func process(_ frame: RenderedFrame) -> YUVPicture {
    let isFull = isFull
    let side = isFull ? 1 : 2
    let planes = picture.planes
    picture.bytes.withUnsafeMutableBufferPointer { bytes in
      func put(_ level: Float, in plane: Int, _ x: Int, _ y: Int) {
        let start = planes[plane].offset + y * planes[plane].stride
        let code = Int(level * (isFull ? 4 : 1) + 0.5)
        bytes[start + (isFull ? 2 * x : x)] = UInt8(code & 255)
        if isFull { bytes[start + 2 * x + 1] = UInt8(code >> 8) }
      }
      func levels(_ x: Int, _ y: Int) -> SIMD4<Float> {
        SIMD4<Float>(
          SIMD4<Int32>(
            truncatingIfNeeded: SIMD4(repeating: frame.canvas.row(y)[x]) &>> SIMD4(0, 8, 16, 24)
              & 255))
      }
      func luma(_ color: SIMD4<Float>) -> Float { (color * SIMD4(0.2126, 0.7152, 0.0722, 0)).sum() }

      for rect in frame.damage {
        for top in stride(
          from: rect.rows.lowerBound / side * side, to: rect.rows.upperBound, by: side)
        {
          for left in stride(
            from: rect.columns.lowerBound / side * side, to: rect.columns.upperBound, by: side)
          {
            // Weighted by alpha, so that clear pixels do not darken an edge.
            var shared = SIMD4<Float>.zero
            for index in 0..<side * side { shared += levels(left + index & 1, top + index >> 1) }
            shared /= max(shared.w, 1)
            put(128 + 224 * (shared.z - luma(shared)) / 1.8556, in: 1, left / side, top / side)
            put(128 + 224 * (shared.x - luma(shared)) / 1.5748, in: 2, left / side, top / side)
            for index in 0..<side * side {
              let x = left + index & 1
              let y = top + index >> 1
              let own = levels(x, y)
              put(16 + 219 * luma(own.w > 0 ? own / own.w : shared), in: 0, x, y)
              put(isFull ? own.w * (1023 / 1020) : own.w, in: 3, x, y)
            }
          }
        }
      }
    }
    return picture
  }
}
