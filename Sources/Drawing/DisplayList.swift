import Geometry

/// One frame as a plain value. Nothing above it knows about pixels, and nothing below it knows
/// about layers or time. Comparing two of them tells what must be repainted.
package struct DisplayList: Equatable, Sendable {
  package var background: Pixel
  /// Back to front.
  package var items: [DisplayItem]

  package init(background: Pixel, items: [DisplayItem]) {
    (self.background, self.items) = (background, items)
  }
}

package struct DisplayItem: Equatable, Sendable {
  package enum Content: Equatable, Sendable {
    case fill(Shape, Pixel)
    /// Items painted apart from the backdrop, then faded and clipped as one picture.
    case group([DisplayItem], opacity: UInt8, clip: Shape?)
  }

  /// Pairs the item with its earlier self in another frame. It should rise in painting order. A
  /// poor choice costs repainting, never a wrong pixel.
  package var id: Int
  package var content: Content

  package init(id: Int, _ content: Content) {
    (self.id, self.content) = (id, content)
  }
}

/// A region of the canvas: an outline in its own space, and the map from there to pixels.
package struct Shape: Equatable, Sendable {
  package enum Outline: Equatable, Sendable {
    case box(RoundedRect)
    /// What lies between two boxes, one inside the other.
    case ring(outer: RoundedRect, inner: RoundedRect)
    case interior(Path, FillRule)
    case stroke(Path, StrokeStyle)
  }

  package var outline: Outline
  package var transform: Affine

  package init(_ outline: Outline, transform: Affine = .identity) {
    (self.outline, self.transform) = (outline, transform)
  }
}

/// Anything that moves: a time gives the items to draw, whatever was asked before.
package protocol DisplaySource: Sendable {
  func displayItems(at time: Double) -> [DisplayItem]
}
