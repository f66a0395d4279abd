/// The contours of a path, and which of them lies inside which.
struct ContourTree {
  let contours: [Contour]
  /// Their indices, with every contour before those inside it.
  let largestFirst: [Int]
  /// For each, the smallest loop whose bounds hold it.
  private(set) var parents: [Int?]

  /// Nesting and pairing take the square of the count, so more contours than this are paired in
  /// the order in which they were written.
  private static var mostContours: Int { 256 }

  init(_ path: Path) {
    let contours = path.subpaths.map { Contour($0, of: path) }
    self.contours = contours
    largestFirst = contours.indices.sorted { contours[$0].size > contours[$1].size }
    parents = Array(repeating: nil, count: contours.count)
    guard contours.count <= Self.mostContours else { return }
    for (rank, index) in largestFirst.enumerated() {
      parents[index] = largestFirst[..<rank].last {
        contours[$0].isLoop && contours[$0].bounds.contains(contours[index].bounds)
      }
    }
  }

  /// Whether each contour should go point by point to the one at its place in the other path.
  func isWrittenToMatch(_ other: ContourTree) -> Bool {
    guard contours.count == other.contours.count else { return false }
    return contours.indices.allSatisfy { index in
      let swapsWithItsParent = parents[index].map { other.parents[$0] == index } ?? false
      return !swapsWithItsParent && contours[index].isWrittenToMatch(other.contours[index])
    }
  }

  /// For each contour, the index of its partner in the other path, if it has one.
  ///
  /// The largest chooses first. It takes the nearest that is left within its parent's partner, so
  /// an outline gets an outline and a hole gets a hole.
  func partners(in other: ContourTree) -> [Int?] {
    guard max(contours.count, other.contours.count) <= Self.mostContours else {
      return contours.indices.map { $0 < other.contours.count ? $0 : nil }
    }
    var partners = [Int?](repeating: nil, count: contours.count)
    var free = Array(other.contours.indices)
    let frame = bounds
    let otherFrame = other.bounds
    for index in largestFirst {
      let parent = parents[index].flatMap { partners[$0] }
      guard parent != nil || parents[index] == nil else { continue }
      // Where it would be if the whole path were moved and stretched onto the other.
      let low = frame.place(of: contours[index].bounds.low, in: otherFrame)
      let high = frame.place(of: contours[index].bounds.high, in: otherFrame)
      func distance(to candidate: Int) -> Double {
        let bounds = other.contours[candidate].bounds
        return (bounds.low - low).length + (bounds.high - high).length
      }
      let candidates = free.filter {
        other.parents[$0] == parent && other.contours[$0].isLoop == contours[index].isLoop
      }
      partners[index] = candidates.min { distance(to: $0) < distance(to: $1) }
      free.removeAll { $0 == partners[index] }
    }
    return partners
  }

  /// The nearest contour around this one that has a partner, and that partner.
  func pairedAncestor(of index: Int, partners: [Int?]) -> (own: Int, partner: Int)? {
    guard let parent = parents[index] else { return nil }
    return partners[parent].map { (parent, $0) } ?? pairedAncestor(of: parent, partners: partners)
  }

  private var bounds: Bounds { contours.reduce(.empty) { $0.union($1.bounds) } }
}

extension Bounds {
  /// The point that lies in `other` as `point` lies in these bounds.
  func place(of point: Point, in other: Bounds) -> Point {
    let size = rect.size
    let share = Point(
      size.x > 0 ? (point.x - low.x) / size.x : 0.5, size.y > 0 ? (point.y - low.y) / size.y : 0.5)
    return other.low + other.rect.size * share
  }
}
