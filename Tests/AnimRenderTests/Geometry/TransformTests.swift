import Geometry
import Testing

@Suite struct TransformTests {
  private func numbers(_ map: Affine) -> [Double] {
    [map.xAxis, map.yAxis, map.translation].flatMap { [$0.x, $0.y] }
  }

  private func numbers(_ matrix: Matrix3D) -> [Double] { matrix.affine.map(numbers) ?? [] }

  @Test func matricesSurviveDecompositionAndProducts() {
    var random = SeededRandom(3)
    func matrix() -> Affine {
      func point() -> Point {
        random.chance(0.1) ? .zero : Point(random.number(-2...2), random.number(-2...2))
      }
      return Affine(xAxis: point(), yAxis: point(), translation: point())
    }
    for _ in 0..<300 {
      let (a, b) = (matrix(), matrix())
      let transform = Transform(matrix: a)
      expectClose(numbers(transform.matrix), numbers(a))
      expectClose(numbers(transform.then(Transform(matrix: b)).matrix), numbers(a.then(b)))
      expectClose(numbers(transform.repeated(3).matrix), numbers(a.then(a).then(a)))
      if abs(a.determinant) > 0.1 {
        expectClose(numbers(transform.repeated(-1).matrix.then(Matrix3D(a))), [1, 0, 0, 1, 0, 0])
      }
    }
  }

  @Test(arguments: [(170.0, -170.0, 180.0), (0, 90, 45), (0, -90, -45), (0, 360, 0)])
  func matricesTurnTheShortWay(from: Double, to: Double, middle: Double) {
    let ends = [from, to].map { Transform(matrix: Affine(rotation: $0 * .pi / 180)) }
    expectClose(
      numbers(ends[0].lerp(to: ends[1], by: 0.5).matrix),
      numbers(Affine(rotation: middle * .pi / 180)))
  }

  @Test func oppositeMirrorsTurnInsteadOfCollapsing() {
    let ends = [Point(-1, 1), Point(1, -1)].map { Transform(matrix: Affine(scale: $0)) }
    expectClose([ends[0].lerp(to: ends[1], by: 0.5).matrix.flattened.determinant], [-1])
  }
}
