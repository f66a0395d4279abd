import Geometry
import Layers

extension Node {
  func transform() -> Transform? {
    if json.elements != nil { return matrix().map(Transform.init(matrix:)) }
    return Fields.read(self, as: #"an object such as {"rotation": "45deg"}, or a matrix"#) {
      fields in
      var transform = Transform()
      transform.translation =
        fields.take("translation")?.vector("[x, y] or [x, y, z]", z: 0) ?? .zero
      transform.scale = fields.take("scale")?.scales() ?? .one
      transform.rotation = fields.take("rotation")?.rotation() ?? .zero
      transform.eyeDistance =
        fields.take("perspective")?.number("the distance to the eye, such as 500") { $0 >= 0 } ?? 0
      return transform
    }
  }

  private func vector(_ wanted: String, z: Double) -> SIMD3<Double>? {
    numbers(wanted, counts: 2...3).map { SIMD3($0[0], $0[1], $0.count > 2 ? $0[2] : z) }
  }

  private func scales() -> SIMD3<Double>? {
    if case .number(let scale) = json.content { return SIMD3(repeating: scale) }
    return vector("a number, [x, y] or [x, y, z]", z: 1)
  }

  private func rotation() -> SIMD3<Double>? {
    guard let elements else { return angle().map { SIMD3(0, 0, $0) } }
    guard elements.count == 3 else { return expected("an angle, or three of them for x, y and z") }
    return list { $0.angle() }.map { SIMD3($0) }
  }

  private func matrix() -> Matrix3D? {
    let isLarge = elements?.count == 16
    return numbers("a matrix of 6 or 16 numbers", counts: isLarge ? 16...16 : 6...6).map { m in
      isLarge
        ? Matrix3D(x: SIMD4(m[0..<4]), y: SIMD4(m[4..<8]), z: SIMD4(m[8..<12]), w: SIMD4(m[12...]))
        : Matrix3D(
          Affine(xAxis: Point(m[0], m[1]), yAxis: Point(m[2], m[3]), translation: Point(m[4], m[5]))
        )
    }
  }
}
