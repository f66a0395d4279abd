import Drawing
import PixelKernels

/// Reads rows of a frame as runs, and counts their colours.
struct ColorReader {
  let histogram = ColorHistogram()

  private let kernels: Kernels
  private let clear: Bitmap
  private var runs: [ColorRun]

  init(width: Int, kernels: Kernels) {
    self.kernels = kernels
    clear = Bitmap(width: width, height: 1)
    runs = Array(repeating: ColorRun(value: 0, length: 0), count: width)
  }

  /// The span of a row that is not clear.
  func visibleColumns(of canvas: Bitmap, row y: Int) -> Range<Int> {
    kernels.findChange(canvas.row(y), clear.row(0), canvas.width)
  }

  /// Skips the pixels that are the same in `previous`. If that is nil, it skips the clear pixels.
  @inline(__always)
  mutating func read(
    _ canvas: Bitmap, columns: (_ row: Int) -> Range<Int>, rows: some Sequence<Int>,
    since previous: Bitmap?, into take: (PixelRun) -> Void, afterRow: (Int) -> Void = { _ in }
  ) {
    runs.withUnsafeMutableBufferPointer { [findRuns = kernels.findRuns, histogram, clear] buffer in
      guard let runs = buffer.baseAddress else { return }
      for y in rows {
        let columns = columns(y)
        guard !columns.isEmpty else { continue }
        // Classifying pixels is slow, and one row in four tells nearly as much as all of them.
        let classifier = PixelClassifier(ofRow: y, in: canvas)
        let examinesAll = y & 3 == 0
        var x = columns.lowerBound
        let found = findRuns(
          RunJob(
            current: canvas.row(y) + x, previous: (previous?.row(y) ?? clear.row(0)) + x,
            count: columns.count, runs: runs))
        for index in 0..<found {
          let value = runs[index].value
          let length = Int(runs[index].length)
          defer { x &+= length }
          guard value != 0 else { continue }
          let color = histogram.add(value, pixels: length, examines: examinesAll || length >= 8) {
            classifier.traits(at: x &+ length &>> 1)
          }
          take(PixelRun(color: color, x: x, y: y, length: length))
        }
        afterRow(y)
      }
    }
  }

  /// Marks the solid colours of the display list as flat, so that even thin lines keep their exact colour.
  func markSolidColors(of items: [DisplayItem]) {
    for index in items.indices {
      switch items[index].content {
      case .fill(_, .color(let color)) where color.isOpaque: histogram.markFlat(color.pixel().bits)
      case .group(let group) where group.opacity == 1: markSolidColors(of: group.items)
      case .dropShadow(let blur, _): markSolidColors(of: blur.source.items)
      default: break
      }
    }
  }
}
