import Foundation
import Testing

/// `make conformance` compares these with After Effects' own pictures.
@Suite struct LottieModifierTests {
  private func picture(_ items: String...) throws -> Picture {
    try lottiePicture(shapeLayer(items.joined(separator: ",")))
  }

  @Test(
    arguments: [(10, 1, 3600), (10, 2, 3514.16), (10, 3, 3400), (-10, 1, 400), (-25, 1, 0)]
      as [(Int, Int, Double)])
  func anOffsetMovesEachSide(amount: Int, join: Int, area: Double) throws {
    let drawn = try picture(
      rectangle(30, 30, 40, 40), #"{"ty": "op", "a": {"k": \#(amount)}, "lj": \#(join)}"#, redFill)
    expectClose([drawn.area], [area], within: 2)
  }

  @Test func anOffsetCountsInItsOwnGroupAndSurroundsALine() throws {
    let line = #"{"ty": "sh", "ks": {"k": {"c": false, "v": [[10, 25], [40, 25]]}}}"#
    let doubled = #"{"ty": "gr", "it": [\#(line), {"ty": "tr", "s": {"k": [200, 200]}}]}"#
    #expect(
      try picture(doubled, #"{"ty": "op", "a": {"k": 5}}"#, redFill).inkBox == [20, 45, 80, 55])
  }

  @Test func aZigZagGoesToBothSides() throws {
    let line = #"{"ty": "sh", "ks": {"k": {"c": false, "v": [[10, 50], [90, 50]]}}}"#
    let stroke = #"{"ty": "st", "c": {"k": [1, 0, 0]}, "w": {"k": 2}}"#
    let drawn = try picture(line, #"{"ty": "zz", "s": {"k": 20}, "r": {"k": 3}}"#, stroke)
    #expect(drawn.inkBox == [9, 29, 91, 71] && drawn[30, 30][3] > 128 && drawn[50, 69][3] > 128)
  }

  /// Each point keeps its distance from the centre, and so the area stays. Half way out, it turns by half.
  @Test func aTwistTurnsTheMiddleMost() throws {
    let drawn = try picture(
      rectangle(10, 49, 80, 2), #"{"ty": "tw", "a": {"k": 180}, "c": {"k": [50, 50]}}"#, redFill)
    #expect(
      abs(drawn.area - 160) < 3 && drawn[50, 69][3] + drawn[50, 70][3] > 100
        && drawn[70, 50][3] == 0)
  }

  /// The middle of this triangle's bounds is (50, 50), and the mean of its corners is not.
  @Test func puckerMovesCornersAwayFromTheMiddleOfTheBounds() throws {
    let triangle = #"{"ty": "sh", "ks": {"k": {"c": true, "v": [[50, 30], [70, 70], [30, 70]]}}}"#
    let stroke = #"{"ty": "st", "c": {"k": [1, 0, 0]}, "w": {"k": 2}}"#
    #expect(
      try picture(triangle, #"{"ty": "pb", "a": {"k": -100}}"#, stroke).inkBox == [9, 9, 91, 91])
  }

  /// After Effects' picture of a midpoint at a fifth has 0.89 of the second colour half way along
  /// (gradient-linear-midpoint, in LottieFiles' test files).
  @Test func aMidpointBendsAGradient() throws {
    func level(middle: Double) throws -> Double {
      let stops = #"{"p": 3, "k": {"k": [0, 0, 0, 0, 0.2, \#(middle), 0, 0, 1, 1, 0, 0]}}"#
      return Double(
        try picture(
          rectangle(0, 0, 100, 100), #"{"ty": "gf", "g": \#(stops), "e": {"k": [100, 0]}}"#)[
            50, 50][0]) / 255
    }
    expectClose(
      [try level(middle: 0.5), try level(middle: 0.6)], [0.89, 0.6 + 0.4 * 0.305 / 0.8],
      within: 0.01)
  }
}
