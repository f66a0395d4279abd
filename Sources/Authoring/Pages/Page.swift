import JSONSource
import Posix

/// A Markdown or DocC page, and the markers in it. It is kept as bytes, so that nothing else can change.
package struct Page {
  struct Line {
    /// Without its ending.
    let range: Range<Int>
    let end: Int
    let text: String

    var isBlank: Bool { text.allSatisfy(\.isWhitespace) }
    var indent: Int {
      text.prefix { $0 == " " || $0 == "\t" }.reduce(0) { $1 == " " ? $0 + 1 : $0 + 4 - $0 % 4 }
    }
  }

  /// A line such as `<!-- animrender scene.json --width 300 -->`.
  package struct Marker {
    /// Nil if a quote is left open.
    package let words: [String]?
    /// The JSON block just above, after as many empty lines as keep its lines' numbers.
    package let embedded: [UInt8]?
    /// Which of the page's marked blocks that is, from 1.
    package let blockNumber: Int
    let line: Int
  }

  package let path: FilePath
  package let bytes: [UInt8]
  package private(set) var markers: [Marker] = []
  let lines: [Line]

  package init(_ path: FilePath) throws(Failure) {
    (self.path, bytes) = (path, try path.contents())
    guard !bytes.prefix(4).contains(0) else {
      throw Failure("it is UTF-16 or not text; save it as UTF-8")
    }
    lines = Self.lines(in: bytes)

    var fence: (mark: Substring, line: Int, isJSON: Bool)?
    var block: [UInt8]?
    // Where the text of each list item that we are in begins. Four spaces past it, a line is code.
    var margins: [Int] = []
    for (index, line) in lines.enumerated() where !line.isBlank {
      var text = line.text.trimmed
      if let open = fence {
        guard text.hasPrefix(open.mark), text.allSatisfy({ $0 == open.mark.first }),
          line.indent < (margins.last ?? 0) + 4
        else { continue }
        let body = bytes[lines[open.line].end..<line.range.lowerBound]
        (fence, block) = (
          nil, open.isJSON ? Array(repeating: 10, count: open.line + 1) + body : nil
        )
        continue
      }
      defer { block = nil }
      margins.removeAll { $0 > line.indent }
      guard line.indent < (margins.last ?? 0) + 4 else { continue }
      if let bullet = Self.bulletLength(of: text) {
        margins.append(line.indent + bullet)
        text = text.dropFirst(bullet).trimmed
      } else if let words = Self.request(in: text) {
        markers.append(
          Marker(
            words: Self.split(words), embedded: block,
            blockNumber: markers.count { $0.embedded != nil } + 1, line: index))
      }
      let mark = text.prefix { $0 == text.first && ($0 == "`" || $0 == "~") }
      let info = text.dropFirst(mark.count).trimmed.lowercased()
      if mark.count >= 3, !info.contains("`") { fence = (mark, index, info.hasPrefix("json")) }
    }
  }

  /// A page, or those in a folder at any depth. Hidden entries, links and installed packages are passed over.
  package static func paths(at path: FilePath) throws(Failure) -> [FilePath] {
    guard path.kind == .folder else { return [path] }
    var found: [FilePath] = []
    for entry in try path.entries()
    where !entry.name.hasPrefix(".") && entry.name != "node_modules" && entry.linkTarget == nil {
      if entry.kind == .folder
        || ["md", "markdown", "tutorial"].contains(entry.fileExtension) && entry.kind == .regular
      {
        found += try paths(at: entry)
      }
    }
    return found
  }

  /// The DocC catalog that it is in.
  package var catalog: FilePath? {
    let up = sequence(first: path.parent) {
      $0.resolved.text == "/"
        ? nil : $0.name == "." || $0.name == ".." ? $0.appending("..") : $0.parent
    }
    return up.first { $0.resolved.fileExtension == "docc" }
  }

  package func problem(at marker: Marker, _ message: String) -> Diagnostic {
    let source = SourceFile(name: path.text, decoded: bytes)
    let line = lines[marker.line].range
    source.error(at: bytes[line].firstIndex(of: UInt8(ascii: "<")) ?? line.lowerBound, message)
    return source.diagnostics[0]
  }

  private static func lines(in bytes: [UInt8]) -> [Line] {
    var (lines, start) = ([Line](), bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0)
    while start < bytes.count {
      let stop = bytes[start...].firstIndex { $0 == 10 || $0 == 13 } ?? bytes.count
      let end = min(bytes.count, stop + (bytes[stop...].starts(with: [13, 10]) ? 2 : 1))
      lines.append(
        Line(
          range: start..<stop, end: end, text: String(decoding: bytes[start..<stop], as: UTF8.self))
      )
      start = end
    }
    return lines
  }

  /// That of `- ` or `12. `, if the text starts a list item.
  private static func bulletLength(of text: Substring) -> Int? {
    let digits = text.prefix { $0.isASCII && $0.isNumber }.count
    let bullets = digits == 0 ? ["- ", "* ", "+ "] : [". ", ") "]
    return bullets.contains(where: text.dropFirst(digits).hasPrefix) ? digits + 2 : nil
  }

  private static func request(in text: Substring) -> Substring? {
    guard text.hasPrefix("<!--"), text.hasSuffix("-->") else { return nil }
    let comment = text.dropFirst(4).dropLast(3).trimmed
    let name = comment.prefix { !$0.isWhitespace }
    return name == "animrender" || name == "animrender:" ? comment.dropFirst(name.count) : nil
  }

  /// As a shell would by spaces and quotes, but with nothing expanded.
  private static func split(_ text: Substring) -> [String]? {
    var (words, word, quote) = ([String](), String?.none, Character?.none)
    for character in text + " " {
      if quote == nil, character.isWhitespace {
        words += word.map { [$0] } ?? []
        word = nil
      } else if character == quote || (quote == nil && "\"'".contains(character)) {
        (word, quote) = (word ?? "", quote == nil ? character : nil)
      } else {
        word = (word ?? "") + [character]
      }
    }
    return quote == nil ? words : nil
  }
}
