import Diagnostics
import Errors
import Posix

/// A Markdown or DocC page, and the markers in it. It is kept as bytes, so that nothing else can change.
package struct Page {
  struct Line {
    /// Without its ending.
    let range: Range<Int>
    let end: Int
    let text: String

    var isBlank: Bool { text.unicodeScalars.allSatisfy(\.isSpace) }
    var indent: Int {
      text.utf8.prefix { $0 == 32 || $0 == 9 }.reduce(0) { $1 == 32 ? $0 + 1 : $0 + 4 - $0 % 4 }
    }
  }

  package let path: FilePath
  private let text: SourceText
  package let markers: [Marker]
  let lines: [Line]

  private static var mostLines: Int { 1_000_000 }

  package init(_ path: FilePath, bytes: [UInt8]) throws(Failure) {
    guard !bytes.prefix(4).contains(0) else {
      throw Failure("it is UTF-16 or not text; save it as UTF-8")
    }
    guard bytes.count <= 8 << 20 else { throw Failure("it is over 8 MiB; split it") }
    (self.path, text, lines) = (path, SourceText(indexing: bytes), Self.lines(in: bytes))
    guard lines.count <= Self.mostLines else { throw Failure("it has over a million lines") }
    if let index = lines.firstIndex(where: \.text.hasTooManyMarks) {
      throw Failure("in line \(index + 1), \(String.tooManyMarks)")
    }
    let scanner = MarkerScanner(bytes: bytes, lines: lines)
    guard !scanner.isOverLimit else {
      throw Failure("it has over 1000 animrender comments, or one past line 100,000; split it")
    }
    markers = scanner.markers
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

  package func problem(at marker: Marker, _ message: String) -> Diagnostic {
    let line = lines[marker.line].range
    let offset = bytes[line].firstIndex(of: UInt8(ascii: "<")) ?? line.lowerBound
    return text.error(in: path.text, at: offset, message)
  }

  private static func lines(in bytes: [UInt8]) -> [Line] {
    var (lines, start) = ([Line](), bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0)
    while start < bytes.count, lines.count <= mostLines {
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
}
