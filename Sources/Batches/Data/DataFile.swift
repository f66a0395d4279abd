import AnimRenderKit
import JSONSource
import Posix
import SceneFormat

/// Rows of values for params: CSV, a JSON list of objects, or JSON Lines.
package struct DataFile {
  /// Empty if any diagnostic is an error.
  package private(set) var rows: [DataRow] = []
  package private(set) var diagnostics: [Diagnostic] = []

  package static let extensions = ["csv", "tsv", "json", "jsonl", "ndjson"]
  static let mostRows = 100_000
  static let tooManyRows = "there are over 100,000 rows; split the file"

  /// - Parameter columns: Names that are expected, by which a CSV file's header is recognised.
  package init(_ file: FilePath, columns: Set<String>, root: Root?, workLimit: Int) {
    do {
      try root?.refuseEscape(file)
      self = DataFile(file, bytes: try file.contents(), columns: columns, workLimit: workLimit)
    } catch {
      self = DataFile(diagnostics: [Diagnostic(error, in: file.text)])
    }
  }

  private init(diagnostics: [Diagnostic]) {
    self.diagnostics = diagnostics
  }

  package init(
    _ file: FilePath, bytes: [UInt8], columns: Set<String>,
    workLimit: Int = WorkBudget.standardLimit
  ) {
    let work = WorkBudget(limit: workLimit)
    let source = SourceFile(name: file.text, bytes: bytes, within: work)
    var objects: [JSON] = []
    if source.errorCount == 0 {
      objects =
        ["csv", "tsv"].contains(file.fileExtension)
        ? Table.objects(in: source, columns: columns, within: work)
        : Self.objects(inJSON: source, within: work)
    }
    if objects.isEmpty, source.errorCount == 0 {
      source.error(at: SourceFile.nowhere, "there are no rows of values in it")
    }
    diagnostics = source.diagnostics
    guard source.errorCount == 0 else { return }
    let text = SourceText(indexing: source.text)
    rows = objects.enumerated().map {
      DataRow(
        number: $0 + 1, file: file, text: text, offset: $1.range.lowerBound,
        cells: $1.members ?? [])
    }
  }

  private static func objects(inJSON source: SourceFile, within work: WorkBudget) -> [JSON] {
    guard case .array(var values) = JSON.parseSequence(source, within: work)?.content else {
      return []
    }
    if values.count == 1, let list = values[0].elements { values = list }
    guard values.count <= mostRows else {
      source.error(at: values[mostRows].range.lowerBound, tooManyRows)
      return []
    }
    for value in values where value.members == nil && source.errorCount < 100 {
      source.error(at: value.range.lowerBound, #"a row must be an object such as {"tint": "red"}"#)
    }
    return values
  }
}
