import Drawing
import Geometry

/// How well a text can be read in one frame.
///
/// It is measured by drawing the frame with the text's letters white, and again with them black. Where the two pictures
/// differ, the letters show, whatever clips, masks or covers them elsewhere.
struct Legibility {
  /// A pixel with this share of the densest ink is inside a letter, and not on its edge.
  private static var solid: Double { 0.97 }
  /// A pixel that gets this share of its ink has nothing in front of it.
  private static var unobscured: Double { 0.9 }

  /// In square points. It is the mean for all its letters.
  let inkOfLetter: Double
  /// The share of its ink that does not show at all.
  let hiddenShare: Double
  /// How many letters' worth of ink that is.
  let hiddenLetters: Double
  /// The opacity of its colour and its layers together.
  let opacity: Double
  /// Whether most of what shows of it lies under something translucent, as a page does under an alert.
  let isDimmed: Bool
  /// The ratio that nine tenths of its ink reach. Nil if it is dimmed or hidden, or lies on a clear background.
  let contrast: Double?

  /// Nil if it has no ink.
  init?(of text: PlacedText, in frame: Frame, with renderer: RegionRenderer) {
    let letters = text.group.with(opacity: 1).recoloringLetters(keepsOthers: false) { $0 }
    let alone = renderer.pixels(
      of: [DisplayItem(.group(letters), transform: text.toCanvas)], over: .clear)
    let ink = alone.map { Double($0.alpha) / 255 }
    guard let densest = ink.max(), densest > 0 else { return nil }
    let shown = renderer.visibility(of: text, in: frame)
    let inked = ink.indices.filter { ink[$0] > densest / 2 }
    let visible = inked.filter { shown[$0] > 0 }
    let letterCount = Double(max(1, text.string.count { !$0.isWhitespace }))
    inkOfLetter = Double(inked.count) * renderer.pixelArea / letterCount
    hiddenShare = 1 - Double(visible.count) / Double(inked.count)
    hiddenLetters = hiddenShare * letterCount
    opacity = densest * text.opacity

    let solid = visible.filter { ink[$0] > Self.solid * densest }
    let unobscured = solid.filter { shown[$0] > Self.unobscured * ink[$0] * text.opacity }
    isDimmed = 2 * unobscured.count < solid.count
    let seen = renderer.pixels(of: frame, showing: text) { $0 }
    let behind = renderer.pixels(of: frame, showing: text) { _ in .clear }
    let ratios = unobscured.filter { behind[$0].isOpaque }.map {
      seen[$0].contrast(with: behind[$0])
    }
    contrast = 2 * ratios.count > solid.count ? ratios.sorted()[ratios.count / 10] : nil
  }
}
