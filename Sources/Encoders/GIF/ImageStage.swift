import Drawing
import PixelKernels

/// One image of a GIF, ready to be written.
struct GIFImage: Sendable {
  var rect: PixelRect
  /// Nil if the file's own palette is used.
  var palette: Palette?
  var wasAlphaCut: Bool
  /// The LZW stream, not yet cut into blocks.
  var codes: [UInt8]
}

/// Turns what changed in a frame into an image, or into nothing if nothing did.
struct ImageStage: FrameStage {
  static var comparesFrames: Bool { true }
  static var remembers: Bool { true }

  private var scanner: ChangeScanner
  private let screen: Screen
  private let shared: PaletteMatcher
  private var latest: PaletteMatcher?
  /// What palettes are held to, and what pixels are, which follows the error of the run so far.
  private let tolerance: Tolerance
  private var present: Tolerance
  private let kernels: Kernels

  init(
    scanner: ChangeScanner, screen: Screen, shared: Palette, tolerance: Tolerance, kernels: Kernels
  ) {
    (self.scanner, self.screen, self.tolerance, self.kernels) = (
      scanner, screen, tolerance, kernels
    )
    (self.shared, present) = (PaletteMatcher(shared, kernels: kernels), tolerance)
  }

  mutating func forget() {
    screen.forget()
    scanner.fillsGaps = true
    (present, latest) = (tolerance, nil)
  }

  mutating func skip(_ frame: Frame) { scanner.skip(frame) }

  mutating func process(_ frame: Frame) -> GIFImage? {
    guard scanner.scan(frame) else { return nil }
    let colors = scanner.tally.colors
    let (own, swatches) = match(colors)
    let (rect, codes, error) = screen.paint(
      scanner.image, swatches: swatches, palette: own ?? shared.palette)
    present.learn(
      from: error, in: colors, total: screen.error(against: frame.canvas, in: scanner.image.rect),
      startingFrom: tolerance)
    return rect.isEmpty
      ? nil : GIFImage(rect: rect, palette: own, wasAlphaCut: scanner.wasAlphaCut, codes: codes)
  }

  /// The palette is nil for the file's own.
  private mutating func match(_ colors: [WeightedColor]) -> (Palette?, [Swatch]) {
    if let swatches = shared.swatches(for: colors, within: present, ifFitting: tolerance) {
      return (nil, swatches)
    }
    // A large palette is slow to make, and the last one may still do.
    if let latest, latest.palette.bitDepth >= 7,
      let swatches = latest.swatches(for: colors, within: present, ifFitting: present)
    {
      return (latest.palette, swatches)
    }
    var palette = Palette.made(for: colors, within: present, kernels: kernels)
    if palette.bitDepth <= 6 || tolerance.thrift > 1 {
      palette = palette.thinned(for: colors, within: present, kernels: kernels)
    }
    let made = PaletteMatcher(palette, kernels: kernels)
    latest = made
    return (made.palette, made.swatches(for: colors, within: present))
  }
}
