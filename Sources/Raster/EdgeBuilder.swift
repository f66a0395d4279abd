import Drawing
import Errors
import Geometry
import PixelKernels
import PortableMath

/// Turns outlines into edge tables, reusing its memory from one to the next.
///
/// Edges are cut to the canvas and to nothing smaller, so they never depend on what is repainted.
struct EdgeBuilder {
  /// How far a chord may stray from its curve, in pixels. A quarter, as is usual, would be up to 64
  /// levels of coverage, which flickers in motion.
  private static var tolerance: Double { 0.05 }

  /// The memory of a larger shape is given back as soon as it has been used.
  private static var mostPointsKept: Int { 1 << 18 }

  var deadline = Deadline.never
  private var polygons = Polygons()
  private var stroker = Stroker()
  private var strokeCoverage = StrokeCoverage()
  /// Whether any stroke so far has had more dashes in sight than can be drawn.
  private(set) var hasMergedDashes = false
  private var edgesWithoutOverlaps: [Edge] = []

  mutating func table(for outline: Outline, toCanvas: Projection, in grid: BandGrid) -> EdgeTable {
    func plain(_ outline: Outline) -> EdgeTable {
      plainTable(for: outline, toCanvas: toCanvas, in: grid)
    }
    var table = plain(outline)
    switch outline {
    case .boxUnderBorder(let box, let border, let borderOpacity):
      let ring = plain(.ring(outer: box, inner: box.inset(by: border)))
      table.cover = EdgeTable.Cover(ring, opacity: borderOpacity)
    case .clippedRing(let outer, _):
      let cutAway = plain(.clippedRing(outer: outer, inner: outer))
      table.cover = EdgeTable.Cover(cutAway, opacity: 1)
    case .stroke:
      table.opacity = strokeCoverage.opacity
      hasMergedDashes = hasMergedDashes || strokeCoverage.hasTooManyDashes
    case .box, .ring, .interior, .glyphs, .touchedPixels: break
    }
    return table
  }

  /// Without a cover.
  private mutating func plainTable(for outline: Outline, toCanvas: Projection, in grid: BandGrid)
    -> EdgeTable
  {
    polygons.removeAll()
    if toCanvas.isAffine {
      let flattener = Flattener(
        transform: toCanvas.affine, tolerance: Self.tolerance, visible: Bounds(grid.bounds),
        deadline: deadline)
      add(outline, toCanvas: toCanvas, with: flattener)
    } else {
      // Perspective keeps lines straight, so only their ends need to go through it.
      let flattener = Flattener(
        transform: .identity,
        tolerance: Self.tolerance / toCanvas.largestScale(over: outline.bounds), visible: nil,
        deadline: deadline)
      add(outline, toCanvas: toCanvas, with: flattener)
      polygons = polygons.projected(by: toCanvas)
    }
    guard !deadline.hasPassed else { return EdgeTable() }
    if polygons.points.count > Self.mostPointsKept { stroker = Stroker() }
    var isEvenOdd = false
    if case .interior(_, .evenOdd) = outline { isEvenOdd = true }

    // Cutting a line at both sides of the canvas makes at most three edges of it. The part of the buffer
    // that is never written takes no memory.
    return withUnsafeTemporaryAllocation(of: Edge.self, capacity: 3 * polygons.points.count) {
      buffer in
      var writer = EdgeWriter(buffer: buffer, size: grid.bounds.size)
      guard writer.add(polygons) else { return EdgeTable() }
      if polygons.points.count > Self.mostPointsKept { polygons = Polygons() }
      let written = UnsafeBufferPointer(rebasing: buffer[..<writer.count])
      defer { if edgesWithoutOverlaps.count > Self.mostPointsKept { edgesWithoutOverlaps = [] } }
      guard outline.needsOverlapsRemoved,
        OverlapRemover.findOutline(of: written, isEvenOdd: isEvenOdd, into: &edgesWithoutOverlaps)
      else { return EdgeTable(written, isEvenOdd: isEvenOdd, grid: grid) }
      return edgesWithoutOverlaps.withUnsafeBufferPointer {
        EdgeTable($0, isEvenOdd: false, grid: grid)
      }
    }
  }

  mutating func table(for rect: PixelRect, in grid: BandGrid) -> EdgeTable {
    table(for: .box(RoundedRect(rect.rect)), toCanvas: .identity, in: grid)
  }

  private mutating func add(_ outline: Outline, toCanvas: Projection, with flattener: Flattener) {
    /// A pixel's diagonal and a little more, in the outline's units.
    var margin: Double { 1.5 * toCanvas.pixelSize(over: outline.bounds) }
    switch outline {
    case .box(let box), .boxUnderBorder(let box, _, _):
      flattener.add(box, to: &polygons)
    case .ring(let outer, let inner):
      flattener.add(outer, to: &polygons)
      flattener.add(inner, asHole: true, to: &polygons)
    case .touchedPixels(let rect):
      flattener.add(RoundedRect(rect.inset(by: -margin)), to: &polygons)
    case .clippedRing(let outer, let inner):
      flattener.add(RoundedRect(outer.rect.inset(by: -margin)), to: &polygons)
      flattener.add(inner, asHole: true, to: &polygons)
    case .interior(let path, _), .glyphs(let path):
      // An `AxisAlignedBox` counts on running clockwise, as a box does.
      if let rect = path.rect { return flattener.add(RoundedRect(rect), to: &polygons) }
      flattener.add(path, to: &polygons)
    case .stroke(let path, let style):
      strokeCoverage = stroker.add(
        path, style: style, transform: flattener.transform, tolerance: flattener.tolerance,
        visible: flattener.visible, deadline: deadline, to: &polygons)
    }
  }
}

extension Outline {
  /// Whether it goes through `OverlapRemover`. The solid stroke of a single curve does not: that
  /// would cost more than making it, and could only change the few pixels where it crosses itself.
  fileprivate var needsOverlapsRemoved: Bool {
    switch self {
    case .stroke(let path, let style): !path.isSingleCurve || !style.dashPattern.isEmpty
    case .interior(let path, _): !path.isStarShaped
    case .box, .ring, .glyphs, .touchedPixels, .clippedRing, .boxUnderBorder: false
    }
  }
}

/// Cuts lines to the canvas and rounds them to fixed point.
private struct EdgeWriter {
  let buffer: UnsafeMutableBufferPointer<Edge>
  let size: Point
  var count = 0

  /// Returns false if a point is not a usable number; such a shape has no place to be drawn.
  mutating func add(_ polygons: Polygons) -> Bool {
    polygons.points.withUnsafeBufferPointer { points in
      var start = 0
      for end in polygons.ends {
        var previous = points[end - 1]
        var wasInside = contains(previous)
        for index in start..<end {
          let point = points[index]
          let isInside = contains(points[index])
          if isInside && wasInside {
            addInside(previous, point)
          } else {
            guard abs(point.x) < 1e100, abs(point.y) < 1e100 else { return false }
            addCrossing(previous, point)
          }
          previous = point
          wasInside = isInside
        }
        start = end
      }
      return true
    }
  }

  private func contains(_ point: Point) -> Bool {
    point.x >= 0 && point.x <= size.x && point.y >= 0 && point.y <= size.y
  }

  @inline(__always)
  private mutating func addInside(_ a: Point, _ b: Point) {
    let edge = Edge(
      x0: Edge.fixed(a.x), y0: Edge.fixed(a.y), x1: Edge.fixed(b.x), y1: Edge.fixed(b.y))
    buffer[count] = edge
    count &+= edge.y0 == edge.y1 ? 0 : 1
  }

  /// Drops what is above or below the canvas. What is beside it still changes the winding, so it
  /// is moved onto that side.
  private mutating func addCrossing(_ a: Point, _ b: Point) {
    let startY = a.y.clamped(to: 0...size.y)
    let endY = b.y.clamped(to: 0...size.y)
    guard startY != endY else { return }
    func x(at y: Double) -> Double { a.x.lerp(to: b.x, by: (y - a.y) / (b.y - a.y)) }
    let start = Point(x(at: startY), startY)
    let end = Point(x(at: endY), endY)

    let enterX = start.x.clamped(to: 0...size.x)
    let leaveX = end.x.clamped(to: 0...size.x)
    guard enterX != leaveX else { return addInside(Point(enterX, startY), Point(enterX, endY)) }
    func point(at x: Double) -> Point {
      let y = startY.lerp(to: endY, by: ((x - start.x) / (end.x - start.x)).clamped(to: 0...1))
      return Point(x, y.clamped(to: 0...size.y))
    }
    let enter = point(at: enterX)
    let leave = point(at: leaveX)
    addInside(Point(enterX, startY), enter)
    addInside(enter, leave)
    addInside(leave, Point(leaveX, endY))
  }
}
