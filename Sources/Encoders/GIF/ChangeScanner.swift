import Drawing
import PixelKernels

/// Describes what a frame has to paint, as runs of colour.
///
/// Over an opaque background that is what differs from the frame before. Otherwise it is everything
/// visible, because a GIF's pixels turn clear again only when a whole image is disposed of.
struct ChangeScanner {
  /// Row after row. A value is 0 for pixels to leave alone, or else one more than a colour's place
  /// in `tally`.
  private(set) var runs: [Run] = []
  private(set) var tally = ColorTally()

  private let kernels: Kernels
  private let background: Pixel
  private var cutter: AlphaCutter?
  private let previous: Bitmap
  private let clearRow: Bitmap
  /// For each row, the columns that changed.
  private var changes: [Range<Int>]
  private var rowRuns: [Run]
  private var isFirstFrame = true

  init(clip: Clip, matte: Color?, kernels: Kernels) {
    (self.kernels, background) = (kernels, clip.background)
    cutter = background.isOpaque ? nil : AlphaCutter(clip: clip, matte: matte, kernels: kernels)
    previous = Bitmap(width: clip.width, height: clip.height)
    clearRow = Bitmap(width: clip.width, height: 1)
    changes = Array(repeating: 0..<0, count: clip.height)
    rowRuns = Array(repeating: Run(value: 0, length: 0), count: clip.width)
  }

  var wasAlphaCut: Bool { cutter?.hasLostAlpha ?? false }

  /// Takes a frame as the one before the next, without describing it.
  mutating func skip(_ frame: Frame) {
    let canvas = cutter?.cut(frame) ?? frame.canvas
    _ = findChanges(in: canvas, within: frame.damage)
    remember(canvas)
  }

  /// Returns the rectangle that `runs` covers, or nil if the frame looks like the one before.
  mutating func scan(_ frame: Frame) -> PixelRect? {
    let canvas = cutter?.cut(frame) ?? frame.canvas
    var rect = findChanges(in: canvas, within: frame.damage)
    guard !rect.isEmpty || isFirstFrame else { return nil }
    defer { remember(canvas) }

    var painted = changes
    if cutter != nil {
      painted = changes.indices.map {
        kernels.findChange(canvas.row($0), clearRow.row(0), canvas.width)
      }
      rect = Self.bounds(of: painted)
    }
    // Decoders disagree about what lies around a smaller first image, and none takes an empty one.
    if isFirstFrame { rect = PixelRect(columns: 0..<canvas.width, rows: 0..<canvas.height) }
    if rect.isEmpty { rect = PixelRect(columns: 0..<1, rows: 0..<1) }

    runs.removeAll(keepingCapacity: true)
    tally.removeAll()
    for y in rect.rows {
      let columns = painted[y].clamped(to: rect.columns)
      leaveAlone(columns.lowerBound - rect.columns.lowerBound)
      addRuns(of: canvas, row: y, columns: columns)
      leaveAlone(rect.columns.upperBound - columns.upperBound)
    }
    tally.markFlat(background.bits)
    markSolidColors(of: frame.list.items)
    return rect
  }

  private mutating func findChanges(in canvas: Bitmap, within damage: [PixelRect]) -> PixelRect {
    for y in changes.indices { changes[y] = 0..<0 }
    for rect in damage {
      let x = rect.columns.lowerBound
      for y in rect.rows {
        let found = kernels.findChange(canvas.row(y) + x, previous.row(y) + x, rect.columns.count)
        changes[y] = changes[y].spanning(found.lowerBound + x..<found.upperBound + x)
      }
    }
    return Self.bounds(of: changes)
  }

  private static func bounds(of rows: [Range<Int>]) -> PixelRect {
    rows.enumerated().reduce(.empty) { bounds, row in
      row.element.isEmpty
        ? bounds : bounds.union(PixelRect(columns: row.element, rows: row.offset..<row.offset + 1))
    }
  }

  private mutating func remember(_ canvas: Bitmap) {
    for (y, columns) in changes.enumerated() where !columns.isEmpty {
      (previous.row(y) + columns.lowerBound).update(
        from: canvas.row(y) + columns.lowerBound, count: columns.count)
    }
    isFirstFrame = false
  }

  private mutating func leaveAlone(_ count: Int) {
    if count > 0 { runs.append(Run(value: 0, length: UInt32(count))) }
  }

  private mutating func addRuns(of canvas: Bitmap, row y: Int, columns: Range<Int>) {
    guard !columns.isEmpty else { return }
    let row = canvas.row(y)
    let before = cutter == nil ? previous.row(y) : clearRow.row(0)
    let count = rowRuns.withUnsafeMutableBufferPointer { [kernels, background] found in
      found.baseAddress.map {
        kernels.findRuns(
          RunJob(
            current: row + columns.lowerBound, previous: before + columns.lowerBound,
            count: columns.count, filler: background.isOpaque ? background.bits : 0, runs: $0))
      } ?? 0
    }

    // A colour is flat where it goes on both sideways and up or down. An antialiased edge does not.
    let (above, below) = (
      y > 0 ? canvas.row(y - 1) : clearRow.row(0),
      y + 1 < canvas.height ? canvas.row(y + 1) : clearRow.row(0)
    )
    var x = columns.lowerBound
    for index in 0..<count {
      var run = rowRuns[index]
      let (color, middle) = (run.value, x + Int(run.length) / 2)
      x += Int(run.length)
      if color != 0 {
        let isWide =
          run.length > 1 || (middle > 0 && row[middle - 1] == color)
          || (x < canvas.width && row[x] == color)
        let isFlat = isWide && (above[middle] == color || below[middle] == color)
        run.value =
          1 + tally.add(WeightedColor(color: color, weight: Int(run.length), isFlat: isFlat))
      }
      runs.append(run)
    }
  }

  /// A colour that the scene names is flat however thin its line.
  private mutating func markSolidColors(of items: [DisplayItem]) {
    for index in items.indices {
      switch items[index].content {
      case .fill(_, .color(let color)) where color.isOpaque: tally.markFlat(color.pixel().bits)
      case .group(let group) where group.opacity == 1: markSolidColors(of: group.items)
      default: break
      }
    }
  }
}
