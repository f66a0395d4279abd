import Drawing
import Geometry
import PortableMath

/// Where and how finely a blur is drawn.
///
/// A slight blur is drawn on the canvas's own grid, and stays as sharp as it should be. A wider one
/// is local: drawn in its item's coordinates, where it is the same however the item moves, turns
/// or tilts, and so is drawn once. A very wide one needs fewer pixels than it covers; its resolution
/// falls evenly as it widens, so that nothing steps.
struct BlurPlan {
  /// From this σ in pixels, resampling changes no pixel by a whole level.
  private static var localSigma: Double { 3 }
  /// The widest σ on a bitmap. Antialiasing seams at that resolution stay near two levels.
  private static var coarsestSigma: Double { 12 }
  /// A bitmap of up to this many pixels is drawn whole, even where it is out of sight.
  private static var largestWholeArea: Double { 1e6 }

  let parameters: BlurredPicture.Parameters
  /// From the bitmap's pixels.
  let toCanvas: Projection

  /// How much of a blur to take from its local picture, and not from the one on the canvas's grid.
  ///
  /// The canvas's grid can setChildren only a blur that is upright and the same everywhere. Under a map
  /// that stretches unevenly, that is right only while there is next to no blur, so one picture
  /// fades into the other between a quarter of a pixel and a whole one.
  static func localShare(of blur: Blur, toCanvas: Projection) -> Double {
    let scale = toCanvas.largestScale(over: blur.source.bounds)
    let sigma = blur.sigma * scale
    // A turn's rounding error must not decide.
    guard sigma < localSigma - 1e-9 else { return 1 }
    // Each 2% of unevenness is an error of about a level, so a milder one may fade later.
    let unevenness = scale * toCanvas.pixelSize(over: blur.source.bounds) - 1
    return ((sigma * (unevenness / 0.06).clamped(to: 0...1) - 0.25) / 0.75).clamped(to: 0...1)
  }

  /// A local bitmap's pixels for each unit along one axis, where the canvas has `natural`.
  private static func resolution(for sigma: Double, natural: Double) -> Double {
    // With four sizes to the octave, items of nearly one scale have the same picture.
    let rounded = Double(bitPattern: (natural.bitPattern &+ 1 << 49) & (.max << 50))
    // Up to twice the pixels keep a slight blur from being widened by resampling.
    return min(max(rounded, min(localSigma / sigma, 2 * natural)), coarsestSigma / sigma)
  }

  /// Nil if nothing would show.
  init?(_ blur: Blur, isLocal: Bool, toCanvas itemToCanvas: Projection, canvas: BandGrid) {
    let content = blur.source.bounds
    let local = itemToCanvas.derivative(at: content.rect.center)
    var scale = Point(
      Self.resolution(for: blur.sigma, natural: local.xAxis.length),
      Self.resolution(for: blur.sigma, natural: local.yAxis.length))
    let longestSide = Double(max(4096, canvas.width + 128, canvas.height + 128))

    // Seen at a slant, even what is in sight may be too large, and is tried again more coarsely.
    for _ in 0..<8 {
      let toBitmap = isLocal ? Projection(Affine(scale: scale)) : itemToCanvas
      let toCanvas =
        isLocal ? Projection(Affine(scale: Point(1, 1) / scale)).then(itemToCanvas) : .identity
      let gaussian = Gaussian(blur.sigma, under: isLocal ? Affine(scale: scale) : local)
      let margin = gaussian.reach + Point(2, 2)
      var area = toBitmap.apply(to: content).grown(by: margin)
      guard let fromCanvas = toCanvas.inverse else { return nil }
      if !isLocal || !(area.rect.size.x * area.rect.size.y <= Self.largestWholeArea) {
        area = area.intersection(fromCanvas.apply(to: Bounds(canvas.bounds)).grown(by: margin))
      }
      guard !area.isEmpty else { return nil }

      let corner = Point(area.low.x.rounded(.down), area.low.y.rounded(.down))
      let size = area.high - corner
      guard size.x <= longestSide, size.y <= longestSide else {
        let room = longestSide - 128
        scale = scale * Point(min(1, room / size.x), min(1, room / size.y))
        continue
      }
      parameters = BlurredPicture.Parameters(
        width: Int(size.x) + 1, height: Int(size.y) + 1,
        toBitmap: toBitmap.then(Affine(translation: -corner)), gaussian: gaussian,
        isAlphaOnly: blur.shadow != nil, source: blur.source)
      self.toCanvas = Projection(Affine(translation: corner)).then(toCanvas)
      return
    }
    return nil
  }
}
