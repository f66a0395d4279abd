import Drawing
import Geometry
import PortableMath

/// Gradients. Both formats have linear and circular ones, so the others are built from those, from sectors or from an image.
extension SnapshotBuilder {
  func snapshot(filling outline: Outline, with gradient: Gradient) -> ItemSnapshot? {
    let covered = gradient.map.apply(to: outline.bounds)
    let farthest = Point(max(-covered.low.x, covered.high.x), max(-covered.low.y, covered.high.y))
      .length
    guard farthest < 1e100, !covered.isEmpty, gradient.map.numbers.allSatisfy(\.isFinite) else {
      return snapshot(
        filling: outline, with: .color(gradient.stops[gradient.stops.count - 1].color))
    }
    if perspectiveError(over: outline.bounds).distance > 0.02 * outline.bounds.rect.size.length {
      noteLoss("its gradient is laid out without perspective")
    }
    switch gradient.kind {
    case .axial: return axialSnapshot(filling: outline, with: gradient, covered: covered)
    case .radial: return radialSnapshot(filling: outline, with: gradient, farthest: farthest)
    case .conic: return conicSnapshot(filling: outline, with: gradient, farthest: farthest)
    }
  }

  /// - Parameter covered: The outline's bounds, in the gradient's space.
  private func axialSnapshot(filling outline: Outline, with gradient: Gradient, covered: Bounds)
    -> ItemSnapshot?
  {
    let slope = Point(gradient.map.xAxis.x, gradient.map.yAxis.x)
    guard slope != .zero else {
      return snapshot(
        filling: outline, with: .color(gradient.stops[gradient.stops.count - 1].color))
    }
    let stops = Self.stops(of: gradient, over: covered.low.x...covered.high.x)
    let middle = outline.bounds.rect.center
    let ends = [stops.range.lowerBound, stops.range.upperBound].map {
      middle + slope * (($0 - gradient.map.apply(to: middle).x) / slope.dot(slope))
    }
    return shape(
      outline, .gradient(isRadial: false, stopCount: stops.count),
      [(.gradientLine, ends.flatMap { [$0.x, $0.y] }), (.stops, stops.numbers)])
  }

  /// - Parameter farthest: How far the outline reaches from the origin of the gradient's space.
  private func radialSnapshot(filling outline: Outline, with gradient: Gradient, farthest: Double)
    -> ItemSnapshot?
  {
    // In this space it is a circle of radius 1 around the origin, with its focus on the x axis.
    let focus = gradient.focalOffset
    let squeeze = 1 - focus * focus
    let map = gradient.map.then(
      Affine(scale: Point(squeeze, squeeze.squareRoot()), translation: Point(focus, 0)))
    let stops = Self.stops(of: gradient, over: 0...2 * farthest, from: 0)
    if target == .lottie, focus != 0 {
      noteLoss("lottie-android does not draw the focus of its gradient")
    }
    let paint = PaintForm.gradient(isRadial: true, stopCount: stops.count)
    guard let placement = map.inverse else { return nil }
    // The circle of another location is that one, scaled about the focus.
    let radius = stops.range.upperBound
    func values(placedBy placement: Affine) -> [(
      channel: ItemSnapshot.Channel, numbers: [Double]
    )] {
      let line = [Point(focus * (1 - radius), 0), Point(focus * (1 - radius) + radius, 0)].map {
        placement.apply(to: $0)
      }
      .flatMap { [$0.x, $0.y] }
      return [(.gradientLine, line), (.focus, [focus]), (.stops, stops.numbers)]
    }
    let across = placement.xAxis
    let down = placement.yAxis
    let distortion = abs(across.length - down.length) + abs(across.dot(down)) / across.length
    let isCircle = distortion < 1e-6 * across.length
    if isCircle { return shape(outline, paint, values(placedBy: placement)) }
    // Players work in single precision, and round some lengths, so the circle is not left that small.
    let enlarged = Affine(scale: 100)
    let area = map.then(enlarged).apply(to: outline.bounds).grown(by: 1)
    var flat = self
    flat.perspective = .identity
    return snapshot(
      filling: outline,
      with: flat.shape(.box(RoundedRect(area.rect)), paint, values(placedBy: enlarged)),
      measuredBy: map.then(enlarged))
  }

  private func conicSnapshot(filling outline: Outline, with gradient: Gradient, farthest: Double)
    -> ItemSnapshot?
  {
    // The picture only has to reach the outline's corners. It grows in steps, so that it does not breathe as it turns.
    let radius = Math.pow(2, (2 * Math.log(max(farthest, 1e-9)) / Math.log(2)).rounded(.up) / 2)
    let disc = Self.sectors(of: gradient.stops) ?? image(ofConic: gradient.stops)
    let size = disc.bounds.rect.size
    let toDisc = Affine(scale: size * (0.5 / radius), translation: size * 0.5)
    return snapshot(filling: outline, with: disc, measuredBy: gradient.map.then(toDisc))
  }

  private func image(ofConic stops: [Gradient.Stop]) -> ItemSnapshot {
    var snapshot = ItemSnapshot(image: images.conicGradient(stops))
    snapshot.values = [(.stops, stops.flatMap { [$0.location] + $0.color.rgb + [$0.color.alpha] })]
    return snapshot
  }

  /// A conic gradient whose colours meet only in hard edges, as those of a pie chart do, in a square with its centre in the middle. Nil for
  /// any other.
  private static func sectors(of stops: [Gradient.Stop]) -> ItemSnapshot? {
    let pairs = Array(zip(stops, stops.dropFirst()))
    guard pairs.allSatisfy({ $0.color == $1.color || $1.location - $0.location < 1e-6 }) else {
      return nil
    }
    let changes = pairs.filter { $0.color != $1.color }.map(\.1)
    let firstStops = [Gradient.Stop(stops[0].color, at: 0)] + changes
    let edges = firstStops.map { $0.location.clamped(to: 0...1) } + [1]
    // An opaque sector reaches a little under the later ones, so that the background cannot show between them.
    let overlap: Double = stops.allSatisfy(\.color.isOpaque) ? 0.005 : 0
    let center = Point(100, 100)
    let sectors = firstStops.enumerated().map { index, stop in
      let start = index == 0 ? -overlap : edges[index]
      let end = min(1, edges[index + 1] + overlap)
      // Four chords of this larger circle pass outside the circle in the square.
      let rim = (0...4).map { step -> Point in
        let share = start + (end - start) * Double(step) / 4
        return center + Point(angle: 2 * .pi * share) * (1.5 * center.x)
      }
      var path = Path()
      path.addSubpath(
        zip([center] + rim, rim).map { Segment(lineFrom: $0, to: $1) }, closed: true)
      let outline = OutlineSnapshot(.interior(path, .nonZero), in: .identity)
      let color = stop.color.clamped
      return ItemSnapshot(
        id: index, kind: .shape(outline.form, .color, nil), opacity: color.alpha,
        values: outline.values + [(.color, color.rgb)], bounds: path.bounds)
    }
    return ItemSnapshot(
      kind: .plainGroup, bounds: Bounds(Rect(size: center * 2)), children: { sectors })
  }

  /// The formats want locations from 0 to 1, and Lottie cannot repeat a gradient.
  /// - Parameter needed: The locations that show.
  /// - Returns: With the stops, the locations that their 0 and 1 stand for. By default the colour changes between those.
  private static func stops(
    of gradient: Gradient, over needed: ClosedRange<Double>, from start: Double? = nil
  )
    -> (numbers: [Double], count: Int, range: ClosedRange<Double>)
  {
    var stops = gradient.stops
    if gradient.spread != .pad {
      let mostPeriods = 100.0
      let periods = [needed.lowerBound, needed.upperBound].map {
        Int($0.clamped(to: -mostPeriods...mostPeriods).rounded(.down))
      }
      let whole =
        [Gradient.Stop(stops[0].color, at: 0)] + stops + [
          Gradient.Stop(stops[stops.count - 1].color, at: 1)
        ]
      stops = (periods[0]...periods[1]).flatMap { period in
        gradient.spread == .reflect && !period.isMultiple(of: 2)
          ? whole.reversed().map { Gradient.Stop($0.color, at: Double(period + 1) - $0.location) }
          : whole.map { Gradient.Stop($0.color, at: Double(period) + $0.location) }
      }
    }
    if stops.count == 1 { stops += stops }
    if let start { stops = cut(stops, before: start) }
    // Stops that all slide along then become two points that move. Those that only repeat an end's colour do not count.
    let firstChange = (stops.firstIndex { $0.color != stops[0].color } ?? 1) - 1
    let lastChange = (stops.lastIndex { $0.color != stops.last?.color } ?? stops.count - 2) + 1
    let low = stops[firstChange].location
    let high = stops[lastChange].location
    // A lone hard edge has no length to measure by.
    let margin = high - low < 0.01 ? 0.5 : 0
    let first = start ?? low - margin
    let last = max(high + margin, first + 1e-6)
    let numbers = stops.flatMap { stop in
      [((stop.location - first) / (last - first)).clamped(to: 0...1)]
        + (0..<4).map { stop.color.clamped.channels[$0] }
    }
    return (numbers, stops.count, first...last)
  }

  /// Moves the stops that lie before a location up to it, and gives them the colour that the gradient has there.
  private static func cut(_ stops: [Gradient.Stop], before start: Double) -> [Gradient.Stop] {
    guard let next = stops.firstIndex(where: { $0.location >= start }), next > 0 else {
      return stops
    }
    let before = stops[next - 1]
    let after = stops[next]
    let share = (start - before.location) / (after.location - before.location)
    let change = after.color.channels - before.color.channels
    let color = Color(channels: before.color.channels + change * share)
    return Array(repeating: Gradient.Stop(color, at: start), count: next) + stops[next...]
  }
}
