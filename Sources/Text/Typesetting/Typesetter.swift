import Geometry
import PortableMath

/// Fits a text into some room: it wraps it, shrinks it, and truncates what is still too much.
struct Typesetter {
  private static var tolerance: Double { LineBreaker.tolerance }
  private static var smallestScale: Double { 0.01 }
  /// These find the scale of a wrapped text to within a thousandth.
  private static var bisections: Int { 10 }

  let text: ShapedText
  let room: Point

  private var style: TextStyle { text.style }

  /// Shrinking a text is the same as giving it more room, and scaling the result.
  func layout() -> TextLayout {
    let scale = scale()
    let room = room * (1 / scale)
    let ranges = LineBreaker(text: text, width: room.x).lines()
    var lines: [TextLayout.Line] = []
    var isTruncated = false
    var top = 0.0
    for (index, range) in ranges.enumerated() {
      let paragraph = text.paragraphs[range.paragraph].paragraph
      let (height, ascent) = extent(of: range)
      var glyphs = shaped(range)
      var width = max(glyphs.width, range.width)
      let isLastThatFits =
        style.isWrapped && style.truncation != .none && index + 1 < ranges.count
        && top + height + extent(of: ranges[index + 1]).height > room.y + Self.tolerance
      if isLastThatFits {
        glyphs = TextLine(paragraph.letters[range.letters.lowerBound...], of: paragraph)
      }
      if isLastThatFits
        || (!style.isWrapped && style.truncation != .none && width > room.x + Self.tolerance)
      {
        let hasMore = isLastThatFits && hasWords(after: range.paragraph)
        glyphs = glyphs.truncated(
          to: room.x, at: style.truncation, isContinued: hasMore, of: paragraph)
        width = glyphs.width
        isTruncated = true
      }
      lines.append(
        TextLayout.Line(
          glyphs: glyphs, width: width, top: top, height: height, ascent: ascent,
          endsParagraph: range.ending == .paragraph || isLastThatFits))
      top += height
      if isLastThatFits { break }
    }
    return TextLayout(
      style: style, lines: lines, scale: scale, room: self.room, isTruncated: isTruncated)
  }

  private func shaped(_ range: LineRange) -> TextLine {
    let shaped = text.paragraphs[range.paragraph]
    var letters = shaped.paragraph.letters[range.letters]
    if range.ending == .softHyphen, let last = letters.popLast() {
      letters.append(shaped.paragraph.hyphen(replacing: last))
    } else if letters.count == shaped.advances.count {
      return shaped.whole
    }
    return TextLine(letters, of: shaped.paragraph)
  }

  private func hasWords(after paragraph: Int) -> Bool {
    text.paragraphs[(paragraph + 1)...].contains {
      $0.paragraph.letters.contains { !$0.character.isWhitespace }
    }
  }

  /// A line is as tall as its runs need. As in CSS, a height that is given shares what it adds above and below.
  private func extent(of range: LineRange) -> (height: Double, ascent: Double) {
    let paragraph = text.paragraphs[range.paragraph].paragraph
    var ascent = -Double.infinity
    var descent = -Double.infinity
    func include(_ run: RunStyle) {
      let metrics = run.primary.metrics
      ascent = max(ascent, metrics.ascent * run.size)
      descent = max(descent, (metrics.lineHeight - metrics.ascent) * run.size)
    }
    if range.letters.isEmpty || style.content.runs.isEmpty {
      include(paragraph.style)
    } else {
      for letter in paragraph.letters[range.letters] { include(letter.style) }
    }
    let natural = ascent + descent
    let height = style.lineHeight > 0 ? style.lineHeight : natural
    return (height, ascent + (height - natural) / 2)
  }

  // MARK: Shrinking

  /// The largest scale at which all of it fits and no word is broken, or else the smallest that is allowed.
  private func scale() -> Double {
    guard style.minimumScale < 1, !fits(at: 1) else { return 1 }
    var low = max(style.minimumScale, Self.smallestScale)
    guard style.isWrapped else {
      let size = size(of: LineBreaker(text: text, width: .infinity).lines())
      return min(room.x / size.x, room.y / size.y).clamped(to: low...1)
    }
    var high = 1.0
    for _ in 0..<Self.bisections {
      let middle = (low + high) / 2
      if fits(at: middle) { low = middle } else { high = middle }
    }
    return low
  }

  private func fits(at scale: Double) -> Bool {
    let room = room * (1 / scale)
    let ranges = LineBreaker(text: text, width: room.x).lines()
    let size = size(of: ranges)
    return size.x <= room.x + Self.tolerance && size.y <= room.y + Self.tolerance
      && !ranges.contains { $0.ending == .insideWord }
  }

  private func size(of ranges: [LineRange]) -> Point {
    Point(ranges.map(\.width).max() ?? 0, ranges.reduce(0) { $0 + extent(of: $1).height })
  }
}
