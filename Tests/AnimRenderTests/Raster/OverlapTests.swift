import Drawing
import Geometry
import Testing

/// Outlines of one path that meet, cross or lie on one another.
@Suite struct OverlapTests {
  /// Each is the square from 10 to 90, in parts that are wound opposite ways.
  @Test(
    arguments: [
      "M10 10 L90 10 L90 90Z M10 10 L10 90 L90 90Z",
      "M10 10 L90 10 L90 90 L10 10 L10 90 L90 90Z",
      "M10 10 H50.5 V90 H10Z M50.5 10 V40 V90 H90 V10Z",
      "M10 10 H90 V50.5 H10Z M10 50.5 V90 H90 V50.5Z",
    ], FillRule.allCases)
  func partsWoundOppositeWaysLeaveNoLine(data: String, rule: FillRule) throws {
    Picture(.interior(try Path(data: data), rule)).expect(within: 0) { x, y in
      [0, 0, 0, max(abs(x - 50), abs(y - 50)) < 40 ? 255 : 0]
    }
  }

  @Test func aHoleStaysUntilItIsFilled() {
    let hole = Path(oval: Rect(30, 30, 40, 40)).reversed
    var path = Path(rect: Rect(10, 10, 80, 80))
    path.append(hole)
    expectClose([Picture(.interior(path, .nonZero)).area], [6400 - 400 * .pi], within: 1)
    path.append(hole)
    #expect(Picture(.interior(path, .nonZero)).area == 6400)
  }

  @Test(arguments: [
    "M10 50.5 H90 H10", "M10 50.5 H90 M90 50.5 H10", "M10 50.5 H70 M30 50.5 H90",
    "M10 50.5 C30 50.5 60 50.5 90 50.5 C60 50.5 30 50.5 10 50.5",
  ])
  func aStrokeThatRetracesItselfIsNoWider(data: String) throws {
    var style = StrokeStyle()
    style.width = 2
    let picture = Picture(.stroke(try Path(data: data), style))
    #expect((48...52).map { picture[50, $0][3] } == [0, 128, 255, 128, 0])
  }

  @Test func dashesWhoseCapsOverlapAreNoWider() throws {
    var style = StrokeStyle()
    style.width = 4
    style.cap = .square
    style.dashPattern = [3, 1]
    let picture = Picture(.stroke(try Path(data: "M10 50.5 H90"), style))
    #expect((20..<80).allSatisfy { picture[$0, 48][3] == 128 })
  }

  /// Two halves of a pixel that cross cover three quarters of it.
  @Test func aStrokeThatCrossesItselfIsNoHeavier() throws {
    var style = StrokeStyle()
    style.width = 0.5
    let picture = Picture(.stroke(try Path(data: "M10 50.5 H90 M50.5 10 V90"), style))
    #expect([picture[40, 50][3], picture[50, 50][3]] == [128, 191])
  }

  /// 2,000 lines cross a million times, which is more than is untangled.
  @Test func aTangleIsStillFilled() {
    let corners = (0...2001).map {
      Point(50, 50) + Point(angle: Double($0) * .pi * 2000 / 2001) * 40
    }
    var star = Path()
    star.addSubpath(zip(corners, corners.dropFirst()).map(Segment.init(lineFrom:to:)), closed: true)
    let picture = Picture(.interior(star, .nonZero))
    #expect([picture[50, 50][3], picture[5, 5][3]] == [255, 0])
  }
}
