import Foundation
import Geometry
import Testing

@Suite struct DepthTests {
  private let eye = #""sublayerTransform": {"perspective": 100}"#

  /// A point u from the middle of a layer turned by θ is seen at u·cos θ / (1 + u·sin θ / 100).
  @Test(arguments: [true, false])
  func aPositiveTurnSendsTheRightEdgeAway(isOwnPerspective: Bool) throws {
    let card = #"""
      {"type": "gradient", "size": [80, 40], "colors": ["black", "red"], "startPoint": [0, 0], "endPoint": [1, 0],
       "transform": {"rotation": [0, "30deg", 0], "perspective": \#(isOwnPerspective ? 100 : 0)}}
      """#
    let seen = try picture(
      of: isOwnPerspective ? card : #"{\#(eye), "sublayers": [\#(card)]}"#, onClear)
    seen.expect(within: 1) { x, y in
      let u = (x - 50) / (cos(.pi / 6) - (x - 50) / 200)
      let outside = max(abs(u) - 40, abs(y - 50) * (1 + u / 200) - 20)
      return outside > 1.5
        ? [0, 0, 0, 0] : outside < -1.5 ? [255 * (u + 40) / 80, 0, 0, 255] : nil
    }
    // A trapezium with sides of 40/0.8 and 40/1.2.
    let sides: Double = 40 / 0.8 + 40 / 1.2
    expectClose([seen.area], [sides / 2 * sides * cos(Double.pi / 6)], within: 1)
  }

  @Test(arguments: [
    (#""zPosition": 50"#, 1600), (#""transform.translation.z": -100"#, 100),
    (#""zPosition": 150"#, 0),
    (#""anchorPointZ": -50"#, 1600),
  ])
  func nearerIsLarger(keys: String, area: Double) throws {
    let layer = #"{\#(eye), "sublayers": [{"size": [20, 20], "backgroundColor": "red", \#(keys)}]}"#
    expectClose([try picture(of: layer, onClear).area], [area], within: 0.01)
  }

  /// A floor 20 below the eye meets the horizon at the middle row, and passes under the viewer.
  @Test func whatIsBehindTheEyeIsCutOff() throws {
    let floor =
      #"{"size": [1e6, 1e6], "position": [50, 70], "backgroundColor": "red", "transform.rotation.x": "90deg"}"#
    try picture(of: #"{\#(eye), "sublayers": [\#(floor)]}"#, onClear).expect(within: 2) { _, y in
      [y > 50 ? 255 : 0]
    }
  }

  @Test(arguments: [
    (#"{"rotation": [0, "89deg", 0]}"#, true), (#"{"rotation": [0, "91deg", 0]}"#, false),
    (#"{"rotation": ["180deg", 0, 0]}"#, false), (#"{"rotation": ["180deg", "180deg", 0]}"#, true),
    (#"{"scale": [-1, 1]}"#, true),
  ])
  func aSingleSidedLayerShowsOnlyItsFront(transform: String, isShown: Bool) throws {
    let layer = #"{"backgroundColor": "red", "doubleSided": false, "transform": \#(transform)}"#
    #expect(try (picture(of: layer, onClear).area > 0) == isShown)
  }

  @Test(arguments: [("transformLayer", [255, 0, 0, 255]), ("layer", [0, 0, 255, 255])])
  func onlyATransformLayerKeepsDepth(type: String, seen: [Int]) throws {
    let faces =
      #"{"backgroundColor": "blue", "zPosition": 9}, {"backgroundColor": "red", "zPosition": -9}"#
    let layer = #"{"type": "\#(type)", "transform.rotation.y": "180deg", "sublayers": [\#(faces)]}"#
    #expect(try picture(of: layer)[50, 50] == seen)
  }

  @Test func aTransformLayerFadesEachSublayerAlone() throws {
    let face = #"{"backgroundColor": "red"}"#
    let layer = #"{"type": "transformLayer", "opacity": 0.5, "sublayers": [\#(face), \#(face)]}"#
    expectClose([try picture(of: layer, onClear).area], [7500], within: 40)
  }

  @Test(arguments: [
    #""type": "text", "string": "Depth 🙂""#,
    #""type": "shape", "path": "M9 9 Q90 9 50 70", "strokeColor": "red""#,
    #""type": "image", "contents": "\#(projectRoot)/scenes/pictures/avatar.png""#,
    #""backgroundColor": "red", "size": [40, 40], "shadowOpacity": 1, "shadowRadius": 6, "blur": 1"#,
  ])
  func aFaintPerspectiveChangesLittle(keys: String) throws {
    let tilted = #"{\#(keys), "transform": {"rotation": [0, 1e-4, 0], "perspective": 500}}"#
    #expect(try picture(of: tilted).largestDifference(from: picture(of: "{\(keys)}")) <= 3)
  }

  private func numbers(_ matrix: Matrix3D) -> [Double] {
    matrix.rows.flatMap { [$0.x, $0.y, $0.z, $0.w] }
  }

  @Test func matricesSurviveBeingSplit() {
    var random = SeededRandom(5)
    for _ in 0..<200 {
      let rows = (0..<4).map { _ in
        SIMD4((0..<4).map { _ in random.chance(0.3) ? 0 : random.number(-2...2) })
      }
      let matrix = Matrix3D(x: rows[0], y: rows[1], z: rows[2], w: rows[3])
      expectClose(numbers(Transform(matrix: matrix).matrix), numbers(matrix), within: 1e-6)
    }
  }

  /// A third of a turn about (1, 1, 1) swaps the axes round. Half of it has thirds for entries.
  @Test func matricesTurnAboutOneAxis() {
    let swap = Matrix3D(x: [0, 1, 0, 0], y: [0, 0, 1, 0], z: [1, 0, 0, 0], w: [0, 0, 12, 1])
    expectClose(
      numbers(Transform().lerp(to: Transform(matrix: swap), by: 0.5).matrix),
      [2, 2, -1, 0, -1, 2, 2, 0, 2, -1, 2, 0, 0, 0, 18, 3].map { $0 / 3 })
  }

  /// As in CSS, half way is a skew of one half and then an eighth of a turn.
  @Test func aSkewIsBlendedBeforeTheTurn() {
    let ends = [
      Matrix3D(x: [1, 0, 0, 0], y: [1, 1, 0, 0], z: [0, 0, 1, 0]),
      Matrix3D(x: [0, 1, 0, 0], y: [-1, 0, 0, 0], z: [0, 0, 1, 0], w: [0, 0, 1, 1]),
    ].map(Transform.init(matrix:))
    let middle = ends[0].lerp(to: ends[1], by: 0.5).matrix
    expectClose(
      [middle.x.x, middle.x.y, middle.y.x, middle.y.y], [2, 2, -1, 3].map { $0 / 8.squareRoot() })
  }

  @Test func componentsComposeAsTheirMatricesDo() {
    var random = SeededRandom(6)
    func transform() -> Transform {
      var transform = Transform()
      for axis in 0..<3 where random.chance(0.4) {
        transform.rotation[axis] = random.number(-7...7)
      }
      if random.chance(0.5) { transform.scale = random.chance(0.5) ? [2, 2, 2] : [2, 2, 0.5] }
      (transform.translation, transform.inverseDistance) = (
        [1, random.number(0...3), 2], random.pick([0, 0.01])
      )
      return transform
    }
    for _ in 0..<300 {
      let (a, b) = (transform(), transform())
      expectClose(numbers(a.then(b).matrix), numbers(a.matrix.then(b.matrix)), within: 1e-6)
      expectClose(numbers(a.repeated(-1).matrix.then(a.matrix)), numbers(Matrix3D()), within: 1e-6)
    }
  }
}
