import Foundation
import Testing

@Suite struct LottieCompositingTests {
  private let sheet = rectangle(0, 0, 100, 100) + "," + redFill

  /// The first mask lets 0.8 through on the left and in the middle, and the second 0.5 in the middle and on the right.
  @Test(arguments: [
    ("a", "a", [0.8, 0.9, 0.5, 0]), ("a", "s", [0.8, 0.4, 0, 0]), ("a", "i", [0, 0.4, 0, 0]),
    ("a", "l", [0.8, 0.8, 0.5, 0]),
    ("a", "d", [0, 0.5, 0, 0]), ("a", "f", [0.8, 0.3, 0.5, 0]), ("a", "n", [0.8, 0.8, 0, 0]),
    ("s", "s", [0.2, 0.1, 0.5, 1]),
  ])
  func masksCombine(first: String, second: String, alphas: [Double]) throws {
    let masks =
      #"{"mode": "\#(first)", "o": {"k": 80}, "pt": \#(outline(0, 0, 50, 100))}, {"mode": "\#(second)", "o": {"k": 50}, "pt": \#(outline(25, 0, 50, 100))}"#
    let frame = try lottiePicture(shapeLayer(sheet, #""masksProperties": [\#(masks)]"#))
    expectClose([10, 35, 60, 85].map { Double(frame[$0, 50][3]) / 255 }, alphas, within: 0.006)
  }

  @Test(arguments: [
    ("", 1600.0), (#""inv": true"#, 8400), (#""x": {"k": -5}"#, 900),
    (#""x": {"k": 5}"#, 2400 + 25 * .pi), (#""f": {"k": [10, 10]}"#, 1600),
  ])
  func aMaskIsInvertedExpandedAndFeathered(keys: String, area: Double) throws {
    let frame = try lottiePicture(
      shapeLayer(
        sheet, #""masksProperties": [{"mode": "a", "pt": \#(outline(30, 30, 40, 40)), \#(keys)}]"#))
    expectClose([frame.area], [area], within: 3)
  }

  /// The matte is green at half opacity on the left, and nothing on the right.
  @Test(arguments: [(1, [0.5, 0]), (2, [0.5, 1]), (3, [0.3576, 0]), (4, [0.6424, 1])])
  func aMatteMasksByAlphaOrLuma(mode: Int, alphas: [Double]) throws {
    let matte = shapeLayer(
      rectangle(0, 0, 50, 100) + #", {"ty": "fl", "c": {"k": [0, 1, 0]}, "o": {"k": 50}}"#,
      #""ind": 5, "td": 1, "op": 9"#)
    for layers in [
      [matte, shapeLayer(sheet, #""tt": \#(mode)"#)],
      [shapeLayer(sheet, #""tt": \#(mode), "tp": 5"#), matte],
    ] {
      let (frame, later) = try (
        lottiePicture(layers.joined(separator: ",")),
        lottiePicture(layers.joined(separator: ","), frame: 9)
      )
      expectClose(
        [frame[25, 50], frame[75, 50], later[25, 50]].map { Double($0[3]) / 255 },
        alphas + [alphas[1]], within: 0.006)
    }
  }

  @Test func aBlendModeDoesNotReachTheBackground() throws {
    let top = shapeLayer(
      rectangle(0, 0, 100, 100) + #", {"ty": "fl", "c": {"k": [1, 1, 0]}}"#, #""bm": 10"#)
    let frame = Picture(
      try load(lottie(top + "," + shapeLayer(rectangle(0, 0, 50, 100) + "," + redFill))))
    #expect([frame[25, 50], frame[75, 50]] == [[0, 255, 0, 255], [255, 255, 0, 255]])
  }

  private func affected(by type: Int, _ values: String...) throws -> Picture {
    let controls = values.map { #"{"v": {"k": \#($0)}}"# }.joined(separator: ",")
    return try lottiePicture(
      shapeLayer(
        rectangle(30, 30, 40, 40) + "," + redFill,
        #""ef": [{"ty": \#(type), "ef": [\#(controls)]}]"#))
  }

  @Test func fillAndTintRecolour() throws {
    #expect(
      try affected(by: 21, "0", "0", "[0, 0, 1, 1]", "0", "0", "0", "0.6")[50, 50] == [
        0, 0, 153, 153,
      ])
    // Red's luma is 0.2126.
    #expect(try affected(by: 20, "[0, 0, 1]", "[0, 1, 0]", "50")[50, 50] == [128, 27, 100, 255])
  }

  @Test(arguments: 1...3)
  func aBlurIsGaussianAlongItsAxes(axes: Int) throws {
    try affected(by: 29, "20", "\(axes)").expect(within: 4) { x, y in
      [
        255 * blurred(x, from: 30, to: 70, sigma: axes == 3 ? 0.01 : 6)
          * blurred(y, from: 30, to: 70, sigma: axes == 2 ? 0.01 : 6)
      ]
    }
  }

  @Test func aShadowFallsAtItsBearing() throws {
    try affected(by: 25, "[0, 1, 0, 1]", "127.5", "90", "10", "10", "1").expect(within: 3) { x, y in
      [0, 127.5 * blurred(x, from: 40, to: 80, sigma: 3) * blurred(y, from: 30, to: 70, sigma: 3)]
    }
  }

  // MARK: Text

  /// Its A is a square of half the size, and advances by 0.6 of it.
  private func text(
    _ document: String, _ keys: String = "", layerKeys: String = "", frame: Double = 0
  ) throws -> Picture {
    let glyph =
      #"{"ch": "A", "fFamily": "F", "style": "S", "w": 60, "data": {"shapes": [{"ty": "gr", "it": [{"ty": "sh", "ks": \#(outline(0, -50, 50, 50))}]}]}}"#
    return try lottiePicture(
      #"{"ty": 5, "ks": {"p": {"k": [50, 50]}}, "t": {"d": {"k": [{"t": 0, "s": {"f": "f", "s": 20, "fc": [1, 0, 0], \#(document)}}]}, \#(keys)}, \#(layerKeys)}"#,
      #""fonts": {"list": [{"fName": "f", "fFamily": "F", "fStyle": "S", "ascent": 50}]}, "chars": [\#(glyph)]"#,
      frame: frame)
  }

  @Test(arguments: [
    (#""t": "AA""#, [50.0, 40, 72, 50]), (#""t": "AA", "j": 1"#, [26, 40, 48, 50]),
    (#""t": "aa", "ca": 1, "j": 2, "tr": 100"#, [36, 40, 60, 50]),
    (#""t": "A\rAA", "lh": 30, "ls": 5"#, [50, 35, 72, 75]),
    (#""t": "AA AA", "lh": 15, "sz": [40, 50], "ps": [-20, 0]"#, [30, 50, 52, 75]),
  ])
  func textIsSetFromTheFilesGlyphs(document: String, box: [Double]) throws {
    expectClose(try text(document).inkBox, box)
  }

  @Test func anAnimatorChangesWhatItsRangeSelects() throws {
    let animator =
      #""a": [{"s": {"s": {"k": [{"t": 0, "s": [0]}, {"t": 8, "s": [100]}]}}, "a": {"o": {"k": 0}}}]"#
    expectClose(
      try [0, 2, 3, 8].map { try text(#""t": "AAAA""#, animator, frame: $0).area },
      [0, 100, 150, 400], within: 0.5)
    let ramp = #""a": [{"s": {"sh": 2}, "a": {"p": {"k": [0, 40]}}}]"#
    expectClose(try text(#""t": "AA""#, ramp).inkBox, [50, 50, 72, 80])
  }

  @Test func textRunsAlongAMask() throws {
    let rail =
      #""masksProperties": [{"mode": "n", "pt": {"k": {"c": false, "v": [[0, 0], [0, 50]]}}}]"#
    expectClose(
      try text(#""t": "AA""#, #""p": {"m": 0, "f": {"k": 10}}"#, layerKeys: rail).inkBox,
      [50, 60, 60, 82])
  }

  @Test func anInstalledFontIsSetAsInAScene() throws {
    let layer =
      #"{"ty": 5, "ks": {"p": {"k": [10, 50]}}, "t": {"d": {"k": [{"s": {"f": "f", "s": 30, "t": "Wave", "fc": [0, 0, 0]}}]}}}"#
    let ours = try lottiePicture(
      layer, #""fonts": {"list": [{"fName": "f", "fFamily": "Inter", "fStyle": "Bold"}]}"#)
    let scene = try picture(
      of:
        #"{"type": "text", "frame": [10, 10, 90, 50], "string": "Wave", "fontSize": 30, "fontWeight": 700}"#,
      onClear)
    expectClose([ours.area, ours.centroid[0]], [scene.area, scene.centroid[0]], within: 2)
  }
}
