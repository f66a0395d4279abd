import Drawing
import PixelKernels

/// One image of a GIF, ready to be written.
struct GIFImage: Sendable {
  let rect: PixelRect
  /// Nil if the file's own palette is used.
  let palette: Palette?
  /// The LZW stream, not yet cut into blocks.
  let codes: [UInt8]
}

/// Turns what changed in a frame into an image. It does that a frame late, when it knows which pixels will stay.
struct GIFFrameProcessor: FrameProcessor {
  struct Output {
    /// Nil if the picture can stay as it is.
    let image: GIFImage?
    let wasAlphaCut: Bool
  }

  static var comparesFrames: Bool { true }
  static var looksAhead: Bool { true }
  static var bytesPerPixel: Int { 10 }

  private let clip: Clip
  private let quality: Int
  private var held: HeldFrame
  /// Whether the held frame has yet to be painted.
  private var isPending = false
  private let surveyor: ColorSurveyor
  private let palettes: PaletteChooser
  private var painter: ImagePainter

  init(clip: Clip, matte: Color?, quality: Int, palette: Palette, kernels: Kernels) {
    self.clip = clip
    self.quality = quality
    held = HeldFrame(
      clip: clip, matte: matte, paintsAll: !clip.background.isOpaque, kernels: kernels)
    surveyor = ColorSurveyor(width: clip.width, quality: quality, kernels: kernels)
    palettes = PaletteChooser(
      shared: palette, avoidsChange: !clip.background.isOpaque, kernels: kernels)
    painter = ImagePainter(clip: clip, kernels: kernels)
  }

  mutating func skip(_ frame: RenderedFrame) { held.hold(frame) }

  mutating func process(_ frame: RenderedFrame) -> Output {
    if !isPending, held.hasFrame { painter.assume(isShown: held.pixels) }
    // On a clear background, limits that followed the motion would make still pixels flicker.
    let output = paintHeldFrame(before: clip.background.isOpaque ? frame.canvas : nil)
    held.hold(frame)
    isPending = true
    return output
  }

  mutating func endSequence() -> Output? { paintHeldFrame(before: nil) }

  private mutating func paintHeldFrame(before next: Bitmap?) -> Output {
    defer { isPending = false }
    let image = isPending ? held.rect.flatMap { paint($0, before: next) } : nil
    return Output(image: image, wasAlphaCut: held.hasLostAlpha)
  }

  private mutating func paint(_ rect: PixelRect, before next: Bitmap?) -> GIFImage? {
    let counts = surveyor.colors(of: held, in: rect, before: next)
    let tolerance = Tolerance(for: counts, of: clip, quality: quality)
    let choice = palettes.choose(within: tolerance)
    let palette = choice.palette
    let flats = tolerance.colors.compactMap { $0.isFlat ? palette.entry(forFlat: $0.color) : nil }
    let codes = painter.paint(
      held, in: rect, before: next, palette: palette,
      limits: tolerance.limits(beside: choice.meanError), flats: flats,
      gapColors: clip.background.isOpaque
        ? Self.gapColors(among: counts, in: rect, of: flats) : [])
    return codes.map {
      GIFImage(rect: rect, palette: palette === palettes.shared ? nil : palette, codes: $0)
    }
  }

  /// The flat colours that are worth painting again between changed pixels.
  ///
  /// That joins their runs, and saves about a code for each. But LZW learns runs one pixel at a time, so n pixels of a
  /// symbol cost about √n codes. Large shapes gain, and thin lines over a still picture do not.
  private static func gapColors(
    among counts: [ColorCount], in rect: PixelRect, of flats: [FlatEntry]
  )
    -> [FlatEntry]
  {
    let unchanged = counts.reduce(Float(rect.columns.count * rect.rows.count)) { $0 - $1.pixels }
    return counts.compactMap { count in
      guard count.isFlat else { return nil }
      let learning = (count.pixels + max(0, unchanged)).squareRoot() - count.pixels.squareRoot()
      return count.runs > learning
        ? flats.first { $0.color == count.color } : nil
    }
  }
}
