import Drawing
import Geometry
import PortableMath

/// The shadow of a box as translucent boxes inside one another. Not every Lottie player can blur, and all of them can animate these.
struct SteppedShadow {
  private static var stepCount: Int { 12 }

  let items: [DisplayItem]

  /// Nil unless it is the shadow of one box of one colour.
  init?(of blur: Blur, in color: Color) {
    guard blur.filters.isEmpty, blur.source.items.count == 1,
      case .fill(.box(let box), .color(let fill)) = blur.source.items[0].content
    else { return nil }
    let half = box.rect.size * 0.5
    let sigma = max(blur.sigma, 1e-3)

    /// The blurred alpha of a band, at a distance from its middle. A logistic curve is within 0.01 of the Gaussian's integral.
    func alpha(at distance: Double, halfWidth: Double) -> Double {
      func edge(_ inside: Double) -> Double { 1 / (1 + Math.exp(-1.702 * inside / sigma)) }
      return edge(halfWidth - distance) - edge(-halfWidth - distance)
    }
    /// How far from the middle the alpha has fallen to a share of what it is there.
    func reach(of share: Double, halfWidth: Double) -> Double {
      var near = 0.0
      var far = halfWidth + 4 * sigma
      let level = share * alpha(at: 0, halfWidth: halfWidth)
      for _ in 0..<30 {
        let middle = (near + far) / 2
        if alpha(at: middle, halfWidth: halfWidth) > level { near = middle } else { far = middle }
      }
      return near
    }

    let peak =
      fill.clamped.alpha * alpha(at: 0, halfWidth: half.x) * alpha(at: 0, halfWidth: half.y)
    let rise = peak / Double(Self.stepCount)
    items = (0..<Self.stepCount).map { step in
      let share = (Double(step) + 0.5) / Double(Self.stepCount)
      let extent = Point(reach(of: share, halfWidth: half.x), reach(of: share, halfWidth: half.y))
      // Blurring rounds a corner, and each level is about concentric with the next.
      let radius = Point(box.radius, 1.8 * sigma).length + min(extent.x - half.x, extent.y - half.y)
      let outline = RoundedRect(
        Rect(origin: box.rect.center - extent, size: extent * 2), radius: max(radius, sigma))
      // Over those before it, each brings the alpha up by the same amount.
      let paint = Paint.color(color.withAlpha(rise / (1 - rise * Double(step))))
      return DisplayItem(
        id: step, .fill(.box(outline), paint), transform: blur.source.items[0].transform)
    }
  }
}
