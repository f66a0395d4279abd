import Batches
import Diagnostics
import Errors

/// Finds a page's `animrender` comments, and passes over those that are only shown in code.
struct CommentScanner {
  let bytes: [UInt8]
  let lines: [PageLine]

  /// The HTML elements whose contents are not markup.
  private static let verbatimElements = ["pre", "script", "style", "textarea"]

  func comments() throws(Failure) -> [RenderComment] {
    // Most pages have none, and need no parsing.
    guard lines.contains(where: { Self.request(in: text(of: $0)) != nil }) else { return [] }
    let blocks = try blocks()
    var comments: [RenderComment] = []
    var closingTag: String?
    var embeddedCount = 0
    var embeddedBytes = 0
    for (index, line) in lines.enumerated() {
      guard ![.indentedCode, .fencedCode].contains(blocks.kinds[index]) else { continue }
      let text = text(of: line)
      if let tag = closingTag ?? Self.closingTag(ofVerbatim: text) {
        closingTag = text.firstIndex(ofText: tag) == nil ? tag : nil
        continue
      }
      guard let request = Self.request(in: text) else { continue }
      let previous = lines[..<index].lastIndex { !$0.isBlank }
      let embedded = previous.flatMap { blocks.jsonBlocks[$0] }.map(scene)
      embeddedBytes += embedded?.count ?? 0
      guard embeddedBytes <= Limits.fileBytes else {
        throw Failure("it has too many blocks of JSON for its length; split it")
      }
      comments.append(
        RenderComment(
          request: request, embedded: embedded, blockNumber: embeddedCount + 1, line: index,
          isInHTML: blocks.kinds[index] == .insideHTML))
      if embedded != nil { embeddedCount += 1 }
    }
    return comments
  }

  /// A block's text, after as many empty lines as give its lines the numbers that they have on the page.
  private func scene(in block: Range<Int>) -> [UInt8] {
    let body = bytes[lines[block.lowerBound - 1].end..<lines[block.upperBound].range.lowerBound]
    return [UInt8](repeating: .lineFeed, count: block.lowerBound) + body
  }

  /// Without the white space at its ends.
  private func text(of line: PageLine) -> ArraySlice<UInt8> {
    let rest = bytes[line.range].drop { $0 <= .space }
    return rest.dropLast(rest.reversed().prefix { $0 <= .space }.count)
  }

  /// Inside a DocC directive such as `@Row {`, indenting does not make code. cmark knows nothing of
  /// directives, so a page that has any is parsed again with their contents unindented.
  private func blocks() throws(Failure) -> MarkdownBlocks {
    var source = lines.map { bytes[$0.range] }
    let blocks = try MarkdownBlocks(lines: source)
    var directiveIndent: Int?
    var hasDirectives = false
    for (index, line) in lines.enumerated() {
      let text = text(of: line)
      let indent = text.startIndex - line.range.lowerBound
      let kind = blocks.kinds[index]
      if let outer = directiveIndent {
        source[index] = text
        if kind != .fencedCode, indent <= outer, text.elementsEqual("}".utf8) {
          directiveIndent = nil
        }
      } else if kind == .other, text.first == UInt8(ascii: "@"), text.last == UInt8(ascii: "{") {
        directiveIndent = indent
        hasDirectives = true
      }
    }
    return hasDirectives ? try MarkdownBlocks(lines: source) : blocks
  }

  /// Nil unless the text opens an element whose contents are not markup.
  private static func closingTag(ofVerbatim text: ArraySlice<UInt8>) -> String? {
    guard text.first == UInt8(ascii: "<") else { return nil }
    let name = verbatimElements.first {
      text.starts(with: "<\($0)>".utf8) || text.starts(with: "<\($0) ".utf8)
    }
    return name.map { "</\($0)>" }
  }

  /// What follows our name. Nil unless the line has such a comment, outside backticks.
  private static func request(in text: ArraySlice<UInt8>) -> Result<Substring, Failure>? {
    let backtick = UInt8(ascii: "`")
    guard let start = text.firstIndex(ofText: "<!--"), text.first != backtick,
      text[..<start].count(where: { $0 == backtick }).isMultiple(of: 2)
    else { return nil }
    let isWhole = start == text.startIndex && text.suffix(3).elementsEqual("-->".utf8)
    let inside = text[start...].dropFirst("<!--".count).dropLast(isWhole ? "-->".count : 0)
    let comment = String(decoding: inside, as: UTF8.self).trimmed
    let name = comment.unicodeScalars.prefix { !$0.isSpace }
    guard ["animrender", "animrender:"].contains(String(name).lowercased()) else { return nil }
    guard isWhole else { return .failure(Failure("this comment must fill one line of its own")) }
    guard text.count <= Limits.textBytes else {
      return .failure(
        Failure(
          "this comment is over the limit of \(Limits.textBytes) bytes; give its values in --params"
        ))
    }
    return .success(Substring(comment.unicodeScalars[name.endIndex...]))
  }
}

extension ArraySlice<UInt8> {
  func firstIndex(ofText text: String) -> Int? {
    let wanted = Array(text.utf8)
    return indices.first { self[$0] == wanted[0] && self[$0...].starts(with: wanted) }
  }
}
