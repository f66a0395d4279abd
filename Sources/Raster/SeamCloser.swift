import Drawing
import PixelKernels

/// Corrects the coverage of axis-aligned boxes in the pixels that their sides share.
///
/// Blending takes a coverage for a translucency. So if two boxes each cover half of a pixel, a
/// quarter of the background still shows, and their joint is a seam. The cure is to paint each box
/// with its share of what the opaque boxes in front of it leave uncovered: the front box with a
/// half, and the one behind with all that is left. Each colour then counts by exactly the area in
/// which it can be seen. Nothing is moved, so motion stays smooth.
///
/// The boxes are visited from front to back, before a band is painted. A pixel's corrections depend
/// only on the boxes that touch it, so they never depend on what else is repainted.
struct SeamCloser {
  /// What the axis-aligned clips around a node let through.
  private struct ClipRegion {
    var rect = FixedRect.everywhere
    var roundedCorners: [PixelRect] = []
  }

  private var uncovered = UncoveredParts()
  private var area = PixelRect.empty
  /// Nodes that are faded, masked or blended together. They hide one another, but nothing else.
  private var waiting: [(nodes: [PaintNode], clip: ClipRegion)] = []

  /// Sets the `corrections` of every box that is painted in `area`.
  mutating func correctBoxes(in nodes: [PaintNode], area: PixelRect) {
    self.area = area
    waiting.append((nodes, ClipRegion()))
    while let picture = waiting.popLast() {
      uncovered.reset(to: area)
      visit(picture.nodes, in: picture.clip)
    }
  }

  private mutating func visit(_ nodes: [PaintNode], in clip: ClipRegion) {
    for node in nodes.reversed() where node.bounds.rows.overlaps(area.rows) {
      let shown = node.bounds.intersection(area)
      guard !shown.isEmpty else { continue }
      if let box = node.box { correct(box, in: clip, area: shown) }
      if let surface = node.surface {
        visitContents(of: node, on: surface, in: clip)
      } else {
        visit(node.childrenWithBoxes, in: clip)
      }
    }
  }

  private mutating func visitContents(
    of node: PaintNode, on surface: PaintNode.Surface, in outerClip: ClipRegion
  ) {
    var clip = outerClip
    if let box = node.box {
      clip.rect = clip.rect.intersection(box.outer)
      clip.roundedCorners += box.roundedCorners
    }
    if node.box != nil, surface.onlyClips {
      visit(node.childrenWithBoxes, in: clip)
    } else {
      waiting.append((node.childrenWithBoxes, clip))
    }
    if let mask = surface.mask { waiting.append((mask, ClipRegion())) }
  }

  /// Goes along those sides of a box that lie within pixels, not between them.
  private mutating func correct(_ box: AxisAlignedBox, in clip: ClipRegion, area: PixelRect) {
    box.corrections.removeAll(keepingCapacity: true)
    box.outer.intersection(clip.rect).forEachLineOfPartlyCoveredPixels { side in
      guard side.rows.overlaps(area.rows), side.columns.overlaps(area.columns) else { return }
      var rest = side.trimmed(by: box.roundedCorners).trimmed(by: clip.roundedCorners)
        .intersection(area)
      while !rest.isEmpty {
        let even = rest.start(beforeSidesOf: box.inner)
        let (run, part) = uncovered.firstRun(of: even)
        correct(box, in: clip.rect, run: run, part: part)
        rest = rest.trimmed(by: CollectionOfOne(run))
      }
    }
  }

  /// For a run of pixels that are all alike.
  private mutating func correct(
    _ box: AxisAlignedBox, in clip: FixedRect, run: PixelRect, part: UncoveredParts.Number
  ) {
    func inPixel(_ rect: FixedRect) -> FixedRect {
      rect.relative(toColumn: run.columns.lowerBound, row: run.rows.lowerBound).intersection(.pixel)
    }
    let clip = inPixel(clip)
    let outer = inPixel(box.outer)
    let inner = inPixel(box.inner)
    let visibleArea = uncovered.area(of: part, within: outer.intersection(clip))
    let wanted = box.coverage(
      ofArea: uncovered.area(of: part, within: clip), outerArea: visibleArea,
      innerArea: uncovered.area(of: part, within: inner.intersection(clip)))
    let uncorrected = box.coverage(
      ofArea: FixedRect.pixel.area, outerArea: outer.area, innerArea: inner.area)
    if wanted != uncorrected {
      box.corrections.append(
        CoverageCorrection(
          columns: run.columns, rows: run.rows, share: (wanted - uncorrected) * Double(box.winding))
      )
    }
    if box.isOpaque, visibleArea > 0 {
      uncovered.cover(outer.intersection(clip), except: box.isHollow ? inner : nil, in: run)
    }
  }
}

extension FixedRect {
  /// Visits rows and columns that hold each partly covered pixel once. The corner pixels come
  /// singly, so that the rectangle covers all the pixels of a line alike.
  fileprivate func forEachLineOfPartlyCoveredPixels(_ visit: (PixelRect) -> Void) {
    /// The first pixel if it is partly covered, the wholly covered ones, and likewise the last.
    func forEachStretch(from low: Int, to high: Int, _ visit: (Range<Int>, Bool) -> Void) {
      let firstWhole = (low + 255) >> 8
      let endOfWhole = max(firstWhole, high >> 8)
      if low >> 8 < firstWhole { visit(low >> 8..<firstWhole, false) }
      if firstWhole < endOfWhole { visit(firstWhole..<endOfWhole, true) }
      if endOfWhole << 8 < high { visit(endOfWhole..<endOfWhole + 1, false) }
    }
    guard !isEmpty else { return }
    forEachStretch(from: top, to: bottom) { rows, isWholeHeight in
      forEachStretch(from: left, to: right) { columns, isWholeWidth in
        if !isWholeHeight || !isWholeWidth { visit(PixelRect(columns: columns, rows: rows)) }
      }
    }
  }
}

/// For a single row or a single column.
extension PixelRect {
  /// Without the ends that lie in some rectangles.
  fileprivate func trimmed(by ends: some Sequence<PixelRect>) -> PixelRect {
    ends.reduce(self) { line, end in
      guard line.rows.overlaps(end.rows), line.columns.overlaps(end.columns) else { return line }
      return line.rows.count == 1
        ? PixelRect(columns: line.columns.trimmed(by: end.columns), rows: line.rows)
        : PixelRect(columns: line.columns, rows: line.rows.trimmed(by: end.rows))
    }
  }

  /// The pixels at its start that `rect` covers alike.
  fileprivate func start(beforeSidesOf rect: FixedRect) -> PixelRect {
    guard !rect.isEmpty else { return self }
    return PixelRect(
      columns: columns.start(before: rect.left).start(before: rect.right),
      rows: rows.start(before: rect.top).start(before: rect.bottom))
  }
}

extension Range<Int> {
  fileprivate func trimmed(by end: Range<Int>) -> Range<Int> {
    end.lowerBound <= lowerBound
      ? Swift.min(end.upperBound, upperBound)..<upperBound : lowerBound..<end.lowerBound
  }

  /// The pixels before the one that holds a fixed-point coordinate, or that one if it is the first.
  fileprivate func start(before coordinate: Int) -> Range<Int> {
    let pixel = coordinate >> 8
    return contains(pixel) ? lowerBound..<Swift.max(pixel, lowerBound + 1) : self
  }
}
