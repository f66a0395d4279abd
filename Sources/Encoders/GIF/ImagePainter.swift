import Drawing
import PixelKernels

/// Gives each pixel of an image a symbol, and compresses them.
///
/// Among the symbols that are near enough, a pixel takes one that continues the current LZW string. Errors are measured
/// against what a decoder shows, and not against the last true frame, so they never add up.
struct ImagePainter {
  /// What a decoder shows after the images so far. As in `ChoiceJob.Rows`.
  private let shown: BorderedBitmap
  /// Over a clear background, each image starts from nothing.
  private let keepsPixels: Bool
  private let kernels: Kernels
  private let tables: LZWCompressor.Tables
  /// What a `ChoiceJob` works in.
  private let rowMemory: BorderedBitmap
  private let runs: ZeroedBuffer<ColorRun>
  private let flatEntries = ZeroedBuffer<FlatEntry>(zeroed: Palette.capacity)
  private let cache = ZeroedBuffer<UInt32>(zeroed: 1 << ChoiceJob.cacheBits)
  private var cachedPalette: Palette?

  init(clip: Clip, kernels: Kernels) {
    shown = BorderedBitmap(width: clip.width, height: clip.height)
    keepsPixels = clip.background.isOpaque
    self.kernels = kernels
    tables = LZWCompressor.Tables(mostPixels: clip.width * clip.height)
    rowMemory = BorderedBitmap(width: clip.width, height: ChoiceJob.memoryRows)
    runs = ZeroedBuffer(zeroed: clip.width + 1)
  }

  /// At the start of a sequence, the images so far are not known, since any thread may make them. But the last of them is
  /// painted closely, so its frame's true colours are assumed.
  func assume(isShown frame: BorderedBitmap) {
    guard keepsPixels else { return }
    // An alpha of 252 marks a pixel as not certain, and adds 9 to its squared distance from any colour.
    let doubt: UInt32 = 3 << 24
    for y in 0..<frame.height {
      let exact = frame.row(y)
      let row = shown.row(y)
      for x in 0..<frame.width { row[x] = exact[x] & ~doubt }
    }
  }

  /// - Parameters:
  ///   - next: The frame after it; nil if all its pixels are to count as staying.
  ///   - flats: The colours that must be exact.
  ///   - gapColors: Those of them that are painted again where they have not changed.
  /// - Returns: The LZW stream; nil if every pixel can stay as it is.
  mutating func paint(
    _ frame: HeldFrame, in rect: PixelRect, before next: Bitmap?, palette: Palette,
    limits: ErrorLimits, flats: [FlatEntry], gapColors: [FlatEntry]
  ) -> [UInt8]? {
    for y in rect.rows where !keepsPixels {
      (shown.row(y) + rect.columns.lowerBound).update(repeating: 0, count: rect.columns.count)
    }
    if cachedPalette !== palette {
      cache.start.update(repeating: 0, count: 1 << ChoiceJob.cacheBits)
    }
    cachedPalette = palette
    flatEntries.start.update(from: flats, count: flats.count)

    return palette.withTable { table in
      var writer = SymbolWriter(
        compressor: LZWCompressor(tables: tables, bitDepth: palette.bitDepth), colors: table.colors,
        allowsSubstitutes: keepsPixels)
      for y in rect.rows {
        let row = frame.pixels.row(y)
        let rows = ChoiceJob.Rows(
          above: frame.pixels.row(y - 1), own: row, below: frame.pixels.row(y + 1),
          next: next?.row(y) ?? row, shownAbove: shown.row(y - 1), shown: shown.row(y))
        let job = ChoiceJob(
          row: y, rows: rows, changes: frame.changes(inRow: y), palette: table,
          flats: flatEntries.start, flatCount: flats.count, limits: limits,
          cache: cache.start, memory: rowMemory.row(0), stride: rowMemory.stride)
        paint(job, in: rect.columns, gapColors: gapColors, with: &writer)
        if y > rect.rows.lowerBound { clear(job.targetsAbove, frame.changes(inRow: y - 1)) }
        if y == rect.rows.upperBound - 1 { clear(job.targets, job.changes) }
      }
      let codes = writer.compressor.finish()
      return writer.compressor.usedSymbols != 0 || !keepsPixels ? codes : nil
    }
  }

  @inline(__always)
  private func paint(
    _ job: ChoiceJob, in columns: Range<Int>,
    gapColors: [FlatEntry], with writer: inout SymbolWriter
  ) {
    let runs = runs.start
    kernels.chooseSymbols(job)
    let found = kernels.findRuns(job.flatSymbols, job.changes, runs)
    var x = columns.lowerBound
    for index in 0...found {
      let start = index < found ? Int(runs[index].start) : columns.upperBound
      if case let gap = start &- x, gap > 0 {
        writer.compressor.add(
          symbol(forGap: job.rows.own + x, count: gap, among: gapColors), count: gap)
      }
      guard index < found else { break }
      x = Int(runs[index].end)
      if runs[index].value == 0 {
        writer.add(start..<x, of: job)
      } else {
        writer.compressor.add(Int(runs[index].value), count: x &- start)
      }
    }
  }

  /// The next row but one uses the same memory, and must find no errors in it where it has no changes.
  @inline(__always)
  private func clear(_ targets: UnsafeMutablePointer<UInt32>, _ changes: RowChanges) {
    kernels.clear(targets + changes.blocks.lowerBound << 3, changes.blocks.count << 3, 0)
  }

  @inline(__always)
  private func symbol(
    forGap pixels: UnsafePointer<UInt32>, count: Int, among colors: [FlatEntry]
  ) -> Int {
    for entry in colors where entry.color == pixels[0] {
      return kernels.findChange(pixels, pixels + 1, count &- 1).isEmpty ? entry.symbol : 0
    }
    return 0
  }
}
