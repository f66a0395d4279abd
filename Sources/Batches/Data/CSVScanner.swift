import JSONSource

/// Splits text into records and cells, by RFC 4180 with any separator and any line ending.
struct CSVScanner {
  struct Cell {
    let text: String
    let offset: Int
  }

  struct Fault: Error {
    let offset: Int
    let message: String
  }

  private let bytes: [UInt8]
  private let separator: UInt8
  private var offset: Int
  /// A cell may be one byte of the file, and takes a hundred of memory.
  private var cellsLeft = 2_000_000

  init(_ bytes: [UInt8], separator: UInt8, from offset: Int = 0) {
    (self.bytes, self.separator, self.offset) = (bytes, separator, offset)
  }

  /// The next record that is not blank, without the empty cells that pad it; nil at the end.
  mutating func next() throws(Fault) -> (cells: [Cell], width: Int)? {
    while offset < bytes.count {
      var cells = [try cell()]
      while offset < bytes.count, bytes[offset] == separator {
        offset += 1
        cells.append(try cell())
      }
      if let cell = cells.first(where: \.text.hasTooManyMarks) {
        throw Fault(offset: cell.offset, message: String.tooManyMarks)
      }
      // The second half of a CRLF reads as a blank line.
      offset += 1
      if let last = cells.lastIndex(where: { !$0.text.allSatisfy(\.isWhitespace) }) {
        return (Array(cells[...last]), cells.count)
      }
    }
    return nil
  }

  /// Spaces around a cell count only inside its quotes.
  private mutating func cell() throws(Fault) -> Cell {
    cellsLeft -= 1
    guard cellsLeft >= 0 else {
      throw Fault(offset: offset, message: "there are over two million cells; split the file")
    }
    let quote = UInt8(ascii: "\"")
    skipSpaces()
    let start = offset
    guard offset < bytes.count, bytes[offset] == quote else {
      while !isAtEndOfCell { offset += 1 }
      let text = String(decoding: bytes[start..<offset], as: UTF8.self)
      return Cell(text: String(text.trimmed), offset: start)
    }
    var text: [UInt8] = []
    repeat {
      guard let close = bytes[(offset + 1)...].firstIndex(of: quote) else {
        throw Fault(offset: start, message: "this quote is never closed")
      }
      // A quote right after the closing one stands for itself.
      text += bytes[(offset == start ? offset + 1 : offset)..<close]
      offset = close + 1
    } while offset < bytes.count && bytes[offset] == quote
    skipSpaces()
    guard isAtEndOfCell else {
      throw Fault(
        offset: offset,
        message: #"text follows a closing quote; inside quotes, write a quote as """#)
    }
    // Every line break becomes a line feed.
    let lines = text.indices.filter { !text[$0...].starts(with: [13, 10]) }.map {
      text[$0] == 13 ? 10 : text[$0]
    }
    return Cell(text: String(decoding: lines, as: UTF8.self), offset: start)
  }

  private var isAtEndOfCell: Bool {
    offset >= bytes.count || bytes[offset] == separator || bytes[offset] == 10
      || bytes[offset] == 13
  }

  private mutating func skipSpaces() {
    while offset < bytes.count, bytes[offset] == 32 { offset += 1 }
  }
}
