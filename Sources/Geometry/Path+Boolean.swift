import PortableMath

extension Path {
  package enum Operation: Sendable {
    case union, subtraction, intersection, exclusion

    fileprivate func contains(_ windings: [Int]) -> Bool {
      switch self {
      case .union: windings.contains { $0 != 0 }
      case .subtraction: windings[0] != 0 && windings.dropFirst().allSatisfy { $0 == 0 }
      case .intersection: windings.allSatisfy { $0 != 0 }
      case .exclusion: !windings.count { $0 != 0 }.isMultiple(of: 2)
      }
    }
  }

  /// The outline of a region that is made from the non-zero interiors of some paths.
  ///
  /// The curves become chords, which are cut wherever they meet. A chord is kept if the region lies
  /// on just one side of it. Runs of those become pieces of the curves again, so the result stays
  /// smooth at any scale.
  ///
  /// Crossings grow as the square of the chords, so it fails if there are too many of either.
  package init?(_ operation: Operation, of operands: [Path]) {
    self.init()
    let extent = operands.reduce(Bounds.empty) { $0.union($1.bounds) }.rect.size.length
    guard extent > 1e-100, extent < 1e100, operands.allSatisfy(\.isFinite) else { return }
    var arrangement = Arrangement(operands, extent: extent)
    guard arrangement.cutWhereChordsMeet(), var boundary = arrangement.boundary(of: operation)
    else { return nil }
    // It starts and runs as the first operand does, for the sake of trims and dashes.
    if let first = boundary.first, first.from > first.to { boundary = boundary.map(\.reversed) }
    for loop in Self.loops(in: boundary) {
      addSubpath(arrangement.curves(along: loop), closed: true)
    }
  }

  /// Bounds do not show a NaN.
  private var isFinite: Bool {
    func isNear(_ point: Point) -> Bool { abs(point.x) < 1e100 && abs(point.y) < 1e100 }
    return segments.allSatisfy { isNear($0.p0) && isNear($0.p1) && isNear($0.p2) && isNear($0.p3) }
  }

  private static func loops(in chords: [Chord]) -> [[Chord]] {
    var leaving = Dictionary(grouping: chords.indices.reversed()) { PointKey(chords[$0].start) }
    return chords.compactMap { first in
      var loop = [Chord]()
      var key = PointKey(first.start)
      while let next = leaving[key]?.popLast() {
        loop.append(chords[next])
        key = PointKey(chords[next].end)
        if key == PointKey(first.start) { break }
      }
      return loop.isEmpty ? nil : loop
    }
  }
}

/// A point as the key of a dictionary. Adding 0 makes -0 and 0 the same.
private struct PointKey: Hashable {
  let x: Double
  let y: Double

  init(_ point: Point) {
    x = point.x + 0
    y = point.y + 0
  }
}

/// A straight line that stands in for a part of a curve.
private struct Chord {
  var start: Point
  var end: Point
  let operand: Int
  /// The curve that it stands in for, and the parameters of its ends there.
  let curve: Int
  var from: Double
  var to: Double

  var top: Double { min(start.y, end.y) }
  var bottom: Double { max(start.y, end.y) }
  /// Down, or to the right if it is level.
  var isForward: Bool { (start.y, start.x) < (end.y, end.x) }

  var reversed: Chord {
    Chord(start: end, end: start, operand: operand, curve: curve, from: to, to: from)
  }
}

/// The chords of all operands, which it cuts until none crosses another.
private struct Arrangement {
  private var curves: [Segment] = []
  private var chords: [Chord] = []
  private let operandCount: Int
  /// Points are rounded to this, so that those which should be one are.
  private let gridSize: Double

  private static var mostChords: Int { 200_000 }
  /// The most comparisons of two chords in each stage.
  private static var mostSteps: Int { 50_000_000 }

  init(_ operands: [Path], extent: Double) {
    operandCount = operands.count
    gridSize = extent.binade * 0x1p-26
    for (operand, path) in operands.enumerated() {
      for subpath in path.subpaths {
        let run = path.segments[subpath.indices]
        for curve in run + [Segment(lineFrom: run[run.endIndex - 1].p3, to: run[run.startIndex].p0)]
        {
          guard chords.count <= Self.mostChords else { return }
          let count = curve.isLine ? 1 : min(32, curve.stepCount(tolerance: extent * 1e-4))
          var start = rounded(curve.p0)
          var from = 0.0
          for step in 1...count {
            let to = Double(step) / Double(count)
            let end = rounded(step == count ? curve.p3 : curve.point(at: to))
            if end != start {
              chords.append(
                Chord(
                  start: start, end: end, operand: operand, curve: curves.count, from: from, to: to)
              )
            }
            start = end
            from = to
          }
          curves.append(curve)
        }
      }
    }
  }

  private func rounded(_ point: Point) -> Point {
    Point((point.x / gridSize).rounded() * gridSize, (point.y / gridSize).rounded() * gridSize)
  }

  /// False if it is too much work.
  mutating func cutWhereChordsMeet() -> Bool {
    var steps = 0
    var pieceCount = chords.count
    guard pieceCount <= Self.mostChords else { return false }
    var cuts = chords.map { _ in [(share: Double, point: Point)]() }
    let order = chords.indices.sorted { chords[$0].top < chords[$1].top }
    let slack = 4 * gridSize
    for (rank, i) in order.enumerated() {
      let a = chords[i]
      for j in order[(rank + 1)...] {
        let b = chords[j]
        if b.top > a.bottom + slack { break }
        steps += 1
        guard steps <= Self.mostSteps, pieceCount <= Self.mostChords else { return false }
        guard min(a.start.x, a.end.x) - slack <= max(b.start.x, b.end.x),
          min(b.start.x, b.end.x) - slack <= max(a.start.x, a.end.x)
        else { continue }
        // An end that lies on the other chord cuts it there. That covers chords on one line too.
        var touches = false
        steps += 4
        for (index, point) in [(i, b.start), (i, b.end), (j, a.start), (j, a.end)] {
          let along = chords[index].end - chords[index].start
          let offset = point - chords[index].start
          let share = offset.dot(along) / along.dot(along)
          guard (0...1).contains(share), abs(along.cross(offset)) <= slack * along.length else {
            continue
          }
          touches = true
          guard share > 0, share < 1 else { continue }
          cuts[index].append((share, point))
          pieceCount += 1
        }
        let u = a.end - a.start
        let v = b.end - b.start
        let gap = b.start - a.start
        let s = gap.cross(v) / u.cross(v)
        let t = gap.cross(u) / u.cross(v)
        guard !touches, s > 0, s < 1, t > 0, t < 1 else { continue }
        let point = rounded(a.start + u * s)
        cuts[i].append((s, point))
        cuts[j].append((t, point))
        pieceCount += 2
      }
    }
    chords = zip(chords, cuts).flatMap { whole, cuts in
      var pieces = [Chord]()
      var rest = whole
      for cut in cuts.sorted(by: { $0.share < $1.share })
      where cut.point != rest.start && cut.point != rest.end {
        var piece = rest
        piece.end = cut.point
        piece.to = whole.from.lerp(to: whole.to, by: cut.share)
        rest.start = piece.end
        rest.from = piece.to
        pieces.append(piece)
      }
      return pieces + [rest]
    }
    return true
  }

  /// Directed so that the region is on their right, as it is for a clockwise outline. Nil if it is
  /// too much work.
  func boundary(of operation: Path.Operation) -> [Chord]? {
    guard let top = chords.map(\.top).min(), let bottom = chords.map(\.bottom).max(), top < bottom
    else { return [] }
    var rows = [[Int]](repeating: [], count: Int(Double(chords.count).squareRoot()) + 1)
    func row(_ y: Double) -> Int { Int((y - top) / (bottom - top) * Double(rows.count - 1)) }
    var coincident: [[PointKey]: [Int]] = [:]
    func key(_ chord: Chord) -> [PointKey] {
      chord.isForward
        ? [PointKey(chord.start), PointKey(chord.end)]
        : [PointKey(chord.end), PointKey(chord.start)]
    }
    var steps = 0

    for (index, chord) in chords.enumerated() {
      for row in row(chord.top)...row(chord.bottom) { rows[row].append(index) }
      coincident[key(chord), default: []].append(index)
      steps += 4 * (row(chord.bottom) - row(chord.top))
      guard steps <= Self.mostSteps else { return nil }
    }
    for chord in chords {
      steps += rows[row(chord.start.lerp(to: chord.end, by: 0.5).y)].count + operandCount / 4
    }
    guard steps <= Self.mostSteps else { return nil }

    return chords.enumerated().compactMap { index, chord -> Chord? in
      guard let same = coincident[key(chord)], same[0] == index else { return nil }
      // The windings just left of it, or just below it if it is level: its right side, going forward.
      let middle = chord.start.lerp(to: chord.end, by: 0.5)
      var right = [Int](repeating: 0, count: operandCount)
      for other in rows[row(middle.y)] where !same.contains(other) {
        let edge = chords[other]
        guard edge.top <= middle.y, middle.y < edge.bottom,
          edge.start.x.lerp(
            to: edge.end.x, by: (middle.y - edge.start.y) / (edge.end.y - edge.start.y))
            < middle.x
        else { continue }
        right[edge.operand] += edge.isForward ? -1 : 1
      }
      var left = right
      for duplicate in same {
        left[chords[duplicate].operand] += chords[duplicate].isForward ? -1 : 1
      }
      let isOnRight = operation.contains(right)
      return isOnRight == operation.contains(left)
        ? nil : isOnRight == chord.isForward ? chord : chord.reversed
    }
  }

  func curves(along loop: [Chord]) -> [Segment] {
    let runs = loop.reduce(into: [Chord]()) { runs, chord in
      guard let last = runs.last, last.curve == chord.curve, last.to == chord.from else {
        return runs.append(chord)
      }
      runs[runs.count - 1].end = chord.end
      runs[runs.count - 1].to = chord.to
    }
    return runs.map { run in
      guard !curves[run.curve].isLine else { return Segment(lineFrom: run.start, to: run.end) }
      let piece = curves[run.curve].slice(from: run.from, to: run.to)
      return Segment(
        run.start, piece.p1 + run.start - piece.p0, piece.p2 + run.end - piece.p3, run.end)
    }
  }
}
