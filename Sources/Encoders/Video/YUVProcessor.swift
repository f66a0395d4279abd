import Drawing
import PixelKernels

/// Keeps an opaque 4:2:0 picture in step with the canvas, converting only what was repainted.
struct YUVProcessor: FrameProcessor {
  private let kernels: Kernels
  private var picture: YUVPicture

  init(clip: Clip, kernels: Kernels) {
    self.kernels = kernels
    picture = YUVPicture(.halfChroma, width: clip.width, height: clip.height)
  }

  mutating func process(_ frame: RenderedFrame) -> YUVPicture {
    let width = picture.planes[0].stride
    let blue = picture.planes[1].offset
    let red = picture.planes[2].offset
    for rect in frame.damage {
      let x = rect.columns.lowerBound & ~1
      let end = (rect.columns.upperBound + 1) & ~1
      picture.bytes.withUnsafeMutableBufferPointer { [kernels] bytes in
        guard let planes = bytes.baseAddress else { return }
        for y in stride(from: rect.rows.lowerBound & ~1, to: rect.rows.upperBound, by: 2) {
          let luma = planes + y * width + x
          let chroma = y * width / 4 + x / 2
          kernels.convertToYUV(
            YUVJob(
              rows: (
                UnsafePointer(frame.canvas.row(y) + x), UnsafePointer(frame.canvas.row(y + 1) + x)
              ), width: end - x,
              luma: (luma, luma + width), blue: planes + blue + chroma, red: planes + red + chroma))
        }
      }
    }
    return picture
  }
}
