import Geometry

extension Node {
  func transform() -> Transform? {
    if elements != nil { return matrix().map(Transform.init(matrix:)) }
    return Fields.read(self, as: #"an object such as {"rotation": "45deg"}, or a matrix"#) {
      fields in
      var transform = Transform()
      if let node = fields.take("translation"), let offset = node.numbers("[x, y]", counts: 2...3) {
        transform.translation = Point(offset[0], offset[1])
        node.refuseDepth(in: offset[2...])
      }
      if let scale = fields.take("scale")?.scales() {
        (transform.scale, transform.scaleZ) = (
          Point(scale[0], scale[1]), scale.count > 2 ? scale[2] : 1
        )
      }
      transform.rotation = fields.take("rotation")?.rotation() ?? 0
      fields.refuse(["perspective"], because: Unbuilt.message)
      return transform
    }
  }

  private func scales() -> [Double]? {
    if case .number(let scale) = json.content { return [scale, scale, scale] }
    return numbers("a number or [x, y]", counts: 2...3)
  }

  private func rotation() -> Double? {
    guard let elements else { return angle() }
    guard elements.count == 3 else { return expected("an angle, or three of them for x, y and z") }
    guard let angles = list(of: { $0.angle() }) else { return nil }
    refuseDepth(in: angles[..<2])
    return angles[2]
  }

  private func matrix() -> Affine? {
    let isLarge = elements?.count == 16
    guard var m = numbers("a matrix of 6 or 16 numbers", counts: isLarge ? 16...16 : 6...6) else {
      return nil
    }
    if isLarge {
      refuseDepth(in: [2, 3, 6, 7, 8, 9, 11, 14].map { m[$0] } + [m[15] - 1])
      m = [0, 1, 4, 5, 12, 13].map { m[$0] }
    }
    return Affine(
      xAxis: Point(m[0], m[1]), yAxis: Point(m[2], m[3]), translation: Point(m[4], m[5]))
  }

  private func refuseDepth(in amounts: some Sequence<Double>) {
    if amounts.contains(where: { $0 != 0 }) { report(Unbuilt.message("3D transforms")) }
  }
}
