import Drawing
import Geometry
import PortableMath

extension [LottieLayerStyle] {
  /// How many times they may draw their layer.
  var copyCount: Double { isEmpty ? 1 : Double(2 + 2 * count) }

  /// Styles have a fixed order, whatever that of the list.
  func apply(to item: DisplayItem, at frame: Double) -> DisplayItem {
    guard !isEmpty, !item.bounds.isEmpty else { return item }
    func pictures(of types: [LottieLayerStyleType]) -> [DisplayItem] {
      types.flatMap { type in filter { $0.type == type } }.map {
        let picture = $0.picture(for: item, at: frame).faded(to: $0.opacity[frame].fraction)
        return DisplayItem(picture.content.blended(by: $0.blendMode), transform: picture.transform)
      }
    }
    var body = item
    let inner = pictures(of: [.gradientOverlay, .colorOverlay, .innerGlow, .innerShadow])
    if !inner.isEmpty {
      // These change the layer's colours, and leave its alpha as it is.
      body = DisplayItem(.group(Group(([item.opaque] + inner).numbered, mask: [item])))
    }
    return DisplayItem(
      .group(Group((pictures(of: [.dropShadow, .outerGlow, .stroke]) + [body]).numbered)))
  }
}

extension LottieLayerStyle {
  /// One that lies inside the layer is not cut to it yet.
  fileprivate func picture(for item: DisplayItem, at frame: Double) -> DisplayItem {
    let size = max(0, size[frame])
    let color = color[frame]
    let offset = Point(angle: -angle[frame].radians) * -distance[frame]
    let area = Outline.box(
      RoundedRect(
        item.bounds.grown(by: type == .gradientOverlay ? 1 : 1 + 2 * size + offset.length).rect))
    var outside: DisplayItem {
      DisplayItem(.fill(area, .color(.black))).masked(by: item, mode: .invertedAlpha)
    }

    func shadow(of source: DisplayItem, solidShare: Double) -> DisplayItem {
      let solid = size * solidShare
      let blur = Blur(
        Group([source]), sigma: (size - solid) * DisplayItem.sigmaPerBlurSize,
        filters: solid > 0 ? [.outline(solid)] : [],
        shadow: Blur.Shadow(color: color))
      return DisplayItem(.blur(blur), transform: Projection(Affine(translation: offset)))
    }
    func glow(of source: DisplayItem) -> DisplayItem {
      let gain = 1 / max(0.01, range[frame].fraction)
      let soft = shadow(of: source, solidShare: choke[frame].fraction)
      return gain == 1
        ? soft : soft.filtered(by: [.matrix(ColorMatrix { $0 * SIMD4(1, 1, 1, gain) })])
    }

    switch type {
    case .stroke: return shadow(of: item, solidShare: 1)
    case .dropShadow:
      let whole = shadow(of: item, solidShare: choke[frame].fraction)
      return knocksOutShadow ? whole.masked(by: item, mode: .invertedAlpha) : whole
    case .innerShadow: return shadow(of: outside, solidShare: choke[frame].fraction)
    case .outerGlow: return glow(of: item)
    case .innerGlow where glowsFromCenter:
      return DisplayItem(.fill(area, .color(color))).masked(
        by: glow(of: outside), mode: .invertedAlpha)
    case .innerGlow: return glow(of: outside)
    case .colorOverlay, .gradientOverlay, .bevel, .satin:
      let paint = gradient?.paint(
        over: item.content.outlineBounds(under: item.transform).rect, angle: angle[frame].radians,
        scale: size / 100, at: frame)
      return DisplayItem(.fill(area, paint ?? .color(color)))
    }
  }
}

extension GradientOverlay {
  /// At the full scale, it reaches from side to side of a box, through the centre.
  fileprivate func paint(over box: Rect, angle: Double, scale: Double, at frame: Double) -> Paint {
    var stops = stops.merged(at: frame, alpha: 1)
    if isReversed { stops = stops.reversed().map { Gradient.Stop($0.color, at: 1 - $0.location) } }
    let direction = Point(angle: -angle)
    let half =
      direction * (min(box.size.x / abs(direction.x), box.size.y / abs(direction.y)) * scale / 2)
    let center = box.center + box.size * offset[frame] * 0.01
    let basis =
      shape == .linear || shape == .reflected
      ? Gradient.basis(origin: center - half, axis: half * 2, focalOffset: 0)
      : Gradient.basis(origin: center, axis: half, focalOffset: 0)
    guard let map = basis.inverse, !stops.isEmpty else {
      return .color(stops.last?.color ?? .clear)
    }
    if shape == .reflected {
      stops =
        stops.reversed().map { Gradient.Stop($0.color, at: (1 - $0.location) / 2) }
        + stops.map { Gradient.Stop($0.color, at: (1 + $0.location) / 2) }
    }
    return .gradient(
      Gradient(
        shape == .radial ? .radial : shape == .angle ? .conic : .axial, stops: stops, map: map))
  }
}

extension [DisplayItem] {
  fileprivate var numbered: [DisplayItem] {
    enumerated().map { DisplayItem(id: $0, $1.content, transform: $1.transform) }
  }
}
