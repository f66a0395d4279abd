import Drawing
import Geometry

/// An element that is drawn, with all its styles and references resolved.
package struct SVGNode: Sendable {
  package enum NodeContents: Sendable {
    case group([SVGNode])
    case shape(SVGShape)
    /// An image or a colour glyph.
    case picture(DisplayItem)
  }

  package let contents: NodeContents
  /// What SVG calls the object's bounding box: that of its paths without their strokes, in its own coordinates.
  package internal(set) var bounds: Bounds
  package internal(set) var id: String?
  /// From its own coordinates to its parent's.
  package internal(set) var transform: Affine
  /// In the order in which they act, in its own coordinates.
  package internal(set) var effects: [SVGEffect]
  package internal(set) var opacity = 1.0
  package internal(set) var blendMode = BlendMode.normal

  package init(_ contents: NodeContents, transform: Affine = .identity, effects: [SVGEffect] = []) {
    self.contents = contents
    self.transform = transform
    self.effects = effects
    bounds =
      switch contents {
      case .group(let children):
        children.reduce(.empty) { $0.union($1.transform.apply(to: $1.bounds)) }
      case .shape(let shape): shape.path.tightBounds
      case .picture(let item): item.bounds
      }
  }

  package func item(id: Int = 0, currentColor: Color) -> DisplayItem {
    let own: [DisplayItem] =
      switch contents {
      case .group(let children): children.items(currentColor: currentColor)
      case .shape(let shape): shape.items(currentColor: currentColor)
      case .picture(let item): [item]
      }
    let items = effects.apply(to: own, currentColor: currentColor)
    let content: DisplayItem.Content
    if items.count == 1, case .fill = items[0].content, items[0].transform == .identity,
      blendMode == .normal
    {
      content = items[0].content.faded(to: opacity)
    } else {
      content = .group(Group(items, opacity: opacity, blendMode: blendMode))
    }
    return DisplayItem(id: id, content, transform: Projection(transform))
  }
}

extension [SVGNode] {
  package func items(currentColor: Color) -> [DisplayItem] {
    enumerated().map { $1.item(id: $0, currentColor: currentColor) }
  }
}

/// What is done to an element's finished picture.
package enum SVGEffect: Sendable {
  case filter(SVGFilter)
  /// The edge of a viewport, a marker or a mask.
  case crop(Rect)
  case clip(Path, FillRule)
  case mask(SVGNode, MaskMode)
  /// What is inside blends only with itself.
  case isolation
}

extension [SVGEffect] {
  package func apply(to items: [DisplayItem], currentColor: Color) -> [DisplayItem] {
    reduce(items) { items, effect in
      switch effect {
      case .filter(let filter): filter.apply(to: items, currentColor: currentColor)
      case .crop(let rect): items.clipped(to: rect)
      case .clip(let path, let rule):
        [DisplayItem(.group(Group(items, clip: .interior(path, rule))))].isolated()
      case .mask(let mask, let mode):
        items.masked(by: [mask.item(currentColor: currentColor)], mode: mode)
      case .isolation: items.isolated()
      }
    }
  }
}

/// Each of these costs a surface when it is painted, so none adds a group that would change nothing.
extension [DisplayItem] {
  package func clipped(to rect: Rect) -> [DisplayItem] {
    guard !Bounds(rect).contains(Group(self).bounds) else { return self }
    return [DisplayItem(.group(Group(self, clip: .box(RoundedRect(rect)))))]
  }

  func isolated() -> [DisplayItem] {
    Group(self).blendsThrough ? [DisplayItem(.group(Group(self, isIsolated: true)))] : self
  }

  func masked(by mask: [DisplayItem], mode: MaskMode = .alpha) -> [DisplayItem] {
    isEmpty ? [] : [DisplayItem(.group(Group(self, mask: mask, maskMode: mode)))]
  }

  func moved(by map: Affine) -> [DisplayItem] {
    isEmpty || map == .identity
      ? self : [DisplayItem(.group(Group(self)), transform: Projection(map))]
  }
}
