import Assets
import Drawing
import Geometry

/// What a layer's picture is made of, beyond its own properties.
struct LayerParts {
  var text: DisplayItem.Content?
  var embedded: (items: [DisplayItem], size: Point)?
  var sublayers: [DisplayItem] = []
  var particles: [DisplayItem] = []
  var mask: [DisplayItem]?
}

/// Core Animation's paint order, in a layer's own coordinates.
extension LayerState {
  private enum Slot: Int {
    case shadow, backdrop, background, fill, stroke, text, sublayers, border, particles
  }

  private var hasBlurAndBackdrop: Bool { blur > 0 && backdropBlur > 0 }

  /// Nil if nothing shows.
  func picture(of type: LayerType, with parts: LayerParts) -> DisplayItem.Content? {
    let hasNoContent =
      (type == .layer || type == .stack || type == .gradient) && parts.sublayers.isEmpty
    var clip: Outline? = masksToBounds && !(hasNoContent && shadow.opacity == 0) ? .box(box) : nil
    var items = body(of: type, with: parts, isClipped: clip != nil)

    let shadowBlur = shadowBlur(under: items, clip: clip)
    var shadowItem = shadowBlur.map { Self.item(.shadow, .blur($0), at: shadow.offset) }
    if hasBlurAndBackdrop {
      // The backdrop reads what is behind the layer, so it lies outside the blur, between the
      // shadow and the rest.
      func blurred(_ items: [DisplayItem], as slot: Slot) -> [DisplayItem] {
        items.isEmpty ? [] : [Self.item(slot, .blur(Blur(Group(items, clip: clip), sigma: blur)))]
      }
      shadowItem = shadowItem.flatMap { blurred([$0], as: .shadow).first }
      items =
        [Self.item(.backdrop, .backdrop(.box(box), sigma: backdropBlur))]
        + blurred(items, as: .fill)
      clip = nil
    }
    if var dropShadow = shadowBlur, dropShadow.source.hasNestedBlurs {
      // A separate shadow would list the sublayers a second time, at every level of the nest.
      dropShadow.source = Group(items, clip: clip)
      // Two Gaussian blurs make one, with the sum of their variances.
      if hasBlurAndBackdrop { dropShadow.sigma = Point(dropShadow.sigma, blur).length }
      items = [Self.item(.shadow, .dropShadow(dropShadow, offset: shadow.offset))]
    } else if let shadowItem {
      items.insert(shadowItem, at: 0)
    }
    guard !items.isEmpty else { return nil }
    if clip != nil, items.count == 1, case .fill(.touchedPixels, let paint) = items[0].content {
      items[0].content = .fill(.box(box), paint)
      clip = nil
    }
    if blur > 0, !hasBlurAndBackdrop {
      items = [DisplayItem(.blur(Blur(Group(items, clip: clip), sigma: blur)))]
      clip = nil
    }
    if items.count == 1, items[0].transform == .identity, clip == nil, parts.mask == nil,
      blendMode == .normal
    {
      return items[0].content.faded(to: opacity)
    }
    return .group(
      Group(items, opacity: opacity, clip: clip, mask: parts.mask, blendMode: blendMode))
  }

  private func body(of type: LayerType, with parts: LayerParts, isClipped: Bool) -> [DisplayItem] {
    var items: [DisplayItem] = []
    func fill(_ slot: Slot, _ outline: @autoclosure () -> Outline, _ color: Color?) {
      if let color, color.alpha > 0 {
        items.append(Self.item(slot, .fill(outline(), .color(color))))
      }
    }
    /// All of the box, allowing for the clip or the border that shares its edge.
    var inside: Outline {
      if isClipped { return .touchedPixels(box.rect) }
      guard borderWidth > 0, let alpha = borderColor?.alpha, alpha > 0 else { return .box(box) }
      return .boxUnderBorder(box, border: borderWidth, borderOpacity: min(alpha, 1))
    }

    if backdropBlur > 0, !hasBlurAndBackdrop {
      items.append(Self.item(.backdrop, .backdrop(inside, sigma: backdropBlur)))
    }
    fill(.background, inside, backgroundColor)
    if type == .shape, !path.isEmpty {
      if let paint = fillPaint {
        items.append(Self.item(.fill, .fill(.interior(path, fillRule), paint)))
      }
      if let paint = strokePaint {
        items.append(Self.item(.stroke, .fill(.stroke(path, stroke), paint)))
      }
    } else if type == .gradient, let paint = gradient.paint(in: box.rect) {
      items.append(Self.item(.fill, .fill(inside, paint)))
    } else if type == .image, var item = image.vectorItem(in: contentRect) {
      item.id = Slot.fill.rawValue
      items.append(item)
    } else if type == .image || type == .video, let (frame, paint) = image.layOut(in: contentRect) {
      let covers = isClipped && Bounds(frame).grown(by: 1e-6).contains(Bounds(box.rect))
      items.append(
        Self.item(.fill, .fill(covers ? inside : .box(RoundedRect(frame)), .image(paint))))
    } else if let (picture, size) = parts.embedded {
      let map = image.gravity.map(from: size, into: contentRect)
      items.append(
        DisplayItem(id: Slot.fill.rawValue, .group(Group(picture)), transform: Projection(map)))
    } else if let text = parts.text {
      items.append(Self.item(.text, text, at: contentRect.origin))
    }
    if !parts.sublayers.isEmpty {
      items.append(Self.item(.sublayers, .group(Group(parts.sublayers))))
    }
    if borderWidth > 0 {
      let hole = box.inset(by: borderWidth)
      fill(
        .border, isClipped ? .clippedRing(outer: box, inner: hole) : .ring(outer: box, inner: hole),
        borderColor)
    }
    if !parts.particles.isEmpty {
      items.append(Self.item(.particles, .group(Group(parts.particles))))
    }
    return items
  }

  /// What a shape is filled with, if anything.
  var fillPaint: Paint? { paint(fillGradient, or: fillColor, margin: 0) }
  var strokePaint: Paint? { paint(strokeGradient, or: strokeColor, margin: stroke.width / 2) }

  /// - Parameter margin: How far the box that the gradient is laid over reaches past the path.
  private func paint(_ gradient: GradientStyle, or color: Color?, margin: Double) -> Paint? {
    guard gradient.colors.isEmpty else {
      return gradient.paint(in: path.tightBounds.grown(by: margin).rect)
    }
    return color.flatMap { $0.alpha > 0 ? .color($0) : nil }
  }

  /// Nil if there is no shadow to see.
  private func shadowBlur(under body: [DisplayItem], clip: Outline?) -> Blur? {
    guard shadow.opacity > 0, let color = shadow.color?.faded(to: shadow.opacity),
      color.alpha > 0
    else { return nil }
    let isSolid = backgroundColor?.isOpaque == true
    let hidden = isSolid && !hasBlurAndBackdrop ? box.moved(by: -shadow.offset) : nil
    if hidden != nil, clip != nil { return nil }

    func solid(_ outline: Outline) -> DisplayItem { DisplayItem(.fill(outline, .color(.black))) }
    var caster = [solid(.interior(shadow.path, .nonZero))]
    if shadow.path.isEmpty, isSolid || backdropBlur > 0 {
      // What lies within a solid box adds nothing to its silhouette, however it moves. A corner
      // cuts less than 0.3 of its radius off the diagonal.
      let core = Bounds(box.rect.inset(by: 0.3 * box.radius))
      let boxSlots = [Slot.backdrop, .background, .border].map(\.rawValue)
      caster =
        [solid(.box(box))]
        + body.filter { clip == nil && !boxSlots.contains($0.id) && !core.contains($0.bounds) }
    } else if shadow.path.isEmpty {
      caster = clip == nil ? body : [DisplayItem(.group(Group(body, clip: clip)))]
    }
    guard !caster.isEmpty else { return nil }
    return Blur(
      Group(caster), sigma: max(0, shadow.radius), shadow: Blur.Shadow(color: color, hidden: hidden)
    )
  }

  private static func item(_ slot: Slot, _ content: DisplayItem.Content, at offset: Point = .zero)
    -> DisplayItem
  {
    DisplayItem(id: slot.rawValue, content, transform: Projection(Affine(translation: offset)))
  }
}
