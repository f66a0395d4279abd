import Geometry
import Testing

@Suite struct PathTests {
  /// Each pair means the same by the SVG specification.
  @Test(arguments: [
    ("m1 2 3 4 l1 1 h2 v-3 z", "M1 2 L4 6 L5 7 L7 7 L7 4 Z"),
    ("M0,0L.5.5-1e1-2E+0", "M0 0 L0.5 0.5 L-10 -2"),
    ("M0 0 c1 1 2 1 3 0 s2 -1 3 0", "M0 0 C1 1 2 1 3 0 C4 -1 5 -1 6 0"),
    ("M0 0 L1 1 S2 2 3 0", "M0 0 L1 1 C1 1 2 2 3 0"),
    ("M0 0 q3 3 6 0 t6 0", "M0 0 C2 2 4 2 6 0 C8 -2 10 -2 12 0"),
    ("M1 1 L2 1 Z l0 1", "M1 1 L2 1 Z M1 1 L1 2"),
    ("M5 5 M1 1 A0 3 0 0 0 4 4", "M1 1 L4 4"),
    ("  ", ""),
  ])
  func commands(data: String, plain: String) throws {
    #expect(try Path(data: data).data == plain)
  }

  /// A chord of 10 on a circle of radius 10 subtends 60 degrees, and lies 5√3 from the centre.
  @Test(arguments: [("0 1", 60.0, -1.0), ("0 0", 60, 1), ("1 1", 300, -1), ("10", 300, 1)])
  func arcFlags(flags: String, degrees: Double, side: Double) throws {
    let measure = PathMeasure(try Path(data: "M0 0 A10 10 0 \(flags) 10 0"))
    let (index, t) = measure.place(at: measure.length / 2, in: measure.path.segments.indices)
    let middle = measure.path.segments[index].point(at: t)
    let height = 10 + (degrees > 180 ? 5 : -5) * 3.0.squareRoot()
    expectClose(
      [measure.length, middle.x, middle.y], [degrees * .pi / 18, 5, side * height], within: 0.01)
  }

  @Test func arcRadiiGrowToSpanAndTilt() throws {
    expectClose(
      [PathMeasure(try Path(data: "M0 0 a1 1 0 0 1 20 0")).length], [10 * .pi], within: 0.01)
    let tip = try Path(data: "M0 0 A20 5 90 0 1 10 0").segments[0].p3
    expectClose([tip.x, tip.y], [5, -20])
  }

  @Test(arguments: [
    ("L1 1", 0), ("M1 1 X", 5), ("M1 1 L2", 7), ("M1 1 A1 1 0 2 0 3 3", 12), ("M1 1 Z 2", 7),
    ("M1e999 0", 1),
  ])
  func faultsAreLocated(data: String, offset: Int) {
    #expect(#expect(throws: PathDataError.self) { try Path(data: data) }?.offset == offset)
  }

  @Test func lengthOfAParabolaAndOfACusp() throws {
    // y = x² from 0 to 1, and the semicubical parabola (t², t³) from -1 to 1.
    expectClose(
      [PathMeasure(try Path(data: "M0 0 Q0.5 0 1 1")).length], [1.478_942_857_5], within: 1e-8)
    let cusp = try Path(data: "M3 -3 C-1 3 -1 -3 3 3")
    expectClose([PathMeasure(cusp).length], [6 * (13 * 13.0.squareRoot() - 8) / 27], within: 1e-5)
  }

  @Test func shapesStartWhereUIKitsDoAndRunClockwise() {
    let rect = Rect(10, 20, 40, 20)
    #expect(Path(rect: rect).data == "M10 20 L50 20 L50 40 L10 40 Z")
    #expect(Path(rect: rect).reversed.data.hasPrefix("M10 20 L10 40 L50 40 L50 20"))
    #expect(Path(oval: rect).segments.prefix(2).map(\.p0) == [Point(50, 30), Point(30, 40)])
    #expect(Path(roundedRect: RoundedRect(rect, radius: 4)).data.hasPrefix("M14 20 L46 20 C"))
    let lengths = [true, false].map {
      PathMeasure(Path(arcAround: .zero, radius: 2, from: 0, to: .pi / 2, clockwise: $0)).length
    }
    expectClose(lengths, [.pi, 3 * .pi], within: 0.002)
  }

  @Test func pathsOfOneStructureMorphPointByPoint() throws {
    let (a, b) = try (Path(data: "M0 0 L8 0 L0 0 Z"), Path(data: "M4 4 L12 4 L4 12 Z"))
    #expect(a.lerp(to: b, by: 0.25).data == "M1 1 L9 1 L1 3 Z")
  }

  @Test(arguments: 0..<20)
  func pathsOfAnyStructureMorphWithoutAJump(seed: Int) {
    var random = SeededRandom(seed)
    let (a, b) = (
      random.awkwardPath(side: 100, hasCurves: true), random.awkwardPath(side: 100, hasCurves: true)
    )
    for (end, amount) in [(a, 1e-7), (b, 1 - 1e-7)] {
      let near = a.lerp(to: b, by: amount)
      #expect(abs(PathMeasure(near).length - PathMeasure(end).length) < 0.5)
      #expect(
        Picture(.interior(near, .nonZero)).largestDifference(
          from: Picture(.interior(end, .nonZero))) <= 24)
    }
  }
}
