import Diagnostics
import Errors
import JSONSource

/// A table as a spreadsheet saves it: perhaps under a title, and with any of four separators.
struct CSVTable {
  /// The names in the header, each with its place.
  private(set) var columns: [(name: String, offset: Int)] = []
  /// An object of strings for each row, with a member for each column.
  private(set) var rows: [JSON] = []
  private(set) var separator: UInt8?

  fileprivate static let separators = Array(",;\t|".utf8)

  /// Every cell ends at a separator or a line ending, so counting those bounds the memory needed.
  static func isOverLimit(_ text: [UInt8]) -> Bool {
    guard text.count > Limits.values else { return false }
    let endsCell = (0...UInt8.max).map { $0.isLineEnding || separators.contains($0) }
    return text.count { endsCell[Int($0)] } > Limits.values
  }

  /// Errors go to the source's diagnostics.
  init(_ source: SourceFile, columns expected: ColumnNames) {
    do {
      guard var header = try CSVHeader(source.text, columns: expected) else { return }
      columns = header.cells.filter { !$0.text.isEmpty }.map { ($0.text, $0.offset) }
      separator = header.scanner.separator
      rows = try header.rows(expecting: expected, reportingTo: source)
    } catch {
      source.error(at: error.offset, error.message)
    }
  }
}

private struct CSVHeader {
  let cells: [CSVCell]
  /// At the line after it.
  private(set) var scanner: CSVScanner

  /// The header is looked for in this many lines and bytes at the start.
  private static let searchedLines = 20
  private static let searchedBytes = 1 << 20

  /// The header is the first of the early lines that has the most expected names, with whichever
  /// separator brings them out. Where none has any, it is the first of the widest.
  init?(_ bytes: [UInt8], columns: ColumnNames) throws(CSVError) {
    var separators = CSVTable.separators
    var start = 0
    // Excel names the separator in a first line such as `sep=;`.
    if bytes.starts(with: "sep=".utf8), bytes.count > 5, bytes[5].isLineEnding {
      separators = [bytes[4]]
      start = 5
    }
    var best: (header: CSVHeader, rank: (Int, Int, Int))?
    for separator in separators {
      var scanner = CSVScanner(bytes, separator: separator, from: start)
      for line in 0..<Self.searchedLines where scanner.offset < Self.searchedBytes {
        guard let cells = try? scanner.next()?.cells else { break }
        let names = cells.lazy.map(\.text).filter { $0.utf8.count <= Limits.nameBytes }
        let known = Set(names.filter(columns.contains).map(ColumnNames.key)).count
        let rank = (known, known > 0 ? -line : cells.count, known > 0 ? cells.count : -line)
        if best.map({ rank > $0.rank }) ?? true {
          best = (CSVHeader(cells: cells, scanner: scanner), rank)
        }
      }
    }
    guard let best else {
      var scanner = CSVScanner(bytes, separator: separators[0], from: start)
      _ = try scanner.next()
      return nil
    }
    self = best.header
  }

  private init(cells: [CSVCell], scanner: CSVScanner) {
    self.cells = cells
    self.scanner = scanner
  }

  mutating func rows(expecting expected: ColumnNames, reportingTo source: SourceFile)
    throws(CSVError) -> [JSON]
  {
    let header = cells
    if let cell = header.first(where: { $0.text.utf8.count > Limits.nameBytes }) {
      throw CSVError(
        offset: cell.offset, message: "this column's name is over \(Limits.nameBytes) bytes long")
    }
    var names: Set<String> = []
    for cell in header where expected.contains(cell.text) && !names.insert(cell.text).inserted {
      source.error(at: cell.offset, "two columns are named \(cell.text.quoted); rename one")
    }
    var objects: [JSON] = []
    while case (var cells, let width)? = try scanner.next() {
      // With one column there is no separator, so a spreadsheet puts no quotes around a decimal comma.
      if header.count == 1, case let whole = cells.map(\.text).joined(separator: ","),
        scanner.separator == UInt8(ascii: ","), SpreadsheetNumber(whole) != nil
      {
        cells = [CSVCell(text: whole, offset: cells[0].offset)]
      }
      let start = cells[0].offset
      guard source.errorCount < DataFile.maxErrors else {
        throw CSVError(
          offset: start, message: "after \(DataFile.maxErrors) errors, the rest is not read")
      }
      guard objects.count < Limits.dataRows else {
        throw CSVError(offset: start, message: DataFile.tooManyRows)
      }
      if width < header.count {
        source.error(
          at: start,
          "this row has \(width) of the header's \(header.count) cells; fill it up, or remove it")
      } else if cells.map(\.text) == header.map(\.text) {
        source.error(at: start, "this row repeats the header; remove it")
      } else if let stray = cells.dropFirst(header.count).first(where: { !$0.text.isEmpty }) {
        source.error(
          at: stray.offset,
          "this cell's column has no name; give it one, or put straight quotes around a value that holds the separator"
        )
      }
      // After an error no rows are kept, because each short one would be padded to the full width.
      guard source.errorCount == 0 else { continue }
      let members = header.enumerated().filter { !$1.text.isEmpty }.map { index, name in
        let cell = index < cells.count ? cells[index] : CSVCell(text: "", offset: start)
        return JSON.Member(
          key: name.text, keyOffset: name.offset,
          value: JSON(content: .string(cell.text), range: cell.offset..<cell.offset))
      }
      objects.append(JSON(content: .object(members), range: start..<start))
    }
    return objects
  }
}
