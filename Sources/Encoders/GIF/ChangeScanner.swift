import Drawing
import PixelKernels

/// Describes what a frame has to paint, as runs of colour.
///
/// Over an opaque background that is what differs from the frame before. Otherwise it is everything
/// visible, because a GIF's pixels turn clear again only when a whole image is disposed of.
struct ChangeScanner {
  /// A value is one more than a colour's place in `tally`.
  private(set) var image = RunImage()
  let tally = ColorTally()

  private let kernels: Kernels
  private let background: Pixel
  private var cutter: AlphaCutter?
  private let previous: Bitmap
  private let clearRow: Bitmap
  /// For each row, the columns that changed.
  private var changes: [Range<Int>]
  private var rowRuns: [Run]
  private var isFirstFrame = true
  /// Whether the next image takes in the unchanged pixels between each row's changes. Where the screen is
  /// not known, painting it in one stretch costs far less than painting it speck by speck as it changes.
  var fillsGaps = false

  init(clip: Clip, matte: Color?, kernels: Kernels) {
    (self.kernels, background) = (kernels, clip.background)
    cutter = background.isOpaque ? nil : AlphaCutter(clip: clip, matte: matte, kernels: kernels)
    previous = Bitmap(width: clip.width, height: clip.height)
    clearRow = Bitmap(width: clip.width, height: 1)
    changes = Array(repeating: 0..<0, count: clip.height)
    rowRuns = Array(repeating: Run(value: 0, length: 0), count: clip.width)
  }

  var wasAlphaCut: Bool { cutter?.hasLostAlpha ?? false }

  /// Counts all the colours of a frame, whatever came before it.
  mutating func survey(_ frame: Frame) -> [WeightedColor] {
    let canvas = cutter?.cut(frame) ?? frame.canvas
    tally.removeAll()
    for y in 0..<canvas.height {
      image.restart(.empty)
      addRuns(of: canvas, row: y, columns: 0..<canvas.width)
    }
    markSolidColors(of: frame.list.items)
    return tally.colors
  }

  /// Takes a frame as the one before the next, without describing it.
  mutating func skip(_ frame: Frame) {
    let canvas = cutter?.cut(frame) ?? frame.canvas
    _ = findChanges(in: canvas, within: frame.damage)
    remember(canvas)
  }

  /// Fills `image` and `tally`, or returns false if the frame looks like the one before.
  mutating func scan(_ frame: Frame) -> Bool {
    let canvas = cutter?.cut(frame) ?? frame.canvas
    var rect = findChanges(in: canvas, within: frame.damage)
    guard !rect.isEmpty || isFirstFrame else { return false }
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

    image.restart(rect)
    tally.removeAll()
    for y in rect.rows {
      let columns = painted[y].clamped(to: rect.columns)
      image.leaveAlone(columns.lowerBound - rect.columns.lowerBound)
      addRuns(of: canvas, row: y, columns: columns)
      image.leaveAlone(rect.columns.upperBound - columns.upperBound)
    }
    fillsGaps = false
    tally.markFlat(background.bits)
    markSolidColors(of: frame.list.items)
    return true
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

  private mutating func addRuns(of canvas: Bitmap, row y: Int, columns: Range<Int>) {
    guard !columns.isEmpty else { return }
    let row = canvas.row(y)
    let before = cutter == nil && !fillsGaps ? previous.row(y) : clearRow.row(0)
    // Looking around is slow, and one row in four tells nearly as much.
    let (around, examinesAll) = (Surroundings(ofRow: y, in: canvas), y & 3 == 0)
    let count = rowRuns.withUnsafeMutableBufferPointer { [kernels, tally] buffer in
      guard let runs = buffer.baseAddress else { return 0 }
      var (x, kept) = (columns.lowerBound, 0)
      let found = kernels.findRuns(
        RunJob(current: row + x, previous: before + x, count: columns.count, runs: runs))
      for index in 0..<found {
        let (length, color) = (Int(runs[index].length), row[x])
        defer { x &+= length }
        var isPainted = runs[index].value != 0
        // An unchanged stretch of one colour is painted where that makes one run of two.
        if !isPainted, color != 0, color == row[x &+ length &- 1],
          (index > 0 && row[x &- 1] == color) || (index &+ 1 < found && row[x &+ length] == color)
        {
          isPainted = length < 3 || kernels.findChange(row + x + 1, row + x, length &- 1).isEmpty
        }
        let value =
          !isPainted
          ? 0
          : 1
            &+ tally.add(color, pixels: length, examines: examinesAll || length >= 8) {
              around.traits(at: x &+ length &>> 1)
            }
        if kept > 0, runs[kept &- 1].value == value {
          runs[kept &- 1].length &+= runs[index].length
        } else {
          (runs[kept], kept) = (
            Run(value: UInt32(truncatingIfNeeded: value), length: runs[index].length), kept &+ 1
          )
        }
      }
      return kept
    }
    image.append(rowRuns[..<count])
  }

  /// A colour that the scene names is flat however thin its line.
  private func markSolidColors(of items: [DisplayItem]) {
    for index in items.indices {
      switch items[index].content {
      case .fill(_, .color(let color)) where color.isOpaque: tally.markFlat(color.pixel().bits)
      case .group(let group) where group.opacity == 1: markSolidColors(of: group.items)
      default: break
      }
    }
  }
}
