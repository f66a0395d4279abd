import Geometry
import Testing

@Suite struct StrokeTests {
  private func picture(_ data: String, _ keys: String) throws -> Picture {
    let layer =
      #"{"type": "shape", "path": \#(data), "fillColor": null, "strokeColor": "black", \#(keys)}"#
    return Picture(try load(scene(layers: layer, #""background": "clear""#)))
  }

  private static let line = #""M20 50 H80""#
  private static let corner = #""M20 20 H70 V70""#
  private static let square = #"{"rect": [20, 20, 50, 50]}"#
  private static let circle = #"{"oval": [30, 30, 40, 40]}"#

  /// Areas by geometry, for a line 10 wide.
  @Test(
    arguments: [
      (line, "", 600), (line, #""lineCap": "square""#, 700),
      (line, #""lineCap": "round""#, 600 + 25 * .pi),
      (corner, "", 1000), (corner, #""lineJoin": "bevel""#, 987.5),
      (corner, #""lineJoin": "round""#, 975 + 6.25 * .pi),
      (corner, #""miterLimit": 1.41"#, 987.5), (corner, #""miterLimit": 1.42"#, 1000),
      (square, "", 2000), (circle, "", 400 * .pi),
      (#""M50 50 Z""#, "", 0), (#""M50 50 Z""#, #""lineCap": "round""#, 25 * .pi),
      (#""M50 50 h0""#, #""lineCap": "square""#, 100),
      (#""M20 50 H80 H40""#, #""lineJoin": "round""#, 600 + 12.5 * .pi),
      // A circle tighter than its line is wide is a full disc.
      (#"{"oval": [48, 48, 4, 4]}"#, "", 49 * .pi),
      (line, #""strokeStart": 0.25, "strokeEnd": 0.75"#, 300),
      (line, #""strokeStart": -1, "strokeEnd": 2"#, 600),
      (line, #""strokeStart": 0.6, "strokeEnd": 0.6, "lineCap": "round""#, 0),
      (line, #""strokeStart": 0.7, "strokeEnd": 0.2"#, 0),
      (circle, #""strokeEnd": 0.3"#, 120 * .pi), (square, #""strokeEnd": 0.5"#, 1000),
      (#""M20 20 H80 M20 50 H40""#, #""strokeStart": 0.5"#, 400),
      (line, #""lineDashPattern": [7, 3]"#, 420), (line, #""lineDashPattern": [25]"#, 350),
      (line, #""lineDashPattern": [0, 0]"#, 600),
      (line, #""lineDashPattern": [0, 25], "lineCap": "round""#, 75 * .pi),
      // The last dash runs on into the first, so the starting corner is mitred like the others.
      (square, #""lineDashPattern": [20, 30], "lineDashPhase": 10"#, 800),
    ] as [(String, String, Double)])
  func areas(data: String, keys: String, area: Double) throws {
    expectClose([try picture(data, #""lineWidth": 10, \#(keys)"#).area], [area], within: 0.9)
  }

  @Test(arguments: [
    (#""lineDashPhase": 0"#, "####..####.."), (#""lineDashPhase": 1"#, "###..####..#"),
    (#""lineDashPhase": -1"#, ".####..####."), (#""strokeStart": 0.25"#, "...####..###"),
  ])
  func dashPositions(keys: String, expected: String) throws {
    let picture = try picture(
      #""M0 5 H12""#, #""lineWidth": 2, "lineDashPattern": [4, 2], \#(keys)"#)
    #expect(
      String((0..<12).map { picture[$0, 5][3] == 255 ? "#" : picture[$0, 5][3] == 0 ? "." : "?" })
        == expected)
  }

  /// The line has 300,000 dashes, nearly all out of sight.
  @Test func aLongLineKeepsItsPattern() throws {
    let picture = try picture(
      #""M-1200000 5 H600000""#, #""lineWidth": 2, "lineDashPattern": [4, 2]"#)
    #expect((0..<100).map { picture[$0, 5][3] } == (0..<100).map { $0 % 6 < 4 ? 255 : 0 })
  }

  @Test(arguments: [("butt", 64), ("round", 255)])
  func dashesFarFinerThanAPixelAreAnEvenTone(cap: String, alpha: Int) throws {
    let picture = try picture(
      #""M0 5 H100""#, #""lineWidth": 2, "lineDashPattern": [1e-9, 3e-9], "lineCap": "\#(cap)""#)
    #expect((0..<100).allSatisfy { picture[$0, 5][3] == alpha })
  }

  /// Each of the 2,100 lines has 500 dashes.
  @Test func overAMillionDashesInSightGiveAWarning() throws {
    let lines = String(repeating: "M0 5H1000", count: 2100)
    let folder = try Folder(
      scene: #"""
        {"size": [1000, 10], "layers": [
          {"type": "shape", "path": "\#(lines)", "strokeColor": "black", "lineDashPattern": [1, 1]}]}
        """#)
    for command in ["scene.json", "sheet scene.json"] {
      let output = try folder.check("animrender \(command) -o a.png 2>&1").output
      #expect(output.contains("over 1000000 dashes in sight"))
    }
  }

  @Test func aPieSliceEndsSquareToItsArc() throws {
    let pie = try picture(#"{"oval": [30, 30, 40, 40]}"#, #""lineWidth": 40, "strokeEnd": 0.25"#)
    #expect(
      (51..<88).allSatisfy {
        pie[$0, 50][3] == 255 && pie[$0, 49][3] == 0 && pie[50, $0][3] == 255 && pie[49, $0][3] == 0
      })
  }

  @Test func hairlinesFadeInProportion() throws {
    expectClose(
      try [0.05, 0.25, 1].map {
        try picture(Self.circle, #""lineWidth": \#($0)"#).area / (40 * .pi)
      }, [0.05, 0.25, 1], within: 0.004)
  }

  /// With round caps and joins, a stroke is all that lies within half its width of the path.
  @Test(arguments: 0..<60)
  func randomStrokesHaveNoHolesOrSpills(seed: Int) {
    var random = SeededRandom(seed)
    let path = random.awkwardPath(side: 64, hasCurves: true)
    var style = StrokeStyle()
    (style.width, style.cap, style.join) = (random.number(2...30), .round, .round)
    let lines = ReferenceFiller.polylines(path).flatMap { zip($0, $0.dropFirst()) }
    let wrong = Picture(.stroke(path, style), side: 64).pixels.enumerated().count { index, pixel in
      let (x, y) = (Double(index % 64) + 0.5, Double(index / 64) + 0.5)
      var nearest = Double.infinity
      for (a, b) in lines {
        let (dx, dy, px, py) = (b.x - a.x, b.y - a.y, x - a.x, y - a.y)
        let along = min(1, max(0, (px * dx + py * dy) / max(dx * dx + dy * dy, 1e-12)))
        nearest = min(
          nearest, (px - along * dx) * (px - along * dx) + (py - along * dy) * (py - along * dy))
      }
      // Half a pixel's diagonal, and the tolerance.
      let outside = nearest.squareRoot() - style.width / 2
      return (outside < -0.8 && pixel >> 24 < 253) || (outside > 0.8 && pixel >> 24 > 1)
    }
    #expect(wrong == 0, "\(path.data), \(style.width) wide")
  }
}
