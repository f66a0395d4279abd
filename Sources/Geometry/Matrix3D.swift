import PortableMath

/// CATransform3D: a 4x4 matrix that acts on row vectors. The z axis points at the viewer.
package struct Matrix3D: Equatable, Sendable {
  package typealias Row = SIMD4<Double>

  /// Where each unit vector goes, and then the origin.
  package var x = Row(1, 0, 0, 0)
  package var y = Row(0, 1, 0, 0)
  package var z = Row(0, 0, 1, 0)
  package var w = Row(0, 0, 0, 1)

  package init() {}

  package init(x: Row, y: Row, z: Row, w: Row = Row(0, 0, 0, 1)) {
    self.x = x
    self.y = y
    self.z = z
    self.w = w
  }

  package init(_ map: Affine) {
    x.x = map.xAxis.x
    x.y = map.xAxis.y
    y.x = map.yAxis.x
    y.y = map.yAxis.y
    w.x = map.translation.x
    w.y = map.translation.y
  }

  /// Turns about x, then y, then z.
  package init(rotation angles: SIMD3<Double>) {
    self.init(Affine(rotation: angles.z))
    guard angles.x != 0 || angles.y != 0 else { return }
    let pitch = Math.sinCos(angles.x)
    let yaw = Math.sinCos(angles.y)
    let facing = Row(yaw.sin, 0, yaw.cos, 0)
    self = Matrix3D(
      x: Row(yaw.cos, 0, -yaw.sin, 0), y: Row(0, pitch.cos, 0, 0) + facing * pitch.sin,
      z: Row(0, -pitch.sin, 0, 0) + facing * pitch.cos
    ).then(self)
  }

  package var rows: [Row] { [x, y, z, w] }

  /// The last column, which gives each point its weight.
  var perspectiveColumn: Row {
    get { Row(x.w, y.w, z.w, w.w) }
    set {
      x.w = newValue.x
      y.w = newValue.y
      z.w = newValue.z
      w.w = newValue.w
    }
  }

  /// What becomes of the plane z = 0, seen from the front.
  package var flattened: Projection {
    Projection(
      Affine(xAxis: Point(x.x, x.y), yAxis: Point(y.x, y.y), translation: Point(w.x, w.y)),
      slope: Point(x.w, y.w), weight: w.w)
  }

  /// The same map in 2D, if it leaves depth alone.
  package var affine: Affine? { Matrix3D(flattened.affine) == self ? flattened.affine : nil }

  /// Whether the viewer sees the back of the plane z = 0. A mirror image still faces the front.
  package var facesAway: Bool { (flattened.determinant < 0) != (elimination.determinant < 0) }

  package var inverse: Matrix3D? { elimination.determinant == 0 ? nil : elimination.inverse }

  package func apply(to vector: Row) -> Row {
    x * vector.x + y * vector.y + z * vector.z + w * vector.w
  }

  /// The map that does this one first and `next` second.
  package func then(_ next: Matrix3D) -> Matrix3D { map(next.apply) }

  /// This map acting about `pivot` instead of the origin, with the pivot then put at `position`.
  package func pivoting(on pivot: SIMD3<Double>, placedAt position: SIMD3<Double>) -> Matrix3D {
    Matrix3D(x: x, y: y, z: z, w: apply(to: Row(-pivot, 1))).map { $0 + Row(position, 0) * $0.w }
  }

  /// Entry by entry.
  func lerp(to other: Matrix3D, by amount: Double) -> Matrix3D {
    Matrix3D(
      x: x + (other.x - x) * amount, y: y + (other.y - y) * amount,
      z: z + (other.z - z) * amount, w: w + (other.w - w) * amount)
  }

  @inline(__always)
  private func map(_ change: (Row) -> Row) -> Matrix3D {
    Matrix3D(x: change(x), y: change(y), z: change(z), w: change(w))
  }

  /// Gauss–Jordan elimination with partial pivoting.
  private var elimination: (inverse: Matrix3D, determinant: Double) {
    var rows = zip(rows, Matrix3D().rows).map { SIMD8(lowHalf: $0, highHalf: $1) }
    var determinant = 1.0
    for column in 0..<4 {
      let best = (column..<4).max { abs(rows[$0][column]) < abs(rows[$1][column]) } ?? column
      rows.swapAt(column, best)
      let pivot = rows[column][column]
      guard pivot != 0 else { return (self, 0) }
      determinant *= best == column ? pivot : -pivot
      rows[column] /= pivot
      for other in 0..<4 where other != column { rows[other] -= rows[column] * rows[other][column] }
    }
    let inverse = rows.map(\.highHalf)
    return (Matrix3D(x: inverse[0], y: inverse[1], z: inverse[2], w: inverse[3]), determinant)
  }
}
