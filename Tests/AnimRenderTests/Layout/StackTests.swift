import Testing

/// `make conformance` also compares random stacks with Chromium's flexbox.
@Suite struct StackTests {
  private static let pair = box("a", 40, 10) + "," + box("b", 20, 30)

  @Test(
    arguments: [
      ("", [0, 0, 40, 40, 0, 0, 40, 10, 10, 10, 20, 30]),
      (#""axis": "horizontal", "spacing": 5"#, [0, 0, 65, 30, 0, 10, 40, 10, 45, 0, 20, 30]),
      (
        #""padding": [1, 2, 3, 4], "alignment": "trailing""#,
        [0, 0, 46, 44, 2, 1, 40, 10, 22, 11, 20, 30]
      ),
      (
        #""size": [100, 100], "distribution": "end", "alignment": "leading""#,
        [0, 0, 100, 100, 0, 60, 40, 10, 0, 70, 20, 30]
      ),
      (
        #""size.height": 100, "distribution": "center""#,
        [0, 0, 40, 100, 0, 30, 40, 10, 10, 40, 20, 30]
      ),
      (
        #""size.height": 100, "distribution": "equalSpacing""#,
        [0, 0, 40, 100, 0, 0, 40, 10, 10, 70, 20, 30]
      ),
      (
        #""distribution": "fillEqually", "spacing": 4"#,
        [0, 0, 40, 64, 0, 0, 40, 30, 10, 34, 20, 30]
      ),
      (
        #""axis": "horizontal", "alignment": "top", "locale": "ar""#,
        [0, 0, 60, 30, 20, 0, 40, 10, 0, 0, 20, 30]
      ),
      (
        #""alignment": "leading", "locale": "he_IL""#, [0, 0, 40, 40, 0, 0, 40, 10, 20, 10, 20, 30]
      ),
      (
        #""size": "fill", "maxWidth": 60, "minHeight": 500"#,
        [0, 0, 60, 500, 10, 0, 40, 10, 20, 10, 20, 30]
      ),
    ] as [(String, [Double])])
  func aStackPlacesItsChildren(keys: String, expected: [Double]) throws {
    expectClose(try load(stackScene(keys, Self.pair)).frames("stack", "a", "b"), expected)
  }

  @Test func whatIsHiddenPlacedOrTransformedDoesNotMoveTheOthers() throws {
    let children = [
      box("gone", 90, 90, #""hidden": true"#), box("a", 40, 10, #""transform.scale": 3"#),
      box("badge", 8, 8, #""position": ["${parent.width}", 0]"#), box("b", 20, 30),
    ]
    let scene = try load(stackScene(#""spacing": 2"#, children.joined(separator: ",")))
    expectClose(
      try scene.frames("stack", "b", "badge"), [0, 0, 40, 42, 10, 12, 20, 30, 36, -4, 8, 8])
  }

  /// A character is 12 points wide, so the second text is 204, and wraps to 96.
  @Test func aRowOfEqualChildrenTakesAllItsRoomOnceOneWraps() throws {
    let texts = ["OK", "aaaaaaaa bbbbbbbb"].map {
      #"{\#(typewriter), "wrapped": true, "string": "\#($0)"}"#
    }
    let keys = #""axis": "horizontal", "distribution": "fillEqually""#
    expectClose(
      try load(stackScene(keys, texts.joined(separator: ","))).frames("stack"), [0, 0, 400, 52.8])
  }

  @Test func aGradientFitsTheTextThatMasksIt() throws {
    let title =
      #"{"name": "a", "type": "gradient", "colors": ["red", "blue"], "mask": {\#(typewriter), "string": "abc"}}"#
    expectClose(try load(stackScene("", title)).frames("a"), [0, 0, 36, 26.4])
  }

  @Test func childrenThatFillShareTheSpareRoomWithinTheirBounds() throws {
    let children =
      box("a", 40, 10)
      + #", {"name": "b", "maxWidth": 30}, {"name": "c"}, {"name": "d", "size": ["fill", 4], "minWidth": 80}"#
    let scene = try load(stackScene(#""axis": "horizontal", "size": [200, 20]"#, children))
    expectClose(try scene.frames("b", "c", "d"), [40, 0, 30, 20, 70, 0, 50, 20, 120, 8, 80, 4])
  }

  @Test(
    arguments: [
      (#""string": "abc", "padding": [14, 9]"#, [64, 44.4]),
      (#""string": "ab\nabcd""#, [48, 52.8]),
      (#""string": "aaa bbb cc", "wrapped": true, "maxWidth": 100"#, [84, 52.8]),
      (#""string": "aaa bbb cc", "truncationMode": "end", "maxWidth": 100"#, [96, 26.4]),
      (#""string": "aaaaabbbbb", "minimumScaleFactor": 0.5, "maxWidth": 90"#, [90, 19.8]),
      (#""string": "a", "minWidth": 44, "minHeight": 44"#, [44, 44]),
      (#""string": ["a", {"string": "b", "fontSize": 40}]"#, [36, 52.8]),
    ] as [(String, [Double])])
  func textHasASize(keys: String, size: [Double]) throws {
    let loaded = try load(stackScene("", #"{"name": "it", \#(typewriter), \#(keys)}"#))
    expectClose(try loaded.sample("size", at: [0]), size)
  }

  @Test func textWrapsInWhatItsNeighboursLeave() throws {
    let row =
      box("icon", 30, 30)
      + #", {"name": "it", \#(typewriter), "wrapped": true, "string": "aaa bbb ccc"}"#
    let scene = try load(stackScene(#""axis": "horizontal", "maxWidth": 130"#, row))
    #expect(try scene.lines() == ["aaa bbb", "ccc"])
    expectClose(try scene.frames("stack"), [0, 0, 114, 52.8])
  }

  /// The baselines are 1.02 em below the tops.
  @Test func textsStandOnOneBaseline() throws {
    let row =
      #"{"name": "a", \#(typewriter), "string": "a"}, {"name": "b", "style": {\#(typewriter)}, "fontSize": 50, "string": "b"}"#
    let scene = try load(stackScene(#""axis": "horizontal", "alignment": "firstBaseline""#, row))
    expectClose(try scene.frames("a", "b"), [0, 30.6, 12, 26.4, 12, 0, 30, 66])
  }

  @Test func aPlainLayerFitsItsLargestSublayer() throws {
    let layers = #"""
      {"name": "it", "size": "fit", "padding": [10, 5], "mask": {"name": "mask"},
       "sublayers": [{"name": "back"}, \#(box("a", 40, 10)), \#(box("b", 20, 30))]}
      """#
    expectClose(
      try load(scene(layers: layers)).frames("it", "back", "a", "mask"),
      [20, 30, 60, 40, 10, 5, 40, 30, 10, 15, 40, 10, 0, 0, 60, 40])
  }

  /// The picture is 4 by 1 pixels.
  @Test(
    arguments: [
      ("", [4, 1]), (#""size.width": 40"#, [40, 10]), (#""maxWidth": 2"#, [2, 0.5]),
      (#""size.height": 3"#, [12, 3]),
    ] as [(String, [Double])])
  func anImageKeepsItsShape(keys: String, size: [Double]) throws {
    let folder = try Folder(
      scene: stackScene("", #"{"name": "it", "type": "image", "contents": "a.png", \#(keys)}"#))
    try folder.write(bytes: PNGFile.bytes(row: [0, 0, 0, 0], width: 4, colorType: 0), to: "a.png")
    let printed = try folder.check("animrender inspect scene.json --layer it --key size").output
    expectClose(printed.split { !$0.isNumber && $0 != "." }.compactMap { Double($0) }, size)
  }

  @Test func expressionsAnimationsAndTapsSeeTheFrames() throws {
    let pill = #"""
      {"name": "it", \#(typewriter), "string": "abcd", "cornerRadius": "${self.height / 2}",
       "sublayers": [{"name": "line", "frame": [0, 0, "${parent.width / 2}", 2]}],
       "animations": [{"keyPath": "transform.translation.x", "from": "${self.width}", "duration": 0.5}],
       "states": {"off": {"on": {"tap": "on"}}, "on": {"set": {"self": {"opacity": 0.5}}}}}
      """#
    let scene = try load(
      stackScene("", box("a", 48, 100) + "," + pill, steps: #"{"at": 1, "tap": [40, 120]}"#))
    expectClose(try scene.sample("cornerRadius", at: [0]), [13.2])
    expectClose(try scene.frames("line"), [0, 0, 24, 2])
    expectClose(try scene.sample("transform.translation.x", at: [0]), [48])
    expectClose(try scene.sample("opacity", at: [3]), [0.5])
  }

  @Test func oneSideMayFollowTheOtherOnceThatIsLaidOut() throws {
    let row =
      #"{"name": "a", "size": ["fill", "${self.width / 2}"]}, {"name": "b", "size": ["fill", 10]}"#
    let scene = try load(stackScene(#""axis": "horizontal", "size.width": 120"#, row))
    expectClose(try scene.frames("stack", "a"), [0, 0, 120, 30, 0, 0, 60, 30])
  }

  @Test func stacksNestFiftyDeep() throws {
    var layer = #"{"name": "it", \#(typewriter), "wrapped": true, "string": "aaa bbb ccc"}"#
    for level in 0..<50 {
      let axis = level.isMultiple(of: 2) ? "vertical" : "horizontal"
      layer =
        #"{"type": "stack", "axis": "\#(axis)", "alignment": "fill", "padding": 1, "sublayers": [\#(layer)]}"#
    }
    let scene = try load(stackScene(#""maxWidth": 200"#, layer))
    expectClose(try scene.frames("stack", "it"), [0, 0, 184, 152.8, 1, 1, 84, 52.8])
  }

  @Test(arguments: [
    #""size": ["${parent.width / 2}", 10]"#,
    #""params": {"half": "${parent.width / 2}"}, "size": ["${half}", 10]"#,
    #""type": "text", "fontSize": "${parent.width / 9}""#,
  ])
  func aCycleNamesBothLayers(keys: String) {
    let found = problems(in: stackScene("", #"{"name": "child", \#(keys)}"#))
    #expect(found.count == 1)
    #expect(
      found.first?.contains(#"error: "stack/child" reads the width of "stack", which is laid out"#)
        == true)
  }

  @Test func aStepCanCloseACycle() {
    let child = #"{"name": "child", "size": ["${parent.width}", 10]}"#
    let found = problems(
      in: stackScene(#""size.width": 50"#, child, steps: #"{"set": {"stack": {"size": "fit"}}}"#))
    #expect(found.count == 1 && found[0].contains("so this is a cycle"))
  }

  @Test(arguments: [
    (#""size": ▸"hug""#, "cannot be"), (#""size": [▸"12", 4]"#, "remove the quotes"),
    (#""padding": ▸[1, 2, 3]"#, "[top, left, bottom, right]"),
    (#""locale": ▸"German""#, "a language tag"),
    (#"▸"spacing": 4"#, "belongs to stack layers"),
    (#""type": ▸"HStack""#, #""axis": "horizontal""#),
    (#""animations": [{"keyPath": "size.height", "from": 0, "to": ▸"fit"}]"#, #"leave "to" out"#),
    (
      #""size": "fit", "sublayers": [{"size": [9, 9]}, {"repeat": ▸"${round(parent.width / 50)}"}]"#,
      "before the layers are laid out"
    ),
  ])
  func aMistakeIsExplained(keys: String, words: String) {
    expectOne(in: scene(layers: "{\(keys)}"), saying: words)
  }
}
