import Geometry

private enum TransformKeys {
  static let translation = ValueKey(
    "translation", ValueType(.list(of: .number, counts: 2...3)) { $0.translation() }, "In points.")
  static let scale = ValueKey(
    "scale", ValueType(.either(.number, .list(of: .number, counts: 2...3))) { $0.scale() },
    "For all axes, or for each.")
  static let rotation = ValueKey(
    "rotation",
    ValueType(.either(.named("angle"), .list(of: .named("angle"), counts: 3...3))) {
      $0.rotation()
    },
    "About z, or about x, y and z.")
  static let perspective = ValueKey(
    "perspective", .number.limited(to: "the distance to the eye, such as 500") { $0 >= 0 },
    "The distance to the eye.")
  static let all: [any KeyDeclaration] = [translation, scale, rotation, perspective]
}

extension Schema {
  static var transform: Schema {
    either(
      list(of: number, counts: 6...6), list(of: number, counts: 16...16), object(TransformKeys.all)
    ).described(as: "Its parts, or a matrix.")
  }
}

extension ValueDecoder {
  func transform() -> Transform? {
    if datum.list != nil { return matrix().map(Transform.init(matrix:)) }
    let wanted = #"an object such as {"rotation": "45deg"}, or a matrix"#
    guard let parts = object(wanted, withKeys: TransformKeys.all) else { return nil }
    var transform = Transform()
    transform.translation = parts[TransformKeys.translation] ?? .zero
    transform.scale = parts[TransformKeys.scale] ?? .one
    transform.rotation = parts[TransformKeys.rotation] ?? .zero
    transform.eyeDistance = parts[TransformKeys.perspective] ?? 0
    return transform
  }

  fileprivate func translation() -> SIMD3<Double>? { vector("[x, y] or [x, y, z]", defaultZ: 0) }

  fileprivate func scale() -> SIMD3<Double>? {
    datum.number.map(SIMD3.init(repeating:)) ?? vector("a number, [x, y] or [x, y, z]", defaultZ: 1)
  }

  fileprivate func rotation() -> SIMD3<Double>? {
    guard let items = datum.list else { return angle().map { SIMD3(0, 0, $0) } }
    guard items.count == 3 else { return expected("an angle, or three of them for x, y and z") }
    return list { $0.angle() }.map { SIMD3($0) }
  }

  private func vector(_ wanted: String, defaultZ: Double) -> SIMD3<Double>? {
    numbers(wanted, counts: 2...3).map { SIMD3(($0 + [defaultZ]).prefix(3)) }
  }

  /// The numbers are in the order of `CGAffineTransform`'s fields, or of `CATransform3D`'s.
  private func matrix() -> Matrix3D? {
    let count = datum.list?.count == 16 ? 16 : 6
    guard let m = numbers("a matrix of 6 or 16 numbers", counts: count...count) else { return nil }
    if count == 16 {
      return Matrix3D(
        x: SIMD4(m[0..<4]), y: SIMD4(m[4..<8]), z: SIMD4(m[8..<12]), w: SIMD4(m[12...]))
    }
    return Matrix3D(
      Affine(xAxis: Point(m[0], m[1]), yAxis: Point(m[2], m[3]), translation: Point(m[4], m[5])))
  }
}
