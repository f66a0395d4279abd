import Drawing
import PixelKernels

/// Paints nodes into one band at a time. It owns the scratch memory, and is the only place that
/// hands pointers to the fill kernel.
final class BandPainter {
  private let grid: Grid
  private let kernels: Kernels
  private let cells: UnsafeMutablePointer<Int32>
  private let marks: UnsafeMutablePointer<UInt64>
  /// A band-high surface for each depth of group.
  private var surfaces: [Bitmap] = []

  /// What is being repainted, and where its pixels go.
  private struct Pass {
    let band: Int
    let spans: [Range<Int>]
    /// The part of the band that shows through the enclosing groups.
    var visible: PixelRect
    var surface: Bitmap
    /// The canvas row that the surface's first row stands for.
    var top: Int
    var depth = 0
  }

  init(grid: Grid, kernels: Kernels) {
    (self.grid, self.kernels) = (grid, kernels)
    let cellsPerRow = (0..<grid.width).inWholeBlocks.count + Kernels.blockWidth
    let (cellCount, wordCount) = (
      cellsPerRow * grid.bandHeight, (cellsPerRow / 512 + 1) * grid.bandHeight
    )
    cells = UnsafeMutableRawPointer.allocate(byteCount: cellCount * 4, alignment: 64)
      .initializeMemory(as: Int32.self, repeating: 0, count: cellCount)
    marks = .allocate(capacity: wordCount)
    marks.initialize(repeating: 0, count: wordCount)
  }

  deinit {
    cells.deallocate()
    marks.deallocate()
  }

  /// Repaints spans of a band from nothing. The spans are in whole blocks.
  func paint(
    _ nodes: [PaintNode], over background: Pixel, band: Int, spans: [Range<Int>],
    into canvas: Bitmap
  ) {
    let visible = PixelRect(columns: (0..<grid.width).inWholeBlocks, rows: grid.rows(ofBand: band))
    paint(
      nodes, over: background,
      in: Pass(band: band, spans: spans, visible: visible, surface: canvas, top: 0))
  }

  private func paint(_ nodes: [PaintNode], over background: Pixel, in pass: Pass) {
    for span in pass.spans {
      let columns = span.clamped(to: pass.visible.columns)
      for y in pass.visible.rows where !columns.isEmpty {
        kernels.clear(
          pass.surface.row(y - pass.top) + columns.lowerBound, columns.count, background.bits)
      }
    }
    for node in nodes where node.bounds.rows.overlaps(pass.visible.rows) { paint(node, in: pass) }
  }

  private func paint(_ node: PaintNode, in pass: Pass) {
    let band = node.edges[band: pass.band]
    let area = PixelRect(
      columns: band.columns.clamped(to: node.bounds.columns).clamped(to: pass.visible.columns),
      rows: node.bounds.rows.clamped(to: pass.visible.rows))
    guard pass.spans.contains(where: area.columns.overlaps) else { return }

    var job = FillJob(
      target: pass.surface.row(area.rows.lowerBound - pass.top), cells: cells, marks: marks)
    (job.rows, job.reach, job.stride) = (area.rows, band.columns, pass.surface.stride)
    (job.isEvenOdd, job.color) = (node.edges.isEvenOdd, node.color.bits)
    if let children = node.children {
      if surfaces.count == pass.depth {
        surfaces.append(Bitmap(width: grid.width, height: grid.bandHeight))
      }
      var inner = pass
      (inner.visible, inner.surface, inner.top) = (area, surfaces[pass.depth], area.rows.lowerBound)
      inner.depth += 1
      paint(children, over: Pixel(bits: 0), in: inner)
      job.source = UnsafePointer(inner.surface.row(0))
    }
    node.edges.edges.withUnsafeBufferPointer { edges in
      job.edges = UnsafeBufferPointer(rebasing: edges[band.edges])
      for span in pass.spans where span.overlaps(area.columns) {
        job.window = span.clamped(to: area.columns)
        kernels.fill(job)
      }
    }
  }
}
