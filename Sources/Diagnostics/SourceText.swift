/// UTF-8 without a byte order mark, in which offsets are turned into lines and columns.
package struct SourceText: Sendable {
  private struct Cursor {
    var offset = 0
    var line = 1
    var column = 1
    var lineStart = 0
  }

  package let bytes: [UInt8]
  /// The line and column at every `stride` bytes, if the text is indexed.
  private var checkpoints = [Cursor()]
  private static var stride: Int { 1024 }

  init(_ bytes: [UInt8]) {
    self.bytes = bytes
  }

  /// For a text that is asked for places again and again.
  package init(indexing bytes: [UInt8]) {
    self.bytes = bytes
    var cursor = Cursor()
    while cursor.offset + Self.stride <= bytes.count {
      advance(&cursor, to: cursor.offset + Self.stride)
      checkpoints.append(cursor)
    }
  }

  package func error(in file: String, at offset: Int, _ message: String) -> Diagnostic {
    Diagnostic(severity: .error, file: file, place: places(of: [offset])[offset], message: message)
  }

  func places(of offsets: [Int]) -> [Int: Diagnostic.Place] {
    var cursor = Cursor()
    return offsets.filter { $0 >= 0 }.sorted().reduce(into: [:]) { places, offset in
      let checkpoint = checkpoints[min(offset / Self.stride, checkpoints.count - 1)]
      if checkpoint.offset > cursor.offset { cursor = checkpoint }
      advance(&cursor, to: min(offset, bytes.count))
      // A line may be a whole minified file, so only the bytes near the place are kept.
      let nearby = 400
      let before = bytes[cursor.lineStart..<cursor.offset].suffix(nearby)
      let after = bytes[cursor.offset...].prefix(nearby).prefix {
        $0 != .lineFeed && $0 != .carriageReturn
      }
      places[offset] = Diagnostic.Place(
        line: cursor.line, column: cursor.column,
        text: Diagnostic.LineText(
          before: String(decoding: before, as: UTF8.self),
          after: String(decoding: after, as: UTF8.self)))
    }
  }

  private func advance(_ cursor: inout Cursor, to end: Int) {
    for next in cursor.offset + 1..<end + 1 {
      let byte = bytes[next - 1]
      if byte == .lineFeed || (byte == .carriageReturn && bytes[next...].first != .lineFeed) {
        cursor.line = cursor.line + 1
        cursor.column = 1
        cursor.lineStart = next
      } else if !UTF8.isContinuation(byte) {
        cursor.column += 1
      }
    }
    cursor.offset = end
  }
}

extension UInt8 {
  fileprivate static var lineFeed: UInt8 { UInt8(ascii: "\n") }
  fileprivate static var carriageReturn: UInt8 { UInt8(ascii: "\r") }
}
