import Drawing
import Geometry

/// Text that is ready to fill, in a box whose top left is the origin.
package struct TextPicture: Sendable {
  /// Back to front. Without a paint, an outline has the text's colour.
  package fileprivate(set) var fills: [(outline: Outline, paint: Paint?)] = []

  package init(_ style: TextStyle, in box: Point) {
    guard let font = style.font, style.size > 0, style.size.isFinite else { return }
    let typesetter = Typesetter(style: style, font: font, box: box)
    let lines = typesetter.lines()
    let slack = box.y - Double(lines.count) * typesetter.lineHeight
    let top =
      switch style.verticalAlignment {
      case .top: 0.0
      case .center: slack / 2
      case .bottom: slack
      }
    for (index, line) in lines.enumerated() {
      let baseline = top + Double(index) * typesetter.lineHeight + typesetter.ascent
      add(line, at: Point(typesetter.left(of: line), baseline), size: style.size)
    }
  }

  /// Loads the libraries ahead of the first text. If one is missing, that text gets the error.
  package static func loadLibraries() {
    _ = Paragraph.friBidi
    _ = Typeface.harfBuzz
  }

  /// Colour glyphs keep their colours, but fade with the text's.
  package func group(in color: Color) -> Group {
    Group(
      fills.enumerated().map { index, fill in
        let paint = fill.paint?.tinted(by: Color.white.faded(to: color.alpha)) ?? .color(color)
        return DisplayItem(id: index, .fill(fill.outline, paint))
      })
  }

  /// Each line is a path of its own, so that those out of sight cost nothing.
  private mutating func add(_ line: TextLine, at start: Point, size: Double) {
    var pen = start
    var plain = Path()
    for glyph in line.glyphs {
      for (path, paint) in glyph.fills(at: pen, size: size) {
        if paint == nil {
          plain.append(path)
        } else {
          fills.append((.glyphs(path), paint))
        }
      }
      pen.x += glyph.advance
    }
    if !plain.isEmpty { fills.append((.glyphs(plain), nil)) }
  }
}
