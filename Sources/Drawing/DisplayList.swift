import Geometry

/// One frame as a plain value. Nothing above it knows about pixels, and nothing below it knows
/// about layers or time. Comparing two of them tells what must be repainted.
package struct DisplayList: Equatable, Sendable {
  package var background: Pixel
  /// Back to front.
  package var items: [DisplayItem]

  package init(background: Pixel, items: [DisplayItem]) {
    self.background = background
    self.items = items
  }
}

/// Something to draw, in coordinates of its own. What only moves therefore keeps an equal content,
/// and the work that went into it can be kept too.
package struct DisplayItem: Equatable, Sendable {
  package enum Content: Equatable, Sendable {
    case fill(Outline, Paint)
    indirect case group(Group)
    indirect case blur(Blur)
    /// The items of a shadow's source, drawn over that shadow. This is the same as `Group(dropShadow:offset:)`,
    /// but holds the items once, so nested shadows do not double the list at each level.
    indirect case dropShadow(Blur, offset: Point)
    /// Fills the outline with a blurred copy of all that was drawn before.
    case backdrop(Outline, sigma: Double)
  }

  /// Pairs the item with its earlier self in another frame. It should rise from sibling to sibling.
  /// A poor choice costs repainting and makes an export larger, but never gives a wrong pixel.
  package var id: Int
  package var content: Content
  /// From the item's coordinates to its parent's.
  package var transform: Projection
  /// The name of the layer that it shows. Drawing ignores it, and exports keep it.
  package var name: String?

  package init(id: Int = 0, _ content: Content, transform: Projection = .identity) {
    self.id = id
    self.content = content
    self.transform = transform
  }

  /// In the parent's coordinates.
  package var bounds: Bounds { transform.apply(to: content.bounds) }
}

extension DisplayItem.Content {
  /// Holds all that is drawn, perhaps with room to spare.
  package var bounds: Bounds {
    switch self {
    case .fill(let outline, _), .backdrop(let outline, _): outline.bounds
    case .group(let group): group.bounds
    case .blur(let blur): blur.bounds
    case .dropShadow(let blur, let offset):
      blur.source.bounds.union(Projection(Affine(translation: offset)).apply(to: blur.bounds))
    }
  }

  /// Whether it is a `backdrop`, or has one inside that sees what lies behind it.
  package var hasBackdrop: Bool {
    switch self {
    case .backdrop: true
    case .group(let group): group.hasBackdrop
    case .dropShadow(let blur, _): blur.source.hasBackdrop
    case .fill, .blur: false
    }
  }

  /// Faded as one picture. A single fill has nothing to overlap, so it needs no group.
  package func faded(to opacity: Double) -> DisplayItem.Content {
    switch self {
    case _ where opacity == 1: self
    case .fill(let outline, let paint):
      .fill(outline, paint.tinted(by: Color.white.withAlpha(opacity)))
    case .group(let group): .group(group.with(opacity: group.opacity * opacity))
    default: .group(Group([DisplayItem(self)], opacity: opacity))
    }
  }
}

/// Anything that moves: a time gives the items to draw, whatever was asked before.
package protocol DisplaySource: Sendable {
  func displayItems(at time: Double) -> [DisplayItem]
}
