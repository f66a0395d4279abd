import Drawing
import Errors
import Geometry
import PortableMath

extension ColorGlyphReader {
  /// A gradient that repeats is written out, at most this many times to each side.
  private static var mostRepeats: Double { 64 }

  /// How a gradient of the font lies in the terms of a `Gradient`.
  private struct GradientGeometry {
    let kind: Gradient.Kind
    /// From the space that `kind` measures in to the paint's.
    let basis: Affine
    var focalOffset = 0.0
    /// The measures at which the colour line has the offsets 0 and 1.
    var ends = (start: 0.0, end: 1.0)
  }

  /// Nil if it has no colours or no extent.
  mutating func gradient(from paint: FontTable, format: Int, in context: PaintContext)
    throws(Failure) -> Paint?
  {
    var paint = paint
    var line = try paint.subtable(3)
    guard let geometry = try Self.geometry(from: paint, format: format & ~1),
      var map = Projection(geometry.basis.then(context.map)).inverse?.affine
    else { return nil }
    let extendMode = try line.integer(1)
    var stops = try colorStops(from: line, areVariable: !format.isMultiple(of: 2)).map {
      Gradient.Stop($0.color, at: geometry.ends.start.lerp(to: geometry.ends.end, by: $0.location))
    }
    if geometry.ends.end < geometry.ends.start { stops.reverse() }
    guard !stops.isEmpty else { return nil }

    if extendMode == 1 || extendMode == 2 {
      let reach = Projection(map).apply(to: context.area.bounds)
      stops = Self.repeating(
        stops, over: Self.measures(in: reach, of: geometry), reflects: extendMode == 2)
      try count(segments: stops.count)
    }
    // A `Gradient` measures from 0 to 1, so the stops are brought into that range where its kind allows.
    let low = geometry.kind == .axial ? stops[0].location : 0
    let span = geometry.kind == .conic ? 1 : stops[stops.count - 1].location - low
    if span > 0 {
      map = map.then(Affine(translation: Point(-low, 0))).then(Affine(scale: 1 / span))
      stops = stops.map { Gradient.Stop($0.color, at: ($0.location - low) / span) }
    }
    return .gradient(
      Gradient(geometry.kind, stops: stops, map: map, focalOffset: geometry.focalOffset))
  }

  private static func geometry(from paint: FontTable, format: Int) throws(Failure)
    -> GradientGeometry?
  {
    var paint = paint
    let origin = try paint.point()
    switch format {
    case 4:
      // Lines of one colour run toward the third point.
      let basis = try Affine(
        xAxis: paint.point() - origin, yAxis: paint.point() - origin, translation: origin)
      return GradientGeometry(kind: .axial, basis: basis)
    case 6:
      // Two circles, of which one lies inside the other, shrink to a focus.
      let radius = Double(try paint.integer(2))
      let shift = try paint.point() - origin
      let growth = Double(try paint.integer(2)) - radius
      guard growth != 0 else { return nil }
      let focus = origin - shift * (radius / growth)
      let toCenter = growth > 0 ? shift : -shift
      let lean = min(toCenter.length / abs(growth), Gradient.largestFocalOffset)
      let axis = (toCenter.normalized ?? Point(1, 0)) * -abs(growth)
      return GradientGeometry(
        kind: .radial,
        basis: Gradient.basis(origin: focus + toCenter, axis: axis, focalOffset: lean),
        focalOffset: lean, ends: (radius / abs(growth), (radius + growth) / abs(growth)))
    default:
      // The angles are in half turns, less one.
      let ends = try ((paint.fraction() + 1) / 2, (paint.fraction() + 1) / 2)
      return GradientGeometry(kind: .conic, basis: Affine(translation: origin), ends: ends)
    }
  }

  /// In order. A stop that asks for the text's colour is black.
  private mutating func colorStops(from line: FontTable, areVariable: Bool) throws(Failure)
    -> [Gradient.Stop]
  {
    var line = line
    let stopCount = try line.integer(2)
    try count(segments: stopCount)
    var stops: [Gradient.Stop] = []
    for _ in 0..<stopCount {
      let offset = try line.fraction()
      let color = paletteColor(try line.integer(2)) ?? .black
      stops.append(Gradient.Stop(color.faded(to: try line.fraction()), at: offset))
      if areVariable { line.skip(4) }
    }
    return stops.sorted { $0.location < $1.location }
  }

  /// The least and the most that a gradient can measure within some bounds of its own space.
  private static func measures(in bounds: Bounds, of geometry: GradientGeometry) -> (
    low: Double, high: Double
  ) {
    let farthest = Point(max(-bounds.low.x, bounds.high.x), max(-bounds.low.y, bounds.high.y))
    return switch geometry.kind {
    case .axial: (bounds.low.x, bounds.high.x)
    case .radial: (0, farthest.length * (1 + geometry.focalOffset))
    case .conic: (0, 1)
    }
  }

  private static func repeating(
    _ stops: [Gradient.Stop], over measures: (low: Double, high: Double), reflects: Bool
  ) -> [Gradient.Stop] {
    let start = stops[0].location
    let period = stops[stops.count - 1].location - start
    guard period > 0, measures.low <= measures.high else { return stops }
    func turn(at measure: Double) -> Int {
      Int(((measure - start) / period).rounded(.down).clamped(to: -mostRepeats...mostRepeats))
    }
    let reflected = stops.reversed().map {
      Gradient.Stop($0.color, at: 2 * start + period - $0.location)
    }
    return (turn(at: measures.low)...turn(at: measures.high)).flatMap { turn in
      (reflects && !turn.isMultiple(of: 2) ? reflected : stops).map {
        Gradient.Stop($0.color, at: $0.location + Double(turn) * period)
      }
    }
  }
}
