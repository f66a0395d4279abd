import CMemory
import Drawing
import Errors
import PixelKernels

/// Paints nodes into one band at a time. It owns the scratch memory, and is the only place that
/// hands pointers to the fill kernel.
final class BandPainter {
  var deadline = Deadline.never
  private let kernels: Kernels
  /// The largest band that the memory below has room for.
  private var room = (width: 0, height: 0)
  /// Allocated by the first fill, so that a painter that is waiting for a nested picture holds none.
  private var cellMemory: CellMemory?
  /// A band-high surface for each depth of group.
  private var surfaces: [Bitmap] = []
  private var seamCloser = SeamCloser()
  /// For the pictures that are drawn in the middle of painting.
  private let pictures: PictureCache

  /// What is being repainted, and where its pixels go.
  private struct Pass {
    let band: Int
    var spans: [Range<Int>]
    /// The part of the band that shows through the enclosing groups.
    var visible: PixelRect
    /// Column 0 of the first visible row, which need not itself lie in the target.
    var origin: Kernels.TargetPixels
    var stride: Int
    /// How many of the surfaces are in use.
    var depth = 0

    func row(_ y: Int) -> Kernels.TargetPixels { origin + (y - visible.rows.lowerBound) * stride }

    /// Nil if nothing is left.
    func narrowed(to strip: MaskRegion.Strip) -> Pass? {
      guard strip.rows.overlaps(visible.rows) else { return nil }
      var pass = self
      pass.visible.rows = strip.rows.clamped(to: visible.rows)
      pass.origin = row(pass.visible.rows.lowerBound)
      pass.spans = spans.flatMap { span in strip.spans.lazy.filter(span.overlaps).map(span.clamped)
      }
      return pass.spans.isEmpty ? nil : pass
    }

    func forEachVisibleRun(_ visit: (_ y: Int, _ columns: Range<Int>) -> Void) {
      for span in spans {
        let columns = span.clamped(to: visible.columns)
        for y in visible.rows where !columns.isEmpty { visit(y, columns) }
      }
    }
  }

  init(kernels: Kernels, pictures: PictureCache) {
    self.kernels = kernels
    self.pictures = pictures
  }

  deinit { cellMemory?.deallocate() }

  /// Paints spans of a band, which are in whole blocks.
  /// - Parameter background: Nil to paint over what the canvas holds.
  func paint(
    _ nodes: [PaintNode], over background: Pixel?, on grid: BandGrid, band: Int,
    spans: [Range<Int>],
    into canvas: Bitmap
  ) {
    makeRoom(width: grid.width, height: min(grid.bandHeight, grid.height))
    let visible = PixelRect(columns: (0..<grid.width).inWholeBlocks, rows: grid.rows(ofBand: band))
    let origin = canvas.row(visible.rows.lowerBound)
    let pass = Pass(
      band: band, spans: spans, visible: visible, origin: origin, stride: canvas.stride)
    closeSeams(between: nodes, on: grid, in: pass)
    paint(nodes, over: background, in: pass)
  }

  /// Paints a region, which starts on a whole block, into a bitmap of its size.
  /// - Parameter background: Nil to paint over what the bitmap holds.
  func paint(
    _ nodes: [PaintNode], over background: Pixel?, on grid: BandGrid, region: PixelRect,
    into bitmap: Bitmap
  ) {
    precondition(
      region.columns.lowerBound.isMultiple(of: Kernels.blockWidth)
        && (bitmap.width, bitmap.height) == (region.columns.count, region.rows.count))
    makeRoom(width: grid.width, height: min(grid.bandHeight, region.rows.count))
    let columns = region.columns.inWholeBlocks
    for band in grid.bands(touching: region.rows) where !deadline.hasPassed {
      let rows = grid.rows(ofBand: band).clamped(to: region.rows)
      let pass = Pass(
        band: band, spans: [columns], visible: PixelRect(columns: columns, rows: rows),
        origin: bitmap.row(rows.lowerBound - region.rows.lowerBound) - columns.lowerBound,
        stride: bitmap.stride)
      closeSeams(between: nodes, on: grid, in: pass)
      paint(nodes, over: background, in: pass)
    }
  }

  private func closeSeams(between nodes: [PaintNode], on grid: BandGrid, in pass: Pass) {
    let columns = pass.spans.reduce(0..<0) { $0.spanning($1) }.clamped(to: 0..<grid.width)
    seamCloser.correctBoxes(in: nodes, area: PixelRect(columns: columns, rows: pass.visible.rows))
  }

  private func paint(_ nodes: [PaintNode], over background: Pixel?, in pass: Pass) {
    if let background {
      pass.forEachVisibleRun { y, columns in
        kernels.clear(pass.row(y) + columns.lowerBound, columns.count, background.bits)
      }
    }
    paint(nodes, in: pass)
  }

  private func paint(_ nodes: [PaintNode], in pass: Pass) {
    for node in nodes where node.bounds.rows.overlaps(pass.visible.rows) { paint(node, in: pass) }
  }

  private func paint(_ node: PaintNode, in pass: Pass) {
    if !node.fillsItsEdges {
      let entries = node.childEntries
      let children = node.children
      let visible = pass.visible.rows
      // Each child is painted one step late, which gives its data time to arrive.
      var waiting: Int?
      for index in entries.indices where entries[index].rows.overlaps(visible) {
        entries[index].prefetch()
        if let waiting { paint(children[waiting], in: pass) }
        waiting = index
      }
      if let waiting { paint(children[waiting], in: pass) }
    } else if let strips = node.surface?.maskRegion?[band: pass.band] {
      for strip in strips where strip.rows.overlaps(node.bounds.rows) {
        if let pass = pass.narrowed(to: strip) { fill(node, in: pass) }
      }
    } else {
      fill(node, in: pass)
    }
  }

  private func fill(_ node: PaintNode, in pass: Pass) {
    let band = node.edges[band: pass.band]
    let area = PixelRect(
      columns: band.columns.clamped(to: node.bounds.columns).clamped(to: pass.visible.columns),
      rows: node.bounds.rows.clamped(to: pass.visible.rows))
    guard !area.isEmpty, pass.spans.contains(where: area.columns.overlaps) else { return }
    switch node.paint {
    case .ready(let paint): fill(node, area: area, with: paint.kernelPaint, in: pass)
    case .deferred(let make):
      let spareScratch = RasterScratch(kernels: kernels, pictures: pictures)
      spareScratch.deadline = deadline
      guard !deadline.hasPassed, let paint = make(spareScratch) else { return }
      withExtendedLifetime(paint) { fill(node, area: area, with: paint.kernelPaint, in: pass) }
    case nil:
      guard let kernelPaint = paintOffscreen(node, area: area, in: pass) else { return }
      fill(node, area: area, with: kernelPaint, in: pass)
    }
  }

  private func fill(
    _ node: PaintNode, area: PixelRect, with kernelPaint: KernelPaint, in pass: Pass
  ) {
    let band = node.edges[band: pass.band]
    let memory = cellMemory ?? CellMemory(width: room.width, height: room.height)
    cellMemory = memory
    var job = FillJob(
      target: pass.row(area.rows.lowerBound), cells: memory.cells, marks: memory.marks)
    job.rows = area.rows
    job.edgeColumns = band.columns
    job.stride = pass.stride
    job.isEvenOdd = node.edges.isEvenOdd
    job.paint = kernelPaint
    node.edges.edges.withUnsafeBufferPointer { edges in
      job.edges = UnsafeBufferPointer(rebasing: edges[band.edges])
      (node.box?.corrections ?? []).withUnsafeBufferPointer { corrections in
        job.corrections = corrections
        guard let cover = node.edges.cover, cover.table.bounds.rows.overlaps(area.rows) else {
          return run(&job, over: area.columns, in: pass)
        }
        let coverBand = cover.table[band: pass.band]
        cover.table.edges.withUnsafeBufferPointer { coverEdges in
          job.coverEdges = UnsafeBufferPointer(rebasing: coverEdges[coverBand.edges])
          job.coverOpacity = cover.opacity
          job.edgeColumns = job.edgeColumns.spanning(coverBand.columns)
          run(&job, over: area.columns, in: pass)
        }
      }
    }
  }

  private func run(_ job: inout FillJob, over columns: Range<Int>, in pass: Pass) {
    for span in pass.spans where span.overlaps(columns) {
      job.window = span.clamped(to: columns)
      kernels.fill(job)
    }
  }

  /// Paints a group's children and its mask on surfaces, and returns those as a paint.
  private func paintOffscreen(_ node: PaintNode, area: PixelRect, in pass: Pass) -> KernelPaint? {
    guard let surface = node.surface else { return nil }
    func deeper(than outer: Pass) -> Pass {
      if surfaces.count == outer.depth {
        surfaces.append(Bitmap(width: room.width, height: room.height))
      }
      let bitmap = surfaces[outer.depth]
      return Pass(
        band: pass.band, spans: pass.spans, visible: area, origin: bitmap.row(0),
        stride: bitmap.stride, depth: outer.depth + 1)
    }
    let inner = deeper(than: pass)
    if case .replace = surface.mode {
      inner.forEachVisibleRun { y, columns in
        (inner.row(y) + columns.lowerBound).update(
          from: pass.row(y) + columns.lowerBound, count: columns.count)
      }
      paint(node.children, in: inner)
    } else {
      paint(node.children, over: Pixel(bits: 0), in: inner)
    }
    let mask = surface.mask.map { nodes in
      let masking = deeper(than: inner)
      paint(nodes, over: Pixel(bits: 0), in: masking)
      return UnsafePointer(masking.origin)
    }
    var kernelPaint = KernelSurface(
      pixels: inner.origin, mask: mask, stride: inner.stride, opacity: surface.opacity,
      mode: surface.mode)
    kernelPaint.usesLuma = surface.maskMode == .luma || surface.maskMode == .invertedLuma
    kernelPaint.invertsMask = surface.maskMode.isInverted
    return .surface(kernelPaint)
  }

  private func makeRoom(width: Int, height: Int) {
    guard width > room.width || height > room.height else { return }
    room = (max(room.width, width), max(room.height, height))
    cellMemory?.deallocate()
    cellMemory = nil
    surfaces = []
  }
}

/// The zeroed memory that a `FillJob` needs, for a band of some size.
private struct CellMemory {
  let cells: UnsafeMutablePointer<Int32>
  let marks: UnsafeMutablePointer<UInt64>
  private let memory: UnsafeMutableRawPointer

  init(width: Int, height: Int) {
    let cacheLine = 64
    let cellsPerRow = (0..<width).inWholeBlocks.count + Kernels.blockWidth
    // A shape's rows, and those of its cover.
    let rowCount = 2 * height
    let cellCount = cellsPerRow * rowCount
    // A row has 32 bytes of marks, or four words, for each 256 cells.
    let wordCount = (cellsPerRow / 256 + 1) * 4 * rowCount
    guard let memory = memory_allocate_zeroed(4 * cellCount + 8 * wordCount + cacheLine) else {
      fatalError("out of memory")
    }
    self.memory = memory
    let start = memory + (-Int(bitPattern: memory) & (cacheLine - 1))
    cells = start.bindMemory(to: Int32.self, capacity: cellCount)
    marks = (start + 4 * cellCount).bindMemory(to: UInt64.self, capacity: wordCount)
  }

  func deallocate() { memory_free(memory) }
}
