import Drawing
import Geometry

/// The groups that the reconciler is in the middle of, with the nodes that they have so far. Together they
/// are what lies behind the current item, which is what a backdrop blurs.
///
/// If each backdrop painted all of that again, a pile of them would take quadratic time. So after every few
/// backdrops, the nodes so far move into a snapshot, where they are painted only once.
struct OpenGroups {
  private struct OpenGroup {
    /// The nodes that are not in a snapshot yet.
    var nodes: [PaintNode] = []
    /// How many of those have a backdrop.
    var backdropCount = 0
    let clip: EdgeTable?
    let isUnchanged: Bool
    var snapshot: BackdropSnapshot?
  }

  private static var backdropsPerSnapshot: Int { 8 }

  /// Outermost first.
  private var groups: [OpenGroup] = []

  /// Whether each group is put together as it was in the frame before, whatever became of its children.
  var areUnchanged: Bool { groups.allSatisfy(\.isUnchanged) }

  /// It changes when the snapshots are taken at other items. Seams are not closed across a snapshot, so
  /// a backdrop must be painted again then.
  var snapshotSignature: Int { latestSnapshot?.signature ?? 0 }

  private var latestSnapshot: BackdropSnapshot? { groups.last { $0.snapshot != nil }?.snapshot }

  /// The index of the outermost group whose nodes are not all in the latest snapshot.
  private var firstPending: Int { groups.lastIndex { $0.snapshot != nil } ?? 0 }

  mutating func open(clip: EdgeTable?, isUnchanged: Bool) {
    groups.append(OpenGroup(clip: clip, isUnchanged: isUnchanged))
  }

  mutating func close() { groups.removeLast() }

  /// Adds the node of the innermost group's item at `index`.
  mutating func append(_ node: PaintNode, index: Int, id: Int) {
    let last = groups.count - 1
    groups[last].nodes.append(node)
    guard node.content.hasBackdrop else { return }
    groups[last].backdropCount += 1
    let backdropCount = groups[firstPending...].reduce(0) { $0 + $1.backdropCount }
    guard backdropCount >= Self.backdropsPerSnapshot else { return }

    let snapshot = groups[last].snapshot ?? BackdropSnapshot(over: latestSnapshot)
    snapshot.add(pendingNodes, endingAt: [last, index, id])
    groups[last].snapshot = snapshot
    groups[last].nodes = []
    groups[last].backdropCount = 0
  }

  /// Paints what lies behind the current item.
  func pixels(in region: PixelRect, over background: Pixel, on grid: BandGrid, painter: BandPainter)
    -> Bitmap
  {
    let bitmap = Bitmap(width: region.columns.count, height: region.rows.count)
    let snapshot = latestSnapshot?.canvas(
      rows: region.rows, over: background, on: grid, painter: painter)
    if let snapshot {
      for (index, y) in region.rows.enumerated() {
        bitmap.row(index).update(
          from: snapshot.row(y) + region.columns.lowerBound, count: bitmap.width)
      }
    }
    painter.paint(
      pendingNodes, over: snapshot == nil ? background : nil, on: grid, region: region, into: bitmap
    )
    return bitmap
  }

  /// What has to be painted over the latest snapshot. It is seen through the clips around it, but is not
  /// yet faded or masked.
  private var pendingNodes: [PaintNode] {
    var nodes: [PaintNode] = []
    let firstPending = firstPending
    for index in groups.indices.reversed() {
      if index >= firstPending { nodes = groups[index].nodes + nodes }
      guard let clip = groups[index].clip else { continue }
      let clipped = PaintNode(.group(Group([])), toCanvas: .identity)
      clipped.setChildren(nodes)
      clipped.isolate(on: PaintNode.Surface(mode: .replace), within: clip)
      nodes = [clipped]
    }
    return nodes
  }
}

/// A canvas that holds everything up to some item. A band is painted only when a backdrop reads it.
private final class BackdropSnapshot {
  /// The snapshot of an enclosing group, which this one starts from.
  private let base: BackdropSnapshot?
  private var batches: [[PaintNode]] = []
  private var bitmap: Bitmap?
  /// For each band, how many of the batches it shows.
  private var paintedCounts: [Int] = []
  /// A hash of where each batch ends.
  private(set) var signature: Int

  init(over base: BackdropSnapshot?) {
    self.base = base
    signature = base?.signature ?? 1
  }

  func add(_ nodes: [PaintNode], endingAt place: [Int]) {
    batches.append(nodes)
    signature = place.reduce(signature) { $0 &* 1_000_003 &+ $1 }
  }

  /// Only `rows` are sure to be up to date.
  func canvas(rows: Range<Int>, over background: Pixel, on grid: BandGrid, painter: BandPainter)
    -> Bitmap
  {
    let canvas = bitmap ?? Bitmap(width: grid.width, height: grid.height)
    if bitmap == nil { paintedCounts = Array(repeating: 0, count: grid.bandCount) }
    bitmap = canvas
    for band in grid.bands(touching: rows) {
      let rows = grid.rows(ofBand: band)
      if paintedCounts[band] == 0,
        let start = base?.canvas(rows: rows, over: background, on: grid, painter: painter)
      {
        canvas.row(rows.lowerBound).update(
          from: start.row(rows.lowerBound), count: rows.count * canvas.stride)
      }
      for index in paintedCounts[band]..<batches.count {
        painter.paint(
          batches[index], over: index == 0 && base == nil ? background : nil, on: grid, band: band,
          spans: [(0..<grid.width).inWholeBlocks], into: canvas)
      }
      paintedCounts[band] = batches.count
    }
    return canvas
  }
}
