/// Closed outlines made of straight lines: what every shape becomes before it is filled.
package struct Polygons {
  package var points: [Point] = []
  /// Where each outline ends in `points`. Its last point connects back to its first.
  package private(set) var ends: [Int] = []

  package init() {}

  package mutating func removeAll() {
    points.removeAll(keepingCapacity: true)
    ends.removeAll(keepingCapacity: true)
  }

  /// Ends the outline made of the points added since the last one.
  package mutating func close() {
    if points.count > ends.last ?? 0 { ends.append(points.count) }
  }
}
