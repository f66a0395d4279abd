import Drawing
import Geometry
import Raster
import Testing

/// Deep nests of shadows and blurs, and piles of backdrops, which are drawn by methods of their own.
@Suite struct NestedBlurTests {
  private func nest(_ count: Int, of keys: String, around innermost: String) -> String {
    (0..<count).reduce(innermost) { inner, _ in #"{\#(keys), "sublayers": [\#(inner)]}"# }
  }

  /// Each hard shadow makes the silhouette a pixel longer.
  @Test(arguments: [
    "", #""masksToBounds": true,"#, #""backgroundColor": "red", "frame": [0, 0, 5, 5],"#,
  ])
  func fiftyNestedShadowsAddUp(keys: String) throws {
    let shadow = keys + #""shadowOpacity": 1, "shadowRadius": 0, "shadowOffset": [1, 0]"#
    let square = #"{"frame": [10, 40, 10, 10], "backgroundColor": "red"}"#
    let drawn = try picture(of: nest(50, of: shadow, around: square), onClear)
    let expected = (0..<100).map { x in
      (10..<20).contains(x) ? [255, 0, 0, 255] : [0, 0, 0, (20..<70).contains(x) ? 255 : 0]
    }
    #expect((0..<100).map { drawn[$0, 45] } == expected)
  }

  /// The expected picture lists each group twice, once inside its shadow, as the definition has it.
  @Test(arguments: [1.5, 4])
  func nestedShadowsAreShadowsOfShadows(sigma: Double) {
    var nested = DisplayItem(.fill(.box(RoundedRect(Rect(30, 30, 20, 20))), .color(.white)))
    var listedTwice = nested
    let offset = Point(2.5, 1)
    func shadow(of item: DisplayItem) -> Blur {
      Blur(Group([item]), sigma: sigma, shadow: Blur.Shadow(color: Color.black.withAlpha(0.4)))
    }
    for _ in 0..<7 {
      nested = DisplayItem(.dropShadow(shadow(of: nested), offset: offset))
      let cast = DisplayItem(
        .blur(shadow(of: listedTwice)), transform: Projection(Affine(translation: offset)))
      listedTwice = DisplayItem(.group(Group([cast, listedTwice])))
    }
    let pictures = [nested, listedTwice].map { item in
      let rasterizer = Rasterizer(width: 100, height: 100)
      rasterizer.draw(DisplayList(background: Color.clear.pixel(), items: [item]))
      return Picture(rasterizer.canvas)
    }
    // Moving a blurred picture by half a pixel widens a σ of 1.5 by 5%, which is 3 levels on an edge.
    #expect(pictures[0].largestDifference(from: pictures[1]) <= 3)
  }

  /// The variances add up: 16 blurs of σ 2 make one of σ 8.
  @Test func nestedBlursMakeOneWideBlur() throws {
    let square = #"{"frame": [30, 30, 40, 40], "backgroundColor": "red"}"#
    try picture(of: nest(16, of: #""blur": 2"#, around: square), onClear).expect(within: 3) {
      x, y in
      [255 * blurred(x, from: 30, to: 70, sigma: 8) * blurred(y, from: 30, to: 70, sigma: 8)]
    }
  }

  /// Likewise, 25 backdrops of σ 2 make one of σ 10.
  @Test(arguments: [false, true], ["", #""masksToBounds": true,"#])
  func aPileOfBackdropsMakesOneWideBlur(isNested: Bool, clip: String) throws {
    let keys = clip + #""backdropBlur": 2"#
    let pile = isNested ? nest(24, of: keys, around: "{\(keys)}") : #"{"repeat": 25, \#(keys)}"#
    let half = #"{"frame": [0, 0, 50, 100], "backgroundColor": "black"}"#
    try picture(of: "\(half), \(pile)").expect(within: 3) { x, _ in
      [255 * blurred(x, from: 50, to: 1000, sigma: 10)]
    }
  }

  @Test(arguments: [8000, 16_000, 100_000, 1e9])
  func aBackdropCanBeAnyWidth(sigma: Double) throws {
    let layers =
      #"{"frame": [0, 0, 1500, 2], "backgroundColor": "black"}, {"backdropBlur": \#(sigma)}"#
    let drawn = Picture(try load(#"{"size": [3000, 2], "layers": [\#(layers)]}"#))
    let columns = [0, 1000, 2999]
    expectClose(
      columns.map { Double(drawn[$0, 0][0]) },
      columns.map { 255 * blurred(Double($0), from: 1500, to: 1e15, sigma: sigma) }, within: 2)
  }

  @Test(arguments: [nil, 0, 100_000])
  func framesIgnoreDamageBandsAndMemory(pictureBytes: Int?) throws {
    let dot = #"""
      {"frame": [20, 20, 9, 9], "backgroundColor": "red",
       "animations": [{"keyPath": "position.x", "by": 7.7, "duration": 1}]}
      """#
    let shadows = nest(
      6, of: #""shadowOpacity": 0.5, "shadowOffset": [0.3, 1], "blur": 0.5"#, around: dot)
    let blinking = #"""
      {"frame": [90, 0, 5, 5], "backdropBlur": 1,
       "animations": [{"keyPath": "opacity", "from": 0, "to": 1, "duration": 1}]}
      """#
    let tiles = (0..<20).map {
      #"""
      {"frame": [\#(Double($0) * 3.5), 80, 3.5, 9], "backdropBlur": 1},
      {"frame": [\#(Double($0) * 3.5), 76, 3.5, 9], "backgroundColor": "blue"}
      """#
    }
    let loaded = try load(scene(layers: ([shadows, blinking] + tiles).joined(separator: ",")))
    var options = Rasterizer.Configuration()
    options.pictureBytes = pictureBytes
    options.bandShift = 3
    let rasterizer = Rasterizer(width: 100, height: 100, options: options)
    for time in [0, 0.5, 0.7, 0] {
      rasterizer.draw(loaded.displayList(at: time))
      #expect(Picture(rasterizer.canvas) == Picture(loaded, at: time))
    }
  }
}
