extension Diagnostic {
  /// The rows of a file of data that have one problem.
  struct Rows: Hashable, Sendable {
    private static var mostRangesListed: Int { 20 }

    let file: String
    /// They rise, from 1.
    var numbers: [Int]

    /// Such as `rows 2, 5-9 of "people.csv"`.
    var description: String {
      var ranges: [ClosedRange<Int>] = []
      for number in numbers {
        let start = ranges.last?.upperBound == number - 1 ? ranges.removeLast().lowerBound : number
        ranges.append(start...number)
      }
      let listed = ranges.prefix(Self.mostRangesListed).map {
        $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound)-\($0.upperBound)"
      }
      let rest = ranges.dropFirst(Self.mostRangesListed).reduce(0) { $0 + $1.count }
      return (numbers.count == 1 ? "row " : "rows ") + listed.joined(separator: ", ")
        + (rest > 0 ? " and \(rest) more" : "") + " of \(file.quoted)"
    }
  }
}

extension [Diagnostic] {
  /// With each problem naming the row of data that it came up with.
  package func inRow(_ number: Int, of file: String) -> [Diagnostic] {
    withTheirNotes.flatMap { group in
      var group = group
      group[0].rows = Diagnostic.Rows(file: file, numbers: [number])
      return group
    }
  }

  /// A problem that many rows have stands once, and names them all.
  package var mergingRows: [Diagnostic] {
    var merged: [[Diagnostic]] = []
    var places: [[Diagnostic]: Int] = [:]
    var seen: Set<[Diagnostic]> = []
    for group in withTheirNotes where seen.insert(group).inserted {
      var withoutRows = group
      withoutRows[0].rows?.numbers = []
      if let place = places[withoutRows] {
        merged[place][0].rows?.numbers += group[0].rows?.numbers ?? []
      } else {
        places[withoutRows] = merged.count
        merged.append(group)
      }
    }
    return merged.flatMap(\.self)
  }
}
