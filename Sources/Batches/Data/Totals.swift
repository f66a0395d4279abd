import JSONSource

/// Finds the rows of a spreadsheet that add up the others.
///
/// There are two signs: a label such as `Total`, and a number that is the sum of those above it. Either
/// alone may be chance, as in the rows 1, 2 and 3.
enum Totals {
  private static let labels: Set = [
    "total", "totals", "subtotal", "sum", "summe", "gesamt", "gesamtergebnis", "somme",
    "suma", "soma", "summa", "totale", "totaal", "totalt", "razem", "итого", "всего", "合計", "合计",
    "总计", "합계",
  ]

  /// Leaves out the rows that show both signs, with a warning. One that shows only one stays, with a
  /// warning too.
  static func removed(from rows: [JSON], reportingTo source: SourceFile) -> [JSON] {
    var kept: [JSON] = []
    // The first of the rows that a subtotal would cover.
    var groupStart = 0
    var candidatesLeft = 100
    for (index, row) in rows.enumerated() {
      let cells = texts(of: row)
      let isLast = index == rows.count - 1
      let hasLabel = cells.contains(where: isLabel)
      guard !kept.isEmpty, isLast || (hasLabel && candidatesLeft > 0),
        cells.contains(where: { SpreadsheetNumber($0) != nil })
      else {
        kept.append(row)
        continue
      }
      candidatesLeft -= 1
      let terms =
        Set([groupStart, 0]).map { termCount(of: cells, summing: kept[$0...]) }.max() ?? 0
      // A row of totals may have no label where all the others have a name.
      let hasNoText = { (row: JSON) in
        texts(of: row).allSatisfy { $0.isEmpty || SpreadsheetNumber($0) != nil }
      }
      let isBare = terms >= 2 && hasNoText(row) && !kept.contains(where: hasNoText)
      if terms > 0, hasLabel || isBare {
        source.warning(
          at: row.range.lowerBound,
          "this row holds the totals of those above it, so it is left out; remove it, or move it to "
            + "the top if it is meant to be rendered")
        groupStart = kept.count
        continue
      }
      if isLast, hasLabel || terms >= 4 {
        source.warning(
          at: row.range.lowerBound,
          "this last row looks like a row of totals, but is rendered like the others; remove it, or "
            + "move it to the top if it is meant to be rendered")
      }
      kept.append(row)
    }
    return kept
  }

  private static func texts(of row: JSON) -> [String] {
    row.members?.map { $0.value.string ?? "" } ?? []
  }

  private static func isLabel(_ cell: String) -> Bool {
    guard cell.utf8.count <= 40 else { return false }
    let words = cell.folded.split { !$0.isLetter }.map(String.init)
    return words.count <= 3 && words.contains(where: labels.contains)
  }

  /// The most numbers other than 0 that one of `cells` is the sum of, in its own column; 0 if none is a sum.
  private static func termCount(of cells: [String], summing rows: ArraySlice<JSON>) -> Int {
    var most = 0
    for (column, cell) in cells.enumerated() {
      guard let total = SpreadsheetNumber(cell) else { continue }
      let numbers = rows.compactMap {
        $0.members?[column].value.string.flatMap(SpreadsheetNumber.init)
      }
      for mark in DecimalMark.allCases {
        guard let expected = total.value(with: mark) else { continue }
        let terms = numbers.compactMap { $0.value(with: mark) }.filter { $0 != 0 }
        if abs(terms.reduce(0, +) - expected) <= 1e-9 * abs(expected) {
          most = max(most, terms.count)
        }
      }
    }
    return most
  }
}
