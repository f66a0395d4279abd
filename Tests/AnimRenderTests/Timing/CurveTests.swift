import Testing
import Timing

@Suite struct CurveTests {
  /// A value from 0 to 1 under a `timing`.
  private func progress(_ timing: String, at times: [Double], duration: Double = 1) throws
    -> [Double]
  {
    let animation =
      #"{"keyPath": "zPosition", "from": 0, "to": 1, "duration": \#(duration), "timing": \#(timing)}"#
    return try sample("zPosition", at: times, of: #""animations": [\#(animation)]"#)
  }

  // From the tests of Vercantez/openuikit, and Chromium's cubic_bezier_unittest.cc.
  @Test(arguments: [
    (#""easeIn""#, 0.25, 0.093_464_650_7), (#""EASE-OUT""#, 0.75, 0.906_535_349_3),
    (#""easeInOut""#, 0.1, 0.019_722_453_5), (#""easeInEaseOut""#, 0.6, 0.668_116_129_9),
    ("[0.5, 2, 0.5, 2]", 0.5, 1.625), (#""cubic-bezier(0.5, -1, 0.5, 2)""#, 0.2, -0.206_51),
  ])
  func publishedBezierValues(timing: String, x: Double, y: Double) throws {
    expectClose(try progress(timing, at: [x]), [y], within: 2e-5)
  }

  @Test func beziersPassThroughTheirOwnPoints() throws {
    var random = SeededRandom(5)
    for _ in 0..<500 {
      let (x1, x2) = (
        random.pick([0, 1, random.number(0...1)]), random.pick([0, 1, random.number(0...1)])
      )
      let (y1, y2, t) = (random.number(-2...3), random.number(-2...3), random.number(0...1))
      func bernstein(_ a: Double, _ b: Double) -> Double {
        3 * (1 - t) * (1 - t) * t * a + 3 * (1 - t) * t * t * b + t * t * t
      }
      expectClose(
        [try #require(CubicBezier(x1, y1, x2, y2)).value(at: bernstein(x1, x2))],
        [bernstein(y1, y2)], within: 1e-6)
    }
  }

  // From Chromium's cubic_bezier_unittest.cc.
  @Test func beziersGoOnAlongTheirTangents() {
    expectClose([-1, 2].compactMap { CubicBezier(0.1, 0.2, 0.8, 0.8)?.value(at: $0) }, [-2, 2])
    expectClose([-1, 2].compactMap { CubicBezier(0, 0, 0.5, 1)?.value(at: $0) }, [-2, 1])
  }

  // By the definitions in CSS Easing Functions.
  @Test(arguments: [
    ("steps(2)", [0, 0, 0, 0.5, 1]), ("steps(2, start)", [0, 0.5, 0.5, 1, 1]),
    ("steps(3, jump-both)", [0, 0.25, 0.25, 0.5, 1]), ("steps(2, jump-none)", [0, 0, 0, 1, 1]),
    ("step-start", [0, 1, 1, 1, 1]), ("step-end", [0, 0, 0, 0, 1]),
    ("linear(0, 1.5, 1)", [0, 0, 0.75, 1.5, 1]),
    ("linear(0, 0.4 25% 75%, 1)", [0, 0, 0.4, 0.4, 1]),
    ("linear(0, 0.5 -10%, 1)", [0.5, 0.5, 0.625, 0.75, 1]),
  ])
  func cssEasings(name: String, expected: [Double]) throws {
    expectClose(try progress("\"\(name)\"", at: [-1, 0, 0.25, 0.5, 1]), expected)
  }

  @Test func stepsJumpOnTheirFrameDespiteRounding() throws {
    let frames = (0..<30).map(Double.init)
    expectClose(
      try progress(#""steps(30)""#, at: frames.map { $0 / 100 }, duration: 0.3),
      frames.map { $0 / 30 })
  }

  // Printed by SwiftUI, in the tests of TraceCommons/trace-commons.
  @Test func publishedSpringValues() throws {
    let values = try progress(
      #"{"spring": {"duration": 0.46, "bounce": 0.32}}"#, at: [0.1, 0.3], duration: 2)
    expectClose(values, [0.478_497_745, 1.053_248_768], within: 1e-6)
  }

  // Printed by CASpringAnimation, in the tests of 1amageek/OpenCoreAnimation and honghaoz/ComposeUI.
  @Test(arguments: [
    ("{}", 1.472_700_334_678), (#"{"damping": 20}"#, 1), (#"{"damping": 100}"#, 1),
    (#"{"duration": 1, "bounce": 0.5}"#, 2.343_875_379_571),
    (#"{"response": 0.5, "dampingFraction": 0.8}"#, 0.771_409_400_669),
  ])
  func springsLastUntilTheySettle(spring: String, seconds: Double) throws {
    let layer =
      #"{"name": "it", "animations": [{"keyPath": "zPosition", "to": 7, "timing": {"spring": \#(spring)}}]}"#
    let loaded = try load(scene(layers: layer, #""hold": 0"#))
    expectClose([loaded.playback.duration], [seconds])
    #expect(
      try loaded.values(ofLayer: "it", keyPath: "zPosition", at: [loaded.playback.duration]) == [
        .number(7)
      ])
  }

  /// The formula alone leaves the first 0.69 from its target. The last is cut off in mid-swing.
  @Test(arguments: [
    (#"{"spring": {}}"#, "null", 1.472_700_334_678), (#""smooth""#, "null", 0.8),
    (#"{"spring": {"dampingRatio": 0.5}}"#, "1", 1), (#"{"spring": {}}"#, "0.45", 0.45),
  ])
  func springsComeToRestWithoutAJump(timing: String, duration: String, end: Double) throws {
    let animation =
      #"{"keyPath": "zPosition", "to": 1000, "timing": \#(timing), "duration": \#(duration)}"#
    let values = try sample(
      "zPosition", at: [end - 1e-6, end], of: #""animations": [\#(animation)]"#, isStrict: false)
    expectClose(values, [1000, 1000], within: 0.002)
  }

  // Read from UIKit, in the tests of Vercantez/openuikit.
  @Test(arguments: [(0.6, 0.8, 0.0, 190.214_275), (1, 1, 1, 83.138_036), (0.5, 1, -2, 175.422_412)])
  func uikitStiffness(ratio: Double, duration: Double, velocity: Double, stiffness: Double) {
    let frequency = Spring(dampingRatio: ratio, settlingAt: duration, initialVelocity: velocity)
      .frequency
    expectClose([frequency * frequency / stiffness], [1], within: 2e-5)
  }

  @Test(arguments: [4.0, 20, 55], [0.0, 6, -3])
  func springsObeyNewtonsLaw(damping: Double, velocity: Double) throws {
    var (position, speed, expected) = (0.0, velocity, [Double]())
    for step in 1...100_000 {
      speed += (50 * (1 - position) - damping * speed) / 2 * 1e-5
      position += speed * 1e-5
      if step.isMultiple(of: 25_000) { expected.append(position) }
    }
    let spring =
      #"{"mass": 2, "stiffness": 50, "damping": \#(damping), "initialVelocity": \#(velocity), "allowsOverdamping": true}"#
    expectClose(
      try progress(#"{"spring": \#(spring)}"#, at: [0.25, 0.5, 0.75, 1], duration: 20), expected,
      within: 2e-4)
  }

  @Test(arguments: [("smooth", 0.0), ("snappy", 0.15), ("bouncy", 0.3)])
  func presets(name: String, bounce: Double) throws {
    let spelled = try progress(#"{"spring": {"duration": 0.5, "bounce": \#(bounce)}}"#, at: [0.2])
    #expect(try progress("\"\(name)\"", at: [0.2]) == spelled)
  }
}
