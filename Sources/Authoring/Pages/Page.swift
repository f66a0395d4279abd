import Batches
import Diagnostics
import Errors
import Posix

struct PageLine {
  /// Without its ending.
  let range: Range<Int>
  /// Where the next line starts.
  let end: Int
  let isBlank: Bool
  var hasComment = false
}

/// A Markdown or DocC page, and the comments in it. It is kept as bytes, so that an edit changes
/// nothing else.
package struct Page {
  package let path: FilePath
  private let text: SourceText
  /// In the order of the page.
  package let comments: [RenderComment]
  let lines: [PageLine]

  package init(_ path: FilePath, bytes: [UInt8]) throws(Failure) {
    guard !bytes.prefix(4).contains(0) else {
      throw Failure("it is UTF-16 or not text; save it as UTF-8")
    }
    guard bytes.count <= Limits.pageBytes else {
      throw Failure("it is over the limit of \(Limits.pageBytes >> 20) MiB for a page; split it")
    }
    self.path = path
    text = SourceText(indexing: bytes)
    var lines = Self.lines(in: bytes)
    if let index = lines.firstIndex(where: {
      String(decoding: bytes[$0.range], as: UTF8.self).hasTooManyMarks
    }) {
      throw Failure("in line \(index + 1), \(String.tooManyMarks)")
    }
    comments = try CommentScanner(bytes: bytes, lines: lines).comments()
    for comment in comments { lines[comment.line].hasComment = true }
    self.lines = lines
  }

  package var bytes: [UInt8] { text.bytes }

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

  package func problem(at comment: RenderComment, _ message: String) -> Diagnostic {
    let line = lines[comment.line].range
    let offset = bytes[line].firstIndex(of: UInt8(ascii: "<")) ?? line.lowerBound
    return text.error(in: path.text, at: offset, message)
  }

  private static func lines(in bytes: [UInt8]) -> [PageLine] {
    let byteOrderMark = "\u{FEFF}".utf8
    var lines: [PageLine] = []
    var start = bytes.starts(with: byteOrderMark) ? byteOrderMark.count : 0
    while start < bytes.count {
      let stop = bytes[start...].firstIndex(where: \.isLineEnding) ?? bytes.count
      let end = min(bytes.count, stop + (bytes[stop...].starts(with: "\r\n".utf8) ? 2 : 1))
      let isBlank = bytes[start..<stop].allSatisfy { $0 <= .space }
      lines.append(PageLine(range: start..<stop, end: end, isBlank: isBlank))
      start = end
    }
    return lines
  }
}
