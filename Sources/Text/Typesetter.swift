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

  /// Otherwise the first text does. If one is missing, that text gets the error.
  package static func loadLibraries() { _ = (Paragraph.friBidi, Typeface.harfBuzz) }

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
    var (pen, plain) = (start, Path())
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

/// Breaks text into lines, and shortens those that do not fit.
private struct Typesetter {
  private let style: TextStyle
  private let font: FontFamily
  private let box: Point
  let lineHeight: Double
  /// From the top of a line to its baseline. As in CSS, extra height is shared above and below.
  let ascent: Double

  /// Text that was measured to fit exactly still fits.
  private static var slack: Double { 1e-6 }

  init(style: TextStyle, font: FontFamily, box: Point) {
    (self.style, self.font, self.box) = (style, font, box)
    let typeface = font.typeface(weight: style.weight)
    let natural = typeface.lineHeight * style.size
    lineHeight = style.lineHeight > 0 ? style.lineHeight : natural
    ascent = typeface.ascent * style.size + (lineHeight - natural) / 2
  }

  func left(of line: TextLine) -> Double {
    switch style.alignment {
    case .left: 0
    case .center: (box.x - line.width) / 2
    case .right: box.x - line.width
    case .natural, .justified: line.isRightToLeft ? box.x - line.width : 0
    }
  }

  func lines() -> [TextLine] {
    let paragraphs = style.string.split(
      omittingEmptySubsequences: false, whereSeparator: \.isNewline)
    var lines: [TextLine] = []
    for (index, text) in paragraphs.enumerated() {
      guard let paragraph = Paragraph(text, font: font, weight: style.weight) else { continue }
      let whole = TextLine(paragraph.letters, of: paragraph, style: style)
      guard style.isWrapped else {
        lines.append(shortened(whole, of: paragraph))
        continue
      }
      let advances = whole.advances
      var start = 0
      repeat {
        let isLastInBox = Double(lines.count + 2) * lineHeight > box.y + Self.slack
        if isLastInBox, style.truncation != .none {
          let rest = TextLine(paragraph.letters[start...], of: paragraph, style: style)
          let hasMore = !paragraphs[(index + 1)...].joined().allSatisfy(\.isWhitespace)
          return lines + [shortened(rest, of: paragraph, hasMore: hasMore)]
        }
        let end = endOfLine(in: paragraph.letters, advances: advances, from: start)
        var line = TextLine(paragraph.letters[start..<end].trimmed, of: paragraph, style: style)
        if style.alignment == .justified, end < advances.count { line.justify(to: box.x) }
        lines.append(line)
        start = end
      } while start < advances.count
    }
    return lines
  }

  /// The last break that fits, or else as many letters as do, but at least one.
  private func endOfLine(in letters: [Paragraph.Letter], advances: [Double], from start: Int) -> Int
  {
    var (width, lastBreak) = (0.0, Int?.none)
    for index in start..<letters.count {
      let character = letters[index].character
      if index > start, letters[index - 1].character.allowsBreak(before: character) {
        lastBreak = index
      }
      width += advances[index]
      if width > box.x + Self.slack, index > start, !character.isBreakingSpace {
        return lastBreak ?? index
      }
    }
    return letters.count
  }

  /// - Parameter hasMore: Whether more text follows that will not be shown.
  private func shortened(_ line: TextLine, of paragraph: Paragraph, hasMore: Bool = false)
    -> TextLine
  {
    guard style.truncation != .none, hasMore || line.width > box.x + Self.slack else { return line }
    // Spaces at the end may overhang, and losing them is not worth an ellipsis.
    if line.letters.last?.character.isBreakingSpace == true {
      let trimmed = TextLine(line.letters[...].trimmed, of: paragraph, style: style)
      return shortened(trimmed, of: paragraph, hasMore: hasMore)
    }
    let ellipsis = paragraph.ellipsis(font: font, weight: style.weight)
    let (letters, advances) = (line.letters, line.advances)
    let mode = hasMore ? .end : style.truncation

    // Letters are kept from one end or both for as long as their present widths fit.
    var kept: [Bool] = []
    var (head, tail) = ((count: 0, width: 0.0), (count: 0, width: 0.0))
    let room = box.x - TextLine(ellipsis, of: paragraph, style: style).width + Self.slack
    while kept.count < letters.count {
      let isHead = mode == .end || (mode == .middle && head.width <= tail.width)
      let advance = advances[isHead ? head.count : letters.count - 1 - tail.count]
      guard head.width + tail.width + advance <= room else { break }
      if isHead {
        head = (head.count + 1, head.width + advance)
      } else {
        tail = (tail.count + 1, tail.width + advance)
      }
      kept.append(isHead)
    }
    // At the cut, letters may take wider forms than they had.
    while true {
      let ending = letters.suffix(tail.count).drop(while: \.character.isBreakingSpace)
      let result = TextLine(
        letters.prefix(head.count).trimmed + ellipsis + ending, of: paragraph, style: style)
      guard result.width > box.x + Self.slack, let wasHead = kept.popLast() else { return result }
      if wasHead { head.count -= 1 } else { tail.count -= 1 }
    }
  }
}

extension ArraySlice<Paragraph.Letter> {
  /// Without the spaces at the end.
  fileprivate var trimmed: Self {
    dropLast(reversed().prefix(while: \.character.isBreakingSpace).count)
  }
}
