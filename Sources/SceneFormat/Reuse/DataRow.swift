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
  package let cells: [JSON.Member]
  /// The columns that name the output, and so need not be params.
  package var labels: Set<String> = []

  package init(number: Int, file: FilePath, text: SourceText, offset: Int, cells: [JSON.Member]) {
    (self.number, self.file, self.text) = (number, file, text)
    (self.offset, self.cells) = (offset, cells)
  }
}
