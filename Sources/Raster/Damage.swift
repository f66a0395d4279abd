import Drawing

/// The tiles that must be repainted. A tile is one band high.
struct Damage {
  private static var tileShift: Int { 5 }

  private let grid: Grid
  private let tilesPerBand: Int
  private var isDirty: [Bool]

  init(grid: Grid) {
    self.grid = grid
    tilesPerBand = (grid.width - 1) >> Self.tileShift + 1
    isDirty = Array(repeating: false, count: tilesPerBand * grid.bandCount)
  }

  mutating func setAll(dirty: Bool) {
    for index in isDirty.indices { isDirty[index] = dirty }
  }

  /// Marks everywhere that `node` paints.
  mutating func add(_ node: PaintNode) {
    for band in grid.bands(touching: node.bounds.rows) {
      let columns = node.edges[band: band].columns.clamped(to: node.bounds.columns)
      guard !columns.isEmpty else { continue }
      for tile in columns.lowerBound >> Self.tileShift...(columns.upperBound - 1) >> Self.tileShift
      {
        isDirty[band * tilesPerBand + tile] = true
      }
    }
  }

  /// A band's dirty columns, in whole blocks, with neighbouring tiles joined.
  func spans(inBand band: Int) -> [Range<Int>] {
    var spans: [Range<Int>] = []
    let canvas = (0..<grid.width).inWholeBlocks
    for tile in 0..<tilesPerBand where isDirty[band * tilesPerBand + tile] {
      let columns = (tile << Self.tileShift..<(tile + 1) << Self.tileShift).clamped(to: canvas)
      if let last = spans.last, last.upperBound == columns.lowerBound {
        spans[spans.count - 1] = last.spanning(columns)
      } else {
        spans.append(columns)
      }
    }
    return spans
  }
}
