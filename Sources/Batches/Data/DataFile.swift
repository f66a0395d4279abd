import AnimRenderKit
import Diagnostics
import Errors
import JSONSource
import Posix
import SceneFormat

/// Rows of values for params: CSV, a JSON list of objects, or JSON Lines.
package struct DataFile {
  package private(set) var diagnostics: [Diagnostic] = []
  let file: FilePath
  let labels: [String]
  /// An object for each row. There are none if any diagnostic is an error.
  private(set) var objects: [JSON] = []
  private(set) var text = SourceText(indexing: [])
  /// Semicolons separate the cells in the countries that write decimal commas.
  private(set) var hasSemicolons = false

  package static let extensions = ["csv", "tsv", "json", "jsonl", "ndjson"]
  static let maxErrors = 100
  static let tooManyRows = "it is over the limit of \(Limits.dataRows) rows; split the file"

  package init(_ file: FilePath, columns: ColumnNames, root: Root?) {
    do {
      try root?.refuseEscape(file)
      self = DataFile(file, bytes: try file.contents(), columns: columns)
    } catch {
      self = DataFile(file, bytes: [], columns: columns)
      diagnostics = [Diagnostic(error, in: file.text)]
    }
  }

  package init(
    _ file: FilePath, bytes: [UInt8], columns: ColumnNames
  ) {
    self.file = file
    labels = columns.labels
    let source = SourceFile(name: file.text, bytes: bytes)
    let isTable = ["csv", "tsv"].contains(file.fileExtension)
    if isTable, CSVTable.isOverLimit(source.text) {
      let message = "it is over the limit of \(Limits.values) values; split the file"
      diagnostics = [Diagnostic(severity: .error, file: file.text, message: message)]
      return
    }
    var rows: [JSON] = []
    var names: [(name: String, offset: Int)] = []
    if source.errorCount == 0, isTable {
      let table = CSVTable(source, columns: columns)
      rows = source.errorCount == 0 ? TotalRows.removed(from: table.rows, reportingTo: source) : []
      names = table.columns
      hasSemicolons = table.separator == UInt8(ascii: ";")
    } else if source.errorCount == 0 {
      rows = Self.objects(inJSON: source)
      names = Self.columns(of: rows)
    }

    // A file that has none of the expected names is something else, and may hold secrets.
    let isRecognized =
      columns.recognize(names.map(\.name))
      || (names.isEmpty && source.resemblesJSON(withKeys: columns.all))
    if !isRecognized {
      let isAtFault = source.errorCount > 0 || (!names.isEmpty && columns.isComplete)
      source.withholdText(saying: isAtFault ? columns.unrecognizedMessage : nil)
    }
    if rows.isEmpty, source.errorCount == 0 {
      source.error(at: SourceFile.nowhere, "there are no rows of values in it")
    }
    if source.errorCount == 0 {
      columns.reportMistakes(among: names, firstRow: rows[0].range.lowerBound, in: source)
    }
    diagnostics = source.diagnostics
    guard source.errorCount == 0 else { return }
    if let note = columns.note(onUnusedAmong: names.map(\.name)) {
      diagnostics.insert(Diagnostic(severity: .note, file: file.text, message: note), at: 0)
    }
    objects = rows
    text = SourceText(indexing: source.text)
  }

  /// Each key of any row, with the place where it first stands.
  private static func columns(of rows: [JSON]) -> [(name: String, offset: Int)] {
    var seen: Set<String> = []
    return rows.lazy.flatMap { $0.members ?? [] }.reduce(into: []) { columns, member in
      if seen.insert(member.key).inserted { columns.append((member.key, member.keyOffset)) }
    }
  }

  private static func objects(inJSON source: SourceFile) -> [JSON] {
    guard case .array(var values) = JSON.parseSequence(source)?.content else {
      return []
    }
    if values.count == 1, let list = values[0].elements { values = list }
    guard values.count <= Limits.dataRows else {
      source.error(at: values[Limits.dataRows].range.lowerBound, tooManyRows)
      return []
    }
    for value in values where value.members == nil && source.errorCount < maxErrors {
      source.error(at: value.range.lowerBound, #"a row must be an object such as {"tint": "red"}"#)
    }
    return values
  }
}
