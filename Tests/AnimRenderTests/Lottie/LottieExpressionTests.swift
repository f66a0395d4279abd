import Diagnostics
import Foundation
import Testing

/// The values follow from Adobe's expression language reference. `make conformance` compares pictures with
/// lottie-web's.
@Suite struct LottieExpressionTests {
  /// It goes from 10 to 30 in frames 2 to 4, and on to 40 by frame 8.
  private static let keyframes = #"[{"t": 2, "s": [10]}, {"t": 4, "s": [30]}, {"t": 8, "s": [40]}]"#
  private static let rig = #"""
    {"ty": 4, "nm": "arm", "ind": 2, "parent": 3, "ip": 1, "op": 15,
     "ks": {"o": {"k": 0}, "a": {"k": [5, 0]}, "s": {"k": [200, 200]}, "p": {"s": true, "x": {"k": \#(keyframes)}, "y": {"k": 3}}},
     "masksProperties": [{"nm": "hole", "mode": "n", "pt": \#(outline(0, 0, 30, 10))}],
     "ef": [{"ty": 5, "nm": "Size", "mn": "ADBE Slider Control", "ef": [{"nm": "Slider", "ix": 1, "v": {"k": 0, "x": "time * 20"}}]},
       {"ty": 5, "nm": "Other", "mn": "ADBE Layer Control", "ef": [{"ty": 10, "nm": "Layer", "v": {"k": 3}}]}],
     "shapes": [{"ty": "gr", "nm": "hand", "it": [{"ty": "el", "nm": "dot", "s": {"k": [12, 14], "ix": 2}, "p": {"k": [1, 1]}},
       {"ty": "fl", "c": {"k": [0, 0, 0]}}, {"ty": "tr", "o": {"k": 100}, "r": {"k": 0}}]}]},
    {"ty": 3, "nm": "base", "ind": 3, "ks": {"r": {"k": 90}, "p": {"k": [50, 0]}}}
    """#

  /// A bar that is as wide as an expression says.
  private func bar(_ source: String, name: String = "it") -> String {
    let width = #"{"k": \#(Self.keyframes), "x": \#(JSONOutput.string(source).text)}"#
    let scale = #"{"k": [0, 100], "x": "[effect(1)(1), 100]"}"#
    return #"""
      {"ty": 1, "nm": "\#(name)", "ind": 1, "sw": 100, "sh": 100, "sc": "#f00", "ks": {"s": \#(scale)},
       "ef": [{"ty": 5, "nm": "Width", "ef": [{"nm": "Slider", "v": \#(width)}]}]}
      """#
  }

  private func value(of source: String, at frame: Double) throws -> Double {
    let markers = #""nm": "main", "markers": [{"cm": "go", "tm": 3, "dr": 2}]"#
    return try lottiePicture(bar(source) + "," + Self.rig, markers, frame: frame).area / 100
  }

  @Test(
    arguments: [
      ("var $bm_rt; $bm_rt = sum(mul(time, 10), value)", 3, 23),
      ("value + valueAtTime(0.6)", 0, 45),
      ("loopOut()", 9, 20), ("loopOut('cycle', 1)", 9, 32.5), ("loopOut('pingpong')", 9, 37.5),
      ("loopOut('offset')", 9, 50), ("loopOut('continue')", 12, 50),
      ("loopOutDuration('cycle', 0.2)", 11, 37.5),
      ("loopIn()", 1, 37.5), ("loopIn('pingpong')", 1, 20),
      ("loopInDuration('offset', 0.1) + 20", 0, 10),
      ("velocity / 10 + speedAtTime(0.6)", 3, 35),
      ("key(2).value + key(3)[0] * nearestKey(time).time + numKeys", 5, 49),
      ("linear(time, 0, 1, 20, 60) + ease(time, 0, 32)", 2.5, 35),
      ("clamp(length([30, 40]), 0, 45)", 0, 45),
      ("posterizeTime(2); time * 100", 7, 50), ("smooth(0.2, 3)", 4, 27.5),
      ("rgbToHsl(hexToRgb('#00f'))[0] * 90", 0, 60), ("timeToFrames() + framesToTime(100)", 7, 17),
      ("thisComp.width / 10 + index + thisComp.numLayers + name.length", 0, 16),
      ("comp('main').marker.key('go').time * 100", 0, 30),
      ("createPath([[0, 0], [80, 0]], [], [], false).pointOnPath(0.25)[0]", 0, 20),
      ("$bm_rt = $bm_transform.scale.propertyGroup(2).width / 4 + thisLayer.time * 10", 3, 28),
      ("eval('ti' + 'me * 10')", 3, 3),
      ("function A() {} A.prototype.valueOf = () => 8; $bm_rt = new A() + 1", 0, 9),
      ("timeToTimecode(61.5) == '00:01:01:15' ? 5 : 0", 0, 5),
      ("let value = 7; $bm_rt = value", 0, 7),
      ("function ease() { return 9 } $bm_rt = ease()", 0, 9),
      ("effect(1)(1) * 2 + thisProperty.propertyGroup(1).name.length", 0, 25),
    ] as [(String, Double, Double)])
  func anExpressionGivesItsValue(source: String, frame: Double, expected: Double) throws {
    expectClose([try value(of: source, at: frame)], [expected], within: 0.02)
  }

  @Test(
    arguments: [
      ("arm.transform.xPosition + arm.position[1]", 23), ("arm.position.valueAtTime(0.8)[0]", 40),
      ("arm.effect('Size')('Slider') + arm(4)('ADBE Slider Control')(1).valueAtTime(1)", 26),
      ("arm.effect('Other')('Layer').rotation", 90),
      ("arm.content('hand').content('dot').size[1]", 14),
      ("arm('ADBE Root Vectors Group')(1)(2)(1)(2)[0]", 12),
      ("arm.mask('hole').maskPath.points()[1][0]", 30),
      ("arm.toComp([10, 0])[1]", 30), ("arm.toComp([10, 0])[0]", 47),
      ("arm.fromComp([47, 30])[0]", 10),
      ("arm.toWorldVec([4, 0])[1]", 8), ("eval('arm' + '.parent').index + arm.outPoint * 10", 18),
      ("arm.sourceRectAtTime().height - arm.sourceRectAtTime().left", 19),
      ("var p = arm.anchorPoint; p[0] += 4; p[0] + arm.anchorPoint[0]", 14),
    ] as [(String, Double)])
  func itReadsOtherLayers(source: String, expected: Double) throws {
    expectClose(
      [try value(of: "arm = thisComp.layer('arm'); " + source, at: 3)], [expected], within: 0.02)
  }

  @Test func randomNumbersFollowTheirSeedAndStayInRange() throws {
    func values(_ source: String) throws -> [Double] {
      try [0, 0.01, 5, 13].map { try value(of: source, at: $0) }
    }
    let fixed = try values("seedRandom(4, true); random(20, 30)")
    #expect(
      try Set(fixed).count == 1 && (20...30).contains(fixed[0])
        && fixed != values("seedRandom(5, true); random(20, 30)"))
    #expect(try Set(values("Math.random() * 100")).count == 4)
    let offsets = try values("50 + wiggle(2, 20) - value")
    #expect(
      offsets.allSatisfy { abs($0 - 50) <= 20 } && abs(offsets[0] - offsets[1]) < 0.5
        && Set(offsets).count >= 3)
  }

  @Test func itGivesPathsColoursAndCounts() throws {
    let items = #"""
      {"ty": "sh", "ks": {"k": {"c": true, "v": [[0, 0], [1, 1]]}, "x": "createPath([[0, 0], [10, 0], [0, 10]])"}},
      {"ty": "fl", "c": {"k": [1, 0, 0, 1], "x": "[0, 0, time, 1]"}},
      {"ty": "rp", "c": {"k": 1, "x": "time * 5"}, "tr": {"p": {"k": [10, 0]}}}
      """#
    let drawn = try lottiePicture(shapeLayer(items), frame: 10)
    #expect(abs(drawn.area - 250) < 1 && drawn[42, 2] == [0, 0, 255, 255])
  }

  @Test func eachPartOfASplitPositionCanReadTheWhole() throws {
    let position =
      #"{"s": 1, "x": {"k": 5, "x": "position[0] + 5"}, "y": {"k": 0, "x": "position[1] + 20"}}"#
    #expect(
      try lottiePicture(squareLayer(#""ks": {"p": \#(position)}"#)).inkBox == [40, 50, 80, 90])
  }

  @Test(
    arguments: [("words", "", 80), ("it", "", 40), ("it", "0, true", 46), ("picture", "", 12)]
      as [(String, String, Double)])
  func aLayerIsMeasuredEvenIfItIsTransparent(name: String, arguments: String, width: Double) throws
  {
    let layers = [
      bar("thisComp.layer('\(name)').sourceRectAtTime(\(arguments)).width", name: "bar"),
      textLayer("AA", #""a": [{"a": {"o": {"k": 0}}}]"#),
      shapeLayer(rectangle(0, 0, 40, 40) + #", {"ty": "st", "w": {"k": 6}}"#, #""op": 0"#),
      #"{"ty": 2, "nm": "picture", "refId": "i", "hd": true}"#,
    ]
    let assets = #", "assets": [{"id": "i", "w": 12, "h": 5, "p": "a.png"}]"#
    #expect(
      try lottiePicture(layers.joined(separator: ","), boxGlyph() + assets).area == 100 * width)
  }

  @Test func itGivesTextAndSelectsLetters() throws {
    let counted = textLayer("A", size: 50, source: #""x": "text.sourceText.repeat(1 + time * 2)""#)
    #expect(
      try [0, 10].map { try lottiePicture(counted, boxGlyph(), frame: $0).area } == [400, 1200])
    let animator =
      #""a": [{"s": {"t": 1, "x": "100 * textIndex / textTotal"}, "a": {"p": {"k": [0, 20]}}}]"#
    #expect(
      try lottiePicture(textLayer("AA", size: 50, animator), boxGlyph()).inkBox == [0, 40, 40, 70])
  }

  @Test(arguments: [
    ("thisComp.layer('nobody').opacity", #"no layer "nobody""#), ("value +", "Unexpected"),
    ("0 / 0", "not a finite"),
    ("Date.now()", "Date"), ("require('fs')", "require"), ("fetch('a')", "fetch"),
    ("function f() { f() } f()", "stack"),
    ("for (;;) try { for (;;); } catch (e) {}", "limit of 500 ms"),
    ("var s = 'x'; for (;;) { s += s; s.indexOf('y') }", "limit of"),
    ("Array(4e9).includes(1)", "limit of 1000000"),
    ("throw '\\x1b[2J'", ":  [2J"), ("createPath(Array(5000).fill([0, 0]))", "limit of 4096"),
  ])
  func oneThatFailsIsOneWarningAndItsKeyframesAreDrawn(source: String, cause: String) throws {
    let layer = squareLayer(#""ks": {"o": {"k": 50, "x": \#(JSONOutput.string(source).text)}}"#)
    let folder = try Folder(scene: lottie(layer))
    let said = try folder.check("animrender scene.json -o a.gif -q").errors
    #expect(
      said.contains(#"in the layer "it", the expression of "o" fails"#) && said.contains(cause),
      "\(said)")
    #expect(said.split(separator: "warning: ").count == 2)
    expectClose([try folder.rendered("--time 1")[0].area], [800], within: 4)
  }

  @Test func workThatIsPutOffNeverHoldsUpAFrame() throws {
    #expect(try value(of: "(async () => { for (;;) await 0 })(); time * 10", at: 7) == 7)
  }

  @Test func thoseThatDependOnEachOtherAllFail() throws {
    let layers = [("a", "b"), ("b", "a")].map {
      bar(
        "try { $bm_rt = thisComp.layer('\($1)').effect(1)(1) + 5 } catch (e) { $bm_rt = 99 }",
        name: $0)
    }
    let folder = try Folder(scene: lottie(layers.joined(separator: ",")))
    #expect(
      try folder.check("animrender scene.json -o a.gif").errors.split(
        separator: "depends on itself"
      ).count == 3)
    #expect(try folder.rendered("--time 0.3")[0].area == 2000)
  }

  /// Each line tries to leave something behind for the next frame.
  @Test func aFrameIsTheSameOnAnyThreadAndInAnyOrder() throws {
    let source = """
      count = (typeof count == 'number' ? count : 0) + 1;
      for (const place of [globalThis, Math, Array.prototype, thisComp, thisLayer, sum, arguments.callee]) count += place.n = (place.n || 0) + 1;
      var pair = thisComp.layer('arm').anchorPoint.value; pair[0]++;
      if (time > 1.45) throw 'late';
      $bm_rt = count + pair[0] + random(40) + wiggle(3, 5) - value + 10
      """
    let folder = try Folder(scene: lottie(bar(source) + "," + Self.rig))
    let frames = try folder.rendered("-j 1")
    #expect(
      try frames == folder.rendered("-j 5") && frames[13] == folder.rendered("--time 1.3")[0]
        && frames[17].area == 4000)
    #expect(
      try folder.run("animrender scene.json -o a.gif --strict").errors.contains("drawn: late"))
  }
}
