import PortableMath

/// A layer's transform, kept in components: scale, then rotation, then shear, then translation.
///
/// Components remember what a matrix forgets: that a rotation is two whole turns, or what the
/// angle was while the scale is 0.
package struct Transform: Equatable, Sendable {
  package var translation = Point.zero
  package var scale = Point(1, 1)
  /// Draws nothing in a flat scene, but `transform.scale` reads the mean of all three scales.
  package var scaleZ = 1.0
  package var rotation = 0.0
  /// What is left of a matrix once the other components are taken out.
  private var shear = Affine.identity
  /// A matrix has no count of turns, so it rotates the short way.
  private var isFromMatrix = false

  package init() {}

  /// Splits a matrix the way Core Animation does.
  package init(matrix: Affine) {
    isFromMatrix = true
    translation = matrix.translation
    scale = Point(matrix.xAxis.length, matrix.yAxis.length)
    var xAxis = matrix.xAxis.normalized ?? -(matrix.yAxis.normalized ?? Point(0, 1)).perpendicular
    var yAxis = matrix.yAxis.normalized ?? xAxis.perpendicular
    if matrix.determinant < 0 {
      if matrix.xAxis.x < matrix.yAxis.y {
        (scale.x, xAxis) = (-scale.x, -xAxis)
      } else {
        (scale.y, yAxis) = (-scale.y, -yAxis)
      }
    }
    rotation = xAxis.angle
    if abs(xAxis.dot(yAxis)) > 1e-12 {
      shear = Affine(rotation: -rotation).then(Affine(xAxis: xAxis, yAxis: yAxis))
    }
  }

  package var matrix: Affine {
    var matrix = Affine(scale: scale).then(Affine(rotation: rotation)).then(shear)
    matrix.translation = translation
    return matrix
  }

  package func mixed(with other: Transform, by amount: Double) -> Transform {
    var (start, end) = (self, other)
    if isFromMatrix || other.isFromMatrix {
      if amount == 0 || amount == 1 { return amount == 0 ? self : other }
      (start, end) = (Transform(matrix: matrix), Transform(matrix: other.matrix))
      Self.takeShortWay(&start, &end)
    }
    start.translation = start.translation.mixed(with: end.translation, by: amount)
    start.scale = start.scale.mixed(with: end.scale, by: amount)
    start.scaleZ = start.scaleZ.mixed(with: end.scaleZ, by: amount)
    start.rotation = start.rotation.mixed(with: end.rotation, by: amount)
    start.shear.xAxis = start.shear.xAxis.mixed(with: end.shear.xAxis, by: amount)
    start.shear.yAxis = start.shear.yAxis.mixed(with: end.shear.yAxis, by: amount)
    return start
  }

  /// This transform followed by `next`. Whole turns are kept wherever components can express the
  /// product.
  package func then(_ next: Transform) -> Transform {
    let commutes = rotation == 0 || next.scale.x == next.scale.y
    guard commutes, shear == .identity, next.shear == .identity else {
      return Transform(matrix: matrix.then(next.matrix))
    }
    var product = self
    product.translation = next.matrix.apply(to: translation)
    product.scale = scale * next.scale
    product.scaleZ *= next.scaleZ
    product.rotation += next.rotation
    return product
  }

  /// This transform applied `count` times; a negative count undoes it. A scale of 0 cannot be
  /// undone, and stays.
  package func repeated(_ count: Int) -> Transform {
    var (result, power, left) = (Transform(), count < 0 ? inverse : self, count.magnitude)
    while left > 0 {
      if left & 1 == 1 { result = power.then(result) }
      (power, left) = (power.then(power), left >> 1)
    }
    return result
  }

  private var inverse: Transform {
    var (unmove, unshear, unturn, unscale) = (Transform(), Transform(), Transform(), Transform())
    unmove.translation = -translation
    if shear != .identity, shear.determinant != 0 {
      let (x, y, factor) = (shear.xAxis, shear.yAxis, 1 / shear.determinant)
      unshear.shear = Affine(xAxis: Point(y.y, -x.y) * factor, yAxis: Point(-y.x, x.x) * factor)
    }
    unturn.rotation = -rotation
    unscale.scale = Point(scale.x == 0 ? 0 : 1 / scale.x, scale.y == 0 ? 0 : 1 / scale.y)
    unscale.scaleZ = scaleZ == 0 ? 0 : 1 / scaleZ
    return unmove.then(unshear).then(unturn).then(unscale)
  }

  private static func takeShortWay(_ start: inout Transform, _ end: inout Transform) {
    // Mirrored in x at one end and in y at the other is half a turn, not a collapse.
    if (start.scale.x < 0 && end.scale.y < 0) || (start.scale.y < 0 && end.scale.x < 0) {
      start.scale = -start.scale
      start.rotation += start.rotation < 0 ? .pi : -.pi
    }
    // Counting 0 as a whole turn decides which way exactly half a turn goes.
    var (from, to) = (start.rotation, end.rotation)
    if from == 0 { from = 2 * .pi }
    if to == 0 { to = 2 * .pi }
    if abs(from - to) > .pi {
      if from > to { from -= 2 * .pi } else { to -= 2 * .pi }
    }
    let excess = (from + to) / 2 > .pi ? 2 * Double.pi : 0
    (start.rotation, end.rotation) = (from - excess, to - excess)
  }
}
