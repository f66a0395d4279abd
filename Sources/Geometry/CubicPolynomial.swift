/// A curved segment in powers of its parameter, which is the quick form to evaluate many times.
struct CubicPolynomial {
  let segment: Segment
  let cube: Point
  let square: Point
  let linear: Point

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

  /// A faster `Segment.direction(at:)`. It falls back on that at the end, and where the curve nearly
  /// stands still.
  @inline(__always)
  func direction(at t: Double) -> Point? {
    let velocity = (cube * (3 * t) + square * 2) * t + linear
    let acceleration = acceleration(at: t)
    let isMoving = velocity.dot(velocity) > 1e-6 * (acceleration.dot(acceleration) + cube.dot(cube))
    return isMoving && t < 1 ? velocity.normalized : segment.direction(at: t)
  }
}
