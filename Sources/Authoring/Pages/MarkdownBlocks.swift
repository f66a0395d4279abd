import CLibraries
import Errors
import Libraries
import Posix

/// Where a page's code blocks and HTML blocks are, as cmark-gfm parses it. Lines count from 0.
struct MarkdownBlocks {
  enum LineKind {
    case other, indentedCode, fencedCode
    /// Any line of an HTML block but its first. Markdown is not understood there.
    case insideHTML
  }

  /// One for each line.
  private(set) var kinds: [LineKind]
  /// The contents of each fenced block of JSON, by the line of its closing fence.
  private(set) var jsonBlocks: [Int: Range<Int>] = [:]

  private static let library = SharedLibrary.cmark.load(for: "docs", with: cmark_bind)

  /// - Parameter lines: Without their endings.
  init(lines: [ArraySlice<UInt8>]) throws(Failure) {
    let cmark = try Self.library.get()
    kinds = lines.map { _ in .other }
    let text = lines.flatMap { $0 + [.lineFeed] }
    let document = cmark.cmark_parse_document(text, text.count, CMARK_OPT_DEFAULT)
    defer { cmark.cmark_node_free(document) }
    let iterator = cmark.cmark_iter_new(document)
    defer { cmark.cmark_iter_free(iterator) }

    while cmark.cmark_iter_next(iterator) != CMARK_EVENT_DONE {
      let node = cmark.cmark_iter_get_node(iterator)
      let type = cmark.cmark_node_get_type(node)
      guard type == CMARK_NODE_CODE_BLOCK || type == CMARK_NODE_HTML_BLOCK else { continue }
      // The end line that cmark reports is one short for some blocks, so their lines are counted here.
      let first = Int(cmark.cmark_node_get_start_line(node)) - 1
      let contents = cmark.cmark_node_get_literal(node).map { String(cString: $0) } ?? ""
      let count = contents.utf8.count { $0 == .lineFeed }
      var fence = (length: Int32(), offset: Int32(), character: CChar())
      if type == CMARK_NODE_HTML_BLOCK {
        mark((first..<first + count).dropFirst(), as: .insideHTML)
      } else if cmark.cmark_node_get_fenced(node, &fence.length, &fence.offset, &fence.character)
        == 0
      {
        mark(first..<first + count, as: .indentedCode)
      } else {
        let body = first + 1..<first + 1 + count
        mark(first..<body.upperBound, as: .fencedCode)
        let language = cmark.cmark_node_get_fence_info(node).map { String(cString: $0) } ?? ""
        if language.lowercased().hasPrefix("json") { jsonBlocks[body.upperBound] = body }
      }
    }
  }

  private mutating func mark(_ lines: Range<Int>, as kind: LineKind) {
    for line in lines.clamped(to: kinds.indices) { kinds[line] = kind }
  }
}
