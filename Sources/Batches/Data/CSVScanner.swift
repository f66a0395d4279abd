import Diagnostics

struct CSVCell {
  let text: String
  let offset: Int
}

struct CSVError: Error {
  let offset: Int
  let message: String
}

/// Splits text into records and cells, by RFC 4180 with any separator and any line ending.
struct CSVScanner {
  private static var quote: UInt8 { UInt8(ascii: "\"") }

  private let bytes: [UInt8]
  let separator: UInt8
  private(set) var offset: Int

  init(_ bytes: [UInt8], separator: UInt8, from offset: Int) {
    self.bytes = bytes
    self.separator = separator
    self.offset = offset
  }

  /// The next record that is not blank, without the empty cells that pad it; nil at the end.
  mutating func next() throws(CSVError) -> (cells: [CSVCell], width: Int)? {
    while offset < bytes.count {
      var cells = [try cell()]
      while offset < bytes.count, bytes[offset] == separator {
        offset += 1
        cells.append(try cell())
      }
      if let cell = cells.first(where: \.text.hasTooManyMarks) {
        throw CSVError(offset: cell.offset, message: String.tooManyMarks)
      }
      offset += bytes[offset...].starts(with: "\r\n".utf8) ? 2 : 1
      if let last = cells.lastIndex(where: { !$0.text.allSatisfy(\.isWhitespace) }) {
        return (Array(cells[...last]), cells.count)
      }
    }
    return nil
  }

  /// Spaces around a cell count only inside its quotes.
  private mutating func cell() throws(CSVError) -> CSVCell {
    skipSpaces()
    let start = offset
    guard offset < bytes.count, bytes[offset] == Self.quote else {
      while !isAtEndOfCell { offset += 1 }
      let text = String(decoding: bytes[start..<offset], as: UTF8.self)
      return CSVCell(text: String(text.trimmed), offset: start)
    }
    repeat {
      guard let close = bytes[(offset + 1)...].firstIndex(of: Self.quote) else {
        throw CSVError(offset: start, message: "this quote is never closed")
      }
      offset = close + 1
    } while offset < bytes.count && bytes[offset] == Self.quote
    let inside = bytes[start + 1..<offset - 1]
    skipSpaces()
    guard isAtEndOfCell else {
      throw CSVError(
        offset: offset,
        message: #"text follows a closing quote; inside quotes, write a quote as """#)
    }
    return CSVCell(text: Self.unquoted(inside), offset: start)
  }

  /// Two quotes stand for one, and every line break becomes a line feed.
  private static func unquoted(_ bytes: ArraySlice<UInt8>) -> String {
    String(unsafeUninitializedCapacity: bytes.count) { text in
      var count = 0
      var previous: UInt8 = 0
      for byte in bytes {
        let endsPair =
          (previous, byte) == (quote, quote) || (previous, byte) == (.carriageReturn, .lineFeed)
        previous = endsPair ? 0 : byte
        guard !endsPair else { continue }
        text[count] = byte == .carriageReturn ? .lineFeed : byte
        count += 1
      }
      return count
    }
  }

  private var isAtEndOfCell: Bool {
    offset >= bytes.count || bytes[offset] == separator || bytes[offset].isLineEnding
  }

  private mutating func skipSpaces() {
    while offset < bytes.count, bytes[offset] == .space { offset += 1 }
  }
}
