import Drawing
import PixelKernels

/// Describes what a frame has to paint, as strokes of colour.
///
/// Over an opaque background that is what differs from the frame before. Otherwise it is everything
/// visible, because a GIF's pixels turn clear again only when a whole image is disposed of.
struct ChangeScanner {
  var strokes: [Stroke] = []
  /// The last frame that was scanned or skipped.
  let previous: Bitmap

  private let kernels: Kernels
  private let background: Pixel
  private var cutter: AlphaCutter?
  private var reader: ColorReader
  /// For each row, the columns that changed.
  private var changes: [Range<Int>]
  private var isFirstFrame = true
  /// Whether the next image takes in the unchanged pixels between each row's changes. Where the screen is
  /// not known, painting it in one stretch costs far less than painting it speck by speck as it changes.
  var fillsGaps = false

  init(clip: Clip, matte: Color?, kernels: Kernels) {
    (self.kernels, background) = (kernels, clip.background)
    cutter = AlphaCutter(clip: clip, matte: matte, kernels: kernels)
    previous = Bitmap(width: clip.width, height: clip.height)
    reader = ColorReader(width: clip.width, kernels: kernels)
    changes = Array(repeating: 0..<0, count: clip.height)
  }

  var colors: [WeightedColor] { reader.tally.colors }
  var wasAlphaCut: Bool { cutter?.hasLostAlpha ?? false }

  /// Takes a frame as the one before the next, without describing it.
  mutating func skip(_ frame: Frame) {
    let canvas = cutter?.cut(frame) ?? frame.canvas
    _ = findChanges(in: canvas, within: frame.damage)
    remember(canvas)
  }

  /// Fills `strokes` and `colors`, and returns their bounds; nil if the frame looks like the one before.
  mutating func scan(_ frame: Frame) -> PixelRect? {
    let canvas = cutter?.cut(frame) ?? frame.canvas
    var rect = findChanges(in: canvas, within: frame.damage)
    guard !rect.isEmpty || isFirstFrame else { return nil }

    let isOpaque = cutter == nil
    var painted = changes
    if !isOpaque {
      painted = changes.indices.map { reader.visibleColumns(of: canvas, row: $0) }
      rect = Self.bounds(of: painted)
    }
    // Decoders disagree about what lies around a smaller first image, and none takes an empty one.
    if isFirstFrame { rect = PixelRect(columns: 0..<canvas.width, rows: 0..<canvas.height) }
    if rect.isEmpty { rect = PixelRect(columns: 0..<1, rows: 0..<1) }

    strokes.removeAll(keepingCapacity: true)
    reader.tally.removeAll()
    reader.read(
      canvas, columns: { painted[$0] }, rows: rect.rows,
      since: isOpaque && !fillsGaps ? previous : nil, into: { strokes.append($0) },
      // While the row is in the cache.
      afterRow: { [previous, changes] in
        if isOpaque { Self.copy(changes[$0], ofRow: $0, from: canvas, to: previous) }
      })
    if !isOpaque { remember(canvas) }
    isFirstFrame = false
    fillsGaps = false
    reader.tally.markFlat(background.bits)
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
