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

  /// The outlines in perspective, with what is behind the eye cut off by Sutherland and Hodgman's
  /// algorithm ("Reentrant polygon clipping", 1974).
  package func projected(by map: Projection) -> Polygons {
    var result = Polygons()
    var start = 0
    for end in ends {
      var previous = points[end - 1]
      for point in points[start..<end] {
        let before = map.weight(at: previous) - Projection.smallestWeight
        let after = map.weight(at: point) - Projection.smallestWeight
        if (before > 0) != (after > 0) {
          let crossing = previous.lerp(to: point, by: before / (before - after))
          result.points.append(map.affine.apply(to: crossing) * (1 / Projection.smallestWeight))
        }
        if after > 0 { result.points.append(map.apply(to: point)) }
        previous = point
      }
      result.close()
      start = end
    }
    return result
  }

  /// Quicker than appending one by one, which checks for room each time.
  @inline(__always)
  mutating func add(count: Int, _ point: (Int) -> Point) {
    let start = points.count
    points += repeatElement(.zero, count: count)
    points.withUnsafeMutableBufferPointer { points in
      for index in 0..<count { points[start &+ index] = point(index) }
    }
  }

  /// Ends the outline made of the points added since the last one.
  package mutating func close() {
    if points.count > ends.last ?? 0 { ends.append(points.count) }
  }
}
