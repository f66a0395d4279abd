import Drawing
import Foundation
import Layers
import Testing

@Suite struct EmitterTests {
  private static let dot = #""contents": {"size": [2, 2], "backgroundColor": "white"}"#

  private func emitter(_ keys: String = "", cell: String) -> String {
    #"{"type": "emitter", "emitterPosition": [50, 50], "emitterCells": [{"name": "dot", \#(Self.dot), \#(cell)}], \#(keys)}"#
  }

  /// Where each particle is, oldest first.
  private func places(_ layer: String, at time: Double) throws -> [SIMD2<Double>] {
    func leaves(_ item: DisplayItem) -> [DisplayItem] {
      if case .group(let group) = item.content { group.items.flatMap(leaves) } else { [item] }
    }
    return SceneDisplay(try load(scene(layers: layer))).displayItems(at: time).flatMap(leaves).map {
      SIMD2($0.bounds.rect.center.x, $0.bounds.rect.center.y)
    }
  }

  @Test func aParticleFollowsTheClosedForm() throws {
    let cell = #"""
      "birthRate": 1, "duration": 1, "lifetime": 3, "velocity": 10, "emissionLongitude": "-90deg",
      "xAcceleration": 5, "scale": 2, "scaleSpeed": 1, "spin": "45deg", "color": "red", "alphaSpeed": -0.25
      """#
    let frame = try picture(of: emitter(#""velocity": 2"#, cell: cell), at: 3, onClear)
    expectClose(frame.centroid + [frame.area], [60, 10, 8 * 8 * 0.5], within: 0.2)
    #expect(frame[60, 10] == [128, 0, 0, 128])
    #expect(
      try [0.9, 4].map { try picture(of: emitter(cell: cell), at: $0, onClear).area } == [0, 0])
  }

  @Test(arguments: [(0.55, 5), (2, 20), (5.05, 20), (1e6 + 0.05, 20)])
  func asManyLiveAsRateTimesLifetime(time: Double, count: Int) throws {
    #expect(try places(emitter(cell: #""birthRate": 10, "lifetime": 2"#), at: time).count == count)
  }

  @Test func aCellThatBeganEarlierIsFullEvenIfItsRateIsAnimated() throws {
    let keys = #""animations": [{"keyPath": "birthRate", "to": 0, "beginTime": 1}]"#
    let layer = emitter(keys, cell: #""birthRate": 10, "lifetime": 2, "beginTime": -5"#)
    #expect(try places(layer, at: 0.05).count == 20)
  }

  @Test func aBusyCellAmongQuietOnesKeepsAllItsParticles() throws {
    let quiet = Array(repeating: #"{"birthRate": 0, "lifetime": 1, \#(Self.dot)}"#, count: 49)
    let cells = ([#"{"birthRate": 6000, "lifetime": 2, \#(Self.dot)}"#] + quiet).joined(
      separator: ",")
    #expect(try places(#"{"type": "emitter", "emitterCells": [\#(cells)]}"#, at: 1).count == 6000)
  }

  /// At a rate of 20t, particle n is born at √(n/10).
  @Test(arguments: [
    #""keyPath": "birthRate", "to": 4"#, #""keyPath": "emitterCells.dot.birthRate", "to": 40"#,
  ])
  func birthsFollowTheIntegralOfTheRate(change: String) throws {
    let layer = emitter(
      #""animations": [{\#(change), "from": 0, "duration": 2}]"#,
      cell: #""birthRate": 10, "lifetime": 9, "velocity": 1"#)
    expectClose(
      try places(layer, at: 1.55).map(\.x), (1...24).map { 51.55 - (Double($0) / 10).squareRoot() },
      within: 1e-3)
    #expect(try places(layer, at: 3.01).count == 80)
  }

  /// The rate is 10t. Among 6,000 emitters whose rates change, it is followed for two seconds, whose mean is 10.
  @Test(arguments: [(0, 80), (5999, 40)])
  func emittersShareTheTimeThatRatesAreFollowed(others: Int, count: Int) throws {
    let layer = emitter(
      #""animations": [{"keyPath": "birthRate", "from": 0, "to": 4, "duration": 4}]"#,
      cell: #""birthRate": 10, "lifetime": 9"#)
    let idle = emitter(
      #""repeat": \#(others), "hidden": true, "animations": [{"keyPath": "birthRate", "to": 2}]"#,
      cell: #""birthRate": 1, "lifetime": 1"#)
    #expect(try places(layer + "," + idle, at: 4.01).count == count)
  }

  @Test func particlesStayWhereAMovingEmitterLeftThem() throws {
    let layer = emitter(
      #""animations": [{"keyPath": "emitterPosition.x", "by": 40, "duration": 1}]"#,
      cell: #""birthRate": 4, "lifetime": 9"#)
    expectClose(try places(layer, at: 1.3).map(\.x), [60, 70, 80, 90, 90])
  }

  @Test func aRangeIsTheFullWidthAndUniform() throws {
    let cell =
      #""birthRate": 2e6, "duration": 0.001, "lifetime": 9, "velocity": 30, "velocityRange": 20, "emissionRange": 1"#
    let offsets = try places(emitter(cell: cell), at: 1).map { $0 - 50 }
    for (values, low, high) in [
      (offsets.map { hypot($0.x, $0.y) }, 20, 40.0), (offsets.map { atan2($0.y, $0.x) }, -0.5, 0.5),
    ] {
      let sorted = values.sorted().map { ($0 - low) / (high - low) }
      expectClose(
        [0, 500, 1000, 1500, 1999].map { sorted[$0] }, [0, 0.25, 0.5, 0.75, 1], within: 0.03)
    }
  }

  /// The mean squared distance from the centre, for a size of 30x10.
  @Test(
    arguments: [
      ("line", "volume", 75), ("line", "points", 225), ("circle", "outline", 900),
      ("circle", "surface", 450),
      ("rectangle", "points", 250), ("rectangle", "volume", 250 / 3),
      ("rectangle", "outline", 400 / 3),
    ] as [(String, String, Double)])
  func shapes(shape: String, mode: String, spread: Double) throws {
    let keys = #""emitterShape": "\#(shape)", "emitterMode": "\#(mode)", "emitterSize": [30, 10]"#
    let offsets = try places(emitter(keys, cell: #""birthRate": 4000, "lifetime": 9"#), at: 1).map {
      $0 - 50
    }
    expectClose([offsets.reduce(0) { $0 + ($1 * $1).sum() } / 4000 / spread], [1], within: 0.04)
    expectClose([offsets.reduce(0) { $0 + $1.sum() } / 4000], [0], within: 1.5)
  }

  @Test func aLineEmitsUpward() throws {
    let layer = emitter(
      #""emitterShape": "line""#, cell: #""birthRate": 1, "lifetime": 1, "velocity": 20"#)
    expectClose(try places(layer, at: 1.5).flatMap { [$0.x, $0.y] }, [50, 40])
  }

  @Test func nestedCellsLeaveTheirParentAndOutliveIt() throws {
    let spark =
      #"{\#(Self.dot), "birthRate": 2, "lifetime": 5, "velocity": 10, "emissionLongitude": "90deg"}"#
    let cell =
      #""birthRate": 1, "duration": 1, "lifetime": 1, "velocity": 20, "emitterCells": [\#(spark)]"#
    expectClose(try places(emitter(cell: cell), at: 3).flatMap { [$0.x, $0.y] }, [60, 65, 70, 60])
  }

  @Test func additiveParticlesAdd() throws {
    let layer = emitter(
      #""renderMode": "additive""#, cell: #""birthRate": 3, "lifetime": 9, "color": [0.2, 0.4, 0]"#)
    #expect(try picture(of: layer, at: 1, onClear)[50, 50] == [153, 255, 0, 255])
  }

  @Test func theSeedChoosesThePattern() throws {
    let patterns = try [0, 0, 1].map {
      try places(
        emitter(#""seed": \#($0)"#, cell: #""birthRate": 9, "lifetime": 9, "velocityRange": 50"#),
        at: 1)
    }
    #expect(patterns[0] == patterns[1] && patterns[0] != patterns[2])
  }

  @Test func aSceneLastsUntilABurstIsGone() throws {
    let layer = emitter(
      #""beginTime": 1"#,
      cell: #""birthRate": 9, "duration": 0.5, "lifetime": 2, "lifetimeRange": 1"#)
    #expect(try load(scene(layers: layer)).playback.duration == 5)
  }
}
