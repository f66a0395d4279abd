import JSONSource
import PortableMath
import SceneFormat

/// Turns the text in a column into what its param needs: a number, or true or false. Text for any other
/// param is left to the scene's reader.
struct ColumnReader {
  private enum ParamType { case number, flag }

  let name: String
  private let kind: ParamType
  /// The decimal marks of those numbers in the column that can be read in only one way.
  private(set) var impliedMarks: Set<DecimalMark> = []
  /// The mark that the rest of the file points to, for a column that implies none.
  var fileMark: DecimalMark?

  /// Nil if the param is neither kind.
  /// - Parameter cells: All of the column's.
  init?(param name: String, default value: JSON?, cells: [JSON]) {
    switch value?.content {
    case .number: kind = .number
    case .bool: kind = .flag
    default: return nil
    }
    self.name = name
    guard kind == .number else { return }
    impliedMarks = Set(
      cells.lazy.compactMap(\.string).compactMap { SpreadsheetNumber($0)?.impliedMark })
  }

  struct CellError: Error {
    let message: String
  }

  /// - Parameter presumesPoint: Whether a number that is valid JSON may be taken as that, when nothing
  ///   says otherwise.
  func value(of cell: JSON, presumesPoint: Bool) throws(CellError) -> JSON {
    guard let text = cell.string, !text.isEmpty else { return cell }
    if kind == .flag {
      let words = ["true": true, "yes": true, "1": true, "false": false, "no": false, "0": false]
      guard let flag = words[text.folded] else {
        throw CellError(message: "must be true or false, like its default, not \(text.quoted)")
      }
      return JSON(content: .bool(flag), range: cell.range)
    }
    guard let number = SpreadsheetNumber(text) else {
      if Double(time: text) != nil || Double(angle: text) != nil { return cell }
      throw CellError(message: "must be a number, like its default, not \(text.quoted)")
    }
    var mark = impliedMarks.count == 1 ? impliedMarks.first : nil
    if impliedMarks.isEmpty {
      mark = fileMark ?? (presumesPoint && !text.contains(",") ? .point : nil)
    }
    guard let value = number.certainValue ?? mark.flatMap(number.value) else {
      let readings = DecimalMark.allCases.compactMap(number.value).map(\.shortDescription)
      throw CellError(
        message: "has \(text.quoted), which could mean \(readings.joined(separator: " or ")); save "
          + "the column without thousands separators, and with other than three decimals")
    }
    return JSON(content: .number(value), range: cell.range)
  }
}
