import Drawing
import Geometry

/// One thing that a text draws. Where a colour is nil, it is the text's.
enum TextMark: Sendable {
  case background(Rect, Color)
  case outlines(Path, Color?)
  /// An underline, or a line through the text.
  case line(Rect, Color?)
  case colorGlyph([ColorLayer], Affine, Color?)

  /// All that some neighbours on one line draw, back to front.
  static func marks(of glyphs: [PlacedGlyph]) -> [TextMark] {
    let runs = glyphs[...].stretches { $0.letter.style === $1.letter.style }
    var backgrounds: [TextMark] = []
    var marks: [TextMark] = []
    for run in runs {
      let first = run[run.startIndex]
      let style = first.letter.style
      let frame = Bounds(first.frame).union(Bounds(run[run.endIndex - 1].frame)).rect
      func line(_ metrics: (top: Double, thickness: Double)) -> TextMark {
        let top = first.origin.y + metrics.top * first.size
        return .line(
          Rect(frame.minX, top, frame.size.x, metrics.thickness * first.size), style.foregroundColor
        )
      }
      if let color = style.backgroundColor { backgrounds.append(.background(frame, color)) }
      if style.isUnderlined { marks.append(line(style.primary.metrics.underline)) }
      marks += self.glyphs(of: run, color: style.foregroundColor)
      if style.isStruckThrough { marks.append(line(style.primary.metrics.strikethrough)) }
    }
    return backgrounds + marks
  }

  private static func glyphs(of run: ArraySlice<PlacedGlyph>, color: Color?) -> [TextMark] {
    var marks: [TextMark] = []
    var path = Path()
    for placed in run {
      let map = placed.map(placedAt: placed.origin)
      path.append(placed.glyph.outline, applying: map)
      if !placed.glyph.colorLayers.isEmpty {
        marks.append(.colorGlyph(placed.glyph.colorLayers, map, color))
      }
    }
    return path.isEmpty ? marks : marks + [.outlines(path, color)]
  }

  /// - Parameter recolor: Changes the colours of letters and lines, and not those of backgrounds.
  func item(id: Int, textColor: Color, recolor: (Color) -> Color) -> DisplayItem {
    switch self {
    case .background(let rect, let color):
      DisplayItem(id: id, .fill(.box(RoundedRect(rect)), .color(color)))
    case .outlines(let path, let color):
      DisplayItem(id: id, .fill(.glyphs(path), .color(recolor(color ?? textColor))))
    case .line(let rect, let color):
      DisplayItem(id: id, .fill(.box(RoundedRect(rect)), .color(recolor(color ?? textColor))))
    case .colorGlyph(let layers, let map, let color):
      DisplayItem(
        id: id, layers.content(textColor: recolor(color ?? textColor)), transform: Projection(map))
    }
  }
}
