import Drawing
import Geometry
import PixelKernels
import PortableMath

/// Turns shapes into edge tables, reusing its memory from one to the next.
///
/// Edges are cut to the canvas and to nothing smaller, so they never depend on what is repainted.
struct EdgeBuilder {
  /// How far a chord may stray from its curve, in pixels. A quarter, as is usual, would be up to 64
  /// levels of coverage, which flickers in motion.
  private static var tolerance: Double { 0.05 }

  private let grid: Grid
  private var polygons = Polygons()
  private var stroker = Stroker()
  private var edges: [Edge] = []

  init(grid: Grid) {
    self.grid = grid
  }

  mutating func table(for shape: Shape) -> EdgeTable {
    polygons.removeAll()
    let flattener = Flattener(
      transform: shape.transform, tolerance: Self.tolerance, visible: grid.bounds)
    var isEvenOdd = false
    switch shape.outline {
    case .box(let box):
      flattener.add(box, to: &polygons)
    case .ring(let outer, let inner):
      flattener.add(outer, to: &polygons)
      flattener.add(inner, asHole: true, to: &polygons)
    case .interior(let path, let rule):
      flattener.add(path, to: &polygons)
      isEvenOdd = rule == .evenOdd
    case .stroke(let path, let style):
      stroker.add(
        path, style: style, transform: shape.transform, tolerance: Self.tolerance, to: &polygons)
    }

    // Cutting a line at both sides of the canvas makes at most three edges of it.
    let room = 3 * polygons.points.count
    if edges.count < room {
      edges = Array(repeating: Edge(x0: 0, y0: 0, x1: 0, y1: 0), count: 2 * room)
    }
    return edges.withUnsafeMutableBufferPointer { [grid, polygons] buffer in
      var writer = EdgeWriter(buffer: buffer, size: grid.bounds.size)
      guard writer.add(polygons) else { return EdgeTable() }
      return EdgeTable(
        UnsafeBufferPointer(rebasing: buffer[..<writer.count]), isEvenOdd: isEvenOdd, grid: grid)
    }
  }

  mutating func table(for rect: PixelRect) -> EdgeTable {
    let box = Rect(
      Double(rect.columns.lowerBound), Double(rect.rows.lowerBound), Double(rect.columns.count),
      Double(rect.rows.count))
    return table(for: Shape(.box(RoundedRect(box))))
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
          let (point, isInside) = (points[index], contains(points[index]))
          if isInside && wasInside {
            addInside(previous, point)
          } else {
            guard abs(point.x) < 1e100, abs(point.y) < 1e100 else { return false }
            addCrossing(previous, point)
          }
          (previous, wasInside) = (point, isInside)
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
    // Adding 1.5 × 2⁴⁴ leaves the value, rounded to 256ths, in the low bits.
    func fixed(_ value: Double) -> Int32 {
      Int32(truncatingIfNeeded: (value + 0x1.8p44).bitPattern)
    }
    let edge = Edge(x0: fixed(a.x), y0: fixed(a.y), x1: fixed(b.x), y1: fixed(b.y))
    buffer[count] = edge
    count &+= edge.y0 == edge.y1 ? 0 : 1
  }

  /// Drops what is above or below the canvas. What is beside it still changes the winding, so it
  /// is moved onto that side.
  private mutating func addCrossing(_ a: Point, _ b: Point) {
    let (startY, endY) = (a.y.clamped(to: 0...size.y), b.y.clamped(to: 0...size.y))
    guard startY != endY else { return }
    func x(at y: Double) -> Double { a.x.mixed(with: b.x, by: (y - a.y) / (b.y - a.y)) }
    let (start, end) = (Point(x(at: startY), startY), Point(x(at: endY), endY))

    let (enterX, leaveX) = (start.x.clamped(to: 0...size.x), end.x.clamped(to: 0...size.x))
    guard enterX != leaveX else { return addInside(Point(enterX, startY), Point(enterX, endY)) }
    func point(at x: Double) -> Point {
      let y = startY.mixed(with: endY, by: ((x - start.x) / (end.x - start.x)).clamped(to: 0...1))
      return Point(x, y.clamped(to: 0...size.y))
    }
    let (enter, leave) = (point(at: enterX), point(at: leaveX))
    addInside(Point(enterX, startY), enter)
    addInside(enter, leave)
    addInside(leave, Point(leaveX, endY))
  }
}
