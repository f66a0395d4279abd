import Drawing
import PixelKernels

/// Keeps a copy of the canvas in which every pixel is either clear or opaque.
struct AlphaThresholder {
  /// Whether a partly clear pixel has been met with no matte to blend it with.
  private(set) var hasLostAlpha = false

  private let canvas: Bitmap
  private let matte: Pixel?
  private let kernels: Kernels

  /// Nil if the frames are opaque.
  init?(clip: Clip, matte: Color?, kernels: Kernels) {
    guard !clip.background.isOpaque else { return nil }
    canvas = Bitmap(width: clip.width, height: clip.height)
    self.matte = matte?.withAlpha(1).pixel()
    self.kernels = kernels
  }

  mutating func cut(_ frame: RenderedFrame) -> Bitmap {
    for rect in frame.damage {
      for y in rect.rows {
        let source = frame.canvas.row(y) + rect.columns.lowerBound
        let target = canvas.row(y) + rect.columns.lowerBound
        kernels.unpremultiply(source, target, rect.columns.count)
        for x in 0..<rect.columns.count where source[x] != 0 && source[x] < 0xFF00_0000 {
          if let matte {
            target[x] = Self.blend(Pixel(bits: source[x]), over: matte)
          } else {
            target[x] = source[x] < 0x8000_0000 ? 0 : target[x] | 0xFF00_0000
            hasLostAlpha = true
          }
        }
      }
    }
    return canvas
  }

  private static func blend(_ pixel: Pixel, over matte: Pixel) -> UInt32 {
    func share(_ shift: UInt32) -> UInt32 {
      (((matte.bits >> shift & 255) * (255 - pixel.alpha) + 127) / 255) << shift
    }
    return pixel.bits &+ share(0) &+ share(8) &+ share(16) &+ share(24)
  }
}
