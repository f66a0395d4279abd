import Errors
import Posix

/// Follows just enough of Markdown's blocks, line by line, to tell a marker from code that shows one.
struct MarkerScanner {
  private(set) var markers: [Page.Marker] = []
  private let bytes: [UInt8]
  private let lines: [Page.Line]

  /// Later ones are too many to follow.
  private static var mostLines: Int { 100_000 }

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
    isOverLimit = lines.dropFirst(Self.mostLines).contains { Self.mayBeMarker(bytes[$0.range]) }
    for (index, line) in lines.prefix(Self.mostLines).enumerated() where !isOverLimit {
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
    let text = lines[index].text.trimmed.dropping(anyOf: "> \t").utf8
    guard let open = fence, text.starts(with: open.mark.utf8),
      text.allSatisfy({ $0 == text.first }), !isCode(lines[index])
    else { return }
    let body = bytes[lines[open.line].end..<lines[index].range.lowerBound]
    fence = nil
    block = open.isJSON ? (body: body, above: open.line + 1) : nil
  }

  private mutating func read(_ line: Page.Line, at index: Int) {
    var (text, indent) = (line.text.trimmed, line.indent)
    while margins.last ?? 0 > indent { margins.removeLast() }
    guard closingTag != nil || !isCode(line) else { return }
    if let tag = closingTag ?? Self.closingTag(ofVerbatim: text) {
      closingTag = text.start(of: tag) == nil ? tag : nil
      return
    }
    if let request = Self.request(in: text) {
      isOverLimit = markers.count >= 1000
      guard !isOverLimit else { return }
      let embedded = block.map { [UInt8](repeating: 10, count: $0.above) + Array($0.body) }
      let number = markers.count { $0.embedded != nil } + 1
      markers.append(
        Page.Marker(
          request: request, embedded: embedded, blockNumber: number, line: index, isInHTML: isInHTML
        ))
    }

    if let bullet = Self.bulletLength(of: text) {
      margins.append(indent + bullet)
      text = Substring(text.utf8.dropFirst(bullet)).trimmed
    }
    text = text.dropping(anyOf: "> ")
    let mark = text.leading(anyOf: text.opens(with: "~") ? "~" : "`")
    if mark.utf8.count >= 3, case let info = text[mark.endIndex...].trimmed,
      info.start(of: "`") == nil
    {
      fence = (mark, index, info.head(4) == "json")
    } else if text.closes(with: "{"),
      text.opens(with: "@") || (directiveDepth > 0 && text.start(of: ")") != nil)
    {
      directiveDepth += 1
    } else if text.utf8.elementsEqual("}".utf8) {
      directiveDepth = max(0, directiveDepth - 1)
    } else if text.opens(with: "<") {
      let name = String(text.head(9).dropFirst().prefix { $0.isLetter || $0.isNumber })
      let blocks = [
        "p", "div", "center", "table", "tr", "td", "th", "details", "figure", "ul", "ol", "li",
        "h1", "h2", "h3",
      ]
      if blocks.contains(name) { isInHTML = true }
    }
  }

  /// Nil unless the text opens HTML whose contents are not Markdown.
  private static func closingTag(ofVerbatim text: Substring) -> String? {
    guard text.opens(with: "<") else { return nil }
    let name = ["pre", "script", "style", "textarea"].first {
      text.opens(with: "<\($0)>") || text.opens(with: "<\($0) ")
    }
    return name.map { "</\($0)>" }
  }

  /// That of `- ` or `12. `, if the text starts a list item.
  private static func bulletLength(of text: Substring) -> Int? {
    let digits = min(9, text.leading(anyOf: "0123456789").utf8.count)
    let bullets = digits == 0 ? ["- ", "* ", "+ "] : [". ", ") "]
    return bullets.contains(where: Substring(text.utf8.dropFirst(digits)).opens) ? digits + 2 : nil
  }

  private static func mayBeMarker(_ line: ArraySlice<UInt8>) -> Bool {
    ["<!--", "animrender"].allSatisfy { word in
      line.indices.contains { line[$0...].starts(with: word.utf8) { $0 | 32 == $1 | 32 } }
    }
  }

  /// Nil unless the line has a comment for us, outside backticks.
  private static func request(in text: Substring) -> Result<Substring, Failure>? {
    guard let start = text.start(of: "<!--"),
      text.utf8[..<start].count(where: { $0 == UInt8(ascii: "`") }).isMultiple(of: 2),
      !text.opens(with: "`")
    else { return nil }
    let isWhole = start == text.startIndex && text.closes(with: "-->")
    let comment = Substring(text.utf8[start...].dropFirst(4).dropLast(isWhole ? 3 : 0)).trimmed
    guard let name = ["animrender:", "animrender"].first(where: comment.head(11).hasPrefix),
      case let words = Substring(comment.utf8.dropFirst(name.count)),
      words.unicodeScalars.first?.isSpace != false
    else { return nil }
    guard isWhole else { return .failure(Failure("this comment must fill one line of its own")) }
    guard text.utf8.count <= 10_000 else {
      return .failure(
        Failure("this comment is over 10,000 bytes long; give its values in --params"))
    }
    return .success(words)
  }
}
