import Testing

/// Glyphs, fonts, images and archives as real files have them.
@Suite struct LottieAssetTests {
  /// A font of our own, in WOFF2. Its "A" is a square of 0.7 ems.
  private static let webFont = """
    data:font/woff2;base64,d09GMgABAAAAAAEoAAoAAAAAArQAAADhAAEAAAAAAAAAAAAAAAAAAAAAAAAAAAAABmA\
    AZAo4QgE2AiQDCAsIAAQgBU4HLRsCAgCeBe7eDmlMVBO6YQufcKoTInr+3nf2nvtLB2kpDSjUwQP4CVPVYpaAJPr0Z\
    CaEaIp4uymSTemaF+BLYOF4Pz2OEwhyDSTjOAlEorA1L9EDXm+4Z4tyiJTL7UVVr3kjnVEa8CiF52FQOQGFwlZJnc9\
    xpztB12WbRmv4FrAEN4CGZ3Hk3wIBBcZomGIO6IBI74vRBnZEHIMgfK3hm7u/adUv/MT0G5I6aVAaCHUyoF4dsU4EA\
    JApIpcupw0AAN2tgAgCmoko6TPRTPWuWZu/vJr6AWdKOwOWSqFwkfXbAgA=
    """

  @Test func oldGlyphsHaveAbsoluteTangents() throws {
    let corners = "[[0, -40], [40, -40], [40, 0], [0, 0]]"
    let glyph = boxGlyph(tangents: #""i": \#(corners), "o": \#(corners)"#)
    #expect(try lottiePicture(textLayer("A"), glyph + #", "v": "4.6.0""#).area == 1600)
    #expect(try lottiePicture(textLayer("A"), glyph).area != 1600)
  }

  @Test func aLetterWithoutAGlyphComesFromAFont() throws {
    let folder = try Folder(scene: lottie(textLayer("AH", size: 50), boxGlyph()))
    let drawn = try folder.rendered("--time 0")[0]
    #expect(drawn[1, 31] == [255, 0, 0, 255] && drawn.area > 600)
    #expect(try folder.check("animrender validate scene.json").errors.contains("stands in"))
  }

  @Test func anItalicStyleLeans() throws {
    func width(_ style: String) throws -> Double {
      let fonts = #""fonts": {"list": [{"fName": "F", "fFamily": "Inter", "fStyle": "\#(style)"}]}"#
      let box = try lottiePicture(textLayer("l", font: "F", size: 60), fonts).inkBox
      return box[2] - box[0]
    }
    #expect(try width("Italic") > width("Regular") + 5)
  }

  @Test func aWebFontIsUnpacked() throws {
    let fonts =
      #""fonts": {"list": [{"fName": "F", "fFamily": "Brand", "fPath": "\#(Self.webFont)"}]}"#
    #expect(try lottiePicture(textLayer("A", font: "F", size: 40), fonts).area == 28 * 28)
  }

  @Test func aGIFShowsItsFirstFrame() throws {
    let folder = try Folder(
      scene: lottie(#"{"ty": 2, "refId": "i"}"#, #""assets": [{"id": "i", "p": "a.gif"}]"#))
    try folder.make("a.gif", from: "testsrc2=s=100x100:r=2:d=1")
    #expect(try folder.rendered("--time 0.5")[0] == folder.decoded("a.gif")[0])
    #expect(
      try folder.check("animrender validate scene.json").errors.contains("only the first frame"))
  }

  @Test func anImageInASlotKeepsItsShape() throws {
    let asset = #""assets": [{"id": "i", "w": 40, "h": 40, "p": "wide.svg", "sid": "photo"}]"#
    let folder = try Folder(files: [
      "scene.json": lottie(#"{"ty": 2, "refId": "i"}"#, asset),
      "wide.svg":
        #"<svg xmlns="http://www.w3.org/2000/svg" width="60" height="20"><circle cx="30" cy="10" r="5"/></svg>"#,
    ])
    #expect(try folder.rendered("--time 0 --set photo=wide.svg")[0].inkBox == [10, 10, 30, 30])
    try folder.expectFailure(
      of: "animrender scene.json --set photo=none.png", saying: "there is no file")
  }

  @Test func aRemapThatEndsOnTheOutPointRestsOnTheLastFrame() throws {
    let assets = #""assets": [{"id": "c", "layers": [\#(squareLayer(#""op": 30"#))]}]"#
    let areas = try [3, 3.5].map {
      try lottiePicture(#"{"ty": 0, "refId": "c", "tm": {"k": \#($0)}}"#, assets).area
    }
    #expect(areas == [1600, 0])
  }

  @Test func aPlainZipOpensAsItsFolderDoes() throws {
    let file = lottie(
      #"{"ty": 2, "refId": "i"}"#, #""assets": [{"id": "i", "u": "images/", "p": "a.svg"}]"#)
    let folder = try Folder(files: [
      "logo/data.json": file, "logo/images/a.svg": svg(#"<rect width="10" height="10"/>"#),
      "__MACOSX/logo/._data.json": file,
      "backup/a.svg": svg(""), "logo/package.json": "{}",
    ])
    try folder.check("zip -qr a.zip __MACOSX backup logo")
    #expect(try folder.frames(of: "a.zip", "--time 0")[0].area == 100)
  }

  /// Its bar is 10 wide for each frame that has passed, of 4.
  private func dotLottie(_ settings: String, themes: [String: String] = [:]) throws -> Folder {
    let scale = #""ks": {"s": {"k": [{"t": 0, "s": [0, 100]}, {"t": 4, "s": [40, 100]}]}}"#
    let bar = shapeLayer(
      rectangle(0, 0, 100, 10) + #", {"ty": "fl", "c": {"k": [1, 0, 0], "sid": "ink"}}"#, scale)
    let files = [
      "manifest.json": #"{"animations": [{"id": "bar", \#(settings)}, {"id": "square"}]}"#,
      "a/bar.json": lottie(bar, #""op": 4"#), "a/square.json": lottie(squareLayer()),
    ]
    let folder = try Folder(files: files.merging(themes) { $1 })
    try folder.check("zip -qr a.lottie *")
    return folder
  }

  @Test(
    arguments: [
      (#""speed": 2"#, [0, 20]), (#""direction": -1"#, [40, 30, 20, 10]),
      (#""playMode": "bounce""#, [0, 10, 20, 30, 40, 30, 20, 10]),
      (#""intermission": 200"#, [0, 10, 20, 30, 40, 40]),
      (
        #""speed": 2, "playMode": "bounce", "intermission": 100, "loop": false"#,
        [0, 20, 40, 40, 20, 0]
      ),
    ] as [(String, [Double])])
  func aManifestSaysHowToPlay(settings: String, widths: [Double]) throws {
    expectClose(
      try dotLottie(settings).frames(of: "a.lottie").map { $0.area / 10 }, widths,
      within: 0.05)
  }

  @Test func aManifestGivesWayToOptions() throws {
    let folder = try dotLottie(##""loop": 3, "background": "#0000ff""##)
    #expect(try folder.check("animrender inspect a.lottie --json").output.contains(#""plays": 3"#))
    #expect(
      try folder.frames(from: "animrender a.lottie -o - --format rgba", width: 100, height: 100)[0][
        50, 50] == [0, 0, 255, 255])
    #expect(try folder.frames(of: "a.lottie")[0].area == 0)
    #expect(try folder.frames(of: "a.lottie", "--animation square --time 0")[0].area == 1600)
    try folder.expectFailure(
      of: "animrender a.lottie --animation sqare", saying: #"did you mean "square""#)
    try folder.expectFailure(of: "animrender a/bar.json --theme dark", saying: "this is not one")
  }

  @Test func aThemeFillsSlots() throws {
    let folder = try dotLottie(
      #""initialTheme": "day""#,
      themes: [
        "t/day.json": #"{"rules": [{"id": "ink", "type": "Color", "value": [0, 1, 0]}]}"#,
        "t/night.json": #"""
        {"rules": [{"id": "ink", "type": "Color", "keyframes": [{"frame": 0, "value": [0, 0, 0]}, {"frame": 2, "value": [0, 0, 1]}]},
          {"id": "ink", "type": "Color", "value": [1, 1, 1], "animations": ["square"]}]}
        """#,
      ])
    let colors = try ["", "--theme night", "--theme night --set ink=black"].map {
      try folder.frames(of: "a.lottie", $0)[3][5, 5]
    }
    #expect(colors == [[0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 255]])
  }
}
