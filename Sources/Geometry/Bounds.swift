/// An upright box that holds some points, or nothing.
package struct Bounds: Equatable, Sendable {
  package var low: Point
  package var high: Point

  package init(low: Point, high: Point) {
    self.low = low
    self.high = high
  }

  package init(_ rect: Rect) {
    self.init(low: rect.origin, high: rect.origin + rect.size)
  }

  package static var empty: Bounds {
    Bounds(low: Point(.infinity, .infinity), high: Point(-.infinity, -.infinity))
  }

  /// Finite, so that it can be transformed like any other.
  package static var everywhere: Bounds {
    Bounds(low: Point(-1e30, -1e30), high: Point(1e30, 1e30))
  }

  package var isEmpty: Bool { !(low.x <= high.x && low.y <= high.y) }
  package var rect: Rect { Rect(origin: low, size: high - low) }
  package var area: Double { isEmpty ? 0 : (high.x - low.x) * (high.y - low.y) }
  /// False for a line or a point too, which are not empty.
  package var hasArea: Bool { low.x < high.x && low.y < high.y }

  package mutating func include(_ point: Point) {
    self = union(Bounds(low: point, high: point))
  }

  package func union(_ other: Bounds) -> Bounds {
    Bounds(
      low: Point(min(low.x, other.low.x), min(low.y, other.low.y)),
      high: Point(max(high.x, other.high.x), max(high.y, other.high.y)))
  }

  package func intersection(_ other: Bounds) -> Bounds {
    let shared = Bounds(
      low: Point(max(low.x, other.low.x), max(low.y, other.low.y)),
      high: Point(min(high.x, other.high.x), min(high.y, other.high.y)))
    return shared.isEmpty ? .empty : shared
  }

  package func contains(_ other: Bounds) -> Bool { union(other) == self }

  package func grown(by margin: Point) -> Bounds {
    isEmpty ? .empty : Bounds(low: low - margin, high: high + margin)
  }

  package func grown(by margin: Double) -> Bounds { grown(by: Point(margin, margin)) }

  func forEachCorner(_ visit: (Point) -> Void) {
    visit(low)
    visit(Point(high.x, low.y))
    visit(high)
    visit(Point(low.x, high.y))
  }
}
