import Drawing
import PixelKernels

/// One image of a GIF, ready to be written.
struct GIFImage: Sendable {
  var rect: PixelRect
  /// Nil if the file's own palette is used.
  var palette: Palette?
  var hasClearPixels: Bool
  var wasAlphaCut: Bool
  /// The LZW stream, not yet cut into blocks.
  var codes: [UInt8]
}

/// Turns what changed in a frame into an image, or into nothing if nothing did.
struct ImageStage: FrameStage {
  static var comparesFrames: Bool { true }

  private var scanner: ChangeScanner
  private let shared: PaletteMatcher
  private let compressor = LZWCompressor()

  init(scanner: ChangeScanner, shared: Palette, kernels: Kernels) {
    self.scanner = scanner
    self.shared = PaletteMatcher(shared, kernels: kernels)
  }

  mutating func skip(_ frame: Frame) { scanner.skip(frame) }

  mutating func process(_ frame: Frame) -> GIFImage? {
    guard let rect = scanner.scan(frame) else { return nil }
    let (palette, indices): (Palette?, [UInt8]) =
      if let indices = shared.indices(for: scanner.tally.colors) {
        (nil, indices)
      } else {
        Palette.made(for: scanner.tally.colors) as (Palette, [UInt8])
      }
    let codes = compressor.compress(
      scanner.runs, symbols: [Palette.clearIndex] + indices,
      bitDepth: (palette ?? shared.palette).bitDepth)
    return GIFImage(
      rect: rect, palette: palette, hasClearPixels: scanner.runs.contains { $0.value == 0 },
      wasAlphaCut: scanner.wasAlphaCut, codes: codes)
  }
}
