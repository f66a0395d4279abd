import JSONSource
import Posix

/// Follows just enough of Markdown's blocks, line by line, to tell a marker from code that shows one.
struct MarkerScanner {
  private(set) var markers: [Page.Marker] = []
  private let bytes: [UInt8]
  private let lines: [Page.Line]

  private var fence: (mark: Substring, line: Int, isJSON: Bool)?
  /// The tag that will end the verbatim HTML that we are in.
  private var closingTag: String?
  /// The block of JSON that has just ended, and the count of lines above it.
  private var block: (body: ArraySlice<UInt8>, above: Int)?
  /// Whether it stopped early. Each marker costs as much as the lines above it.
  private(set) var isOverLimit = false
  /// Where the text of each list item that we are in begins.
  private var margins: [Int] = []
  private var directiveDepth = 0
  private var isInHTML = false

  init(bytes: [UInt8], lines: [Page.Line]) {
    (self.bytes, self.lines) = (bytes, lines)
    for (index, line) in lines.enumerated() where !isOverLimit {
      if line.isBlank {
        isInHTML = false
      } else if fence != nil {
        closeFence(at: index)
      } else {
        read(line, at: index)
        block = nil
      }
    }
  }

  /// Inside HTML and DocC's directives, indenting means nothing.
  private func isCode(_ line: Page.Line) -> Bool {
    line.indent >= (margins.last ?? 0) + 4 && directiveDepth == 0 && !isInHTML
  }

  private mutating func closeFence(at index: Int) {
    let text = lines[index].text.drop { $0 == ">" || $0.isWhitespace }.trimmed
    guard let open = fence, text.hasPrefix(open.mark), text.allSatisfy({ $0 == open.mark.first }),
      !isCode(lines[index])
    else { return }
    let body = bytes[lines[open.line].end..<lines[index].range.lowerBound]
    fence = nil
    block = open.isJSON ? (body: body, above: open.line + 1) : nil
  }

  private mutating func read(_ line: Page.Line, at index: Int) {
    var (text, indent) = (line.text.trimmed, line.indent)
    while margins.last ?? 0 > indent { margins.removeLast() }
    guard closingTag != nil || !isCode(line) else { return }
    let verbatim = ["pre", "script", "style", "textarea"].first {
      text.hasPrefix("<\($0)>") || text.hasPrefix("<\($0) ")
    }
    if let tag = closingTag ?? verbatim.map({ "</\($0)>" }) {
      closingTag = text.indices.contains { text[$0...].hasPrefix(tag) } ? nil : tag
      return
    }
    if let words = Self.request(in: text) {
      isOverLimit = markers.count >= 1000 || index >= 100_000
      guard !isOverLimit else { return }
      let embedded = block.map { [UInt8](repeating: 10, count: $0.above) + Array($0.body) }
      let number = markers.count { $0.embedded != nil } + 1
      markers.append(
        Page.Marker(
          words: words, embedded: embedded, blockNumber: number, line: index, isInHTML: isInHTML))
    }

    if let bullet = Self.bulletLength(of: text) {
      margins.append(indent + bullet)
      text = text.dropFirst(bullet).trimmed
    }
    text = text.drop { $0 == ">" || $0 == " " }
    let mark = text.prefix { $0 == text.first && ($0 == "`" || $0 == "~") }
    let info = text.dropFirst(mark.count).trimmed.lowercased()
    if mark.count >= 3, !info.contains("`") {
      fence = (mark, index, info.hasPrefix("json"))
    } else if text.hasSuffix("{"), text.hasPrefix("@") || (directiveDepth > 0 && text.contains(")"))
    {
      directiveDepth += 1
    } else if text == "}" {
      directiveDepth = max(0, directiveDepth - 1)
    } else if text.hasPrefix("<") {
      let name = text.dropFirst().prefix { $0.isLetter || $0.isNumber }.lowercased()
      let blocks = [
        "p", "div", "center", "table", "tr", "td", "th", "details", "figure", "ul", "ol", "li",
        "h1", "h2", "h3",
      ]
      if blocks.contains(name) { isInHTML = true }
    }
  }

  /// That of `- ` or `12. `, if the text starts a list item.
  private static func bulletLength(of text: Substring) -> Int? {
    let digits = text.prefix { $0.isASCII && $0.isNumber }.count
    let bullets = digits == 0 ? ["- ", "* ", "+ "] : [". ", ") "]
    return bullets.contains(where: text.dropFirst(digits).hasPrefix) ? digits + 2 : nil
  }

  /// Nil unless the line has a comment for us, outside backticks.
  private static func request(in text: Substring) -> Result<[String], Failure>? {
    guard
      let start = text.indices.first(where: { text[$0] == "<" && text[$0...].hasPrefix("<!--") }),
      text[..<start].count(where: { $0 == "`" }).isMultiple(of: 2), !text.hasPrefix("`")
    else { return nil }
    let isWhole = start == text.startIndex && text.hasSuffix("-->")
    let comment = text[start...].dropFirst(4).dropLast(isWhole ? 3 : 0).trimmed
    let name = comment.prefix { !$0.isWhitespace }
    guard ["animrender", "animrender:"].contains(name.lowercased()) else { return nil }
    guard isWhole else { return .failure(Failure("this comment must fill one line of its own")) }
    return split(comment.dropFirst(name.count))
  }

  /// As a shell would by spaces and quotes, but with nothing expanded.
  private static func split(_ text: Substring) -> Result<[String], Failure> {
    var (words, word, quote) = ([String](), String?.none, Character?.none)
    for character in text + " " {
      if quote == nil, character.isWhitespace {
        words += word.map { [$0] } ?? []
        word = nil
      } else if character == quote || (quote == nil && "\"'".contains(character)) {
        (word, quote) = (word ?? "", quote == nil ? character : nil)
      } else if word == nil, character == "\u{201C}" || character == "\u{2018}" {
        return .failure(Failure("this comment has a curly quote; use straight ones"))
      } else {
        if word == nil { word = "" }
        word?.append(character)
      }
    }
    return quote == nil ? .success(words) : .failure(Failure("a quote is never closed"))
  }
}
