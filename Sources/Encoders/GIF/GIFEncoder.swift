import Drawing
import Errors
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
    let kernels = source.kernels
    let matte = matte
    let file = try destination.file(forFrame: clip.frames.lowerBound)

    let isRaised = quality > Quality.standard
    let histogram = ColorHistogram()
    let samples = FrameSelection(
      sampling: clip.frames, limit: isRaised ? 48 : min(max(clip.frames.count / 32, 8), 24))
    try source.stream(
      samples,
      through: {
        HistogramProcessor(
          reader: ColorReader(width: clip.width, kernels: kernels),
          thresholder: AlphaThresholder(clip: clip, matte: matte, kernels: kernels))
      },
      into: { _, colors in
        for color in colors { histogram.add(color) }
      })
    let sampledColors = histogram.colors
    func makeTolerance(at quality: Int) -> Tolerance {
      Tolerance(
        quality: quality, sampledColors: sampledColors, frames: samples.count,
        pixels: clip.width * clip.height)
    }
    let tolerance = makeTolerance(at: quality)
    let fallback = isRaised && quality < 100 ? makeTolerance(at: Quality.standard) : nil
    let palette = Palette.made(for: sampledColors, within: tolerance, kernels: kernels).reduced(
      for: sampledColors, within: tolerance, kernels: kernels)

    let timeline = GIFTimeline(clip: clip)
    let writer = try GIFWriter(clip: clip, palette: palette, file: file)
    // An image is held back until the next one shows how long it lasts.
    var held: (image: GIFImage, start: Int)?
    var wasAlphaCut = false
    func release(at end: Int) throws(Failure) {
      guard let held else { return }
      try writer.append(held.image, delay: max(GIFTimeline.shortestDelay, end - held.start))
    }
    try source.stream(
      timeline.frames,
      through: {
        GIFFrameProcessor(
          scanner: ChangeScanner(clip: clip, matte: matte, kernels: kernels),
          decoded: DecodedCanvas(clip: clip),
          palettes: PaletteChooser(
            shared: palette, tolerance: tolerance, fallback: fallback, kernels: kernels),
          tolerance: tolerance)
      },
      into: { index, image throws(Failure) in
        guard let image else { return }
        let start = timeline.start(ofFrame: index)
        try release(at: start)
        held = (image, start)
        wasAlphaCut = wasAlphaCut || image.wasAlphaCut
      })
    try release(at: timeline.end)
    try writer.finish(comment: clip.comment)

    guard wasAlphaCut else { return [] }
    return [
      .warning(
        "a GIF pixel is either clear or opaque, so alpha was cut at one half and edges are jagged; "
          + "give --matte the colour that the GIF will be shown on")
    ]
  }
}

/// Lists the colours of each sampled frame.
private struct HistogramProcessor: FrameProcessor {
  var reader: ColorReader
  var thresholder: AlphaThresholder?

  mutating func process(_ frame: RenderedFrame) -> [WeightedColor] {
    let canvas = thresholder?.cut(frame) ?? frame.canvas
    reader.histogram.removeAll()
    reader.read(
      canvas, columns: { _ in 0..<canvas.width }, rows: 0..<canvas.height, since: nil,
      into: { _ in })
    reader.markSolidColors(of: frame.list.items)
    return reader.histogram.colors
  }
}
