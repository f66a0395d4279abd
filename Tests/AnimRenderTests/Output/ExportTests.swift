import Foundation
import Testing

/// `Conformance/exports.py` has other players judge the pictures. These look at how an export is built, and have our own readers, which
/// share no code with the writers, draw it.
@Suite struct ExportTests {
  private func mover(_ animation: String, _ keys: String = "") -> String {
    scene(
      layers:
        #"{"name": "box", "size": [20, 20], "position": [20, 50], "backgroundColor": "red", \#(keys) "animations": [\#(animation)]}"#,
      #""duration": 2"#)
  }

  private func lottieFile(layer keys: String) -> String {
    #"{"v": "5.7.0", "fr": 10, "ip": 0, "op": 10, "w": 100, "h": 100, "fonts": {"list": [{"fName": "a", "fFamily": "Inter"}]}, "layers": [{"ip": 0, "op": 10, "ks": {}, \#(keys)}]}"#
  }

  /// The keyframes of a transform's property, from the one layer that has it animated.
  private func keyframes(_ key: String, in folder: Folder) throws -> [[String: Any]] {
    try folder.check("animrender scene.json -o a.lottie.json --strict")
    let layers = try folder.lottie("a.lottie.json")["layers"] as? [[String: Any]]
    let box = try #require(layers?.first { $0["nm"] as? String == "box" })
    return try #require(
      ((box["ks"] as? [String: Any])?[key] as? [String: Any])?["k"] as? [[String: Any]])
  }

  private func worstDifference(of folder: Folder, times: [Double]) throws -> Double {
    try times.map { time in
      let options = "-o - --format rgba --time \(time) --background white"
      let pictures = try ["scene.json", "a.lottie"].map {
        try folder.frames(from: "animrender \($0) \(options)", width: 100, height: 100)[0]
      }
      return pictures[0].meanDifference(from: pictures[1])
    }.max() ?? 255
  }

  @Test(arguments: [[0.42, 0, 0.58, 1], [0.8, 0.1, 0.3, 0.7], [0.3, -0.6, 0.6, 1.5]])
  func aBezierAnimationIsOnePairOfKeyframes(curve: [Double]) throws {
    let folder = try Folder(
      scene: mover(
        #"{"keyPath": "position.x", "to": 80, "beginTime": 0.31, "duration": 1, "timing": \#(curve)}"#
      ))
    let keyframes = try keyframes("p", in: folder)
    #expect(keyframes.map { $0["t"] as? Double } == [18.6, 78.6])
    let handles = ["o", "i"].flatMap { name in
      ["x", "y"].compactMap { (keyframes[0][name] as? [String: Double])?[$0] }
    }
    expectClose(handles, curve, within: 0.03)
  }

  @Test func aSpinIsOnePairOfKeyframesAboutItsAnchor() throws {
    let folder = try Folder(
      scene: mover(
        #"{"keyPath": "transform.rotation", "to": "3turn", "duration": 2}"#,
        #""anchorPoint": [0.2, 0.9],"#))
    #expect(try keyframes("r", in: folder).map { $0["s"] as? [Double] } == [[0], [1080]])
    #expect(
      String(decoding: try folder.read("a.lottie.json"), as: UTF8.self).components(
        separatedBy: #""a":1"#
      ).count == 2)
  }

  @Test func aSpringIsFittedWithinATenthOfAPoint() throws {
    let folder = try Folder(
      scene: mover(#"{"keyPath": "position.x", "to": 80, "timing": {"spring": {}}}"#))
    let keyframes = try keyframes("p", in: folder)
    #expect(keyframes.count <= 7)
    let frequency = 75.0.squareRoot()
    for (first, second) in zip(keyframes, keyframes.dropFirst()) {
      let ends = try [first, second].map {
        try (time: #require($0["t"] as? Double) / 60, x: #require(($0["s"] as? [Double])?.first))
      }
      let handles = try ["o", "i"].map { try #require(first[$0] as? [String: Double]) }
      for s in stride(from: 0.0, through: 1, by: 0.03) {
        func share(_ axis: String) -> Double {
          3 * s * (1 - s) * ((1 - s) * handles[0][axis]! + s * handles[1][axis]!) + s * s * s
        }
        let time = ends[0].time + (ends[1].time - ends[0].time) * share("x")
        let left = exp(-5 * time) * (cos(frequency * time) + 5 / frequency * sin(frequency * time))
        // The box's left edge is 10 points from its position, and the last thousandth is made up at the end.
        expectClose(
          [ends[0].x + (ends[1].x - ends[0].x) * share("y")], [70 - 60 * left],
          within: time < 1.1 ? 0.1 : 0.16)
      }
    }
  }

  @Test(arguments: [
    #"{"size": [60, 40], "cornerRadius": 12, "cornerCurve": "continuous", "borderWidth": 3, "backgroundColor": "red", "shadowOpacity": 0.5, "animations": [{"keyPath": "size.width", "to": 20, "duration": 1}]}"#,
    #"{"type": "shape", "path": "M10 20 H90 M10 60 Q50 90 90 60", "fillColor": null, "strokeColor": "blue", "lineWidth": 6, "animations": [{"keyPath": "strokeEnd", "from": 0, "duration": 1}]}"#,
    #"{"type": "shape", "path": {"oval": [20, 20, 60, 60]}, "fillColor": null, "strokeColor": "blue", "lineWidth": 6, "lineDashPattern": [9], "animations": [{"keyPath": "strokeStart", "to": 1, "duration": 1}]}"#,
    #"{"type": "gradient", "gradientType": "radial", "size": [90, 50], "colors": ["red", "clear"], "startPoint": [0.5, 0.5], "endPoint": [1, 1]}"#,
    #"{"type": "gradient", "gradientType": "conic", "colors": ["red", "blue", "red"], "startPoint": [0.5, 0.5], "mask": {"type": "text", "string": "8%", "fontSize": 60}}"#,
    #"{"size": [60, 60], "backgroundColor": "red", "transform.perspective": 200, "sublayers": [{"size": [20, 20], "backgroundColor": "blue"}], "animations": [{"keyPath": "transform.rotation.y", "to": "180deg", "duration": 1}]}"#,
    #"{"size": [40, 40], "backgroundColor": "red", "animations": [{"keyPath": "transform", "to": [1, 0.3, 0.8, 1, 5, 0], "duration": 1}]}"#,
    #"{"size": [50, 50], "masksToBounds": true, "cornerRadius": 9, "opacity": 0.5, "sublayers": [{"backgroundColor": "red", "animations": [{"keyPath": "zPosition", "to": 2, "duration": 1}]}, {"frame": [-9, -9, 40, 40], "backgroundColor": "blue", "zPosition": 1}]}"#,
    #"{"type": "emitter", "emitterPosition": [50, 50], "emitterCells": [{"birthRate": 20, "lifetime": 0.5, "velocity": 80, "emissionRange": "1turn", "yAcceleration": 90, "spin": 4, "contents": {"size": [9, 9], "backgroundColor": "red"}}]}"#,
  ])
  func bothFormatsShowWhatTheSceneDoes(layer: String) throws {
    let folder = try Folder(scene: scene(layers: layer, #""duration": 1, "background": "white""#))
    try folder.check(
      "animrender scene.json -o a.lottie --strict && animrender scene.json -o a.svg --time 0.713 --strict"
    )
    #expect(try worstDifference(of: folder, times: [0.237, 0.713]) < 0.6)
    // Our reader does not measure a path by `pathLength`.
    guard !layer.contains("strokeEnd") else { return }
    let stills = try ["scene.json --time 0.713", "a.svg"].map {
      try folder.frames(from: "animrender \($0) -o - --format rgba", width: 100, height: 100)[0]
    }
    #expect(stills[0].meanDifference(from: stills[1]) < 0.6)
  }

  @Test(arguments: [(100, true), (30, false)])
  func aCrossFadeIsExactOrWarned(width: Int, isExact: Bool) throws {
    let step =
      #"{"set": {"box": {"size.width": \#(width), "backgroundColor": "blue"}}, "transition": "fade", "duration": 1}"#
    let folder = try Folder(
      scene: scene(
        layers: #"{"name": "box", "backgroundColor": "red"}"#,
        #""background": "white", "timeline": [\#(step)]"#))
    #expect(
      try folder.check("animrender scene.json -o a.lottie").errors.contains("cross-fade") != isExact
    )
    #expect(try worstDifference(of: folder, times: [0.5]) < (isExact ? 0.6 : 12))
  }

  // None of these changes falls on a multiple of 1/120 s. Each is looked at a millisecond before it and after it.
  @Test(arguments: [
    (#"{"keyPath": "position.x", "to": 80, "duration": 1, "timing": "steps(7)"}"#, 3.0 / 7),
    (#"{"keyPath": "position.x", "to": 80, "duration": 0.1042, "repeatCount": 9}"#, 0.3126),
    (
      #"{"keyPath": "position.x", "to": 80, "duration": 0.0375, "autoreverses": true, "repeatCount": 9}"#,
      0.1125
    ),
    (
      #"{"keyPath": "backgroundColor", "values": ["red", "blue"], "calculationMode": "discrete", "duration": 1.009}"#,
      0.5045
    ),
    (
      #"{"keyPath": "hidden", "values": [false, true], "calculationMode": "discrete", "duration": 1.009}"#,
      0.5045
    ),
  ])
  func aSuddenChangeComesOnTime(animation: String, time: Double) throws {
    let folder = try Folder(scene: mover(animation))
    try folder.check("animrender scene.json -o a.lottie --strict")
    #expect(try worstDifference(of: folder, times: [time - 0.001, time + 0.001]) < 0.1)
  }

  @Test func aPathMovesOnAtOnceFromAKeyframeWhereItsSidesAreStraight() throws {
    func keyframe(_ frame: Int, right: Int, bend: Int) -> String {
      let handles = "[[0, 0], [\(bend), \(bend)], [0, 0]]"
      let path =
        #"{"c": true, "v": [[5, 5], [\#(right), 50], [5, 95]], "i": \#(handles), "o": \#(handles)}"#
      return #"{"t": \#(frame), "s": [\#(path)], "o": {"x": 0, "y": 0}, "i": {"x": 1, "y": 1}}"#
    }
    let keyframes = keyframe(0, right: 20, bend: 0) + "," + keyframe(1, right: 90, bend: 9)
    let shapes =
      #"[{"ty": "sh", "ks": {"a": 1, "k": [\#(keyframes)]}}, {"ty": "fl", "c": {"k": [0, 0, 0]}, "o": {"k": 100}}]"#
    let folder = try Folder(scene: lottieFile(layer: #""ty": 4, "shapes": \#(shapes)"#))
    try folder.check("animrender scene.json -o a.lottie --strict")
    #expect(try worstDifference(of: folder, times: [0.004, 0.008]) < 0.1)
  }

  @Test(arguments: [true, false])
  func aLottieFileThatShowsTheFingerSaysSo(showsTouches: Bool) throws {
    let keys = #""timeline": [{"tap": [50, 50]}], "showsTouches": \#(showsTouches)"#
    let folder = try Folder(scene: scene(layers: #"{"backgroundColor": "red"}"#, keys))
    let errors = try folder.check("animrender scene.json -o a.lottie").errors
    #expect(errors.contains("the finger is drawn too") == showsTouches)
  }

  @Test(arguments: [(31, true), (9000, false)])
  func aCounterIsExactOrWarned(count: Int, isExact: Bool) throws {
    let layer =
      #"{"name": "count", "type": "text", "fontSize": 30, "string": "${round(n)}", "params": {"n": 0}, "animations": [{"keyPath": "params.n", "to": \#(count), "duration": 1}]}"#
    let folder = try Folder(scene: scene(layers: layer, #""duration": 1"#))
    let errors = try folder.check("animrender scene.json -o a.lottie").errors
    #expect(
      errors.contains(#"warning: in the layer "count", something changes too often"#) != isExact)
    // The first counter goes from 6 to 7 at 0.2097 s. Both are exact on a frame.
    #expect(try worstDifference(of: folder, times: isExact ? [0.2087, 0.2107] : [0.25]) < 0.1)
  }

  @Test(arguments: [
    #"{"type": "gradient", "gradientType": "conic", "colors": ["red", "red", "blue", "blue"], "locations": [0, 0.1, 0.1, 1], "startPoint": [0.5, 0.5], "animations": [{"keyPath": "locations", "to": [0, 0.9, 0.9, 1], "duration": 1}]}"#,
    ##"{"type": "gradient", "gradientType": "conic", "colors": ["#f008", "#f008", "clear", "clear"], "locations": [0, 0.7, 0.7, 1], "startPoint": [0.3, 0.5]}"##,
    #"{"type": "text", "string": "Ag", "fontSize": 50, "shadowOpacity": 1, "shadowRadius": 0, "shadowColor": "red"}"#,
    #"{"type": "text", "string": "Ag", "fontSize": 20, "animations": [{"keyPath": "fontSize", "to": 60, "duration": 1}]}"#,
    #"{"type": "text", "string": "W", "fontSize": 80, "transform.perspective": 100, "animations": [{"keyPath": "transform.rotation.y", "to": "70deg", "duration": 1}]}"#,
    #"{"size": [80, 80], "cornerRadius": 40, "backgroundColor": "black", "transform.perspective": 70, "transform.rotation.x": "50deg"}"#,
    #"{"type": "gradient", "colors": ["red", "red", "blue", "blue"], "locations": [0, 0.1, 0.1, 1], "animations": [{"keyPath": "locations", "to": [0, 0.9, 0.9, 1], "duration": 1}]}"#,
    #"{"type": "gradient", "gradientType": "radial", "colors": ["red", "yellow", "blue"], "locations": [-1, 0.5, 1], "startPoint": [0.5, 0.5], "endPoint": [1, 1]}"#,
  ])
  func theseStayVectorsAndMatch(layer: String) throws {
    let folder = try Folder(scene: scene(layers: layer, #""duration": 1"#))
    try folder.check("animrender scene.json -o a.lottie -o a.lottie.json --strict")
    #expect(
      try (folder.lottie("a.lottie.json")["assets"] as? [[String: Any]])?.allSatisfy {
        $0["p"] == nil
      } == true)
    #expect(try worstDifference(of: folder, times: [0.237, 0.713]) < 0.3)
  }

  @Test func shapesThatFadeTogetherAreALayerInLottie() throws {
    let pair =
      #"{"name": "pair", "opacity": 0.5, "sublayers": [{"backgroundColor": "red"}, {"size": [9, 9], "backgroundColor": "blue"}]}"#
    let folder = try Folder(scene: scene(layers: #"{"name": "outer", "sublayers": [\#(pair)]}"#))
    try folder.check("animrender scene.json -o a.lottie.json")
    let layers = try #require(folder.lottie("a.lottie.json")["layers"] as? [[String: Any]])
    #expect(layers.compactMap { $0["nm"] as? String } == ["pair", "outer"])
  }

  @Test func aClipIsClosedInLottie() throws {
    let folder = try Folder(files: [
      "a.svg":
        #"<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"><clipPath id="a"><path d="M9 9H90V90"/></clipPath><rect width="99" height="99" clip-path="url(#a)"/></svg>"#
    ])
    try folder.check("animrender a.svg -o a.lottie.json")
    #expect(
      String(decoding: try folder.read("a.lottie.json"), as: UTF8.self).contains(
        #""pt":{"a":0,"k":{"c":true"#))
  }

  @Test(arguments: [
    (
      #""type": "gradient", "gradientType": "conic", "colors": ["red", "blue"]"#,
      "parts of it are stored as pixels"
    ),
    (
      #""type": "shape", "path": {"oval": [9, 9, 60, 60]}, "strokeColor": "red", "lineDashPattern": [9]"#,
      "lottie-web measures curves"
    ),
    (
      #""type": "gradient", "colors": ["white", "red", "blue", "white"], "locations": [0, 0.333, 0.333, 1]"#,
      "lottie-web rounds"
    ),
  ])
  func whatAPlayerDoesItsOwnWayIsANote(keys: String, words: String) throws {
    let folder = try Folder(scene: scene(layers: "{\(keys)}"))
    #expect(
      try folder.check("animrender scene.json -o a.lottie --strict").errors.contains(
        "note: " + words))
  }

  @Test func dashesAreMeasuredByTheTrueLengthOfTheirPath() throws {
    let layer =
      #"{"type": "shape", "path": {"oval": [20, 20, 60, 60]}, "strokeColor": "blue", "lineDashPattern": [9]}"#
    let folder = try Folder(scene: scene(layers: layer))
    try folder.check("animrender scene.json -o a.svg")
    let length = try folder.check("xmllint --xpath 'string(//@pathLength)' a.svg").output
    expectClose([try #require(Double(length.dropLast()))], [60 * .pi], within: 0.05)
  }

  @Test func extremeScenesAreExportedOrRefused() throws {
    let folder = try Folder(
      scene: scene(
        layers:
          #"{"type": "gradient", "colors": ["red", "blue"], "startPoint": [0, 0], "endPoint": [1e-308, 1e-308]}"#
      ))
    try folder.check("animrender scene.json -o a.svg -o a.lottie")
    try folder.expectFailure(
      of: "animrender scene.json -o a.svg --fps 0.01 --duration 100000000",
      saying: "limit of 10000000 frames")
  }

  @Test func stepsWithIDsAreMarkers() throws {
    let steps =
      #"[{"id": "pressed", "at": 0.5, "set": {"box": {"opacity": 0.5}}, "duration": 0.25}, {"set": {"box": {"opacity": 1}}}]"#
    let folder = try Folder(
      scene: scene(layers: #"{"name": "box", "backgroundColor": "red"}"#, #""timeline": \#(steps)"#)
    )
    try folder.check(
      "animrender scene.json -o a.lottie.json && animrender a.lottie.json -o b.lottie.json")
    for name in ["a.lottie.json", "b.lottie.json"] {
      let markers = try folder.lottie(name)["markers"] as? [[String: Any]]
      #expect(
        markers?.map { "\($0["cm"] ?? "") \($0["tm"] ?? "") \($0["dr"] ?? "")" } == [
          "pressed 30 15"
        ])
    }
  }

  @Test func aLetterIsStoredOnce() throws {
    let sizes = try [10, 20].map { count in
      let folder = try Folder(
        scene: scene(
          layers:
            #"{"type": "text", "size": "fit", "string": "\#(String(repeating: "&", count: count))"}"#
        ))
      try folder.check("animrender scene.json -o a.lottie.json -o a.svg")
      return try ["a.lottie.json", "a.svg"].map { try folder.read($0).count }
    }
    // An ampersand's outline takes over 500 bytes in either.
    #expect(zip(sizes[0], sizes[1]).allSatisfy { $1 - $0 < 10 * 250 })
  }

  @Test func anSVGFileKeepsWordsAsTextAndNeedsNothingElse() throws {
    let layer =
      #"{"name": "\"><script>", "type": "text", "size": "fit", "string": "<a> & b", "animations": [{"keyPath": "position.x", "to": 60, "timing": [0.3, -0.6, 0.6, 1.5]}]}"#
    let folder = try Folder(scene: scene(layers: layer))
    try folder.check("animrender scene.json -o a.svg")
    #expect(
      try folder.check(#"xmllint --xpath 'string(//*[local-name()="title"])' a.svg"#).output
        == "<a> & b\n")
    let text = String(decoding: try folder.read("a.svg"), as: UTF8.self)
    #expect(!text.contains("script") && !text.contains("font"))
    // A spline that overshoots would freeze.
    let splines = text.matches(of: /keySplines="([^"]*)"/).flatMap {
      $0.1.split { " ;".contains($0) }
    }.compactMap { Double($0) }
    #expect(!splines.isEmpty && splines.allSatisfy((0...1).contains))
  }

  @Test(arguments: [
    ("words.json", "Two lines\n"), ("words.svg", "A logo\nSold out today\n"),
    ("scene.json", "Two lines\nA logo\nSold out today\n"),
  ])
  func theTitleHasTheWordsInsideOtherFiles(input: String, title: String) throws {
    let folder = try Folder(files: [
      "words.json": lottieFile(
        layer:
          #""ty": 5, "t": {"d": {"k": [{"t": 0, "s": {"t": "Two\rlines", "f": "a", "s": 12, "fc": [0, 0, 0]}}]}}"#
      ),
      "words.svg":
        #"<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"><title>A logo</title><text y="20">So<tspan>ld</tspan> out<tspan x="0" y="40">today</tspan></text><text display="none">no</text></svg>"#,
      "scene.json": scene(
        layers:
          #"{"type": "lottie", "contents": "words.json"}, {"type": "svg", "contents": "words.svg"}"#
      ),
    ])
    try folder.check("animrender \(input) -o a.svg")
    #expect(
      try folder.check(#"xmllint --xpath 'string(//*[local-name()="title"])' a.svg"#).output
        == title)
  }

  @Test(arguments: [
    (
      #""type": "image", "contents": "filter.svg""#, "its colour filter or outline becomes an image"
    ),
    (
      #""type": "gradient", "gradientType": "conic", "colors": ["red", "blue", "red"], "animations": [{"keyPath": "colors", "to": ["red", "green", "red"], "duration": 0.1}]"#,
      "its conic gradient changes"
    ),
    (
      #""backgroundColor": "red", "blur": 9, "transform.perspective": 100, "transform.rotation.y": 1"#,
      "its blur or shadow keeps one radius"
    ),
  ])
  func whatIsApproximatedVisiblyIsNamed(keys: String, words: String) throws {
    let folder = try Folder(files: [
      "scene.json": scene(layers: #"{"name": "box", \#(keys)}"#),
      "filter.svg":
        #"<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"><filter id="a"><feMorphology radius="2"/></filter><circle cx="50" cy="50" r="30" filter="url(#a)"/></svg>"#,
    ])
    try folder.expectFailure(
      of: "animrender scene.json -o a.svg --strict", saying: #"in the layer "box", "# + words)
  }

  @Test func aCountOfPlaysIsLostInLottieAlone() throws {
    let folder = try Folder(scene: mover(#"{"keyPath": "opacity", "to": 0}"#))
    try folder.check("animrender scene.json -o a.svg --plays 3 --strict")
    try folder.expectFailure(
      of: "animrender scene.json -o a.lottie --plays 3 --strict", saying: "no count of plays")
  }

  @Test func theStillOfAnSVGFileShowsWhatComesAndGoes() throws {
    let folder = try Folder(
      scene: mover(#"{"keyPath": "opacity", "values": [0, 1, 0], "duration": 2}"#))
    try folder.check("animrender scene.json -o a.svg")
    #expect(
      try folder.frames(from: "animrender a.svg -o - --format rgba", width: 100, height: 100)[0][
        20, 50] == [255, 0, 0, 255])
  }

  @Test func theStillOfAnSVGFilePrefersALongRestToAPassingBurst() throws {
    func box(x: Int, opacities: String) -> String {
      #"{"size": [20, 20], "position": [\#(x), 50], "backgroundColor": "red", "animations": [{"keyPath": "opacity", "values": \#(opacities), "duration": 2}]}"#
    }
    let layers = [
      box(x: 20, opacities: "[0, 1, 1, 1, 1]"), box(x: 50, opacities: "[0, 1, 1, 1, 1]"),
      box(x: 80, opacities: "[0, 1, 0, 0, 0]"),
    ]
    let folder = try Folder(scene: scene(layers: layers.joined(separator: ","), #""duration": 2"#))
    try folder.check("animrender scene.json -o a.svg")
    let still = try folder.frames(
      from: "animrender a.svg -o - --format rgba --background white", width: 100, height: 100)[0]
    #expect(still[20, 50] == [255, 0, 0, 255])
    #expect(still[80, 50] == [255, 255, 255, 255])
  }

  @Test(arguments: [
    ("svg", #""backdropBlur": 5,"#, "the blur of its backdrop"),
    ("lottie", #""blendMode": "hue","#, "its blend mode"),
    ("lottie", #""blur": 2,"#, "lottie-ios does not draw"),
  ])
  func whatIsLostIsNamed(format: String, keys: String, words: String) throws {
    let folder = try Folder(scene: mover(#"{"keyPath": "size.width", "to": 50}"#, keys))
    let outcome = try folder.run("animrender scene.json --format \(format) --strict")
    #expect(
      outcome.status == 1 && outcome.errors.contains(#"in the layer "box", "#)
        && outcome.errors.contains(words))
    #expect(try folder.contents == ["scene.json"])
  }

  @Test func exportsAreRepeatableAndChecked() throws {
    let folder = try Folder(scene: mover(#"{"keyPath": "opacity", "to": 0}"#))
    let batch = "animrender scene.json --out-dir out --format svg,lottie,lottie-json"
    try folder.check("\(batch) && rm -r out/.animrender && \(batch) --check -j 1")
    try folder.check(
      "unzip -q out/scene.lottie -d x && cmp x/animations/animation.json out/scene.lottie.json")
    try folder.write(mover(#"{"keyPath": "opacity", "to": 0.5}"#), to: "scene.json")
    try folder.expectFailure(
      of: batch + " --check", saying: "scene.svg: error: this no longer matches")
  }

  @Test func theManualsCommandRuns() throws {
    let folder = try Folder(files: ["button.json": dot()])
    try folder.check(Folder.examples("sh", in: "docs/export.md").joined())
    #expect(try folder.contents == ["button.json", "button.lottie", "button.svg"])
  }

  @Test func aPageCanShowAnSVGFile() throws {
    let folder = try Folder(files: [
      "a.json": dot(), "page.md": "<!-- animrender a.json --format svg -->\n",
    ])
    try folder.check("animrender docs page.md && grep -q '(a.svg)' page.md")
    try folder.write(dot("blue"), to: "a.json")
    try folder.check("animrender docs page.md && grep -q '#0000ff' a.svg")
  }

  @Test func aPhotoIsEmbeddedWithoutItsMetadata() throws {
    let folder = try Folder(
      scene: scene(layers: #"{"type": "image", "contents": "a.jpg"}"#, #""duration": 1"#))
    try folder.check(
      "ffmpeg -v error -f lavfi -i 'mandelbrot=s=200x200,noise=alls=30' -frames:v 1 b.jpg && wrjpgcom -comment SECRET b.jpg > a.jpg"
    )
    try folder.check("animrender scene.json -o a.svg -o a.lottie")
    try folder.check(
      #"grep -o 'jpeg;base64,[^"]*' a.svg | cut -d, -f2 | base64 --decode > c.jpg && ! grep -q SECRET c.jpg && cmp <(djpeg a.jpg) <(djpeg c.jpg)"#
    )
    #expect(try worstDifference(of: folder, times: [0]) < 0.1)
  }
}

extension Folder {
  fileprivate func lottie(_ name: String) throws -> [String: Any] {
    try #require(JSONSerialization.jsonObject(with: Data(read(name))) as? [String: Any])
  }
}
