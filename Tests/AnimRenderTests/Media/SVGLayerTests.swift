import Testing

/// SVG files in scenes and in Lottie files, and the gradients of shapes.
@Suite struct SVGLayerTests {
  private static let logo = svg(
    #"""
    <rect id="box" x="10" y="10" width="20" height="20" fill="red"/>
    <g id="lower" transform="translate(0 50)"><rect x="60" width="20" height="20" fill="currentColor"/></g>
    <path id="rule" d="M0 90H100" stroke="blue" stroke-width="2"/>
    """#)

  private func folder(layer: String, _ rootKeys: String = "") throws -> Folder {
    try Folder(files: [
      "logo.svg": Self.logo,
      "scene.json": scene(layers: "{\(layer)}", #""background": "clear", \#(rootKeys)"#),
    ])
  }

  @Test(arguments: ["image", "svg"])
  func itIsSharpAtAnyScaleAndTakesItsTint(type: String) throws {
    let layer = #""type": "\#(type)", "contents": "logo.svg", "tintColor": "lime""#
    let drawn = try folder(layer: layer).rendered("--scale 8", width: 800, height: 800)[0]
    #expect([drawn[79, 100], drawn[80, 100]] == [[0, 0, 0, 0], [255, 0, 0, 255]])
    #expect(drawn[500, 500] == [0, 255, 0, 255] && drawn.area == 1000 * 64)
  }

  @Test(arguments: ["image", "svg"])
  func aTintMakesAFileWithoutCurrentColorATemplate(type: String) throws {
    let folder = try Folder(files: [
      "scene.json": scene(
        layers:
          #"{"type": "\#(type)", "contents": "a.svg", "size": [100, 100], "tintColor": "blue"}"#),
      "a.svg":
        #"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><path d="M0 0h1v4H0"/><path fill="red" d="M1 0h1v4H1"/></svg>"#,
    ])
    let picture = try folder.rendered("--time 0")[0]
    #expect(
      [10, 40, 80].map { picture[$0, 50] } == [
        [0, 0, 255, 255], [0, 0, 255, 255], [255, 255, 255, 255],
      ])
  }

  @Test func aTintMakesABitmapATemplate() throws {
    let folder = try folder(layer: #""type": "image", "contents": "logo.png", "tintColor": "lime""#)
    try folder.check("animrender logo.svg -o logo.png")
    let drawn = try folder.rendered()[0]
    #expect(drawn[20, 20] == [0, 255, 0, 255] && drawn.area == 1000)
  }

  @Test(arguments: ["red", "lime", "blue"])
  func aColourReplacesAGradientThatHasIt(color: String) throws {
    let steps = #""timeline": [{"set": {"box": {"fillColor": "\#(color)"}}}]"#
    let folder = try folder(layer: #""type": "svg", "contents": "logo.svg""#, steps)
    let stops =
      #"<stop stop-color="red"/><stop offset=".5" stop-color="lime"/><stop offset="1" stop-color="blue"/>"#
    try folder.write(
      svg(
        #"<linearGradient id="g">\#(stops)</linearGradient><rect id="box" width="100" height="100" fill="url(#g)"/>"#
      ),
      to: "logo.svg")
    let drawn = try folder.rendered("--time 1")[0]
    #expect(drawn[5, 50] == drawn[95, 50] && drawn.area == 10000)
  }

  @Test func aTimelineAnimatesTheElementsThatHaveIDs() throws {
    let steps = #"""
      "timeline": [{"set": {"box": {"transform.scale": 0.5, "fillColor": "blue"},
        "logo/lower": {"opacity": 0}, "rule": {"strokeEnd": 0.25}}}]
      """#
    let layer = #""type": "svg", "name": "logo", "contents": "logo.svg""#
    let drawn = try folder(layer: layer, steps).rendered("--time 1")[0]
    #expect(drawn[15, 15] == [0, 0, 255, 255] && drawn[24, 24] == [0, 0, 255, 255])
    #expect(drawn.area == 100 + 50)
  }

  @Test func aPartBlendsFromItsCurrentColorAndItsStrokeIsCropped() throws {
    let steps =
      #""timeline": [{"set": {"a": {"fillColor": "blue"}}, "duration": 1, "timing": "linear"}]"#
    let folder = try folder(
      layer: #""type": "svg", "contents": "logo.svg", "size": [50, 50], "tintColor": "red""#, steps)
    try folder.write(
      svg(
        #"<rect id="a" width="100" height="100" fill="currentColor" stroke="lime" stroke-width="20"/>"#
      ), to: "logo.svg")
    let drawn = try folder.rendered("--time 0.2")[0]
    #expect(drawn[50, 50] == [204, 0, 51, 255] && drawn.area == 2500)
  }

  @Test func aShapeTakesTheOutlinesOfAFile() throws {
    let drawn = try folder(layer: #""type": "shape", "path": {"file": "logo.svg"}"#).rendered()[0]
    #expect(drawn.area == 800 && drawn[70, 60] == [0, 0, 0, 255])
  }

  @Test func aLottieFileShowsIt() throws {
    let movie = lottie(#"{"ty": 2, "refId": "i"}"#, #""assets": [{"id": "i", "p": "logo.svg"}]"#)
    let drawn = try Folder(files: ["logo.svg": Self.logo, "movie.json": movie]).frames(
      of: "movie.json")[0]
    #expect(drawn.area == 1000 && drawn[20, 20] == [255, 0, 0, 255])
  }

  @Test func aShapeHasGradientsThatAnimate() throws {
    let layer = #"""
      "type": "shape", "path": {"rect": [0, 0, 100, 100]}, "lineWidth": 20,
      "fillGradient": {"colors": ["black", "red"]},
      "strokeGradient": {"colors": ["black", "blue"], "startPoint": [0, 0], "endPoint": [1, 0]},
      "animations": [{"keyPath": "fillGradient.colors", "to": ["black", "lime"], "duration": 1, "timing": "linear"}]
      """#
    let drawn = try folder(layer: layer).rendered("--time 0.5")[0]
    expectClose(
      drawn[50, 79].map(Double.init), [127.5 * 0.795, 127.5 * 0.795, 0, 255], within: 1.5)
    expectClose(drawn[49, 5].map(Double.init), [0, 0, 255 * 0.495, 255], within: 1.5)
  }
}
