/// Which letters make up one line, before they are shaped by themselves.
struct LineRange {
  let paragraph: Int
  /// Without the spaces at which it is wrapped.
  let letters: Range<Int>
  /// As measured within the whole paragraph.
  let width: Double
  var ending = Ending.paragraph

  enum Ending {
    case paragraph, opportunity, softHyphen
    /// A word that is longer than a line is broken wherever the line is full.
    case insideWord
  }
}

/// Fills each line with as much as fits.
struct LineBreaker {
  /// In points. It keeps rounding from wrapping a text that was measured to fit exactly.
  static var tolerance: Double { 1e-6 }

  let text: ShapedText
  let width: Double

  func lines() -> [LineRange] {
    text.paragraphs.indices.flatMap { index in
      guard text.style.isWrapped else {
        let shaped = text.paragraphs[index]
        return [
          LineRange(paragraph: index, letters: shaped.advances.indices, width: shaped.whole.width)
        ]
      }
      return lines(ofParagraph: index)
    }
  }

  private func lines(ofParagraph index: Int) -> [LineRange] {
    let shaped = text.paragraphs[index]
    let letters = shaped.paragraph.letters
    func line(_ range: Range<Int>, _ ending: LineRange.Ending) -> LineRange {
      let kept = letters[range].trimmed.indices
      var width = shaped.advances[kept].reduce(0, +)
      if ending == .softHyphen {
        let hyphen = shaped.paragraph.hyphen(replacing: letters[range.upperBound - 1])
        width += TextLine([hyphen], of: shaped.paragraph).width
      }
      return LineRange(paragraph: index, letters: kept, width: width, ending: ending)
    }

    var lines: [LineRange] = []
    var start = 0
    while case let overflow = overflow(in: shaped, from: start), overflow < letters.count {
      let opportunities = text.breakOpportunities(inParagraph: index)
      var best = (end: overflow, line: line(start..<overflow, .insideWord))
      for end in (start + 1...overflow).reversed() where opportunities.contains(end) {
        let isHyphenated = letters[end - 1].character == .softHyphen
        let candidate = line(start..<end, isHyphenated ? .softHyphen : .opportunity)
        guard !isHyphenated || candidate.width <= width + Self.tolerance else { continue }
        best = (end, candidate)
        break
      }
      lines.append(best.line)
      start = best.end
    }
    return lines + [line(start..<letters.count, .paragraph)]
  }

  /// The first letter that does not fit a line, or the count of letters if all do. A line has at least one.
  private func overflow(in shaped: ShapedText.ShapedParagraph, from start: Int) -> Int {
    let letters = shaped.paragraph.letters
    var used = 0.0
    for index in start..<letters.count {
      used += shaped.advances[index]
      if used > width + Self.tolerance, index > start, !letters[index].character.isBreakingSpace {
        return index
      }
    }
    return letters.count
  }
}

extension ArraySlice<Letter> {
  /// Without the spaces at the end.
  var trimmed: Self { dropLast(reversed().prefix(while: \.character.isBreakingSpace).count) }
}
