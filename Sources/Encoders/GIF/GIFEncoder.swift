import Drawing
import Posix
import Timing

/// Animated GIF, through giflib.
///
/// A first pass over a few frames makes a palette for the whole scene. Then every frame is compared
/// with the one before, and what changed is mapped and compressed on the thread that drew it.
package struct GIFEncoder: Encoder {
  /// Delays are hundredths of a second, and browsers slow down any under two.
  package let limits = FormatLimits(largestFPS: 50, storesPlays: true)

  private static var sampleCount: Int { 12 }

  /// What partly clear pixels are blended with, since a GIF's are either clear or opaque.
  private let matte: Color?

  package init(matte: Color? = nil) {
    self.matte = matte
  }

  package func encode(_ source: some FrameSource, to destination: some Destination) throws(Failure)
    -> [String]
  {
    let (clip, kernels, matte) = (source.clip, source.kernels, matte)
    let file = try destination.file(forFrame: clip.frames.lowerBound)
    let makeScanner = { @Sendable in ChangeScanner(clip: clip, matte: matte, kernels: kernels) }

    var tally = ColorTally()
    try source.stream(
      FrameSelection(sampling: clip.frames, limit: Self.sampleCount),
      through: { SurveyStage(scanner: makeScanner()) },
      into: { _, colors in
        for color in colors { tally.add(color) }
      })
    let palette = Palette.made(for: tally.colors).palette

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
      through: { ImageStage(scanner: makeScanner(), shared: palette, kernels: kernels) },
      into: { index, image throws(Failure) in
        guard let image else { return }
        let start = timeline.start(ofFrame: index)
        try release(at: start)
        held = (image, start)
        wasAlphaCut = wasAlphaCut || image.wasAlphaCut
      })
    try release(at: timeline.end)
    try writer.finish()

    guard wasAlphaCut else { return [] }
    return [
      "a GIF pixel is either clear or opaque, so alpha was cut at one half and edges are jagged; "
        + "give --matte the colour that the GIF will be shown on"
    ]
  }
}

/// Lists the colours that each sampled frame brings.
private struct SurveyStage: FrameStage {
  static var comparesFrames: Bool { true }

  var scanner: ChangeScanner

  mutating func skip(_ frame: Frame) { scanner.skip(frame) }

  mutating func process(_ frame: Frame) -> [WeightedColor] {
    scanner.scan(frame) == nil ? [] : scanner.tally.colors
  }
}
