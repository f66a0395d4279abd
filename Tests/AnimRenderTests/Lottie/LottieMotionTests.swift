import Foundation
import Testing

@Suite struct LottieMotionTests {
  private func dot(_ position: String, _ keys: String = "") -> String {
    shapeLayer(rectangle(-5, -5, 10, 10) + "," + redFill, #""ks": {"p": \#(position)}, \#(keys)"#)
  }

  private static let squared =
    #""o": {"x": 0.3333333333, "y": 0}, "i": {"x": 0.6666666667, "y": 0.3333333333}"#

  @Test(arguments: [
    (#"{"k": [{"t": 0, "s": [10, 10]}, {"t": 10, "s": [90, 50]}]}"#, [50.0, 30]),
    (#"{"k": [{"t": 0, "s": [10, 10], "e": [90, 50], \#(squared)}, {"t": 10}]}"#, [30, 20]),
    (#"{"k": [{"t": 0, "s": [10, 10], "e": [90, 50]}, {"t": 2}]}"#, [90, 50]),
    (#"{"k": [{"t": 8, "s": [10, 10]}, {"t": 9, "s": [0, 0]}]}"#, [10, 10]),
    (#"{"k": [{"t": 0, "s": [10, 10], "h": 1}, {"t": 10, "s": [90, 50]}]}"#, [10, 10]),
    (#"{"k": [{"t": 0, "s": [10, 10], "h": 1}, {"t": 5.0000002, "s": [90, 50]}]}"#, [90, 50]),
    (
      #"{"k": [{"t": 0, "s": [10, 10], "o": {"x": [0, 0.33333333], "y": [0, 0]}, "i": {"x": [1, 0.66666667], "y": [1, 0.33333333]}}, {"t": 10, "s": [90, 90]}]}"#,
      [50, 30]
    ),
    (
      #"{"k": [{"t": 0, "s": [10, 10], "to": [0, 80], "ti": [0, 80]}, {"t": 10, "s": [90, 10]}]}"#,
      [50, 70]
    ),
    (
      #"{"s": true, "x": {"k": 20}, "y": {"k": [{"t": 0, "s": [10]}, {"t": 10, "s": [90]}]}}"#,
      [20, 50]
    ),
  ])
  func keyframesGiveThePlaceHalfWay(position: String, expected: [Double]) throws {
    expectClose(try lottiePicture(dot(position), frame: 5).centroid, expected, within: 0.02)
  }

  @Test func aLayerShowsFromItsInPointUntilBeforeItsOutPoint() throws {
    let layer = dot(#"{"k": [50, 50]}"#, #""ip": 3.0000001, "op": 6.0000002"#)
    #expect(try [2, 3, 5, 6].map { try lottiePicture(layer, frame: $0).area } == [0, 100, 100, 0])
  }

  @Test(arguments: [
    (#""st": 2"#, 38.0), (#""st": 2, "sr": 2"#, 24), (#""tm": {"k": 0.9}, "st": 2"#, 73),
  ])
  func aPrecompHasItsOwnTime(keys: String, x: Double) throws {
    let assets =
      #""assets": [{"id": "a", "layers": [\#(dot(#"{"k": [{"t": 0, "s": [10, 50]}, {"t": 10, "s": [80, 50]}]}"#))]}]"#
    expectClose(
      try lottiePicture(#"{"ty": 0, "refId": "a", "w": 100, "h": 52, \#(keys)}"#, assets, frame: 6)
        .inkBox, [x - 5, 45, x + 5, 52])
  }

  @Test func aChildTakesItsParentsTransformAndNotItsOpacity() throws {
    let parent =
      #"{"ty": 3, "ind": 7, "hd": true, "ks": {"p": {"k": [50, 50]}, "a": {"k": [5, 0]}, "r": {"k": 90}, "s": {"k": [200, 100]}, "o": {"k": 0}}}"#
    expectClose(
      try lottiePicture(dot(#"{"k": [15, 0]}"#, #""parent": 7"#) + "," + parent).inkBox,
      [45, 60, 55, 80])
  }

  @Test func aSkewLeansAcrossItsAxis() throws {
    func box(axis: Int) throws -> [Double] {
      let keys = #""ks": {"p": {"k": [50, 50]}, "sk": {"k": 45}, "sa": {"k": \#(axis)}}"#
      return try lottiePicture(shapeLayer(rectangle(0, 0, 20, 20) + "," + redFill, keys)).centroid
    }
    expectClose(try box(axis: 0) + box(axis: 90), [50, 60, 60, 70], within: 0.02)
  }

  @Test func autoOrientFacesTheWayItGoesAndStaysSo() throws {
    let layer = shapeLayer(
      rectangle(0, -2, 20, 4) + "," + redFill,
      #""ao": 1, "ks": {"p": {"k": [{"t": 2, "s": [50, 10]}, {"t": 10, "s": [50, 50]}]}}"#)
    expectClose(
      try [0, 6, 15].flatMap { try lottiePicture(layer, frame: $0).centroid },
      [50, 20, 50, 40, 50, 60], within: 0.02)
  }
}
