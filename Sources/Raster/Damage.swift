import Drawing

/// The tiles that must be repainted. A tile is one band high.
struct Damage {
  private static var tileShift: Int { 5 }

  private let grid: BandGrid
  private let tilesPerBand: Int
  private var isDirty: [Bool]
  /// While it is set, nothing outside it is marked.
  var limit: MaskRegion?

  init(grid: BandGrid) {
    self.grid = grid
    tilesPerBand = (grid.width - 1) >> Self.tileShift + 1
    isDirty = Array(repeating: false, count: tilesPerBand * grid.bandCount)
  }

  mutating func setAll(dirty: Bool) {
    for index in isDirty.indices { isDirty[index] = dirty }
  }

  /// Marks everywhere that `node` paints.
  mutating func add(_ node: PaintNode) {
    guard node.fillsItsEdges else {
      for child in node.children { add(child) }
      return
    }
    for band in grid.bands(touching: node.bounds.rows) {
      let columns = node.edges[band: band].columns.clamped(to: node.bounds.columns)
      guard let strips = limit?[band: band] else {
        add(columns, inBand: band)
        continue
      }
      for strip in strips {
        for span in strip.spans { add(span.clamped(to: columns), inBand: band) }
      }
    }
  }

  private mutating func add(_ columns: Range<Int>, inBand band: Int) {
    let tiles = tiles(inBand: band, touching: columns)
    isDirty.withUnsafeMutableBufferPointer { $0[tiles].update(repeating: true) }
  }

  func touches(_ rect: PixelRect) -> Bool {
    grid.bands(touching: rect.rows).contains {
      isDirty[tiles(inBand: $0, touching: rect.columns)].contains(true)
    }
  }

  private func tiles(inBand band: Int, touching columns: Range<Int>) -> Range<Int> {
    guard !columns.isEmpty else { return 0..<0 }
    let first = columns.lowerBound >> Self.tileShift
    let last = (columns.upperBound - 1) >> Self.tileShift
    return band * tilesPerBand + first..<band * tilesPerBand + last + 1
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
