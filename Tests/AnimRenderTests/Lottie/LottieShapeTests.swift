import Foundation
import Geometry
import Testing

@Suite struct LottieShapeTests {
  private let pen = #"{"ty": "st", "c": {"k": [0, 0, 1]}, "w": {"k": 2}, "lc": 1, "lj": 1}"#

  private func drawn(_ items: String...) throws -> Picture {
    try lottiePicture(shapeLayer(items.joined(separator: ",")))
  }

  /// The areas are 800π, 3200 − 100(4 − π), 4000·sin 36° and 4800·sin 60°.
  @Test(arguments: [
    (#"{"ty": "el", "p": {"k": [50, 50]}, "s": {"k": [80, 40]}}"#, 2513.27),
    (#"{"ty": "rc", "p": {"k": [50, 50]}, "s": {"k": [80, 40]}, "r": {"k": 10}}"#, 3114.16),
    (
      #"{"ty": "sr", "sy": 1, "p": {"k": [50, 50]}, "pt": {"k": 5}, "or": {"k": 40}, "ir": {"k": 20}}"#,
      2351.14
    ),
    (#"{"ty": "sr", "sy": 2, "p": {"k": [50, 50]}, "pt": {"k": 6}, "or": {"k": 40}}"#, 4156.92),
    (rectangle(10, 10, 80, 40) + #", {"ty": "rd", "r": {"k": 10}}"#, 3114.16),
  ])
  func aShapeHasItsArea(shape: String, area: Double) throws {
    expectClose([try drawn(shape, redFill).area], [area], within: 2)
  }

  @Test func earlierItemsAreOnTopAndStylesReachIntoGroups() throws {
    let group =
      #"{"ty": "gr", "it": [\#(rectangle(0, 0, 10, 10)), {"ty": "tr", "p": {"k": [20, 20]}, "s": {"k": [500, 500]}}]}"#
    let frame = try drawn(group, pen, redFill, rectangle(80, 80, 10, 10))
    #expect(
      [frame[20, 40], frame[21, 40], frame[85, 85]] == [
        [0, 0, 255, 255], [255, 0, 0, 255], [0, 0, 0, 0],
      ])
  }

  @Test func aGroupFadesAsOnePicture() throws {
    let frame = try drawn(
      #"{"ty": "gr", "it": [\#(rectangle(20, 20, 50, 50)), \#(pen), \#(redFill), {"ty": "tr", "o": {"k": 50}}]}"#
    )
    #expect(frame[20, 40] == [0, 0, 128, 128])
  }

  /// A square starts at its top right, and runs clockwise.
  @Test(arguments: [
    (0, 25, 0, [79.0, 20, 81, 80]), (25, 0, 90, [20, 79, 80, 81]), (0, 25, -45, [50, 19, 81, 50]),
  ])
  func aTrimAfterAStrokeStillCutsIt(start: Int, end: Int, offset: Int, box: [Double]) throws {
    let frame = try drawn(
      rectangle(20, 20, 60, 60), pen,
      #"{"ty": "tm", "s": {"k": \#(start)}, "e": {"k": \#(end)}, "o": {"k": \#(offset)}}"#)
    expectClose(frame.inkBox + [frame.area], box + [120], within: 0.1)
  }

  @Test(arguments: [(1, [10.0, 10, 81, 81]), (2, [9, 9, 31, 31])])
  func severalShapesAreTrimmedEachOrAsOne(mode: Int, box: [Double]) throws {
    let frame = try drawn(
      rectangle(10, 10, 20, 20), rectangle(60, 60, 20, 20),
      #"{"ty": "tm", "m": \#(mode), "e": {"k": 50}}"#, pen)
    expectClose(frame.inkBox, box)
  }

  @Test func aRepeaterStepsAndFades() throws {
    let step =
      #""tr": {"p": {"k": [30, 0]}, "s": {"k": [100, 200]}, "so": {"k": 100}, "eo": {"k": 20}}"#
    let frame = try drawn(
      rectangle(0, 0, 10, 10), redFill, #"{"ty": "rp", "c": {"k": 3}, "o": {"k": 1}, \#(step)}"#)
    #expect([5, 35, 65, 95].map { frame[$0, 5][3] } == [0, 255, 153, 51])
    expectClose([frame.area], [200 + 400 * 0.6 + 800 * 0.2], within: 0.1)
  }

  /// Two discs of radius 25, whose middles are 25 apart, share a lens of 625·(2π/3 − √3/2).
  @Test(arguments: [(2, 2.0, -1.0), (3, 1, -1), (4, 0, 1), (5, 2, -2)])
  func aMergeCombinesRegions(mode: Int, discs: Double, lenses: Double) throws {
    let shapes = [35, 60].map {
      #"{"ty": "el", "d": \#($0 == 35 ? 1 : 3), "p": {"k": [\#($0), 50]}, "s": {"k": [50, 50]}}"#
    }
    let area = try drawn(shapes[0], shapes[1], #"{"ty": "mm", "mm": \#(mode)}"#, redFill).area
    expectClose(
      [area], [discs * 625 * .pi + lenses * 625 * (2 * .pi / 3 - 3.squareRoot() / 2)], within: 3)
  }

  @Test func aUnionLosesTheSideThatItsPartsShare() throws {
    let frame = try drawn(
      rectangle(10, 10, 30, 30), rectangle(40, 10, 30, 20), rectangle(10, 10, 30, 30),
      #"{"ty": "mm", "mm": 2}"#, pen)
    expectClose([frame.area], [2 * 180.0], within: 0.1)
  }

  /// The filler is the judge: away from edges, each pixel of the result follows from those of the parts.
  @Test(arguments: 0..<40)
  func mergesOfAwkwardPathsAgreeWithTheirParts(seed: Int) {
    var random = SeededRandom(seed)
    let paths = (0..<2).map { _ in random.awkwardPath(side: 100, hasCurves: true) }
    let parts = paths.map { Picture(.interior($0, .nonZero)) }
    var style = StrokeStyle()
    (style.width, style.join) = (3, .round)
    let edges = paths.map { path in
      Picture(
        .stroke(
          path.subpaths.reduce(into: Path()) {
            $0.addSubpath(path.segments[$1.indices], closed: true)
          }, style))
    }
    let rules: [(Path.Operation, (Bool, Bool) -> Bool)] = [
      (.union, { $0 || $1 }), (.subtraction, { $0 && !$1 }), (.intersection, { $0 && $1 }),
      (.exclusion, !=),
    ]
    for (operation, rule) in rules {
      let merged = Picture(.interior(Path(operation, of: paths) ?? Path(), .nonZero))
      let wrong = merged.pixels.indices.count { index in
        edges.allSatisfy { $0.pixels[index] == 0 }
          && (merged.pixels[index] != 0)
            != rule(parts[0].pixels[index] != 0, parts[1].pixels[index] != 0)
      }
      #expect(wrong == 0, "\(operation)")
    }
  }

  @Test func opacityStopsAreApartFromColourStops() throws {
    let table = "[0, 1, 0, 0, 1, 0, 0, 1, 0.5, 1, 1, 0]"
    try drawn(
      rectangle(0, 0, 100, 100),
      #"{"ty": "gf", "t": 1, "s": {"k": [0, 0]}, "e": {"k": [100, 0]}, "g": {"p": 2, "k": {"k": \#(table)}}}"#
    )
    .expect(within: 1.5) { x, _ in [1 - x / 100, 0, x / 100, 1].map { $0 * 255 * unit(2 - x / 50) }
    }
  }

  /// A point is as far along as the circle through it, of those that grow from the focus to the rim.
  @Test func aHighlightMovesTheFocus() throws {
    let keys =
      #""t": 2, "s": {"k": [50, 50]}, "e": {"k": [90, 50]}, "h": {"k": 50}, "a": {"k": 90}"#
    try drawn(
      rectangle(0, 0, 100, 100),
      #"{"ty": "gf", \#(keys), "g": {"p": 2, "k": {"k": [0, 0, 0, 0, 1, 1, 1, 1]}}}"#
    ).expect(within: 1.5) { x, y in
      var (low, high) = (0.0, 1.0)
      for _ in 0..<20 {
        let t = (low + high) / 2
        if hypot(x - 50, y - (70 - 20 * t)) > 40 * t { low = t } else { high = t }
      }
      return [255 * low]
    }
  }
}
