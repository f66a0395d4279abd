import Drawing
import Geometry

/// A path with its paints.
package struct SVGShape: Sendable {
  package var path: Path
  package var fill: SVGPaint?
  package var fillRule = FillRule.nonZero
  package var stroke: SVGPaint?
  package var strokeStyle = StrokeStyle()
  var isStrokeUnderFill = false

  package func items(currentColor: Color) -> [DisplayItem] {
    let filled = fill?.content(of: .interior(path, fillRule), currentColor: currentColor)
    let stroked = stroke?.content(of: .stroke(path, strokeStyle), currentColor: currentColor)
    let ordered = isStrokeUnderFill ? [stroked, filled] : [filled, stroked]
    return ordered.enumerated().compactMap { id, content in content.map { DisplayItem(id: id, $0) }
    }
  }
}

package enum SVGPaint: Sendable {
  case color(SVGColor)
  /// The gradient's own stops give only the locations.
  case gradient(Gradient, colors: [SVGColor])
  case pattern(SVGPattern)
  /// One that a scene has put in place of the file's.
  case other(Paint)

  /// The paint itself if it is one colour, and otherwise one that is like it.
  package func typicalColor(currentColor: Color) -> Color {
    switch self {
    case .color(let color): color.resolved(currentColor: currentColor)
    case .gradient(_, let colors): colors[colors.count / 2].resolved(currentColor: currentColor)
    case .pattern, .other: Color(red: 0.5, green: 0.5, blue: 0.5, alpha: 1)
    }
  }

  func content(of outline: Outline, currentColor: Color) -> DisplayItem.Content {
    switch self {
    case .color(let color):
      return .fill(outline, .color(color.resolved(currentColor: currentColor)))
    case .gradient(var gradient, let colors):
      gradient.stops = zip(colors, gradient.stops).map {
        Gradient.Stop($0.resolved(currentColor: currentColor), at: $1.location)
      }
      return .fill(outline, .gradient(gradient))
    case .pattern(let pattern):
      let tiles = pattern.tiles(currentColor: currentColor)
      return .group(Group(tiles, opacity: pattern.opacity, clip: outline, isIsolated: true))
    case .other(let paint): return .fill(outline, paint)
    }
  }
}

package struct SVGColor: Sendable {
  /// Nil stands for `currentColor`, where the file leaves that to whoever shows it.
  var own: Color?
  var opacity = 1.0

  func resolved(currentColor: Color) -> Color { (own ?? currentColor).faded(to: opacity) }

  func faded(to share: Double) -> SVGColor { SVGColor(own: own, opacity: opacity * share) }
}

/// A picture that is repeated on a grid. The copies are vectors too, so they stay sharp at any scale.
package struct SVGPattern: Sendable {
  /// With the top left of the tile at the origin.
  let nodes: [SVGNode]
  let tileSize: Point
  /// From the grid to the shape.
  let transform: Affine
  /// How many tiles it takes to cover the shape.
  let columns: Int
  let rows: Int
  let opacity: Double

  func tiles(currentColor: Color) -> [DisplayItem] {
    let frame = Rect(size: tileSize)
    // Clipping a background that just fills the tile would make its edges fainter.
    let items = nodes.items(currentColor: currentColor).flatMap {
      Bounds(frame).grown(by: 1e-6).contains($0.bounds) ? [$0] : [$0].clipped(to: frame)
    }.isolated()
    // Where two tiles share a pixel, their parts of it have to be added, or a seam would show.
    let reachesEdge = !Bounds(frame.inset(by: 1e-6)).contains(Group(items).bounds)
    let tile = DisplayItem.Content.group(
      Group(items, blendMode: reachesEdge ? .plusLighter : .normal))
    func repeated(_ content: DisplayItem.Content, count: Int, step: Point) -> [DisplayItem] {
      (0..<count).map {
        DisplayItem(id: $0, content, transform: Projection(Affine(translation: step * Double($0))))
      }
    }
    let row = Group(repeated(tile, count: columns, step: Point(tileSize.x, 0)))
    return repeated(.group(row), count: rows, step: Point(0, tileSize.y)).moved(by: transform)
  }
}
