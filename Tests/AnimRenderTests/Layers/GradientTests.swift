import Foundation
import Testing

@Suite struct GradientTests {
  /// Black to red on 100x50, so that unit space is not square.
  private func ramp(_ keys: String, at time: Double = 0) throws -> Picture {
    try picture(
      of: #"{"type": "gradient", "frame": [0, 0, 100, 50], "colors": ["black", "red"], \#(keys)}"#,
      at: time)
  }

  private func expect(_ picture: Picture, measure: (_ u: Double, _ v: Double) -> Double?) {
    picture.expect(within: 1) { x, y in
      y > 50 ? [255, 255, 255] : measure(x / 100, y / 50).map { [255 * unit($0), 0, 0] }
    }
  }

  @Test func axialGradientsAreMeasuredInTheUnitSquare() throws {
    expect(try ramp("")) { _, v in v }
    expect(try ramp(#""startPoint": [0, 0], "endPoint": [1, 1]"#)) { u, v in (u + v) / 2 }
    expect(try ramp(#""startPoint": [0.75, 0], "endPoint": [0.25, 0]"#)) { u, _ in 1.5 - 2 * u }
    expect(try ramp(#""startPoint": [0.5, 1]"#)) { _, _ in 1 }
  }

  @Test func aRadialGradientsEndIsTheCornerOfItsEllipsesBox() throws {
    let radial = #""gradientType": "radial", "startPoint": [0.4, 0.5]"#
    expect(try ramp(radial + #", "endPoint": [0.9, 0.1]"#)) { u, v in
      hypot((u - 0.4) / 0.5, (v - 0.5) / 0.4)
    }
    try ramp(radial + #", "endPoint": [1, 0.5]"#).expect(within: 0) { _, _ in [255, 255, 255] }
  }

  @Test func aConicGradientTurnsClockwiseFromItsEnd() throws {
    expect(try ramp(#""gradientType": "conic", "startPoint": [0.5, 0.5], "endPoint": [0.5, 0]"#)) {
      u, v in (atan2(v - 0.5, u - 0.5) / 2 / .pi + 1.25).truncatingRemainder(dividingBy: 1)
    }
  }

  /// The seam and the hard stop lie on one line, which leaves a quarter of row 50 above it.
  @Test func aConicGradientsSeamAndHardStopsAreAntialiased() throws {
    let halves = try picture(
      of: #"""
        {"type": "gradient", "gradientType": "conic", "frame": [0, 0.25, 100, 100],
         "startPoint": [0.5, 0.5], "endPoint": [1, 0.5],
         "colors": ["red", "red", "clear", "clear"], "locations": [0, 0.5, 0.5, 1]}
        """#, onClear)
    halves.expect(within: 2) { x, y in
      let red = 255 * unit(y + 0.5 - 50.25)
      return abs(x - 50) > 3 && y < 99 ? [red, 0, 0, red] : nil
    }
  }

  @Test func locationsAreNeverClamped() throws {
    expect(try ramp(#""locations": [-1, 2]"#)) { _, v in (v + 1) / 3 }
    expect(try ramp(#""locations": [0.6, 0.2]"#)) { _, v in v < 0.6 ? 0 : 1 }
    let shimmer =
      #""animations": [{"keyPath": "locations", "from": [-1, 0], "to": [1, 2], "duration": 1}]"#
    expect(try ramp(shimmer, at: 0.75)) { _, v in v - 0.5 }
  }

  @Test func aHardStopIsAntialiased() throws {
    expectClose(
      try (24...26).map { Double(try ramp(#""locations": [0.505, 0.505]"#)[9, $0][0]) },
      [0, 191, 255], within: 1)
  }

  @Test func stopsBlendWithStraightAlpha() throws {
    try picture(of: #"{"type": "gradient", "colors": ["white", "clear"]}"#, onClear)
      .expect(within: 1) { _, y in
        let left = 1 - y / 100
        return [left * left, left * left, left * left, left].map { $0 * 255 }
      }
  }

  @Test func manyStopsInOneBlock() throws {
    let colors = (0...50).map { $0.isMultiple(of: 2) ? #""black""# : #""red""# }.joined(
      separator: ",")
    try picture(
      of: #"{"type": "gradient", "colors": [\#(colors)], "startPoint": [0, 0], "endPoint": [1, 0]}"#
    )
    .expect(within: 1) { x, _ in [255 * (1 - abs(x.truncatingRemainder(dividingBy: 4) - 2) / 2)] }
  }

  @Test(arguments: [0.25, 0.5, 0.99])
  func listsOfDifferentLengthsCrossFade(time: Double) throws {
    let change = #"{"keyPath": "colors", "to": ["red", "black", "black", "red"], "duration": 1}"#
    expect(try ramp(#""animations": [\#(change)]"#, at: time)) { _, v in
      v * (1 - time) + unit(abs(3 * v - 1.5) - 0.5) * time
    }
  }

  /// Undithered, each level would be a band 25 rows high, and up to half a level off.
  @Test func aShallowGradientHasNoBands() throws {
    let shallow = try picture(of: ##"{"type": "gradient", "colors": ["#202020", "#242424"]}"##)
    for top in stride(from: 0, to: 100, by: 4) {
      let mean = (0..<16).reduce(0.0) { $0 + Double(shallow[$1 % 4, top + $1 / 4][0]) } / 16
      expectClose([mean], [32 + 4 * Double(top + 2) / 100], within: 0.1)
    }
  }

  @Test func theCornerRadiusRoundsIt() throws {
    let disc = try picture(
      of: #"{"type": "gradient", "colors": ["red"], "cornerRadius": 50}"#, onClear)
    expectClose([disc.area], [2500 * .pi], within: 3)
  }
}
