/// A curved segment in powers of its parameter, which is the quick form to evaluate many times.
struct Cubic {
  let segment: Segment
  let cube, square, linear: Point

  @inline(__always)
  init(_ segment: Segment) {
    self.segment = segment
    cube = segment.p3 - segment.p0 + (segment.p1 - segment.p2) * 3
    square = (segment.p0 - segment.p1 * 2 + segment.p2) * 3
    linear = (segment.p1 - segment.p0) * 3
  }

  @inline(__always)
  func point(at t: Double) -> Point {
    t == 1 ? segment.p3 : ((cube * t + square) * t + linear) * t + segment.p0
  }

  @inline(__always)
  func acceleration(at t: Double) -> Point { cube * (6 * t) + square * 2 }

  /// As `Segment.direction(at:)`, which is left the ends and the places where the curve nearly stands still.
  @inline(__always)
  func direction(at t: Double) -> Point? {
    let (velocity, acceleration) = ((cube * (3 * t) + square * 2) * t + linear, acceleration(at: t))
    let isMoving = velocity.dot(velocity) > 1e-6 * (acceleration.dot(acceleration) + cube.dot(cube))
    return isMoving && t < 1 ? velocity.normalized : segment.direction(at: t)
  }
}
