import PortableMath

// Matrices are split into components and blended the way Core Animation does it.
extension Transform {
  package init(matrix: Matrix3D) {
    if let affine = matrix.affine {
      self.init(matrix: affine)
    } else if let split = Transform(splitting: matrix) {
      self = split
    } else {
      self.init()
      leftover = Leftover(shear: matrix)
    }
  }

  package init(matrix: Affine) {
    self.init()
    translation = SIMD3(matrix.translation.x, matrix.translation.y, 0)
    scale = SIMD3(matrix.xAxis.length, matrix.yAxis.length, 1)
    var xAxis = matrix.xAxis.normalized ?? -(matrix.yAxis.normalized ?? Point(0, 1)).perpendicular
    var yAxis = matrix.yAxis.normalized ?? xAxis.perpendicular
    if matrix.determinant < 0 {
      if matrix.xAxis.x < matrix.yAxis.y {
        (scale.x, xAxis) = (-scale.x, -xAxis)
      } else {
        (scale.y, yAxis) = (-scale.y, -yAxis)
      }
    }
    rotation.z = xAxis.angle
    let shear = Affine(rotation: -rotation.z).then(Affine(xAxis: xAxis, yAxis: yAxis))
    leftover = abs(xAxis.dot(yAxis)) > 1e-12 ? Leftover(shear: Matrix3D(shear)) : Leftover()
  }

  /// Fails for a matrix that squashes space flat.
  private init?(splitting matrix: Matrix3D) {
    self.init()
    var solid = matrix
    solid.lens = Matrix3D().lens
    guard var lens = solid.inverse?.then(matrix).lens else { return nil }
    (nearness, lens.z) = (-lens.z, 0)
    translation = solid.w.xyz

    // The rotation keeps the x axis and the xy plane. The skew is how the axes lean within it.
    let (x, y, z) = (solid.x.xyz, solid.y.xyz, solid.z.xyz)
    let (along, normal) = (x / x.length, x.cross(y) / x.cross(y).length)
    let sense: Double = (normal * z).sum() < 0 ? -1 : 1
    let turn = Matrix3D(axes: [along * sense, normal.cross(along) * sense, normal])
    let leaning = Matrix3D(axes: [x, y, z]).then(turn.turnedBack)
    (scale, rotation) = (SIMD3(leaning.x.x, leaning.y.y, leaning.z.z), turn.angles)
    leftover = Leftover(
      skew: Matrix3D(x: leaning.x / scale.x, y: leaning.y / scale.y, z: leaning.z / scale.z),
      lens: lens)
  }

  static func mixing(_ a: Matrix3D, _ b: Matrix3D, by amount: Double) -> Transform {
    if let a = a.affine, let b = b.affine {
      var (start, end) = (Transform(matrix: a), Transform(matrix: b))
      takeShortWay(&start, &end)
      return start.mixedByComponent(with: end, by: amount)
    }
    guard let start = Transform(splitting: a), let end = Transform(splitting: b) else {
      return Transform(matrix: a.lerp(to: b, by: amount))
    }
    var result = start.mixedByComponent(with: end, by: amount)
    let first = Matrix3D(rotation: start.rotation)
    let rest = first.turnedBack.then(Matrix3D(rotation: end.rotation))
    result.rotation = first.then(rest.turned(share: amount)).angles
    return result
  }

  private static func takeShortWay(_ start: inout Transform, _ end: inout Transform) {
    // Mirrored in x at one end and in y at the other is half a turn, not a collapse.
    if (start.scale.x < 0 && end.scale.y < 0) || (start.scale.y < 0 && end.scale.x < 0) {
      start.scale *= SIMD3(-1, -1, 1)
      start.rotation.z += start.rotation.z < 0 ? .pi : -.pi
    }
    // Counting 0 as a whole turn decides which way exactly half a turn goes.
    var (from, to) = (start.rotation.z, end.rotation.z)
    if from == 0 { from = 2 * .pi }
    if to == 0 { to = 2 * .pi }
    if abs(from - to) > .pi {
      if from > to { from -= 2 * .pi } else { to -= 2 * .pi }
    }
    let excess = (from + to) / 2 > .pi ? 2 * Double.pi : 0
    (start.rotation.z, end.rotation.z) = (from - excess, to - excess)
  }
}

// Pure rotations.
extension Matrix3D {
  fileprivate init(axes: [SIMD3<Double>]) {
    self.init(x: Row(axes[0], 0), y: Row(axes[1], 0), z: Row(axes[2], 0))
  }

  fileprivate var turnedBack: Matrix3D {
    Matrix3D(axes: (0..<3).map { SIMD3(x[$0], y[$0], z[$0]) })
  }

  /// The angles that `init(rotation:)` would need.
  fileprivate var angles: SIMD3<Double> {
    let level = Point(x.x, x.y)
    let yaw = Math.atan2(-x.z, level.length)
    // At a quarter turn about y, the other two axes coincide.
    return level.length < 1e-8
      ? SIMD3(0, yaw, Math.atan2(-y.x, y.y)) : SIMD3(Math.atan2(y.z, z.z), yaw, level.angle)
  }

  /// A share of this rotation about its own axis, the shorter way round.
  fileprivate func turned(share: Double) -> Matrix3D {
    // Each row is the rotation's quaternion times one of its parts; the largest is the most exact.
    let products = [
      Row(1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y),
      Row(x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z),
      Row(z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x),
      Row(y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z),
    ]
    let quaternion = products[(0..<4).max { products[$0][$0] < products[$1][$1] } ?? 3]
    let length = quaternion.xyz.length
    guard length > 0 else { return self }
    let axis = quaternion.xyz / (quaternion.w < 0 ? -length : length)
    let (sine, cosine) = Math.sinCos(2 * Math.atan2(length, abs(quaternion.w)) * share)
    return Matrix3D(
      axes: Matrix3D().rows.prefix(3).map(\.xyz).map { unit in
        let along = axis * (axis * unit).sum()
        return along + (unit - along) * cosine + axis.cross(unit) * sine
      })
  }
}

extension SIMD4<Double> {
  fileprivate var xyz: SIMD3<Double> { SIMD3(x, y, z) }
}

extension SIMD3<Double> {
  fileprivate var length: Double { (self * self).sum().squareRoot() }

  fileprivate func cross(_ other: Self) -> Self {
    SIMD3(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x)
  }
}
