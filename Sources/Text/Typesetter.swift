import Geometry

/// Breaks text into lines, and truncates those that do not fit.
struct Typesetter {
  private let style: TextStyle
  private let font: FontFamily
  private let box: Point
  let lineHeight: Double
  /// From the top of a line to its baseline. As in CSS, extra height is shared above and below.
  let ascent: Double

  /// In points. It keeps rounding from wrapping a text that was measured to fit exactly.
  private static let tolerance = 1e-6

  init(style: TextStyle, font: FontFamily, box: Point) {
    self.style = style
    self.font = font
    self.box = box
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
        lines.append(truncated(whole, of: paragraph))
        continue
      }
      let advances = whole.advances
      var breaks: Set<Int>?
      var start = 0
      repeat {
        let isLastInBox = Double(lines.count + 2) * lineHeight > box.y + Self.tolerance
        if isLastInBox, style.truncation != .none {
          let rest = TextLine(paragraph.letters[start...], of: paragraph, style: style)
          let hasMore = !paragraphs[(index + 1)...].joined().allSatisfy(\.isWhitespace)
          return lines + [truncated(rest, of: paragraph, hasMore: hasMore)]
        }
        var end = overflow(in: paragraph.letters, advances: advances, from: start)
        if end < advances.count {
          // A word that is longer than the line is broken wherever the line is full.
          breaks = breaks ?? breakOpportunities(in: paragraph)
          end = (start + 1...end).last { breaks?.contains($0) == true } ?? end
        }
        var line = TextLine(paragraph.letters[start..<end].trimmed, of: paragraph, style: style)
        if style.alignment == .justified, end < advances.count { line.justify(to: box.x) }
        lines.append(line)
        start = end
      } while start < advances.count
    }
    return lines
  }

  /// The first letter that does not fit a line, or the count of letters if all do. A line has at least one.
  private func overflow(in letters: [ParagraphCharacter], advances: [Double], from start: Int)
    -> Int
  {
    var width = 0.0
    for index in start..<letters.count {
      width += advances[index]
      if width > box.x + Self.tolerance, index > start, !letters[index].character.isBreakingSpace {
        return index
      }
    }
    return letters.count
  }

  /// Only a paragraph that overflows asks for these, so other text never loads ICU.
  private func breakOpportunities(in paragraph: Paragraph) -> Set<Int> {
    do {
      return try LineBreaks.opportunities(in: paragraph.letters.map(\.character))
    } catch {
      font.inputs.warn("lines are broken in the middle of words: \(error.message)")
      return []
    }
  }

  /// - Parameter hasMore: Whether more text follows that will not be shown.
  private func truncated(_ line: TextLine, of paragraph: Paragraph, hasMore: Bool = false)
    -> TextLine
  {
    guard style.truncation != .none, hasMore || line.width > box.x + Self.tolerance else {
      return line
    }
    // Spaces at the end may overhang, and losing them is not worth an ellipsis.
    if line.letters.last?.character.isBreakingSpace == true {
      let trimmed = TextLine(line.letters[...].trimmed, of: paragraph, style: style)
      return truncated(trimmed, of: paragraph, hasMore: hasMore)
    }
    let ellipsis = paragraph.ellipsis(font: font, weight: style.weight)
    let letters = line.letters
    let advances = line.advances
    let mode = hasMore ? .end : style.truncation

    // Letters are kept from one end or both for as long as their present widths fit.
    var kept: [Bool] = []
    var head = (count: 0, width: 0.0)
    var tail = (count: 0, width: 0.0)
    let room = box.x - TextLine(ellipsis, of: paragraph, style: style).width + Self.tolerance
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
      guard result.width > box.x + Self.tolerance, let wasHead = kept.popLast() else {
        return result
      }
      if wasHead { head.count -= 1 } else { tail.count -= 1 }
    }
  }
}

extension ArraySlice<ParagraphCharacter> {
  /// Without the spaces at the end.
  fileprivate var trimmed: Self {
    dropLast(reversed().prefix(while: \.character.isBreakingSpace).count)
  }
}
