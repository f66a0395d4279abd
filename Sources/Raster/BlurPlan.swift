import Drawing
import Errors
import Geometry
import PortableMath

/// Where and how finely a blur is drawn.
///
/// A slight blur is drawn on the canvas's own pixel grid, so that resampling does not widen it. A wider
/// one is local: it is drawn in its item's coordinates, where it stays the same however the item moves,
/// turns or tilts. A very wide one needs fewer pixels than it covers. Its resolution falls smoothly as it
/// widens, so that an animated radius shows no steps.
struct BlurPlan {
  /// From this σ in pixels, resampling changes no pixel by a whole level.
  private static var localSigma: Double { 3 }
  /// The widest σ on a bitmap. Antialiasing seams at that resolution stay near two levels.
  private static var coarsestSigma: Double { 12 }
  /// A local picture of up to this many pixels is drawn whole, even where it is out of sight, so that it
  /// can be reused wherever it goes.
  private static var largestWholeArea: Double { 1e6 }
  /// A bitmap may be this long, or as long as the canvas and `canvasMargin`.
  private static var longestSide: Int { 4096 }
  private static var canvasMargin: Int { 128 }
  /// The rasterizer can address no more.
  private static var longestBitmap: Double { Double(Limits.pixelsOnASide + canvasMargin) }
  /// It leaves room for a margin within the longest side that the rasterizer can address.
  private static var longestSilhouette: Double { 0.9 * Double(Limits.pixelsOnASide) }

  let parameters: BlurredPicture.Parameters
  /// From the bitmap's pixels to the canvas.
  let toCanvas: Projection

  /// How much of a blur to take from its local picture, and not from the one on the canvas's grid.
  ///
  /// The canvas's grid can hold only a blur that is axis-aligned and the same everywhere. Under a map
  /// that stretches unevenly, that is right only while there is next to no blur. So one picture fades
  /// into the other as σ grows from a quarter of a pixel to a whole one.
  static func localShare(of blur: Blur, toCanvas: Projection) -> Double {
    let scale = toCanvas.largestScale(over: blur.source.bounds)
    let sigma = blur.sigma * scale
    // The margin keeps the rounding error of a rotation from deciding.
    guard sigma < localSigma - 1e-9 else { return 1 }
    // Each 2% of unevenness is an error of about a level, so a milder one may fade later.
    let unevenness = scale * toCanvas.pixelSize(over: blur.source.bounds) - 1
    let share = ((sigma * (unevenness / 0.06).clamped(to: 0...1) - 0.25) / 0.75).clamped(to: 0...1)
    // Two pictures at each level of a nest would double the work each time. Otherwise the share is in
    // whole levels, so that it and the rest add up to exactly one.
    return blur.source.hasNestedBlurs ? share.rounded() : (share * 255).rounded() / 255
  }

  /// A local bitmap's pixels for each unit along one axis, where the canvas has `natural`.
  private static func resolution(for sigma: Double, natural: Double) -> Double {
    // Up to twice the pixels keep a slight blur from being widened by resampling.
    min(max(rounded(natural), min(localSigma / sigma, 2 * natural)), coarsestSigma / sigma)
  }

  /// Keeps two bits of the significand, so that items of nearly the same scale share a picture.
  private static func rounded(_ scale: Double) -> Double {
    Double(bitPattern: (scale.bitPattern &+ 1 << 49) & (.max << 50))
  }

  /// Nil if nothing would show.
  /// - Parameter dropOffset: Makes the picture that of a whole drop shadow with this offset: the sharp
  ///   source as well as its blurred copy.
  init?(
    _ blur: Blur, isLocal: Bool, isAlphaOnly: Bool, dropOffset: Point? = nil,
    toCanvas itemToCanvas: Projection, canvas: BandGrid
  ) {
    let content = blur.source.bounds
    let local = itemToCanvas.derivative(at: content.rect.center)
    var scale = Point(
      Self.resolution(for: blur.sigma, natural: local.xAxis.length),
      Self.resolution(for: blur.sigma, natural: local.yAxis.length))
    // The sharp source needs the canvas's resolution. One scale for both axes makes it likelier that the
    // shadows around it share the picture.
    if dropOffset != nil { scale = Point(1, 1) * Self.rounded(local.largestScale) }
    var longestSide = Double(
      max(Self.longestSide, max(canvas.width, canvas.height) + Self.canvasMargin))
    var largestWholeArea = Self.largestWholeArea

    // A silhouette is shared only if it is whole. Its bounds are far larger than what it draws, and only
    // that takes memory, so it is judged by the size of its sharp parts.
    if dropOffset != nil {
      let sharp = blur.source.sharpBounds.rect.size * scale
      let whole = blur.bounds.rect.size * scale
      if max(sharp.x, sharp.y) <= longestSide, max(whole.x, whole.y) <= Self.longestSilhouette {
        longestSide = Double(Limits.pixelsOnASide)
        largestWholeArea = .infinity
      }
    }

    // In perspective, even what is in sight may be too large. It is then tried again more coarsely.
    for _ in 0..<8 {
      let toBitmap = isLocal ? Projection(Affine(scale: scale)) : itemToCanvas
      let toCanvas =
        isLocal ? Projection(Affine(scale: Point(1, 1) / scale)).then(itemToCanvas) : .identity
      let toPixels = isLocal ? Affine(scale: scale) : local
      let gaussian = Gaussian(blur.sigma, under: toPixels)
      let filters = blur.filters.map { $0.inPixels(under: toPixels) }
      let filterReach = filters.reduce(0) { $0 + $1.reach }
      // In 256ths of a pixel, which the kernels hold exactly wherever the bitmap starts.
      let steps = (dropOffset ?? .zero) * scale * 256
      let shift = Point(steps.x.rounded(), steps.y.rounded()) * (1 / 256)
      let margin =
        gaussian.reach + Point(1, 1) * (2 + filterReach) + Point(abs(shift.x), abs(shift.y))
      var area = toBitmap.apply(to: content).grown(by: margin)
      guard let fromCanvas = toCanvas.inverse else { return nil }
      let whole = area.rect.size
      if !isLocal || !(whole.x * whole.y <= largestWholeArea) {
        area = area.intersection(fromCanvas.apply(to: Bounds(canvas.bounds)).grown(by: margin))
      }
      guard !area.isEmpty else { return nil }

      let corner = Point(area.low.x.rounded(.down), area.low.y.rounded(.down))
      let size = area.high - corner
      guard max(size.x, size.y) <= min(longestSide + 2 * filterReach, Self.longestBitmap) else {
        let room = longestSide - Double(Self.canvasMargin)
        scale = scale * Point(min(1, room / size.x), min(1, room / size.y))
        continue
      }
      parameters = BlurredPicture.Parameters(
        width: Int(size.x) + 1, height: Int(size.y) + 1,
        toBitmap: toBitmap.then(Affine(translation: -corner)), filters: filters, gaussian: gaussian,
        isShadow: blur.shadow != nil,
        isAlphaOnly: (isAlphaOnly || blur.shadow != nil) && filters.isEmpty,
        dropOffset: dropOffset == nil ? nil : shift,
        shadowAlpha: dropOffset == nil ? 1 : blur.shadow?.color.alpha ?? 1, source: blur.source)
      self.toCanvas = Projection(Affine(translation: corner)).then(toCanvas)
      return
    }
    return nil
  }
}

extension Group {
  /// What `bounds` would be if no blur spread anything.
  fileprivate var sharpBounds: Bounds {
    guard blurDepth > 0 else { return bounds }
    var sharp = Bounds.empty
    for item in items {
      let own =
        switch item.content {
        case .group(let group): group.sharpBounds
        case .blur(let blur), .dropShadow(let blur, _):
          blur.source.sharpBounds.grown(by: blur.filterReach)
        case .fill, .backdrop: item.content.bounds
        }
      sharp = sharp.union(item.transform.apply(to: own))
    }
    return sharp.intersection(bounds)
  }
}
