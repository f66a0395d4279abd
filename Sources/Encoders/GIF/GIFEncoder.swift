import Drawing
import Errors
import PixelKernels
import Posix
import Timing

/// Animated GIF, through giflib.
///
/// A first pass over a few frames makes a palette for the whole scene. Then every frame is compared
/// with the one before, and what changed is mapped and compressed on the thread that drew it.
package struct GIFEncoder: Encoder {
  /// Delays are hundredths of a second, and browsers slow down any under two.
  package let limits = FormatLimits(
    largestFPS: 50, alpha: .clearOrOpaque, isLossy: true, storesPlays: true)

  /// The first pass looks at one frame in this many.
  private static var framesPerSample: Int { 32 }
  private static var fewestSamples: Int { 4 }
  private static var mostSamples: Int { 24 }

  /// What partly clear pixels are blended with, since a GIF's are either clear or opaque.
  private let matte: Color?
  private let quality: Int

  package init(matte: Color?, quality: Int) {
    self.matte = matte
    self.quality = quality
  }

  package func encode(_ source: some FrameSource, to destination: some Destination) throws(Failure)
    -> [EncoderMessage]
  {
    let clip = source.clip
    let file = try destination.file(forFrame: clip.frames.lowerBound)
    let palette = try sharedPalette(for: source)
    let timeline = GIFTimeline(clip: clip)
    let writer = try GIFWriter(clip: clip, palette: palette, file: file)
    // An image is held back until the next one shows how long it lasts.
    var held: (image: GIFImage, start: Int)?
    var wasAlphaCut = false
    func release(at end: Int) throws(Failure) {
      guard let held else { return }
      try writer.append(held.image, delay: max(GIFTimeline.shortestDelay, end - held.start))
    }
    try streamImages(of: timeline.frames, from: source, with: palette) {
      index, output throws(Failure) in
      wasAlphaCut = wasAlphaCut || output.wasAlphaCut
      guard let image = output.image else { return }
      let start = timeline.start(ofFrame: index)
      try release(at: start)
      held = (image, start)
    }
    try release(at: timeline.end)
    try writer.finish(comment: clip.comment)

    guard wasAlphaCut else { return [] }
    return [
      .warning(
        "a GIF pixel is either clear or opaque, so edges are jagged, and fades and shadows vanish or turn solid; "
          + "give --matte the colour that the GIF will be shown on, or write WebP or APNG, which keep them"
      )
    ]
  }

  private func sharedPalette(for source: some FrameSource) throws(Failure) -> Palette {
    let clip = source.clip
    let kernels = source.kernels
    let histogram = ColorHistogram()
    let sampleCount = min(
      max(clip.frames.count / Self.framesPerSample, Self.fewestSamples), Self.mostSamples)
    let samples = FrameSelection(sampling: clip.frames, limit: sampleCount)
    try source.stream(
      samples,
      through: { SurveyProcessor(clip: clip, matte: matte, quality: quality, kernels: kernels) },
      into: { _, colors in
        for color in colors { histogram.add(color) }
      })
    let tolerance = Tolerance(
      for: histogram.colors, ofSamples: samples.count, from: clip, quality: quality)
    return Palette.made(for: tolerance, hasTable: false, kernels: kernels)
  }

  private func streamImages(
    of frames: FrameSelection, from source: some FrameSource, with palette: Palette,
    into consume: (Int, GIFFrameProcessor.Output) throws(Failure) -> Void
  ) throws(Failure) {
    let makeProcessor = { @Sendable [clip = source.clip, kernels = source.kernels] in
      GIFFrameProcessor(
        clip: clip, matte: matte, quality: quality, palette: palette, kernels: kernels)
    }
    guard let gate = NoiseGate(clip: source.clip, quality: quality, kernels: source.kernels) else {
      return try source.stream(frames, through: makeProcessor, into: consume)
    }
    // The gate must see every frame in order, so here one processor takes them all, and answers a frame late.
    var processor = makeProcessor()
    var heldIndex: Int?
    try source.stream(
      frames, through: { NoiseGate.FrameCopier() },
      into: { index, frame throws(Failure) in
        let output = processor.process(gate.steadied(frame))
        if let heldIndex { try consume(heldIndex, output) }
        heldIndex = index
      })
    if let heldIndex, let output = processor.endSequence() { try consume(heldIndex, output) }
  }
}

/// Counts all the colours of each sampled frame.
private struct SurveyProcessor: FrameProcessor {
  static var bytesPerPixel: Int { GIFFrameProcessor.bytesPerPixel }

  private var held: HeldFrame
  private let surveyor: ColorSurveyor

  init(clip: Clip, matte: Color?, quality: Int, kernels: Kernels) {
    held = HeldFrame(clip: clip, matte: matte, paintsAll: true, kernels: kernels)
    surveyor = ColorSurveyor(width: clip.width, quality: quality, kernels: kernels)
  }

  mutating func process(_ frame: RenderedFrame) -> [ColorCount] {
    held.hold(frame)
    return surveyor.colors(of: held, in: frame.canvas.rect, before: nil)
  }
}
