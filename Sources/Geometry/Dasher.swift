import PortableMath

/// Cuts a path into the runs that a stroke draws: first trimmed, then dashed.
///
/// The cuts are made on the curves, not on their chords, so that caps sit square to the true
/// tangent and do not wobble as they travel.
struct Dasher {
  /// Takes one run, whether it is closed, and the direction of a run that has no length.
  typealias Receiver = (_ run: ArraySlice<Segment>, _ isClosed: Bool, _ direction: Point?) -> Void

  private let measure: PathMeasure
  private let drawn: (start: Double, end: Double)
  private var pattern: [Double]
  private var phase = 0.0
  private var run: [Segment] = []
  /// Each subpath starts the pattern afresh, so one that is crowded at its start escapes the stretching.
  private var sparesLeft = 2 * Int(StrokeStyle.dashLimit)

  static func cut(_ path: Path, style: StrokeStyle, into receive: Receiver) {
    if style.start <= 0, style.end >= 1, style.dashPattern.isEmpty {
      for subpath in path.subpaths {
        receive(path.segments[subpath.indices], subpath.isClosed, nil)
      }
    } else if var dasher = Dasher(path, style: style) {
      for subpath in path.subpaths { dasher.cut(subpath, into: receive) }
    }
  }

  private init?(_ path: Path, style: StrokeStyle) {
    let start = style.start.clamped(to: 0...1)
    let end = style.end.clamped(to: 0...1)
    measure = PathMeasure(path)
    guard start < end, measure.length.isFinite else { return nil }
    drawn = (start * measure.length, end * measure.length)

    pattern = style.dashPattern.map { $0.clamped(to: 0...1e100) }
    if !pattern.count.isMultiple(of: 2) { pattern += pattern }
    let period = pattern.reduce(0, +)
    guard period > 1e-100, style.dashPhase.isFinite else {
      pattern = []
      return
    }
    let dashes = (drawn.end - drawn.start) / period * Double(pattern.count / 2)
    let stretch = max(1, dashes / StrokeStyle.dashLimit)
    pattern = pattern.map { $0 * stretch }
    phase = style.dashPhase.truncatingRemainder(dividingBy: period)
    phase = (phase < 0 ? phase + period : phase) * stretch
  }

  private mutating func cut(_ subpath: Path.Subpath, into receive: Receiver) {
    let whole = measure.extent(of: subpath)
    let start = max(whole.start, drawn.start)
    let end = min(whole.end, drawn.end)
    let isWhole = start == whole.start && end == whole.end
    guard start < end || isWhole else { return }
    guard sparesLeft > 0 else { return }
    var dashes = pattern.isEmpty ? [(start: start, end: end)] : dashes(from: start, to: end)
    sparesLeft -= max(0, dashes.count - 2)

    // On a closed subpath, what runs into the end carries on through the start.
    if subpath.isClosed, isWhole, let first = dashes.first, let last = dashes.last,
      first.start == start, last.end == end
    {
      if dashes.count == 1 { return receive(measure.path.segments[subpath.indices], true, nil) }
      draw([last, first], of: subpath, into: receive)
      dashes = Array(dashes.dropFirst().dropLast())
    }
    for dash in dashes { draw(CollectionOfOne(dash), of: subpath, into: receive) }
  }

  private typealias Dash = (start: Double, end: Double)

  private func dashes(from start: Double, to end: Double) -> [Dash] {
    var dashes: [Dash] = []
    // Measured from `start`, so that a short step is never lost in a large sum.
    var offset = -phase
    var index = 0
    let length = end - start
    repeat {
      let stop = offset + pattern[index]
      if stop > 0 || offset == 0, offset < length || length == 0 {
        dashes.append((start + max(0, offset), stop < length ? start + stop : end))
      }
      offset = stop + pattern[index + 1]
      index = (index + 2) % pattern.count
    } while offset < length * (1 - 1e-12)
    return dashes
  }

  private mutating func draw(
    _ parts: some Sequence<Dash>, of subpath: Path.Subpath, into receive: Receiver
  ) {
    run.removeAll(keepingCapacity: true)
    var direction: Point?
    for part in parts {
      direction = measure.appendPart(of: subpath, from: part.start, to: part.end, to: &run)
    }
    receive(run[...], false, direction)
  }
}
