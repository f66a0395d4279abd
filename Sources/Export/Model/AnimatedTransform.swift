import Geometry
import PortableMath

/// A transform as both formats animate it: about an anchor, it scales, turns, and moves to a position.
struct AnimatedTransform {
  var anchor = Point.zero
  var position = Track(constant: [0, 0])
  /// In degrees.
  var rotation = Track(constant: [0])
  var scale = Track(constant: [1, 1], tolerance: 1e-6)

  var isIdentity: Bool { isTranslation && position.isAlways([anchor.x, anchor.y]) }
  var isTranslation: Bool { rotation.isAlways([0]) && scale.isAlways([1, 1]) }

  /// The transforms that make up a changing matrix, the outermost first. There are more than one if it skews, which not all players can, or if
  /// its two directions have timings of their own.
  /// - Parameters:
  ///   - bounds: Of what is moved.
  ///   - tolerance: In the coordinates that it is moved into.
  static func steps(
    of matrices: Track, around bounds: Bounds, tolerance: Double, fitter: CurveFitter
  ) -> [AnimatedTransform] {
    let maps = matrices.samples.map { Affine(numbers: $0.value) }
    let isRigid = maps.allSatisfy { $0.xAxis == maps[0].xAxis && $0.yAxis == maps[0].yAxis }
    func position(of anchor: Point) -> Track {
      matrices.map(tolerance: tolerance) {
        let place = Affine(numbers: $0).apply(to: anchor)
        return [place.x, place.y]
      }
    }
    // The matrices do not say what the anchor was, but the right one moves most simply.
    let candidates =
      isRigid
      ? [.zero] : [bounds.rect.center, stillestPoint(under: maps), .zero].compactMap(\.self)
    var best: (anchor: Point, positions: [Track], count: Int) = (.zero, [position(of: .zero)], .max)
    for candidate in candidates {
      // Standing still cannot be bettered, and one curve across and one down hardly can.
      let goodEnough = best.positions.count == 1 ? 1 : 5
      if best.count <= goodEnough { break }
      let anchor = Point(candidate.x.rounded(within: 0.002), candidate.y.rounded(within: 0.002))
      if case (let parts, let count) = simplest(position(of: anchor), fitter: fitter),
        count < best.count
      {
        best = (anchor, parts, count)
      }
    }
    let (anchor, positions, _) = best

    let reach = max(
      1e-9,
      Point(
        max(anchor.x - bounds.low.x, bounds.high.x - anchor.x),
        max(anchor.y - bounds.low.y, bounds.high.y - anchor.y)
      ).length)
    let angleTolerance =
      tolerance / (reach * max(1e-9, maps.map(\.largestScale).max() ?? 1)) * 180 / .pi
    let isSkewed = maps.contains {
      abs($0.xAxis.dot($0.yAxis)) > 1e-6 * $0.xAxis.length * $0.yAxis.length
    }
    var parts = Decomposition()
    let all = matrices.map {
      isSkewed ? parts.updateWithSkew(Affine(numbers: $0)) : parts.update(Affine(numbers: $0))
    }

    var main = AnimatedTransform(
      anchor: isSkewed ? .zero : anchor, position: positions[positions.count - 1])
    main.rotation = all.map(tolerance: min(1, angleTolerance)) { [$0[0]] }
    main.scale = all.map(tolerance: min(0.01, tolerance / reach)) { [$0[1], $0[2]] }
    let inner = AnimatedTransform(
      anchor: anchor, rotation: all.map(tolerance: main.rotation.tolerance) { [$0[3]] })
    return positions.dropLast().map { AnimatedTransform(position: $0) } + [main]
      + (isSkewed ? [inner] : [])
  }

  /// A position as one track, or as one across and one down if those need fewer keyframes.
  private static func simplest(_ position: Track, fitter: CurveFitter) -> (
    parts: [Track], count: Int
  ) {
    let apart = [position.map { [$0[0], 0] }, position.map { [0, $0[1]] }]
    let together = fitter.keyframes(of: position).count
    guard together > 3, !apart.contains(where: \.isConstant) else { return ([position], together) }
    let count = apart.reduce(1) { $0 + fitter.keyframes(of: $1).count }
    return count < together ? (apart, count) : ([position], together)
  }

  /// The point whose images lie closest together, by least squares. Nil if no single one does.
  private static func stillestPoint(under maps: [Affine]) -> Point? {
    let mean = (0..<6).map { index in maps.reduce(0) { $0 + $1.numbers[index] } / Double(maps.count)
    }
    var normal = Affine(xAxis: .zero, yAxis: .zero)
    for map in maps {
      let offset = Affine(numbers: zip(map.numbers, mean).map(-))
      func weighed(_ vector: Point) -> Point {
        Point(offset.xAxis.dot(vector), offset.yAxis.dot(vector))
      }
      normal = Affine(
        xAxis: normal.xAxis + weighed(offset.xAxis), yAxis: normal.yAxis + weighed(offset.yAxis),
        translation: normal.translation + weighed(offset.translation))
    }
    // This settles a direction in which nothing is scaled.
    let nudge = 1e-9 * (normal.xAxis.x + normal.yAxis.y)
    normal.xAxis.x += nudge
    normal.yAxis.y += nudge
    return normal.inverse.map(\.translation).flatMap { $0.length < 1e5 ? $0 : nil }
  }
}

/// Takes matrices apart, each in the way that lies nearest to the one before, so that the parts change as smoothly as the matrices do.
/// Its results are a rotation in degrees, the two scales, and a rotation that comes before the scales.
private struct Decomposition {
  private var angles: [Double?] = [nil, nil]
  private var isNegative = [false, false]

  /// A vector as an angle and a length, which is negative if that keeps the angle from jumping by half a turn.
  private mutating func polar(_ vector: Point, _ index: Int) -> (angle: Double, length: Double) {
    guard vector.length > 1e-9 else { return (angles[index] ?? 0, 0) }
    let turned = (vector.angle - (angles[index] ?? vector.angle)) / .pi
    // A vector that shrinks through nothing comes out almost exactly opposite. One that only turns quickly keeps its sign.
    let isAlongLast = abs(turned - turned.rounded()) < 0.15
    let kept = isNegative[index] ? 1.0 : 0
    let halfTurns = isAlongLast ? turned.rounded() : ((turned - kept) / 2).rounded() * 2 + kept
    let angle = vector.angle - halfTurns * .pi
    angles[index] = angle
    isNegative[index] = halfTurns.truncatingRemainder(dividingBy: 2) != 0
    return (angle, isNegative[index] ? -vector.length : vector.length)
  }

  mutating func update(_ map: Affine) -> [Double] {
    let angle = polar(map.xAxis.length > 1e-9 ? map.xAxis : -map.yAxis.perpendicular, 0).angle
    let direction = Point(angle: angle)
    return [angle * 180 / .pi, direction.dot(map.xAxis), direction.cross(map.yAxis), 0]
  }

  /// The singular value decomposition, from the matrix's parts that turn and that mirror (Blinn, "Consider the lowly 2×2 matrix", 1996).
  mutating func updateWithSkew(_ map: Affine) -> [Double] {
    let turning = polar(Point(map.xAxis.x + map.yAxis.y, map.xAxis.y - map.yAxis.x) * 0.5, 0)
    let mirroring = polar(Point(map.xAxis.x - map.yAxis.y, map.xAxis.y + map.yAxis.x) * 0.5, 1)
    return [
      (turning.angle + mirroring.angle) * 90 / .pi, turning.length + mirroring.length,
      turning.length - mirroring.length,
      (turning.angle - mirroring.angle) * 90 / .pi,
    ]
  }
}
