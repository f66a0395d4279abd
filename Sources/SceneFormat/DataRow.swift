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
  /// The text in its first column, such as a language or a name.
  package var firstValue: String?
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
  /// For a caption. Its first value helps to recognize it.
  package var title: String {
    "row \(number)" + (firstValue.map { ": " + $0 } ?? "")
  }
}

extension [Diagnostic] {
  package func naming(_ row: DataRow?) -> [Diagnostic] {
    row.map { inRow($0.number, of: $0.file.name) } ?? self
  }
}
