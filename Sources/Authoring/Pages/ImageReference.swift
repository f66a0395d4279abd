import Batches

/// An image on a page, with the exact bytes that it takes, so that an edit can keep all the rest.
///
/// cmark cannot give this: it drops escapes and quotes, and does not parse HTML or DocC's directives.
struct ImageReference {
  enum Syntax {
    case markdown, html
    /// DocC's `@Image`. Its range is that of its source alone.
    case directive
    /// Markdown's `![text][label]`, whose address is elsewhere.
    case indirect
  }

  private(set) var syntax = Syntax.markdown
  private(set) var range = 0..<0
  private(set) var urls: [String] = []
  /// As they are written, but for quotes: Markdown's `alt` and `title`, or all that an `<img>` has beside its sources.
  private(set) var attributes: [(name: String, value: String)] = []

  /// Reads the image that some text starts with, perhaps inside a link or a paragraph tag.
  init?(_ text: ArraySlice<UInt8>) {
    var cursor = MarkupCursor(rest: text)
    repeat {
      cursor.skipSpaces()
    } while cursor.tag(named: "p") != nil || cursor.tag(named: "a") != nil
    if cursor.rest.starts(with: "[![".utf8) { _ = cursor.take("[") }
    let start = cursor.rest.startIndex
    if cursor.take("@Image(") {
      cursor.skipSpaces()
      guard cursor.take("source:") else { return nil }
      cursor.skipSpaces()
      guard case let open = cursor.rest.startIndex, let source = cursor.quoted() else { return nil }
      syntax = .directive
      urls = [source]
      range = open..<cursor.rest.startIndex
      return
    }
    guard cursor.take("![") ? readMarkdown(&cursor) : readHTML(&cursor) else { return nil }
    range = start..<cursor.rest.startIndex
  }

  private mutating func readMarkdown(_ cursor: inout MarkupCursor) -> Bool {
    guard let text = cursor.nested(in: "[", "]") else { return false }
    attributes = [("alt", text)]
    guard cursor.take("(") else {
      syntax = .indirect
      return true
    }
    guard let inside = cursor.nested(in: "(", ")") else { return false }
    var target = MarkupCursor(rest: Array(inside.utf8)[...])
    target.skipSpaces()
    urls = [target.take("<") ? target.nested(in: "<", ">") ?? "" : target.word(endingAt: "")]
    target.skipSpaces()
    attributes += target.quoted().map { [("title", $0)] } ?? []
    target.skipSpaces()
    return target.rest.isEmpty
  }

  private mutating func readHTML(_ cursor: inout MarkupCursor) -> Bool {
    syntax = .html
    let isPicture = cursor.tag(named: "picture") != nil
    var all: [(name: String, value: String)] = []
    cursor.skipSpaces()
    while isPicture, let source = cursor.tag(named: "source") {
      all += source
      cursor.skipSpaces()
    }
    guard let image = cursor.tag(named: "img") else { return false }
    let sources = ["src", "srcset"]
    attributes = image.filter { !sources.contains($0.name) }
    urls = (all + image).filter { sources.contains($0.name) }.flatMap { name, value in
      name == "src"
        ? [value]
        : value.split(separator: ",").compactMap { $0.split(separator: " ").first.map(String.init) }
    }
    if isPicture { cursor.skipSpaces() }
    return !isPicture || cursor.take("</picture>")
  }
}

private struct MarkupCursor {
  var rest: ArraySlice<UInt8>

  mutating func take(_ text: String) -> Bool {
    guard rest.starts(with: text.utf8) else { return false }
    rest = rest.dropFirst(text.utf8.count)
    return true
  }

  mutating func skipSpaces() { rest = rest.drop { $0 <= .space } }

  /// Up to a space, or one of some marks.
  mutating func word(endingAt marks: String) -> String {
    let word = rest.prefix { $0 > .space && !marks.utf8.contains($0) }
    rest = rest[word.endIndex...]
    return String(decoding: word, as: UTF8.self)
  }

  mutating func quoted() -> String? {
    guard let quote = rest.first, "\"'".utf8.contains(quote),
      let end = rest.dropFirst().firstIndex(of: quote)
    else { return nil }
    defer { rest = rest[(end + 1)...] }
    return String(decoding: rest[..<end].dropFirst(), as: UTF8.self)
  }

  /// Up to the bracket that closes the one just passed. A backslash escapes either.
  mutating func nested(in open: Unicode.Scalar, _ close: Unicode.Scalar) -> String? {
    var depth = 1
    var index = rest.startIndex
    while index < rest.endIndex {
      let scalar = Unicode.Scalar(rest[index])
      depth += scalar == open ? 1 : scalar == close ? -1 : 0
      if depth == 0 {
        defer { rest = rest[(index + 1)...] }
        return String(decoding: rest[..<index], as: UTF8.self)
      }
      index += scalar == "\\" ? 2 : 1
    }
    return nil
  }

  /// The attributes of an opening tag. If there is no such tag, the cursor does not move.
  mutating func tag(named name: String) -> [(name: String, value: String)]? {
    var trial = self
    var attributes: [(name: String, value: String)] = []
    guard trial.take("<"), trial.word(endingAt: "/>").lowercased() == name else { return nil }
    while true {
      trial.skipSpaces()
      if trial.take(">") || trial.take("/>") { break }
      let key = trial.word(endingAt: "=/>").lowercased()
      guard !key.isEmpty else { return nil }
      attributes.append((key, trial.take("=") ? trial.quoted() ?? trial.word(endingAt: ">") : ""))
    }
    self = trial
    return attributes
  }
}
