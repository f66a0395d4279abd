import Drawing
import PixelKernels

/// Describes what a frame has to paint, as runs of colour.
///
/// Over an opaque background that is what differs from the frame before. Otherwise it is everything
/// visible, because a GIF's pixels turn clear again only when a whole image is disposed of.
struct ChangeScanner {
  var runs: [PixelRun] = []
  /// The last frame that was scanned or skipped.
  let previous: Bitmap

  private let kernels: Kernels
  private let background: Pixel
  private var thresholder: AlphaThresholder?
  private var reader: ColorReader
  /// For each row, the columns that changed.
  private var changes: [Range<Int>]
  private var isFirstFrame = true
  /// Whether the next image includes the unchanged pixels between each row's changes. Where the decoded
  /// canvas is not known, painting it once in whole rows takes far fewer bytes than painting it piecemeal.
  var fillsGaps = false

  init(clip: Clip, matte: Color?, kernels: Kernels) {
    self.kernels = kernels
    background = clip.background
    thresholder = AlphaThresholder(clip: clip, matte: matte, kernels: kernels)
    previous = Bitmap(width: clip.width, height: clip.height)
    reader = ColorReader(width: clip.width, kernels: kernels)
    changes = Array(repeating: 0..<0, count: clip.height)
  }

  var colors: [WeightedColor] { reader.histogram.colors }
  var wasAlphaCut: Bool { thresholder?.hasLostAlpha ?? false }

  /// Takes a frame as the one before the next, without describing it.
  mutating func skip(_ frame: RenderedFrame) {
    let canvas = thresholder?.cut(frame) ?? frame.canvas
    _ = findChanges(in: canvas, within: frame.damage)
    remember(canvas)
  }

  /// Fills `runs` and `colors`, and returns their bounds; nil if the frame looks like the one before.
  mutating func scan(_ frame: RenderedFrame) -> PixelRect? {
    let canvas = thresholder?.cut(frame) ?? frame.canvas
    var rect = findChanges(in: canvas, within: frame.damage)
    guard !rect.isEmpty || isFirstFrame else { return nil }

    let isOpaque = thresholder == nil
    var painted = changes
    if !isOpaque {
      painted = changes.indices.map { reader.visibleColumns(of: canvas, row: $0) }
      rect = Self.bounds(of: painted)
    }
    // The first image fills the canvas, because decoders disagree about what lies around a smaller one.
    // No decoder accepts an empty image.
    if isFirstFrame { rect = PixelRect(columns: 0..<canvas.width, rows: 0..<canvas.height) }
    if rect.isEmpty { rect = PixelRect(columns: 0..<1, rows: 0..<1) }

    runs.removeAll(keepingCapacity: true)
    reader.histogram.removeAll()
    reader.read(
      canvas, columns: { painted[$0] }, rows: rect.rows,
      since: isOpaque && !fillsGaps ? previous : nil, into: { runs.append($0) },
      // The row is copied while it is still in the cache.
      afterRow: { [previous, changes] in
        if isOpaque { Self.copy(changes[$0], ofRow: $0, from: canvas, to: previous) }
      })
    if !isOpaque { remember(canvas) }
    isFirstFrame = false
    fillsGaps = false
    reader.histogram.markFlat(background.bits)
    reader.markSolidColors(of: frame.list.items)
    return rect
  }

  private mutating func findChanges(in canvas: Bitmap, within damage: [PixelRect]) -> PixelRect {
    changes.withUnsafeMutableBufferPointer { [findChange = kernels.findChange, previous] changes in
      changes.update(repeating: 0..<0)
      for rect in damage {
        let x = rect.columns.lowerBound
        for y in rect.rows {
          let found = findChange(canvas.row(y) + x, previous.row(y) + x, rect.columns.count)
          changes[y] = changes[y].spanning(found.lowerBound + x..<found.upperBound + x)
        }
      }
    }
    return Self.bounds(of: changes)
  }

  private static func bounds(of rows: [Range<Int>]) -> PixelRect {
    guard let top = rows.firstIndex(where: { !$0.isEmpty }),
      let bottom = rows.lastIndex(where: { !$0.isEmpty })
    else { return .empty }
    return PixelRect(
      columns: rows[top...bottom].reduce(0..<0) { $0.spanning($1) }, rows: top..<bottom + 1)
  }

  private mutating func remember(_ canvas: Bitmap) {
    for y in changes.indices { Self.copy(changes[y], ofRow: y, from: canvas, to: previous) }
    isFirstFrame = false
  }

  @inline(__always)
  private static func copy(
    _ columns: Range<Int>, ofRow y: Int, from source: Bitmap, to target: Bitmap
  ) {
    guard !columns.isEmpty else { return }
    (target.row(y) + columns.lowerBound).update(
      from: source.row(y) + columns.lowerBound, count: columns.count)
  }
}
