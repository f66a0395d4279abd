import JSONSource
import SceneFormat

extension DataFile {
  /// The rows as one scene needs them: with a cell for each of its params that has a column.
  /// - Parameter params: With their defaults as written.
  package func rows(forParams params: [String: JSON?]) -> [DataRow] {
    var rows = objects.enumerated().map {
      DataRow(number: $0 + 1, file: file, text: text, offset: $1.range.lowerBound)
    }
    var cells = CellFinder(names: params.keys.sorted())
    var places = CellFinder(names: labels)
    for (index, object) in objects.enumerated() {
      rows[index].cells = cells.find(in: object)
      rows[index].labels = places.find(in: object)
    }
    if let (name, offset) = cells.ambiguity ?? places.ambiguity {
      let problem = text.error(
        in: file.text, at: offset, "two columns could be \(name.quoted); rename one")
      for index in rows.indices { rows[index].problem = problem }
    }

    let columns = Dictionary(grouping: rows.lazy.flatMap(\.cells), by: \.key)
    let readers = columns.sorted { $0.key < $1.key }.compactMap { name, members in
      ColumnReader(param: name, default: params[name] ?? nil, cells: members.map(\.value))
    }
    let marks = Set(readers.flatMap(\.impliedMarks))
    for var reader in readers {
      reader.fileMark = marks.count == 1 ? marks.first : nil
      convert(&rows, with: reader, presumingPoint: !hasSemicolons && !marks.contains(.comma))
    }
    return rows
  }

  /// The rows whose cells cannot be read fail, and share one message.
  private func convert(_ rows: inout [DataRow], with reader: ColumnReader, presumingPoint: Bool) {
    var errors: [(row: Int, offset: Int, message: String)] = []
    for index in rows.indices {
      guard let place = rows[index].cells.firstIndex(where: { $0.key == reader.name }) else {
        continue
      }
      let cell = rows[index].cells[place]
      do {
        rows[index].cells[place] = JSON.Member(
          key: cell.key, keyOffset: cell.keyOffset,
          value: try reader.value(of: cell.value, presumesPoint: presumingPoint))
      } catch {
        errors.append((index, cell.value.range.lowerBound, error.message))
      }
    }
    guard let first = errors.first else { return }
    let count = errors.count > 1 ? " (\(errors.count) rows of this column cannot be read)" : ""
    let problem = text.error(
      in: file.text, at: first.offset, "\(reader.name.quoted) \(first.message)\(count)")
    for error in errors where rows[error.row].problem == nil { rows[error.row].problem = problem }
  }
}

/// Finds a row's cells for some names. A column of exactly that name wins over one that is spelt otherwise.
private struct CellFinder {
  private let names: [String: [String]]
  /// The names that each column matches, worked out once.
  private var namesByColumn: [String: [String]] = [:]
  /// The first name that two columns of one row both matched.
  private(set) var ambiguity: (name: String, offset: Int)?

  init(names: [String]) {
    self.names = Dictionary(grouping: names, by: ColumnNames.key)
  }

  /// In the order of the row, under the names that were asked for.
  mutating func find(in row: JSON) -> [JSON.Member] {
    guard !names.isEmpty, let members = row.members else { return [] }
    var found: [JSON.Member] = []
    var taken: Set<String> = []
    for member in members {
      for name in self.names(for: member.key)
      where name == member.key || !members.contains(where: { $0.key == name }) {
        if !taken.insert(name).inserted { ambiguity = ambiguity ?? (name, member.keyOffset) }
        found.append(JSON.Member(key: name, keyOffset: member.keyOffset, value: member.value))
      }
    }
    return found
  }

  private mutating func names(for column: String) -> [String] {
    if let known = namesByColumn[column] { return known }
    let similar = names[ColumnNames.key(of: column)] ?? []
    namesByColumn[column] = similar.contains(column) ? [column] : similar
    return namesByColumn[column] ?? []
  }
}
