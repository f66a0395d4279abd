import PortableMath

// Each shape starts where UIBezierPath starts it and runs clockwise on screen, which is what trims
// and dashes make visible.
extension Path {
  /// Starts at the top left.
  package init(rect: Rect) {
    self.init()
    var corners: [Point] = []
    Bounds(RoundedRect(rect).rect).forEachCorner { corners.append($0) }
    addSubpath(zip(corners, corners.dropFirst()).map(Segment.init(lineFrom:to:)), closed: true)
  }

  /// Starts on the top side. Corners of radius 0 are kept, so that they can morph into round ones.
  package init(roundedRect box: RoundedRect) {
    self.init()
    var corners = [[Segment]](repeating: [], count: 4)
    for index in 0..<4 { box.forEachCurve(ofCorner: index) { corners[index].append($0) } }
    let run = (0..<4).flatMap {
      let before = corners[($0 + 3) % 4]
      let own = corners[$0]
      return [Segment(lineFrom: before[before.count - 1].p3, to: own[0].p0)] + own
    }
    addSubpath(run, closed: true)
  }

  /// Starts at 3 o'clock.
  package init(oval rect: Rect) {
    self.init()
    let rect = RoundedRect(rect).rect
    let axes = [Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)]
    func place(_ unit: Point) -> Point { rect.center + unit * rect.size * 0.5 }
    let quarters = axes.map {
      Segment(
        quarterEllipseFrom: place($0), around: place($0 + $0.perpendicular),
        to: place($0.perpendicular))
    }
    addSubpath(quarters, closed: true)
  }

  /// An open arc of at most one turn. Clockwise means that the angle rises.
  package init(arcAround center: Point, radius: Double, from: Double, to: Double, clockwise: Bool) {
    self.init()
    let turn = 2 * Double.pi
    let sense = clockwise ? 1.0 : -1.0
    var sweep = (to - from) * sense
    if abs(sweep) >= turn - 1e-9 { sweep = turn } else if sweep < 0 { sweep += turn }
    let map = Affine(scale: Point(1, 1) * max(0, radius), translation: center)
    addSubpath(
      Segment.unitArc(from: from, sweep: sweep * sense).map { $0.applying(map) }, closed: false)
  }
}

extension Segment {
  /// An arc of the unit circle, as equal cubics of at most a quarter turn. A handle of 4/3 tan(θ/4)
  /// puts the middle of each on the circle (Goldapp, "Approximation of circular arcs by cubic
  /// polynomials", 1991).
  static func unitArc(from start: Double, sweep: Double) -> [Segment] {
    let quarterTurns: Double = abs(sweep) / (Double.pi / 2)
    let count = Int((quarterTurns - 1e-9).rounded(.up).clamped(to: 1...4))
    let step = sweep / Double(count)
    let (sine, cosine) = Math.sinCos(step / 4)
    let handle: Double = 4 / 3 * sine / cosine
    return (0..<count).map { (index: Int) -> Segment in
      let a = Point(angle: start + step * Double(index))
      let b = Point(angle: start + step * Double(index + 1))
      let firstControl: Point = a + a.perpendicular * handle
      let secondControl: Point = b - b.perpendicular * handle
      return Segment(a, firstControl, secondControl, b)
    }
  }

  /// SVG's elliptical arc between two points. Radii too small to span them are enlarged.
  /// This is the conversion from endpoint to centre form in SVG 2, appendix B.2.
  static func arc(
    from start: Point, to end: Point, radii: Point, tilt: Double, isLarge: Bool, clockwise: Bool
  ) -> [Segment] {
    if start == end { return [] }
    // In the space where the ellipse is a unit circle, `half` leads from the chord's middle to `end`.
    var radii = Point(abs(radii.x), abs(radii.y))
    var half =
      ((end - start) * 0.5).rotated(by: Point(angle: -tilt)) * Point(1 / radii.x, 1 / radii.y)
    guard let along = half.normalized else { return [Segment(lineFrom: start, to: end)] }
    if half.length > 1 {
      radii = radii * half.length
      half = along
    }
    let rise = max(0, 1 - half.dot(half)).squareRoot()
    let center = along.perpendicular * (isLarge == clockwise ? -rise : rise)
    let small = 2 * Math.atan2(half.length, rise)
    let sweep = (isLarge ? 2 * .pi - small : small) * (clockwise ? 1 : -1)

    let map = Affine(scale: radii).then(Affine(rotation: tilt))
      .pivoting(on: -center, placedAt: start.lerp(to: end, by: 0.5))
    var run = unitArc(from: (-half - center).angle, sweep: sweep).map { $0.applying(map) }
    run[0].p0 = start
    run[run.count - 1].p3 = end
    return run
  }
}
