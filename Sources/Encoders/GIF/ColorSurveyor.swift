import Drawing
import PixelKernels

/// Counts the colours that a frame has to paint. Of a busy frame it reads only a sample.
struct ColorSurveyor {
  /// Rows are read in eight passes, each of which takes every eighth.
  private static let firstRows = [0, 4, 2, 6, 1, 5, 3, 7]

  private let histogram = ColorHistogram()
  private let runs: ZeroedBuffer<ColorRun>
  private let kernels: Kernels
  /// After about this many runs, no further rows are read.
  private let enoughRuns: Int
  /// Whether every pixel is read as long as all colours could still fit in a palette.
  private let isThorough: Bool

  init(width: Int, quality: Int, kernels: Kernels) {
    runs = ZeroedBuffer(zeroed: width + 1)
    enoughRuns = 6000 + 2000 * max(0, quality - Quality.standard)
    isThorough = quality == 100
    self.kernels = kernels
  }

  private var mayLeaveOut: Bool { !isThorough || histogram.count > Palette.capacity }

  /// - Parameter next: The frame after it; nil if all its pixels are to count as staying.
  func colors(of frame: HeldFrame, in rect: PixelRect, before next: Bitmap?) -> [ColorCount] {
    histogram.removeAll()
    let step = Self.firstRows.count
    let mostPerRow = 1 + enoughRuns * step / rect.rows.count
    var passes = 0
    var runsRead = 0
    for first in Self.firstRows where runsRead < enoughRuns || !mayLeaveOut {
      passes += 1
      for y in stride(from: rect.rows.lowerBound + first, to: rect.rows.upperBound, by: step) {
        // Examining pixels is slow, and one row in four tells nearly as much as all of them.
        runsRead += read(
          row: y, of: frame, before: next, examinesAll: passes <= 2,
          most: mayLeaveOut ? mostPerRow : .max)
      }
    }
    if passes < step { addMissedColors(of: frame) }
    for color in frame.solidColors { histogram.markFlat(color) }
    var colors = histogram.colors
    for index in colors.indices where passes < step {
      colors[index].pixels *= Float(step) / Float(passes)
      colors[index].runs *= Float(step) / Float(passes)
    }
    return colors
  }

  /// A thin bar can lie between the rows that were read. So the colours of the frontmost shapes count as seen.
  private func addMissedColors(of frame: HeldFrame) {
    let enough = histogram.count + 16
    for color in frame.solidColors.reversed() where histogram.count < enough {
      histogram.add(ColorCount(color: color, pixels: 1, runs: 0, examined: 1))
    }
  }

  /// Of a row that has too many runs, it reads the long ones and an even sample of the others.
  /// - Returns: How many runs the row has.
  @inline(__always)
  private func read(
    row y: Int, of frame: HeldFrame, before next: Bitmap?, examinesAll: Bool, most: Int
  )
    -> Int
  {
    let changes = frame.changes(inRow: y)
    guard !changes.blocks.isEmpty else { return 0 }
    let row = frame.pixels.row(y)
    let runs = runs.start
    let stride = frame.pixels.stride
    let nextRow = next?.row(y) ?? row
    let found = kernels.findRuns(row, changes, runs)
    let step = 1 + found / most
    var toSkip = y / 8 % step
    for index in 0..<found {
      let run = runs[index]
      let length = Int(run.end &- run.start)
      var share: Float = 1
      if step > 1, length < 8 {
        toSkip = (toSkip == 0 ? step : toSkip) &- 1
        guard toSkip == 0 else { continue }
        share = Float(step)
      }
      let pixels = share * Float(length)
      let entry = histogram.entry(for: run.value)
      entry.pointee.pixels += pixels
      entry.pointee.runs += share
      guard examinesAll || length >= 8 || entry.pointee.examined == 0 else { continue }
      let x = Int(run.start) &+ length &>> 1
      let traits = PixelTraits(of: row + x, stride: stride)
      entry.pointee.examined += pixels
      entry.pointee.staying += nextRow[x] == run.value ? pixels : 0
      entry.pointee.smoothness += pixels * traits.smoothness
      entry.pointee.flatness += pixels * Float(traits.flatness)
    }
    return found
  }
}
