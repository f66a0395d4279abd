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
      closingTag = text.start(of: tag) == nil ? tag : nil
      return
    }
    if let request = Self.request(in: text) {
      isOverLimit = markers.count >= 1000 || index >= 100_000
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
      text = text.dropFirst(bullet).trimmed
    }
    text = text.drop { $0 == ">" || $0 == " " }
    let mark = text.prefix { $0 == text.first && ($0 == "`" || $0 == "~") }
    if mark.utf8.count >= 3, case let info = text[mark.endIndex...].trimmed,
      info.start(of: "`") == nil
    {
      fence = (mark, index, info.prefix(4).lowercased() == "json")
    } else if text.hasSuffix("{"), text.hasPrefix("@") || (directiveDepth > 0 && text.contains(")"))
    {
      directiveDepth += 1
    } else if text == "}" {
      directiveDepth = max(0, directiveDepth - 1)
    } else if text.hasPrefix("<") {
      let name = text.dropFirst().prefix(8).prefix { $0.isLetter || $0.isNumber }.lowercased()
      let blocks = [
        "p", "div", "center", "table", "tr", "td", "th", "details", "figure", "ul", "ol", "li",
        "h1", "h2", "h3",
      ]
      if blocks.contains(name) { isInHTML = true }
    }
  }

  /// That of `- ` or `12. `, if the text starts a list item.
  private static func bulletLength(of text: Substring) -> Int? {
    let digits = text.prefix(9).prefix { $0.isASCII && $0.isNumber }.count
    let bullets = digits == 0 ? ["- ", "* ", "+ "] : [". ", ") "]
    return bullets.contains(where: text.dropFirst(digits).hasPrefix) ? digits + 2 : nil
  }

  /// Nil unless the line has a comment for us, outside backticks.
  private static func request(in text: Substring) -> Result<Substring, Failure>? {
    guard let start = text.start(of: "<!--"),
      text.utf8[..<start].count(where: { $0 == UInt8(ascii: "`") }).isMultiple(of: 2),
      !text.hasPrefix("`")
    else { return nil }
    let isWhole = start == text.startIndex && text.hasSuffix("-->")
    let comment = text[start...].dropFirst(4).dropLast(isWhole ? 3 : 0).trimmed
    let name = comment.prefix(12).prefix { !$0.isWhitespace }
    guard ["animrender", "animrender:"].contains(name.lowercased()) else { return nil }
    guard isWhole else { return .failure(Failure("this comment must fill one line of its own")) }
    guard text.utf8.count <= 10_000 else {
      return .failure(
        Failure("this comment is over 10,000 bytes long; give its values in --params"))
    }
    return .success(comment.dropFirst(name.count))
  }
}

extension Substring {
  /// By bytes, which is many times as fast as by characters.
  fileprivate func start(of wanted: String) -> Index? {
    let (bytes, wanted) = (Array(utf8), Array(wanted.utf8))
    return bytes.indices.first { bytes[$0] == wanted[0] && bytes[$0...].starts(with: wanted) }
      .map { utf8.index(startIndex, offsetBy: $0) }
  }
}
