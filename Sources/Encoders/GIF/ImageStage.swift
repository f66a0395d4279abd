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
struct ImageStage: FrameProcessor {
  static var comparesFrames: Bool { true }
  static var keepsHistory: Bool { true }

  private var scanner: ChangeScanner
  private var screen: Screen
  private var palettes: PaletteChooser
  /// What a run of frames starts with, and what pixels are held to, which follows its error so far.
  private let tolerance: Tolerance
  private var present: Tolerance
  private var startsRun = true

  init(scanner: ChangeScanner, screen: Screen, palettes: PaletteChooser, tolerance: Tolerance) {
    (self.scanner, self.screen, self.palettes) = (scanner, screen, palettes)
    (self.tolerance, present) = (tolerance, tolerance)
  }

  mutating func resetHistory() {
    palettes.forget()
    // At a fine quality few pixels could stay anyway, so there is little to gain by knowing them.
    (scanner.fillsGaps, present, startsRun) = (!tolerance.isFine, tolerance, true)
  }

  mutating func skip(_ frame: Frame) { scanner.skip(frame) }

  mutating func process(_ frame: Frame) -> GIFImage? {
    if startsRun { screen.forget(showing: scanner.previous) }
    startsRun = false
    guard let bounds = scanner.scan(frame) else { return nil }
    let colors = scanner.colors
    let (own, swatches) = palettes.match(colors, strokes: scanner.strokes.count, within: present)
    let (rect, codes, error) = screen.paint(
      &scanner.strokes, in: bounds, swatches: swatches, palette: own ?? palettes.shared.palette)
    present.learn(
      from: error, in: colors, total: screen.error(against: frame.canvas, in: bounds),
      startingFrom: tolerance)
    return rect.isEmpty
      ? nil : GIFImage(rect: rect, palette: own, wasAlphaCut: scanner.wasAlphaCut, codes: codes)
  }
}
