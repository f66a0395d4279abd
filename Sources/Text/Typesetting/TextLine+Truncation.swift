extension TextLine {
  /// With an ellipsis for as many letters as must go for it to fit a width.
  /// - Parameter isContinued: Whether more text follows that will not be shown.
  func truncated(to room: Double, at mode: Truncation, isContinued: Bool, of paragraph: Paragraph)
    -> TextLine
  {
    let room = room + LineBreaker.tolerance
    guard isContinued || width > room else { return self }
    // Spaces at the end may overhang, and losing them is not worth an ellipsis.
    if letters.last?.character.isBreakingSpace == true {
      return TextLine(letters[...].trimmed, of: paragraph)
        .truncated(to: room, at: mode, isContinued: isContinued, of: paragraph)
    }
    let mode = isContinued ? .end : mode
    func ellipsis(at index: Int) -> Letter {
      let replaced = letters.prefix(index + 1).last ?? Letter(" ", style: paragraph.style, index: 0)
      return paragraph.mark("…", replacing: replaced)
    }

    // Letters are kept from one end or both for as long as their present widths fit.
    let advances = advances
    var kept: [Bool] = []
    var head = (count: 0, width: 0.0)
    var tail = (count: 0, width: 0.0)
    let roomForLetters = room - TextLine([ellipsis(at: 0)], of: paragraph).width
    while kept.count < letters.count {
      let isHead = mode == .end || (mode == .middle && head.width <= tail.width)
      let advance = advances[isHead ? head.count : letters.count - 1 - tail.count]
      guard head.width + tail.width + advance <= roomForLetters else { break }
      if isHead {
        head = (head.count + 1, head.width + advance)
      } else {
        tail = (tail.count + 1, tail.width + advance)
      }
      kept.append(isHead)
    }
    // At the cut, letters may take wider forms than they had.
    while true {
      let start = letters.prefix(head.count).trimmed
      let ending = letters.suffix(tail.count).drop(while: \.character.isBreakingSpace)
      let result = TextLine(start + [ellipsis(at: max(0, start.count - 1))] + ending, of: paragraph)
      guard result.width > room, let wasHead = kept.popLast() else { return result }
      if wasHead { head.count -= 1 } else { tail.count -= 1 }
    }
  }
}
