import Errors
import PortableMath

/// Turns strokes into polygons, to be filled by the non-zero rule.
///
/// A stroke is the area swept by a bar, as long as the line is wide, held square to the path. The
/// stroker moves the bar in small steps and records where its two ends go. Every piece of area is
/// wound the same way, so overlaps add up and never cancel into holes.
///
/// Nehab, "Converting stroked primitives to filled primitives" (2020), defines a stroke in this way,
/// and explains why tight bends need the inner fans that `Fold` adds.
package struct Stroker {
  /// A place on the path, with the unit tangent there.
  private struct Sample {
    var point: Point
    var direction: Point
    /// How much longer than the line's width the bar is here.
    var widthScale = 1.0

    func offset(by radius: Double) -> Point { direction.perpendicular * (radius * widthScale) }
  }

  /// Steps in a row in which the inner end of the bar moves backward.
  private struct Fold {
    /// Where the bar's place after each step crosses its place before.
    var crossings: [Point] = []
    /// Where the inner end is before the first step, and after each.
    var ends: [Point] = []
    var isOnRight = false
  }

  /// The tracks of the bar's ends, to the left and the right of the path's direction.
  private var left: [Point] = []
  private var right: [Point] = []
  private var fold = Fold()
  private var deadline = Deadline.never
  private var style = StrokeStyle()
  private var radius = 0.0
  private var tolerance = 0.0
  /// The largest turn of the bar in one step, as a unit vector.
  private var largestTurn = Point.zero
  private var current = Sample(point: .zero, direction: .zero)
  /// How many more points may be spent on precision. Only a stroke vastly larger than any canvas
  /// runs out, and the rest of it is then drawn roughly instead of filling the memory.
  private var pointsLeft = 0
  private var isCoarse: Bool { left.count + right.count > pointsLeft }

  private static var pointsForAnyStroke: Int { 1 << 18 }
  private static var pointsPerSegment: Int { 256 }
  /// A bend that is still too sharp after this many halvings is a cusp.
  private static var deepestSubdivision: Int { 10 }

  package init() {}

  /// Strokes `path` in its own space and adds the result to `output` in device space, where it is
  /// good to `tolerance`.
  package mutating func add(
    _ path: Path, style: StrokeStyle, transform: Affine, tolerance: Double,
    visible: Bounds?, deadline: Deadline, to output: inout Polygons
  ) -> StrokeCoverage {
    self.deadline = deadline
    self.style = style
    self.tolerance = tolerance / transform.largestScale
    radius = style.width / 2
    guard radius > 0, self.tolerance > 0, self.tolerance.isFinite else { return StrokeCoverage() }
    largestTurn = Self.turn(missingArcBy: self.tolerance / radius)
    pointsLeft = Self.pointsForAnyStroke + Self.pointsPerSegment * path.segments.count

    // Five times the tolerance is a quarter of a pixel.
    let finestPeriod = 5 * self.tolerance
    let visibleInPath = visible.flatMap { Projection(transform).inverse?.apply(to: $0) }
    return Dasher.cut(
      path, style: style, finestPeriod: finestPeriod, visible: visibleInPath, deadline: deadline
    ) { run, isClosed, direction in
      trace(run, isClosed: isClosed, restingDirection: direction ?? Point(1, 0))
      output.add(count: left.count) { [left] in transform.apply(to: left[$0]) }
      output.close()
      output.add(count: right.count) { [right] in transform.apply(to: right[right.count - 1 - $0]) }
      output.close()
      pointsLeft -= left.count + right.count
      if pointsLeft < 0 { largestTurn = Self.turn(missingArcBy: 1) }
    }
  }

  /// A chord across a turn of θ misses an arc of radius 1 by 1 - cos(θ/2).
  private static func turn(missingArcBy error: Double) -> Point {
    let halfCosine = 1 - error.clamped(to: 2e-5...0.04)
    let cosine = 2 * halfCosine * halfCosine - 1
    return Point(cosine, (1 - cosine * cosine).squareRoot())
  }

  /// Fills the tracks for one run. Those of a closed run are two outlines; those of an open run are
  /// joined by its caps into one, in `left`.
  private mutating func trace(
    _ run: ArraySlice<Segment>, isClosed: Bool, restingDirection: Point
  ) {
    left.removeAll(keepingCapacity: true)
    right.removeAll(keepingCapacity: true)
    guard let origin = run.first?.p0 else { return }

    var first: (sample: Sample, straight: Double)?
    var straightBefore = 0.0
    for (index, segment) in zip(run.indices, run) where segment.controlLength > tolerance * 1e-6 {
      if deadline.hasPassed(atStep: index) { break }
      guard let direction = segment.direction(at: 0) else { continue }
      let sample = Sample(point: segment.p0, direction: direction)
      let straight = segment.isLine ? (segment.p3 - segment.p0).length : 0
      if first == nil {
        first = (sample, straight)
        advance(to: sample)
      } else {
        join(to: sample, room: min(straightBefore, straight) / 2)
      }
      if segment.isLine {
        advance(to: Sample(point: segment.p3, direction: direction))
      } else {
        follow(segment)
      }
      straightBefore = straight
    }

    if let first, isClosed {
      join(to: first.sample, room: min(straightBefore, first.straight) / 2)
      // The join ends where the tracks began, or has cut that corner off.
      left[0] = left.removeLast()
      right[0] = right.removeLast()
      return
    }
    let start = first?.sample ?? Sample(point: origin, direction: restingDirection)
    if first == nil {
      if style.cap == .butt { return }
      advance(to: start)
    }
    appendCap(at: current.point, facing: current.direction)
    left.append(contentsOf: right.reversed())
    right.removeAll(keepingCapacity: true)
    appendCap(at: start.point, facing: -start.direction)
  }

  // MARK: Curves

  private mutating func follow(_ segment: Segment) {
    let curve = CubicPolynomial(segment)
    let count = min(segment.stepCount(tolerance: tolerance), isCoarse ? 4 : .max)
    for index in 0..<count {
      follow(
        curve, from: Double(index) / Double(count), to: Double(index + 1) / Double(count), depth: 0)
    }
    finishFold()
  }

  /// Moves along a part of a curve, halving it until the bar turns little in each step.
  private mutating func follow(_ curve: CubicPolynomial, from a: Double, to b: Double, depth: Int) {
    var next = Sample(
      point: curve.point(at: b), direction: curve.direction(at: b) ?? current.direction)
    if b < 1 {
      // As in `Flattener`, samples lie a little outside a bend so that chords err on both sides.
      let normal = next.direction.perpendicular
      let bend = curve.acceleration(at: b).dot(normal) * (b - a) * (b - a)
      next.point = next.point - normal * (bend / 12).clamped(to: -tolerance...tolerance)
      next.widthScale = Self.outset(
        forTurn: max(current.direction.dot(next.direction), largestTurn.x))
    }
    if current.direction.dot(next.direction) >= largestTurn.x || isCoarse { return sweep(to: next) }
    if depth < Self.deepestSubdivision {
      follow(curve, from: a, to: (a + b) / 2, depth: depth + 1)
      return follow(curve, from: (a + b) / 2, to: b, depth: depth + 1)
    }
    // A cusp: the bar spins on the spot.
    let turn = turnStep(clockwise: current.direction.cross(next.direction) > 0)
    while current.direction.dot(next.direction) < largestTurn.x {
      sweep(to: Sample(point: next.point, direction: current.direction.rotated(by: turn)))
    }
    sweep(to: next)
  }

  /// One step of the bar. In a bend tighter than the radius, its old and new places cross and its
  /// inner end moves backward, so the stroke folds over itself.
  @inline(__always)
  private mutating func sweep(to next: Sample) {
    let from = current.offset(by: radius)
    let to = next.offset(by: radius)
    let travel = next.point - current.point
    let turn = from.cross(to)
    guard abs(travel.cross(to)) < abs(turn), abs(travel.cross(from)) < abs(turn) else {
      if !fold.ends.isEmpty { finishFold() }
      return advance(to: next)
    }
    if fold.isOnRight != (turn > 0) { finishFold() }
    fold.isOnRight = turn > 0
    let inward = fold.isOnRight ? 1.0 : -1.0
    if fold.ends.isEmpty { fold.ends.append(current.point + from * inward) }
    fold.crossings.append(current.point + from * (travel.cross(to) / turn))
    fold.ends.append(next.point + to * inward)
    if fold.isOnRight { left.append(next.point - to) } else { right.append(next.point + to) }
    current = next
  }

  /// The fan between the crossings and the inner ends is swept backward. To wind it as the rest is
  /// wound, the track goes along the crossings, back along the ends, and along the crossings again.
  private mutating func finishFold() {
    guard let last = fold.ends.last else { return }
    func extend(_ track: inout [Point], with fold: Fold) {
      track += fold.crossings
      track += fold.ends.reversed()
      track += fold.crossings
      track.append(last)
    }
    if fold.isOnRight { extend(&right, with: fold) } else { extend(&left, with: fold) }
    fold.crossings.removeAll(keepingCapacity: true)
    fold.ends.removeAll(keepingCapacity: true)
  }

  @inline(__always)
  private mutating func advance(to next: Sample) {
    let offset = next.offset(by: radius)
    left.append(next.point - offset)
    right.append(next.point + offset)
    current = next
  }

  // MARK: Joins and caps

  /// Turns a corner. `room` is how much of the straight lines on both sides this corner may use.
  private mutating func join(to next: Sample, room: Double) {
    let sine = current.direction.cross(next.direction)
    let cosine = current.direction.dot(next.direction)
    if cosine > 0, abs(sine) * radius < tolerance / 16 { return advance(to: next) }

    // Work as if the path turned right, which puts the outside of the corner on the left.
    let clockwise = sine > 0
    if !clockwise { swap(&left, &right) }
    defer { if !clockwise { swap(&left, &right) } }
    let outward = clockwise ? -radius : radius
    let from = current.direction.perpendicular * outward
    let to = next.direction.perpendicular * outward
    let miter = (from + to) * (1 / (1 + cosine))

    switch style.join {
    case .round: appendArc(around: next.point, from: from, to: to, clockwise: clockwise)
    case .miter
    where style.miterLimit > 0 && style.miterLimit * style.miterLimit * (1 + cosine) >= 2:
      left.append(next.point + miter)
    case .miter, .bevel: break
    }
    left.append(next.point + to)

    // Inside, overlapping edges would be counted twice in the pixels that they share. Where both
    // lines are long enough, they stop at their crossing instead. A line that turns right back has
    // no crossing, though rounding may leave its cosine a little above -1.
    if radius * abs(sine) < room * min(1, 1 + cosine - 1e-9) {
      right[right.count - 1] = next.point - miter
    } else {
      right.append(next.point)
      right.append(next.point - to)
    }
    current = next
  }

  private mutating func appendCap(at point: Point, facing direction: Point) {
    let ahead = direction * radius
    let side = direction.perpendicular * radius
    switch style.cap {
    case .butt: break
    case .round: appendArc(around: point, from: -side, to: side, clockwise: true)
    case .square: left += [point + ahead - side, point + ahead + side]
    }
  }

  /// Adds to `left` the points strictly between two radii that are at most half a turn apart.
  private mutating func appendArc(around center: Point, from: Point, to: Point, clockwise: Bool) {
    let turn = turnStep(clockwise: clockwise)
    let outset = Self.outset(forTurn: turn.x)
    var radial = from
    while radial.dot(to) < turn.x * radial.dot(radial), radial.dot(radial).isFinite {
      radial = radial.rotated(by: turn)
      left.append(center + radial * outset)
    }
  }

  /// The factor that puts points far enough outside a circle for their chords to enclose its area.
  private static func outset(forTurn cosine: Double) -> Double { 1 + (1 - cosine) / 6 }

  private func turnStep(clockwise: Bool) -> Point {
    Point(largestTurn.x, clockwise ? largestTurn.y : -largestTurn.y)
  }
}
