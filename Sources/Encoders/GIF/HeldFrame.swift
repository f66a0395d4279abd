import Drawing
import PixelKernels

/// A copy of the latest frame, and which of its pixels an image has to paint.
///
/// Over an opaque background those are the ones that differ from the frame before. Otherwise they are all that are
/// visible, because a GIF's pixels turn clear again only when a whole image is disposed of.
struct HeldFrame {
  let pixels: BorderedBitmap
  private(set) var hasFrame = false
  /// The bounds of all that is to be painted. It is nil if the frame looks like the one before.
  private(set) var rect: PixelRect?
  /// The opaque colours that the frame's shapes are filled with, and that of the background.
  private(set) var solidColors: [UInt32] = []

  private let kernels: Kernels
  private var thresholder: AlphaThresholder?
  private let background: Pixel
  private let paintsAll: Bool
  private let clearRow: Bitmap
  private let masks: ZeroedBuffer<UInt8>
  private let blocksPerRow: Int
  /// For each row, the columns from the first to the last that differs from the frame before.
  private var changedSpans: [Range<Int>]
  /// For each row, the columns from the first visible pixel to the last. They are found only if all visible pixels are to be painted.
  private var visibleSpans: [Range<Int>]

  /// - Parameter paintsAll: Whether all visible pixels count, and not only those that have changed.
  init(clip: Clip, matte: Color?, paintsAll: Bool, kernels: Kernels) {
    thresholder = AlphaThresholder(clip: clip, matte: matte, kernels: kernels)
    self.paintsAll = paintsAll
    self.kernels = kernels
    background = clip.background
    pixels = BorderedBitmap(width: clip.width, height: clip.height)
    clearRow = Bitmap(width: clip.width, height: 1)
    blocksPerRow = (clip.width + 7) / 8
    masks = ZeroedBuffer(zeroed: blocksPerRow * clip.height)
    changedSpans = Array(repeating: 0..<0, count: clip.height)
    visibleSpans = changedSpans
  }

  /// Whether a partly clear pixel has been made clear or opaque.
  var hasLostAlpha: Bool { thresholder?.hasLostAlpha ?? false }

  @inline(__always)
  func changes(inRow y: Int) -> RowChanges {
    let span = paintsAll ? visibleSpans[y] : changedSpans[y]
    let blocks = span.isEmpty ? span : span.lowerBound >> 3..<(span.upperBound + 7) >> 3
    return RowChanges(masks: masks.start + y * blocksPerRow, blocks: blocks)
  }

  mutating func hold(_ frame: RenderedFrame) {
    let canvas = thresholder?.cut(frame) ?? frame.canvas
    findChangedSpans(in: canvas, within: frame.damage)
    // The first image fills the canvas, because decoders disagree about what lies around a smaller one.
    let isFirstFrame = !hasFrame
    hasFrame = true
    rect =
      isFirstFrame
      ? canvas.rect
      : Self.bounds(of: changedSpans)
    guard rect != nil || paintsAll else { return }
    solidColors = [background.bits]
    addSolidColors(of: frame.list.items)
    for y in 0..<canvas.height { hold(row: y, of: canvas) }
    if paintsAll, !isFirstFrame, rect != nil {
      // No decoder accepts an empty image.
      rect = Self.bounds(of: visibleSpans) ?? PixelRect(columns: 0..<1, rows: 0..<1)
    }
  }

  @inline(__always)
  private mutating func hold(row y: Int, of canvas: Bitmap) {
    let row = canvas.row(y)
    let held = pixels.row(y)
    if paintsAll { visibleSpans[y] = kernels.findChange(row, clearRow.row(0), canvas.width) }
    if case let changes = changes(inRow: y), !changes.blocks.isEmpty {
      kernels.markChanges(row, paintsAll ? clearRow.row(0) : held, canvas.width, changes)
    }
    if case let span = changedSpans[y], !span.isEmpty {
      (held + span.lowerBound).update(from: row + span.lowerBound, count: span.count)
    }
  }

  private static func bounds(of spans: [Range<Int>]) -> PixelRect? {
    guard let top = spans.firstIndex(where: { !$0.isEmpty }),
      let bottom = spans.lastIndex(where: { !$0.isEmpty })
    else { return nil }
    return PixelRect(
      columns: spans[top...bottom].reduce(0..<0) { $0.spanning($1) }, rows: top..<bottom + 1)
  }

  private mutating func findChangedSpans(in canvas: Bitmap, within damage: [PixelRect]) {
    changedSpans.withUnsafeMutableBufferPointer { [findChange = kernels.findChange, pixels] spans in
      spans.update(repeating: 0..<0)
      for rect in damage {
        let x = rect.columns.lowerBound
        for y in rect.rows {
          let found = findChange(canvas.row(y) + x, pixels.row(y) + x, rect.columns.count)
          spans[y] = spans[y].spanning(found.lowerBound + x..<found.upperBound + x)
        }
      }
    }
  }

  private mutating func addSolidColors(of items: [DisplayItem]) {
    for index in items.indices {
      switch items[index].content {
      case .fill(_, .color(let color)) where color.isOpaque: solidColors.append(color.pixel().bits)
      case .group(let group) where group.opacity == 1: addSolidColors(of: group.items)
      case .dropShadow(let blur, _): addSolidColors(of: blur.source.items)
      default: break
      }
    }
  }
}
