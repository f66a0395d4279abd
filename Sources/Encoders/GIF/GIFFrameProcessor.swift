import Drawing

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
struct GIFFrameProcessor: FrameProcessor {
  static var comparesFrames: Bool { true }
  static var keepsHistory: Bool { true }

  private var scanner: ChangeScanner
  private var decoded: DecodedCanvas
  private var palettes: PaletteChooser
  /// The tolerance at the start of each sequence of frames.
  private let tolerance: Tolerance
  /// The tolerance as it has adapted to the errors of the frames so far.
  private var current: Tolerance
  private var startsSequence = true

  init(
    scanner: ChangeScanner, decoded: DecodedCanvas, palettes: PaletteChooser, tolerance: Tolerance
  ) {
    self.scanner = scanner
    self.decoded = decoded
    self.palettes = palettes
    self.tolerance = tolerance
    current = tolerance
  }

  mutating func resetHistory() {
    palettes.forget()
    // At a high quality few pixels can be left as they are, so knowing the decoded canvas gains little.
    scanner.fillsGaps = !tolerance.isFine
    current = tolerance
    startsSequence = true
  }

  mutating func skip(_ frame: RenderedFrame) { scanner.skip(frame) }

  mutating func process(_ frame: RenderedFrame) -> GIFImage? {
    if startsSequence { decoded.reset(to: scanner.previous) }
    startsSequence = false
    guard let bounds = scanner.scan(frame) else { return nil }
    let colors = scanner.colors
    let (own, matches) = palettes.match(colors, runs: scanner.runs.count, within: current)
    let (rect, codes, error) = decoded.paint(
      &scanner.runs, in: bounds, matches: matches, palette: own ?? palettes.shared.palette)
    current.adapt(
      from: error, in: colors, total: decoded.error(against: frame.canvas, in: bounds),
      startingFrom: tolerance)
    return rect.isEmpty
      ? nil : GIFImage(rect: rect, palette: own, wasAlphaCut: scanner.wasAlphaCut, codes: codes)
  }
}
