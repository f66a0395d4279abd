import PortableMath

/// A path with its arc lengths, for finding places on it by distance. Moves add no length.
package struct PathMeasure: Sendable {
  package let path: Path
  /// The distance at which each segment starts, and then the whole length.
  private var starts = [0.0]
  /// For each curve, the distance within it at the start of each of its equal steps.
  private var stepStarts: [Double] = []
  /// Where each segment's entries begin in `stepStarts`.
  private var firstSteps: [Int] = []

  /// Enough steps for three-point quadrature to stay within a thousandth even across a cusp.
  private static var stepsPerCurve: Int { 16 }

  package init(_ path: Path) {
    self.path = path
    var total = 0.0
    for segment in path.segments {
      firstSteps.append(stepStarts.count)
      var length = segment.isLine ? (segment.p3 - segment.p0).length : 0
      for step in 0..<(segment.isLine ? 0 : Self.stepsPerCurve) {
        stepStarts.append(length)
        length += segment.shortLength(from: Self.parameter(step), to: Self.parameter(step + 1))
      }
      total += length
      starts.append(total)
    }
  }

  package var length: Double { starts[starts.count - 1] }

  /// The distance at which a segment ends.
  func end(ofSegment index: Int) -> Double { starts[index + 1] }

  /// The distances at which a subpath starts and ends.
  func extent(of subpath: Path.Subpath) -> (start: Double, end: Double) {
    (starts[subpath.indices.lowerBound], starts[subpath.indices.upperBound])
  }

  /// The segment among `indices` that lies at `distance`, and the parameter there. Where two
  /// segments meet, this is the later.
  package func place(at distance: Double, in indices: Range<Int>) -> (index: Int, t: Double) {
    var index = starts.lastIndex(notAbove: distance, in: indices)
    while index > indices.lowerBound, starts[index] == starts[index + 1] { index -= 1 }
    if distance >= starts[index + 1] { return (index, 1) }
    let segment = path.segments[index]
    let within = distance - starts[index]
    guard within > 0 else { return (index, 0) }
    if segment.isLine { return (index, within / (starts[index + 1] - starts[index])) }

    let first = firstSteps[index]
    let step = stepStarts.lastIndex(notAbove: within, in: first..<first + Self.stepsPerCurve)
    let low = Self.parameter(step - first)
    let high = Self.parameter(step - first + 1)
    let wanted = within - stepStarts[step]
    var t = low.lerp(
      to: high, by: (wanted / segment.shortLength(from: low, to: high)).clamped(to: 0...1))
    // Newton's method, on the length within the step.
    for _ in 0..<4 {
      let excess = segment.shortLength(from: low, to: t) - wanted
      let speed = segment.velocity(at: t).length
      if speed > 0 { t = (t - excess / speed).clamped(to: low...high) }
    }
    return (index, t)
  }

  /// The point at a distance, and the direction there. A closed path goes round again, and an open
  /// one goes straight on past its ends.
  package func pose(at distance: Double) -> (point: Point, direction: Point) {
    guard !path.isEmpty else { return (.zero, Point(1, 0)) }
    let isLoop = path.subpaths[0].isClosed && length > 0
    let distance = isLoop ? distance - (distance / length).rounded(.down) * length : distance
    let inside = distance.clamped(to: 0...max(0, length))
    let (index, t) = place(at: inside, in: path.segments.indices)
    let direction = path.segments[index].direction(at: t) ?? Point(1, 0)
    return (path.segments[index].point(at: t) + direction * (distance - inside), direction)
  }

  /// The stretches between some pairs of distances. One that ends at the end of a closed subpath is
  /// joined to the next if that starts at its start.
  package func parts(_ stretches: [(start: Double, end: Double)]) -> Path {
    var result = Path()
    for subpath in path.subpaths {
      let whole = extent(of: subpath)
      var run = [Segment]()
      var reachesEnd = false
      for stretch in stretches {
        let start = max(stretch.start, whole.start)
        let end = min(stretch.end, whole.end)
        guard start < end else { continue }
        if start == whole.start, end == whole.end {
          result.append(path.segments[subpath.indices], isClosed: subpath.isClosed)
          continue
        }
        if !(reachesEnd && start == whole.start && subpath.isClosed) {
          result.addSubpath(run, closed: false)
          run = []
        }
        appendPart(of: subpath, from: start, to: end, to: &run)
        reachesEnd = end == whole.end
      }
      result.addSubpath(run, closed: false)
    }
    return result
  }

  /// Appends the part of `subpath` between two distances, and returns its direction at the start:
  /// all that orients the caps of a part with no length.
  @discardableResult
  func appendPart(
    of subpath: Path.Subpath, from start: Double, to end: Double, to run: inout [Segment]
  ) -> Point? {
    let first = place(at: start, in: subpath.indices)
    let last = place(at: end, in: subpath.indices)
    for index in first.index...max(first.index, last.index) {
      let a = index == first.index ? first.t : 0
      let b = index == last.index ? last.t : 1
      // Rounding can leave a tiny piece of a segment beyond a corner, which would draw a whole join.
      let isNegligible = b - a < 1e-9 && last.index > first.index
      if !isNegligible { run.append(path.segments[index].slice(from: a, to: b)) }
    }
    return path.segments[first.index].direction(at: first.t)
  }

  private static func parameter(_ step: Int) -> Double { Double(step) / Double(stepsPerCurve) }
}

extension Segment {
  /// The length of a short stretch, by three-point Gauss–Legendre quadrature.
  fileprivate func shortLength(from a: Double, to b: Double) -> Double {
    let middle = (a + b) / 2
    let reach = (b - a) / 2 * 0.6.squareRoot()
    let outer = velocity(at: middle - reach).length + velocity(at: middle + reach).length
    return (5 * outer + 8 * velocity(at: middle).length) * (b - a) / 18
  }
}
