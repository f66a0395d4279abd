import Errors
import PortableMath

/// How the polygons of a stroke are to be filled.
package struct StrokeCoverage {
  /// Below 1 if they are a solid line that stands for dashes.
  package var opacity = 1.0
  /// Whether those dashes were large enough to see, but too many to draw.
  package var hasTooManyDashes = false

  package init() {}
}

/// Cuts a path into the runs that a stroke draws: first trimmed, then dashed.
///
/// The cuts are made on the curves, not on their chords, so that caps sit square to the true
/// tangent and do not wobble as they travel.
///
/// A short pattern can make any number of dashes. When there are many, those that are out of sight are
/// skipped, and those that are far finer than a pixel become a solid line with the same mean coverage.
struct Dasher {
  /// Takes one run, whether it is closed, and the direction of a run that has no length.
  typealias Receiver = (_ run: ArraySlice<Segment>, _ isClosed: Bool, _ direction: Point?) -> Void
  private typealias Dash = (start: Double, end: Double)

  private let measure: PathMeasure
  /// The distances between which the path is drawn.
  private let drawn: Dash
  private var pattern: [Double]
  private var period = 0.0
  private var phase = 0.0
  /// Dashes that lie outside this are skipped.
  private var visible: Bounds?
  /// The dashes of each subpath.
  private var dashes: [[Dash]] = []
  private var run: [Segment] = []
  private var coverage = StrokeCoverage()

  /// - Parameters:
  ///   - finestPeriod: The length of a pattern that is too fine to see.
  ///   - visible: The part of the path's plane that is in sight, if that is known.
  static func cut(
    _ path: Path, style: StrokeStyle, finestPeriod: Double, visible: Bounds?, deadline: Deadline,
    into receive: Receiver
  ) -> StrokeCoverage {
    if style.start <= 0, style.end >= 1, style.dashPattern.isEmpty {
      for subpath in path.subpaths {
        receive(path.segments[subpath.indices], subpath.isClosed, nil)
      }
      return StrokeCoverage()
    }
    guard var dasher = Dasher(path, style: style) else { return StrokeCoverage() }
    let dashCount =
      (dasher.drawn.end - dasher.drawn.start) / dasher.period * Double(dasher.pattern.count / 2)
    if dashCount > StrokeStyle.dashLimit {
      dasher.visible = visible?.grown(by: style.reach)
      if dasher.period <= finestPeriod { dasher.makeSolid(style: style) }
    }
    if !dasher.findDashes(deadline: deadline) {
      dasher.makeSolid(style: style)
      dasher.coverage.hasTooManyDashes = true
      _ = dasher.findDashes(deadline: deadline)
    }
    for (subpath, dashes) in zip(path.subpaths, dasher.dashes) {
      dasher.draw(dashes, of: subpath, into: receive)
    }
    return dasher.coverage
  }

  private init?(_ path: Path, style: StrokeStyle) {
    let start = style.start.clamped(to: 0...1)
    let end = style.end.clamped(to: 0...1)
    measure = PathMeasure(path)
    guard start < end, measure.length.isFinite else { return nil }
    drawn = (start * measure.length, end * measure.length)

    pattern = style.dashPattern.map { $0.clamped(to: 0...1e100) }
    if !pattern.count.isMultiple(of: 2) { pattern += pattern }
    period = pattern.reduce(0, +)
    guard period > 1e-100, style.dashPhase.isFinite else {
      pattern = []
      return
    }
    phase = style.dashPhase.truncatingRemainder(dividingBy: period)
    if phase < 0 { phase += period }
  }

  /// Replaces the pattern with the share of the line that it covers. Caps reach into the gaps.
  private mutating func makeSolid(style: StrokeStyle) {
    let capLength = style.cap == .butt ? 0 : style.width
    let gaps = stride(from: 1, to: pattern.count, by: 2).map { max(0, pattern[$0] - capLength) }
    coverage.opacity = 1 - gaps.reduce(0, +) / period
    pattern = []
  }

  /// Fills `dashes`. Returns false if there are too many.
  private mutating func findDashes(deadline: Deadline) -> Bool {
    dashes = []
    // Each subpath has a dash even when the line is solid, so that one is not counted.
    var dashesLeft = Limits.drawnLayers
    for subpath in measure.path.subpaths {
      if deadline.hasPassed(atStep: dashes.count) { return true }
      let whole = measure.extent(of: subpath)
      let start = max(whole.start, drawn.start)
      let end = min(whole.end, drawn.end)
      guard start < end || (start == whole.start && end == whole.end) else {
        dashes.append([])
        continue
      }
      guard
        let found = pattern.isEmpty
          ? [(start, end)] : dashes(of: subpath, from: start, to: end, most: dashesLeft + 1)
      else { return false }
      dashesLeft -= max(0, found.count - 1)
      dashes.append(found)
    }
    return true
  }

  /// Nil if there are more than `most`. A skip counts as a dash.
  private func dashes(of subpath: Path.Subpath, from start: Double, to end: Double, most: Int)
    -> [Dash]?
  {
    var dashes: [Dash] = []
    var skips = 0
    // Measured from `start`, so that a short step is never lost in a large sum.
    var offset = -phase
    var index = 0
    let length = end - start
    repeat {
      if index == 0, offset > 0, case let hidden = hiddenLength(of: subpath, from: start + offset),
        hidden > 0
      {
        offset += hidden
        skips += 1
      } else {
        let stop = offset + pattern[index]
        if stop > 0 || offset == 0, offset < length || length == 0 {
          dashes.append((start + max(0, offset), stop < length ? start + stop : end))
        }
        offset = stop + pattern[index + 1]
        index = (index + 2) % pattern.count
      }
      guard dashes.count + skips <= most else { return nil }
    } while offset < length * (1 - 1e-12)
    return dashes
  }

  /// A whole number of periods from a distance on that are surely out of sight. The path cannot come into
  /// sight in less than the length of a straight line.
  private func hiddenLength(of subpath: Path.Subpath, from distance: Double) -> Double {
    guard let visible else { return 0 }
    let (index, t) = measure.place(at: distance, in: subpath.indices)
    let point = measure.path.segments[index].point(at: t)
    let gap = max(
      visible.low.x - point.x, point.x - visible.high.x, visible.low.y - point.y,
      point.y - visible.high.y)
    // Half of it leaves room for the error of measured lengths.
    return (gap / 2 / period).rounded(.down) * period
  }

  private mutating func draw(_ dashes: [Dash], of subpath: Path.Subpath, into receive: Receiver) {
    var dashes = dashes[...]
    let whole = measure.extent(of: subpath)
    // On a closed subpath, what runs into the end carries on through the start.
    if subpath.isClosed, let first = dashes.first, let last = dashes.last,
      first.start == whole.start, last.end == whole.end
    {
      if dashes.count == 1 { return receive(measure.path.segments[subpath.indices], true, nil) }
      draw(joining: [last, first], of: subpath, into: receive)
      dashes = dashes.dropFirst().dropLast()
    }
    for dash in dashes { draw(joining: CollectionOfOne(dash), of: subpath, into: receive) }
  }

  private mutating func draw(
    joining parts: some Sequence<Dash>, of subpath: Path.Subpath, into receive: Receiver
  ) {
    run.removeAll(keepingCapacity: true)
    var direction: Point?
    for part in parts {
      direction = measure.appendPart(of: subpath, from: part.start, to: part.end, to: &run)
    }
    receive(run[...], false, direction)
  }
}
