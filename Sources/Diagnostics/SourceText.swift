/// UTF-8 without a byte order mark, in which offsets are turned into lines and columns.
package struct SourceText: Sendable {
  private struct Cursor {
    var (offset, line, column, lineStart) = (0, 1, 1, 0)
  }

  package let bytes: [UInt8]
  /// One for every `stride` bytes, as far as it is indexed.
  private var landmarks = [Cursor()]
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
      landmarks.append(cursor)
    }
  }

  package func error(in file: String, at offset: Int, _ message: String) -> Diagnostic {
    Diagnostic(severity: .error, file: file, place: places(of: [offset])[offset], message: message)
  }

  func places(of offsets: [Int]) -> [Int: Diagnostic.Place] {
    var cursor = Cursor()
    return offsets.filter { $0 >= 0 }.sorted().reduce(into: [:]) { places, offset in
      let landmark = landmarks[min(offset / Self.stride, landmarks.count - 1)]
      if landmark.offset > cursor.offset { cursor = landmark }
      advance(&cursor, to: min(offset, bytes.count))
      // A line may be a whole minified file, so only its neighbourhood is kept.
      let before = bytes[cursor.lineStart..<cursor.offset].suffix(400)
      let after = bytes[cursor.offset...].prefix(400).prefix {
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
        (cursor.line, cursor.column, cursor.lineStart) = (cursor.line + 1, 1, next)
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
