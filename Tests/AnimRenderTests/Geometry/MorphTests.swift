import Geometry
import Testing

@Suite struct MorphTests {
  private static let box = Rect(20, 20, 60, 60)
  private static let circle = Path(oval: box)
  private static let steps = [0.1, 0.3, 0.49, 0.5, 0.7, 0.9]

  private func picture(_ path: Path, _ rule: FillRule = .nonZero) -> Picture {
    Picture(.interior(path, rule))
  }

  private func polygon(_ corners: [Point], from start: Int = 0) -> Path {
    let ordered = Array(corners[start...] + corners[..<start])
    var path = Path()
    path.addSubpath(zip(ordered, ordered.dropFirst()).map(Segment.init(lineFrom:to:)), closed: true)
    return path
  }

  private func square(from start: Int, isReversed: Bool = false) -> Path {
    let path = polygon([Point(20, 20), Point(80, 20), Point(80, 80), Point(20, 80)], from: start)
    return isReversed ? path.reversed : path
  }

  private func joined(_ parts: Path...) -> Path { parts.reduce(into: Path()) { $0.append($1) } }

  /// By the reference filler, whose curves are exact wherever they are cut.
  private func expectMirrorSymmetry(of path: Path) {
    let coverage = ReferenceFiller(path, rule: .nonZero, side: 100).coverage
    let errors = coverage.indices.map { abs(coverage[$0] - coverage[$0 + 99 - 2 * ($0 % 100)]) }
    #expect(errors.allSatisfy { $0 < 1.0 / 255 })
  }

  @Test func aSceneMorphsACircleIntoASquare() throws {
    let layer = #"""
      {"type": "shape", "path": {"oval": [20, 20, 60, 60]},
       "animations": [{"keyPath": "path", "to": {"rect": [20, 20, 60, 60]}, "duration": 1}]}
      """#
    let area = try AnimRenderTests.picture(of: layer, at: 0.5, onClear).area
    #expect(area > 900 * .pi && area < 3600)
  }

  @Test(arguments: 0..<4, [false, true])
  func aCircleGrowsIntoASquareFromAnyStart(start: Int, isReversed: Bool) {
    let target = square(from: start, isReversed: isReversed)
    let paths = Self.steps.map { Self.circle.morphed(into: target, by: $0) }
    let areas = [900 * Double.pi] + paths.map { picture($0).area } + [3600]
    #expect(areas == areas.sorted())
    paths.forEach(expectMirrorSymmetry)
  }

  @Test(arguments: 0..<4, [false, true])
  func aSquareStaysItselfFromAnyStart(start: Int, isReversed: Bool) {
    let half = square(from: 0).morphed(into: square(from: start, isReversed: isReversed), by: 0.5)
    #expect(picture(half) == picture(square(from: 0)))
  }

  @Test(arguments: 0..<10)
  func aTriangleAndAStarStaySymmetric(start: Int) {
    let tips = (0..<10).map {
      Point(50, 50) + Point(angle: .pi * (Double($0) / 5 - 0.5)) * ($0.isMultiple(of: 2) ? 45 : 20)
    }
    let triangle = polygon([Point(50, 10), Point(10, 80), Point(90, 80)], from: start % 3)
    expectMirrorSymmetry(of: triangle.morphed(into: polygon(tips, from: start), by: 0.4))
  }

  @Test func anArcOfAWholeTurnCountsAsClosed() {
    let arc = Path(arcAround: Point(50, 50), radius: 30, from: 1, to: 1 + 2 * .pi, clockwise: true)
    #expect(picture(arc.morphed(into: square(from: 0), by: 0.5)).area > 900 * .pi)
  }

  @Test(arguments: [false, true], [false, true])
  func aHoleStaysAHole(isHoleFirst: Bool, isReversed: Bool) {
    let middle = Rect(40, 40, 20, 20)
    let ring = joined(Self.circle, Path(oval: middle).reversed)
    for shape in [Path.init(rect:), Path.init(oval:)] {
      let outline = isReversed ? shape(Self.box).reversed : shape(Self.box)
      let hole = isReversed ? shape(middle) : shape(middle).reversed
      let target = isHoleFirst ? joined(hole, outline) : joined(outline, hole)
      for amount in Self.steps {
        let picture = picture(ring.morphed(into: target, by: amount))
        #expect([picture[50, 50][3], picture[57, 50][3], picture[70, 50][3]] == [0, 0, 255])
      }
    }
  }

  @Test func aHoleOfTheEvenOddRuleMayRunEitherWay() {
    let hole = Path(oval: Rect(40, 40, 20, 20))
    let ring = joined(Self.circle, hole)
    for amount in Self.steps {
      let between = ring.morphed(into: joined(Self.circle, hole.reversed), by: amount)
      expectClose([picture(between, .evenOdd).area], [800 * .pi], within: 2)
    }
  }

  @Test(arguments: steps)
  func aHoleWithoutAPartnerClosesInsideItsOutline(amount: Double) {
    let ring = joined(Path(oval: Rect(0, 30, 40, 40)), Path(oval: Rect(10, 40, 20, 20)).reversed)
    let disc = Path(oval: Rect(60, 30, 40, 40)).reversed
    let radius = 10 * (1 - amount)
    for between in [ring.morphed(into: disc, by: amount), disc.morphed(into: ring, by: 1 - amount)]
    {
      expectClose([picture(between).area], [(400 - radius * radius) * .pi], within: 2)
    }
  }

  @Test(arguments: [
    // A bar that goes below its axis.
    ("M0 8 H4 V0 H0 Z", "M0 8 H4 V16 H0 Z", "M0 8 L4 8 L4 4 L0 4 Z"),
    // A square that turns by 45 degrees.
    ("M0 0 H8 V8 H0 Z", "M4 0 L8 4 L4 8 L0 4 Z", "M1 0 L8 1 L7 8 L0 7 Z"),
    // An open chevron that flips.
    ("M0 0 L4 8 L8 0", "M0 8 L4 0 L8 8", "M0 2 L4 6 L8 2"),
    // A side that bends.
    ("M0 0 H6 V8 Z", "M0 0 C2 -4 4 -4 6 0 V8 Z", "M0 0 C2 -1 4 -1 6 0 L6 8 Z"),
  ])
  func pathsWrittenToMatchGoPointByPoint(from: String, to: String, quarter: String) throws {
    #expect(try Path(data: from).morphed(into: Path(data: to), by: 0.25).data == quarter)
  }

  @Test(arguments: 0..<4, [false, true])
  func trimsAndDashesDoNotJumpAtTheEnds(start: Int, isReversed: Bool) {
    var style = StrokeStyle()
    style.width = 3
    style.end = 0.7
    style.dashPattern = [11, 6]
    let from = joined(Self.circle, Path(oval: Rect(40, 40, 20, 20)))
    let to = joined(Path(rect: Rect(45, 45, 10, 10)), square(from: start, isReversed: isReversed))
    for (end, amount) in [(from, 1e-6), (to, 1 - 1e-6)] {
      let near = Picture(.stroke(from.morphed(into: to, by: amount), style))
      // Curves that are cut in other places are flattened differently, by up to 0.1 pixel.
      #expect(near.largestDifference(from: Picture(.stroke(end, style))) <= 26)
    }
  }

  @Test(arguments: 0..<4)
  func theStartSlidesFromOneEndToTheOther(start: Int) {
    let starts = (0...100).map {
      square(from: 0).morphed(into: square(from: start), by: Double($0) / 100).segments[0].p0
    }
    // At most half of the way round, in the eighty middle steps.
    #expect(zip(starts, starts.dropFirst()).allSatisfy { ($0 - $1).length <= 1.5 + 1e-9 })
  }

  /// No point moves by more than a fifth of a pixel in a step, which is 72 levels on a diagonal.
  /// Flattening may add 26.
  @Test func cubicKeyframesNeverJump() throws {
    let shapes = #"""
      [{"oval": [15, 15, 70, 70]}, {"rect": [15, 15, 70, 70]},
       "M50 85 C20 60 8 45 8 30 C8 10 42 8 50 30 C58 8 92 10 92 30 C92 45 80 60 50 85Z",
       "M50 10 L10 80 H90Z"]
      """#
    let layer = #"""
      {"type": "shape", "animations": [
        {"keyPath": "path", "values": \#(shapes), "calculationMode": "cubic", "duration": 3}]}
      """#
    let loaded = try load(scene(layers: layer, onClear))
    let frames = (0..<900).map { Picture(loaded, at: Double($0) / 300) }
    let changes = zip(frames, frames.dropFirst()).map { $0.largestDifference(from: $1) }
    #expect(changes.max() ?? 255 <= 100)
  }

  @Test(arguments: 0..<60)
  func pathsOfAnyStructureMorphWithoutAJump(seed: Int) {
    var random = SeededRandom(seed)
    let from = random.awkwardPath(side: 100, hasCurves: true)
    let to = random.awkwardPath(side: 100, hasCurves: true)
    for (end, amount) in [(from, 1e-7), (to, 1 - 1e-7)] {
      let near = from.morphed(into: to, by: amount)
      #expect(abs(PathMeasure(near).length - PathMeasure(end).length) < 0.5)
      #expect(picture(near).largestDifference(from: picture(end)) <= 26)
    }
  }
}
