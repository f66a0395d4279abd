import Diagnostics
import JSONSource
import Posix

/// Values for a scene's params, from one row of a file of data.
package struct DataRow: Sendable {
  /// From 1.
  package let number: Int
  package let file: FilePath
  /// The whole file, for messages to quote.
  package let text: SourceText
  package let offset: Int
  /// The values for the scene's params, under the params' own names.
  package var cells: [JSON.Member] = []
  /// The values for the places in outputs' names, under the names of those places.
  package var labels: [JSON.Member] = []
  /// Why the row cannot be rendered. Many rows may share one.
  package var problem: Diagnostic?

  package init(number: Int, file: FilePath, text: SourceText, offset: Int) {
    self.number = number
    self.file = file
    self.text = text
    self.offset = offset
  }
}

extension DataRow {
  /// For a caption. Its first text helps to recognize it. Columns that are no params may be private, and are never shown.
  package var title: String {
    let texts = cells.sorted { $0.keyOffset < $1.keyOffset }.compactMap(\.value.string)
    return "row \(number)" + (texts.first { !$0.isEmpty }.map { ": " + $0 } ?? "")
  }
}

extension [Diagnostic] {
  package func naming(_ row: DataRow?) -> [Diagnostic] {
    row.map { inRow($0.number, of: $0.file.name) } ?? self
  }
}
