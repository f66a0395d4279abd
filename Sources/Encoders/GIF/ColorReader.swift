import Drawing
import PixelKernels

/// Reads rows of a frame as strokes, and counts their colours.
struct ColorReader {
  let tally = ColorTally()

  private let kernels: Kernels
  private let clear: Bitmap
  private var runs: [Run]

  init(width: Int, kernels: Kernels) {
    (self.kernels, clear) = (kernels, Bitmap(width: width, height: 1))
    runs = Array(repeating: Run(value: 0, length: 0), count: width)
  }

  /// The span of a row that is not clear.
  func visibleColumns(of canvas: Bitmap, row y: Int) -> Range<Int> {
    kernels.findChange(canvas.row(y), clear.row(0), canvas.width)
  }

  /// Passes over the pixels that are as in `previous`, or without that, those that are clear.
  @inline(__always)
  mutating func read(
    _ canvas: Bitmap, columns: (_ row: Int) -> Range<Int>, rows: some Sequence<Int>,
    since previous: Bitmap?, into take: (Stroke) -> Void, afterRow: (Int) -> Void = { _ in }
  ) {
    runs.withUnsafeMutableBufferPointer { [findRuns = kernels.findRuns, tally, clear] buffer in
      guard let runs = buffer.baseAddress else { return }
      for y in rows {
        let columns = columns(y)
        guard !columns.isEmpty else { continue }
        // Looking around is slow, and one row in four tells nearly as much.
        let (around, examinesAll) = (Surroundings(ofRow: y, in: canvas), y & 3 == 0)
        var x = columns.lowerBound
        let found = findRuns(
          RunJob(
            current: canvas.row(y) + x, previous: (previous?.row(y) ?? clear.row(0)) + x,
            count: columns.count, runs: runs))
        for index in 0..<found {
          let (value, length) = (runs[index].value, Int(runs[index].length))
          defer { x &+= length }
          guard value != 0 else { continue }
          let color = tally.add(value, pixels: length, examines: examinesAll || length >= 8) {
            around.traits(at: x &+ length &>> 1)
          }
          take(Stroke(color: color, x: x, y: y, length: length))
        }
        afterRow(y)
      }
    }
  }

  /// A colour that the scene names is flat however thin its line.
  func markSolidColors(of items: [DisplayItem]) {
    for index in items.indices {
      switch items[index].content {
      case .fill(_, .color(let color)) where color.isOpaque: tally.markFlat(color.pixel().bits)
      case .group(let group) where group.opacity == 1: markSolidColors(of: group.items)
      default: break
      }
    }
  }
}
