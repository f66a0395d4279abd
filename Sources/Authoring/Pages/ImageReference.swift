import JSONSource

/// A Markdown image, an `<img>` or a `<picture>`, with nothing else beside it.
struct ImageReference {
  private(set) var urls: Set<String> = []
  private(set) var alternative: (text: String, isMarkup: Bool)?

  init?(_ written: String) {
    let text = written.trimmed
    if text.hasPrefix("!["), text.hasSuffix(")") {
      guard let middle = text.position(of: "](") else { return nil }
      let inside = text[middle...].dropFirst(2).dropLast()
      let target = inside.prefix { !$0.isWhitespace }
      // All that may follow the target is a title.
      guard !inside.contains("]") || inside.hasSuffix("\""),
        target.count == inside.count || "\"'".contains(inside.last ?? " ")
      else { return nil }
      urls = [String(target.filter { $0 != "<" && $0 != ">" })]
      alternative = (String(text[..<middle].dropFirst(2)), false)
      return
    }
    let isImage = text.hasPrefix("<img ") && text.firstIndex(of: ">") == text.indices.last
    guard isImage || (text.hasPrefix("<picture") && text.hasSuffix("</picture>")) else {
      return nil
    }
    let pieces = text.split(separator: "\"", omittingEmptySubsequences: false)
    for index in stride(from: 1, to: pieces.count, by: 2) {
      switch pieces[index - 1].split(whereSeparator: \.isWhitespace).last {
      case "alt=": alternative = (String(pieces[index].map { $0.isNewline ? " " : $0 }), true)
      case "src=", "srcset=":
        urls.formUnion(
          pieces[index].split(separator: ",").map { String($0.trimmed.prefix { !$0.isWhitespace }) }
        )
      default: break
      }
    }
  }
}

extension Substring {
  /// Passes over what a backslash escapes.
  fileprivate func position(of mark: String) -> Index? {
    var isEscaped = false
    return indices.first { index in
      defer { isEscaped = self[index] == "\\" && !isEscaped }
      return !isEscaped && self[index...].hasPrefix(mark)
    }
  }
}
