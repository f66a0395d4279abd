import PortableMath

extension Path {
  /// The path `amount` of the way to `other`, point by point in the order in which they were
  /// written. That may twist, which `morphed(into:by:)` avoids.
  package func lerp(to other: Path, by amount: Double) -> Path {
    if amount == 0 || amount == 1 { return amount == 0 ? self : other }
    return combined(with: other) { $0.lerp(to: $1, by: amount) }
  }

  /// This path with `factor` times each of `other`'s points added to its own.
  package func adding(_ other: Path, times factor: Double) -> Path {
    if other.isEmpty { return self }
    if isEmpty { return other.combined(with: other) { point, _ in point * factor } }
    return combined(with: other) { $0 + $1 * factor }
  }

  /// Pairs the subpaths in order, brings each pair to the same count of segments, and combines
  /// them point by point. A subpath without a partner is paired with its own centre.
  private func combined(with other: Path, _ combine: (Point, Point) -> Point) -> Path {
    var result = Path()
    if subpaths == other.subpaths {
      for subpath in subpaths {
        result.append(
          subpath.indices.map { segments[$0].combined(with: other.segments[$0], combine) },
          isClosed: subpath.isClosed)
      }
      return result
    }
    for index in 0..<max(subpaths.count, other.subpaths.count) {
      let mine = outline(index, or: other)
      let theirs = other.outline(index, or: self)
      var a = mine.all
      var b = theirs.all
      if a.count != b.count {
        let count = max(mine.drawn.count, theirs.drawn.count)
        a = Self.divide(mine.drawn, into: count)
        b = Self.divide(theirs.drawn, into: count)
      }
      result.append(
        zip(a, b).map { $0.combined(with: $1, combine) },
        isClosed: mine.isClosed && theirs.isClosed)
    }
    return result
  }

  private typealias SubpathSegments = (
    all: ArraySlice<Segment>, drawn: ArraySlice<Segment>, isClosed: Bool
  )

  private func outline(_ index: Int, or partner: Path) -> SubpathSegments {
    guard index < subpaths.count else {
      let model = partner.outline(index, or: self)
      let sum = model.drawn.reduce(Point.zero) { $0 + $1.p0 + $1.p3 }
      let center = sum * (0.5 / Double(model.drawn.count))
      let dot: ArraySlice = [Segment(lineFrom: center, to: center)]
      return (dot, dot, model.isClosed)
    }
    let subpath = subpaths[index]
    return (segments[subpath.indices], segments[drawnIndices(of: subpath)], subpath.isClosed)
  }

  /// Splits a run into `count` segments, sharing the cuts out by length.
  private static func divide(_ run: ArraySlice<Segment>, into count: Int) -> ArraySlice<Segment> {
    let cuts = Double(count - run.count)
    let lengths = run.map { $0.controlLength.clamped(to: 1e-9...1e100) }
    let total = lengths.reduce(0, +)
    let shares = lengths.map { $0 / total * cuts }
    var pieces = shares.map { Int($0) + 1 }
    // What rounding down left over goes to the segments whose pieces are still the longest.
    let longestFirst = pieces.indices.sorted {
      lengths[$0] / Double(pieces[$0]) > lengths[$1] / Double(pieces[$1])
    }
    for index in longestFirst.prefix(max(0, count - pieces.reduce(0, +))) { pieces[index] += 1 }
    return zip(run, pieces).flatMap { segment, count in
      (0..<count).map {
        segment.slice(from: Double($0) / Double(count), to: Double($0 + 1) / Double(count))
      }
    }[...]
  }
}
