import Diagnostics

/// The names that a data file's columns may have: those of params, and of placeholders in outputs' names.
package struct ColumnNames {
  let params: [String]
  let labels: [String]
  /// False if a scene could not be parsed, so that any column may be one of its params.
  let isComplete: Bool
  private let keys: Set<String>

  private static let maxSpellChecked = 1000
  /// A message names at most this many columns.
  private static let maxListed = 12

  package init(params: Set<String>, labels: Set<String> = [], isComplete: Bool = true) {
    self.params = params.sorted()
    self.labels = labels.sorted()
    self.isComplete = isComplete
    keys = Set(params.union(labels).map(Self.key))
  }

  var all: [String] { Set(params + labels).sorted() }

  /// What is left of a name to compare, so that `First Name`, `first_name` and `firstName` are the same.
  static func key(of name: String) -> String {
    name.folded.filter { !$0.isWhitespace && $0 != "_" && $0 != "-" }
  }

  func contains(_ column: String) -> Bool { keys.contains(Self.key(of: column)) }

  /// Whether some of these columns are expected, or nearly so. If none is, the file is something else.
  func recognize(_ columns: [String]) -> Bool {
    columns.prefix(Self.maxSpellChecked).contains {
      !isUnused($0) || Spelling.likelyMeaning(of: $0, among: all) != nil
    }
  }

  /// What to say of a file that is not recognized.
  var unrecognizedMessage: String {
    let choices =
      all.isEmpty ? "there are none" : "use \(Spelling.list(Array(all.prefix(Self.maxListed))))"
    return "no column is named after a param or a place in -o; \(choices)"
  }

  /// Reports the columns that are misspelt or missing, once each.
  /// - Parameters:
  ///   - columns: Each with the place of its name.
  ///   - firstRow: The place of the first row.
  func reportMistakes(
    among columns: [(name: String, offset: Int)], firstRow: Int, in source: SourceFile
  ) {
    let present = Set(columns.map { Self.key(of: $0.name) })
    func isMissing(_ name: String) -> Bool { !present.contains(Self.key(of: name)) }
    let builtIn = ["row", "scene"]
    for label in labels where isMissing(label) && !builtIn.contains(label) {
      let advice = Spelling.advice(for: label, among: columns.map(\.name) + builtIn)
      source.error(at: firstRow, "this row has no \(label.quoted) to name its output; \(advice)")
    }
    // Beside the column for a param, one with a similar name is just another column.
    let missing = params.filter(isMissing)
    for column in columns.prefix(Self.maxSpellChecked) where isComplete && isUnused(column.name) {
      // A name with a unit in brackets is reported, because the unit may change the meaning. A typo
      // rarely changes the first letter, whereas other words do: `zip` is not meant as `vip`.
      let name = Self.key(of: String(column.name.prefix { $0 != "(" && $0 != "[" }))
      let candidates = missing.filter { Self.key(of: $0).first == name.first }
      guard let meant = Spelling.likelyMeaning(of: name, among: candidates) else { continue }
      source.error(
        at: column.offset,
        "the scene has no param \(column.name.quoted); did you mean \(meant.quoted)? If not, start "
          + #"the column's name with "x-""#)
    }
  }

  /// Nil if every column is used, or is marked as a remark.
  func note(onUnusedAmong columns: [String]) -> String? {
    let unused = columns.filter(isUnused).prefix(Self.maxListed).map(\.quoted)
    guard isComplete, !unused.isEmpty else { return nil }
    return "these columns are not params, and are ignored: \(unused.joined(separator: ", "))"
  }

  private func isUnused(_ column: String) -> Bool {
    !contains(column) && !column.hasPrefix("x-") && column != "$schema"
  }
}
