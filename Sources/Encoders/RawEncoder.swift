import Drawing
import Errors
import PixelKernels
import Posix

/// Frames one after another as RGBA bytes with straight alpha, with no header.
package struct RawEncoder: Encoder {
  package let limits = FormatLimits()

  package init() {}

  package func encode(_ source: some FrameSource, to destination: some Destination) throws(Failure)
    -> [EncoderMessage]
  {
    let clip = source.clip
    let kernels = source.kernels
    let file = try destination.file(forFrame: clip.frames.lowerBound)
    try source.stream(
      FrameSelection(clip.frames),
      through: { UnpremultiplyProcessor(clip: clip, kernels: kernels) },
      into: { _, pixels throws(Failure) in try file.write(pixels)
      })
    try file.close()
    return []
  }
}

/// Gives each frame as tightly packed pixels with straight alpha.
struct UnpremultiplyProcessor: FrameProcessor {
  private let kernels: Kernels
  private var pixels: [UInt32]

  init(clip: Clip, kernels: Kernels) {
    self.kernels = kernels
    pixels = Array(repeating: 0, count: clip.width * clip.height)
  }

  mutating func process(_ frame: RenderedFrame) -> [UInt32] {
    for rect in frame.damage {
      let x = rect.columns.lowerBound
      pixels.withUnsafeMutableBufferPointer { [kernels] pixels in
        guard let first = pixels.baseAddress else { return }
        for y in rect.rows {
          kernels.unpremultiply(
            frame.canvas.row(y) + x, first + y * frame.canvas.width + x, rect.columns.count)
        }
      }
    }
    return pixels
  }
}
