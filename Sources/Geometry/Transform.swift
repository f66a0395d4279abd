import PortableMath

/// A layer's transform, kept in components: scale, then rotation about x, y and z, then translation,
/// then perspective.
///
/// Components remember what a matrix forgets: that a rotation is two whole turns, or what the
/// angle was while the scale is 0.
package struct Transform: Equatable, Sendable {
  package var scale = SIMD3<Double>(1, 1, 1)
  package var rotation = SIMD3<Double>.zero
  package var translation = SIMD3<Double>.zero
  /// One over the distance to the eye, which blends evenly and is 0 without perspective.
  package var inverseDistance = 0.0
  /// Nil unless the transform was split from a matrix.
  var residual: Residual?

  /// What a matrix has beyond the components. It is rare, so it is kept out of line.
  final class Residual: Equatable, Sendable {
    /// Applied before the rotation. A 3D matrix leaves one.
    let skew: Matrix3D
    /// Applied after the rotation. A 2D matrix leaves one.
    let shear: Matrix3D
    /// The perspective's last column, less `inverseDistance`.
    let perspectiveColumn: Matrix3D.Row

    init(
      skew: Matrix3D = Matrix3D(), shear: Matrix3D = Matrix3D(),
      perspectiveColumn: Matrix3D.Row = Matrix3D().perspectiveColumn
    ) {
      self.skew = skew
      self.shear = shear
      self.perspectiveColumn = perspectiveColumn
    }

    static func == (a: Residual, b: Residual) -> Bool {
      a.skew == b.skew && a.shear == b.shear && a.perspectiveColumn == b.perspectiveColumn
    }
  }

  package init() {}

  package var matrix: Matrix3D {
    var matrix = Matrix3D(rotation: rotation)
    if let residual { matrix = residual.skew.then(matrix).then(residual.shear) }
    matrix.x = matrix.x * scale.x
    matrix.y = matrix.y * scale.y
    matrix.z = matrix.z * scale.z
    matrix.w += Matrix3D.Row(translation, 0)
    guard inverseDistance != 0 || residual != nil else { return matrix }
    var perspective = Matrix3D()
    perspective.perspectiveColumn = residual?.perspectiveColumn ?? perspective.perspectiveColumn
    perspective.z.w = -inverseDistance
    return matrix.then(perspective)
  }

  /// By component. A matrix has no count of turns, so with one at either end it turns the short way.
  package func lerp(to other: Transform, by amount: Double) -> Transform {
    if amount == 0 || amount == 1 { return amount == 0 ? self : other }
    return residual == nil && other.residual == nil
      ? lerpByComponent(with: other, by: amount)
      : Self.interpolating(matrix, other.matrix, by: amount)
  }

  func lerpByComponent(with other: Transform, by amount: Double) -> Transform {
    var result = self
    result.scale += (other.scale - scale) * amount
    result.rotation += (other.rotation - rotation) * amount
    result.translation += (other.translation - translation) * amount
    result.inverseDistance = inverseDistance.lerp(to: other.inverseDistance, by: amount)
    if let start = residual, let end = other.residual {
      result.residual = Residual(
        skew: start.skew.lerp(to: end.skew, by: amount),
        shear: start.shear.lerp(to: end.shear, by: amount),
        perspectiveColumn: start.perspectiveColumn
          + (end.perspectiveColumn - start.perspectiveColumn) * amount)
    }
    return result
  }

  /// With a multiple of each of `other`'s components added; nil if either is a matrix.
  package func displaced(by other: Transform, times factor: Double) -> Transform? {
    guard residual == nil, other.residual == nil else { return nil }
    var result = self
    result.scale += other.scale * factor
    result.rotation += other.rotation * factor
    result.translation += other.translation * factor
    result.inverseDistance += other.inverseDistance * factor
    return result
  }

  /// This transform followed by `next`. Whole turns are kept wherever components can express the
  /// product.
  package func then(_ next: Transform) -> Transform {
    if self == Transform() { return next }
    if next == Transform() { return self }
    let isTilted = rotation.x != 0 || rotation.y != 0
    let scalesEvenly = next.scale.x == next.scale.y && (!isTilted || next.scale.x == next.scale.z)
    let turnsInOrder =
      (next.rotation.x == 0 || (rotation.y == 0 && rotation.z == 0))
      && (next.rotation.y == 0 || rotation.z == 0)
    guard rotation == .zero || scalesEvenly, turnsInOrder, inverseDistance == 0, residual == nil,
      next.residual == nil
    else { return Transform(matrix: matrix.then(next.matrix)) }

    var product = next
    let moved = next.matrix.apply(to: Matrix3D.Row(translation, 1))
    product.translation = SIMD3(moved.x, moved.y, moved.z)
    product.scale *= scale
    product.rotation += rotation
    return product
  }

  /// This transform applied `count` times; a negative count undoes it. A scale of 0 cannot be
  /// undone, and stays.
  package func repeated(_ count: Int) -> Transform {
    var result = Transform()
    var power = count < 0 ? inverse : self
    var left = count.magnitude
    while left > 0 {
      if left & 1 == 1 { result = power.then(result) }
      power = power.then(power)
      left = left >> 1
    }
    return result
  }

  private var inverse: Transform {
    if residual != nil { return matrix.inverse.map(Transform.init(matrix:)) ?? self }
    var steps = [Transform](repeating: Transform(), count: 6)
    steps[0].inverseDistance = -inverseDistance
    steps[1].translation = -translation
    for axis in 0..<3 { steps[4 - axis].rotation[axis] = -rotation[axis] }
    steps[5].scale = (1 / scale).replacing(with: 0, where: scale .== 0)
    return steps.reduce(Transform()) { $0.then($1) }
  }
}
