import Diagnostics
import JSONSource

/// Finds the rows of a spreadsheet that add up the others.
///
/// There are two signs: a label such as `Total`, and numbers that are the sums of those above them.
/// Either alone may be chance, as in a firm's name or in the rows 1, 2 and 3.
enum TotalRows {
  private enum RowLabel {
    /// A cell says `Total` or the like, and no more.
    case plain
    /// Such a word is among others, as in `Total for all teams`.
    case partial
    /// The row has only numbers, where all those above it have some text.
    case blank
    case other
  }

  private static let words: Set = [
    "total", "totals", "subtotal", "sum", "summe", "gesamt", "gesamtsumme", "gesamtergebnis",
    "somme",
    "suma", "soma", "summa", "totale", "totaal", "totalt", "razem", "итого", "всего", "合計", "合计",
    "总计", "합계",
  ]
  private static let qualifiers: Set = ["grand", "sub", "general", "général"]

  /// Leaves out the rows that show both signs. One that is in doubt stays. Each gets a warning.
  static func removed(from rows: [JSON], reportingTo source: SourceFile) -> [JSON] {
    var kept: [[String]] = []
    var result: [JSON] = []
    // The first of the rows that a subtotal would cover.
    var groupStart = 0
    // Each check is a pass over all the rows above, so only so many rows are checked.
    var checksLeft = 100
    for (index, row) in rows.enumerated() {
      let cells = row.members?.map { $0.value.string ?? "" } ?? []
      let isLast = index == rows.count - 1
      let label = label(of: cells, below: isLast ? kept : [])
      if !kept.isEmpty, isLast || (label != .other && checksLeft > 0),
        cells.contains(where: hasDigit)
      {
        checksLeft -= 1
        let terms =
          Set([groupStart, 0]).map { termCount(of: cells, summing: kept[$0...]) }.max() ?? 0
        let remedy = "remove it, or move it to the top if it is meant to be rendered"
        let place = row.range.lowerBound
        if terms >= 2, label == .plain || label == .blank {
          source.warning(
            at: place, "this row holds the totals of those above it, so it is left out; \(remedy)")
          groupStart = kept.count
          continue
        }
        if label == .plain || terms >= (label == .partial ? 2 : 4) {
          source.warning(
            at: place, "this looks like a row of totals, but is rendered like the others; \(remedy)"
          )
        }
      }
      kept.append(cells)
      result.append(row)
    }
    return result
  }

  /// - Parameter rows: Those to compare it with; none if it is not to count as blank.
  private static func label(of cells: [String], below rows: [[String]]) -> RowLabel {
    let labels = cells.filter { $0.utf8.count <= 60 }.map { cell in
      cell.folded.split { !$0.isLetter && !$0.isNumber }.map(String.init).filter {
        !qualifiers.contains($0)
      }
    }.filter { $0.contains(where: words.contains) }
    if !labels.isEmpty { return labels.contains { $0.count == 1 } ? .plain : .partial }
    func hasText(_ row: [String]) -> Bool {
      row.contains { !$0.isEmpty && SpreadsheetNumber($0) == nil }
    }
    return !rows.isEmpty && !hasText(cells) && rows.allSatisfy(hasText) ? .blank : .other
  }

  private static func hasDigit(_ cell: String) -> Bool { cell.contains(where: \.isNumber) }

  /// The most numbers other than 0 that one of `cells` is the sum of, in its own column. It is 0 unless
  /// at least half of the row's numbers are sums; the others may be means.
  private static func termCount(of cells: [String], summing rows: ArraySlice<[String]>) -> Int {
    let counts = cells.indices.compactMap { column -> Int? in
      guard let total = SpreadsheetNumber(cells[column]) else { return nil }
      let numbers = rows.compactMap { SpreadsheetNumber($0[column]) }
      return DecimalMark.allCases.map { mark in
        let terms = numbers.compactMap { $0.value(with: mark) }.filter { $0 != 0 }
        guard let expected = total.value(with: mark) else { return 0 }
        // Numbers with decimals are shown rounded, and their total was not worked out from those.
        let share = terms.allSatisfy { $0 == $0.rounded() } ? 1e-12 : 0.005
        return abs(terms.reduce(0, +) - expected) <= share * abs(expected) ? terms.count : 0
      }.max()
    }
    return 2 * counts.count { $0 > 0 } >= counts.count ? counts.max() ?? 0 : 0
  }
}
