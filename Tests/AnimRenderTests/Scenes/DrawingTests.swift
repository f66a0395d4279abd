import Drawing
import SceneFormat
import Testing

@Suite struct DrawingTests {
  private let white = [255, 255, 255, 255]
  private let red = [255, 0, 0, 255]
  private let blue = [0, 0, 255, 255]
  private let black = [0, 0, 0, 255]

  private func picture(_ layers: String, at time: Double = 0) throws -> Picture {
    Picture(try load(scene(layers: layers)), at: time)
  }

  /// Left, top, width and height of the pixels that are pure red.
  private func redBox(in picture: Picture) -> [Int] {
    let box = picture.pixels.indices.filter { picture.pixels[$0] == 0xFF00_00FF }.reduce(
      PixelRect.empty
    ) {
      let (y, x) = $1.quotientAndRemainder(dividingBy: picture.width)
      return $0.union(PixelRect(columns: x..<x + 1, rows: y..<y + 1))
    }
    return [box.columns.lowerBound, box.rows.lowerBound, box.columns.count, box.rows.count]
  }

  /// `$` stands for a red background.
  @Test(arguments: [
    ("{$}", [0, 0, 100, 100]),
    (#"{$, "size": [20, 10]}"#, [40, 45, 20, 10]),
    (#"{$, "size": [20, 10], "anchorPoint": [0, 1]}"#, [40, 45, 20, 10]),
    (#"{$, "size": [20, 10], "anchorPoint": [0, 1], "position": [30, 30]}"#, [30, 20, 20, 10]),
    (#"{$, "bounds.size.height": 10, "position.y": 5}"#, [0, 0, 100, 10]),
    (#"{$, "position.x": 20, "position": [70, 70], "size": [10, 10]}"#, [15, 65, 10, 10]),
    (#"{$, "frame.origin.x": 30}"#, [30, 0, 70, 100]),
    (
      #"{$, "frame": [10, 20, 30, 10], "anchorPoint": [0, 0], "transform.rotation": "90deg"}"#,
      [0, 20, 10, 30]
    ),
    (
      #"{$, "size": [10, 10], "transform": {"scale": [2, 1], "rotation": "0.25turn", "translation": [10, 0]}}"#,
      [55, 40, 10, 20]
    ),
    (
      #"{$, "size": [10, 10], "transform": [2,0,0,0, 0,1,0,0, 0,0,1,0, 5,6,0,1]}"#,
      [45, 51, 20, 10]
    ),
    (#"{$, "size": [-10, 10]}"#, [0, 0, 0, 0]),
    (#"{"hidden": true, "sublayers": [{$}]}"#, [0, 0, 0, 0]),
    (#"{"frame": [10, 10, 40, 20], "sublayers": [{$}]}"#, [10, 10, 40, 20]),
    (#"{"bounds": [5, 7, 100, 100], "sublayers": [{$, "frame": [10, 10, 4, 4]}]}"#, [5, 3, 4, 4]),
    (#"{$, "bounds": [5, 7, 20, 20]}"#, [40, 40, 20, 20]),
    (
      #"{"sublayerTransform.scale": 2, "sublayers": [{$, "frame": [40, 50, 5, 5]}]}"#,
      [30, 50, 10, 10]
    ),
    (
      #"{"frame": [10, 10, 20, 20], "masksToBounds": true, "sublayers": [{$, "frame": [15, -5, 50, 10]}]}"#,
      [25, 10, 5, 5]
    ),
    (
      #"{"type": "shape", "anchorPoint": [0, 0], "path": {"rect": [3, 4, 5, 6]}, "fillColor": "red"}"#,
      [3, 4, 5, 6]
    ),
    (
      #"{"type": "shape", "frame": [9, 9, 5, 5], "masksToBounds": true, "path": "M-9 -9 H99 V99 H-9", "fillColor": "red"}"#,
      [9, 9, 5, 5]
    ),
  ])
  func placement(layers: String, box: [Int]) throws {
    #expect(
      redBox(in: try picture(layers.replacing("$", with: #""backgroundColor": "red""#))) == box)
  }

  @Test func aSublayerFollowsItsParentsAnimatedSize() throws {
    let layers =
      #"{"size": [10, 10], "animations": [{"keyPath": "size", "to": [30, 50], "duration": 1}], "sublayers": [{"backgroundColor": "red"}]}"#
    #expect(redBox(in: try picture(layers, at: 0.5)) == [40, 35, 20, 30])
  }

  @Test func paintOrder() throws {
    let front =
      #"{"backgroundColor": "red", "zPosition": 1, "animations": [{"keyPath": "zPosition", "to": -1, "duration": 1}]}"#
    #expect(
      try [0, 0.5, 1].map { try picture(front + #", {"backgroundColor": "blue"}"#, at: $0)[50, 50] }
        == [red, blue, blue])
    #expect(
      try picture(#"{"backgroundColor": "red", "zPosition": 1}, {"backgroundColor": "blue"}"#)[
        50, 50] == red)

    let nested = try picture(
      #"{"backgroundColor": "blue", "borderWidth": 4, "sublayers": [{"backgroundColor": "red", "zPosition": -5}]}"#
    )
    #expect([nested[3, 50], nested[4, 50]] == [black, red])
    let shape = try picture(
      #"{"type": "shape", "backgroundColor": "blue", "path": {"rect": [20, 20, 40, 40]}, "strokeColor": "red", "lineWidth": 4}"#
    )
    #expect(
      [shape[17, 40], shape[18, 40], shape[21, 40], shape[22, 40]] == [blue, red, red, black])
  }

  @Test func opacityFadesAGroupOnce() throws {
    let faded = try picture(
      #"{"opacity": 0.4, "backgroundColor": "red", "sublayers": [{"size": [20, 20], "backgroundColor": "blue"}]}"#
    )
    #expect([faded[5, 5], faded[50, 50]] == [[255, 153, 153, 255], [153, 153, 255, 255]])
    #expect(
      try picture(#"{"opacity": 0.4, "backgroundColor": "red"}"#)[5, 5] == [255, 153, 153, 255])
  }

  @Test func aLayerAppearsAtItsBeginTime() throws {
    #expect(
      try [0.49, 0.5].map {
        try picture(#"{"backgroundColor": "red", "beginTime": 0.5}"#, at: $0)[1, 1]
      } == [white, red])
  }

  @Test func cornersClipSublayersOnlyWhenAsked() throws {
    let corners = try [false, true].map {
      try picture(
        #"{"cornerRadius": 30, "masksToBounds": \#($0), "sublayers": [{"backgroundColor": "red"}]}"#
      )[2, 2]
    }
    #expect(corners == [red, white])
  }

  @Test func aWhiteMaskedDiscOnWhiteHasNoFringe() throws {
    let disc =
      #"{"size": [61.3, 61.3], "cornerRadius": 99, "masksToBounds": true, "opacity": 0.7, "sublayers": [{"backgroundColor": "white"}]}"#
    #expect(try picture(disc).pixels.allSatisfy { $0 == .max })
  }

  @Test(arguments: [false, true])
  func aBackgroundDoesNotShowAroundItsBorder(clips: Bool) throws {
    let disc = try picture(
      #"{"size": [60, 60], "cornerRadius": 30, "backgroundColor": "black", "borderColor": "white", "borderWidth": 4, "masksToBounds": \#(clips), "sublayers": [{}]}"#
    )
    let rim = (0..<10_000).filter {
      let (x, y) = (Double($0 % 100) - 49.5, Double($0 / 100) - 49.5)
      return x * x + y * y > 27 * 27
    }
    #expect(rim.allSatisfy { disc.pixels[$0] == .max })
    #expect(disc[50, 50] == black)
  }

  @Test func aClipDoesNotThinTheLayersOwnEdge() throws {
    let keys = #""size": [40.5, 30], "cornerRadius": 9, "backgroundColor": "black""#
    #expect(
      try picture(#"{\#(keys), "masksToBounds": true, "sublayers": [{}]}"#) == picture("{\(keys)}"))
  }

  @Test(arguments: [
    (Viewport.Sizing.scale(2), [200, 100], [0, 0, 200, 100]),
    (.width(51), [51, 26], [0, 0, 51, 26]),
    (.height(20), [40, 20], [0, 0, 40, 20]),
    (.fit(width: 60, height: 60), [60, 60], [0, 15, 60, 30]),
  ])
  func sizing(sizing: Viewport.Sizing, canvas: [Int], box: [Int]) throws {
    var overrides = SceneOverrides()
    overrides.sizing = sizing
    let loaded = try load(
      #"{"size": [100, 50], "scale": 3, "layers": [{"size": [999, 999], "backgroundColor": "red"}]}"#,
      overrides: overrides)
    #expect([loaded.viewport.width, loaded.viewport.height] == canvas)
    #expect(redBox(in: Picture(loaded)) == box)
  }

  @Test(arguments: [Viewport.Sizing.width(300), .height(101)])
  func aDerivedSideIsFilledToItsEdge(sizing: Viewport.Sizing) throws {
    var overrides = SceneOverrides()
    overrides.sizing = sizing
    let json = #"{"size": [375, 812], "layers": [{"backgroundColor": "black"}]}"#
    #expect(Set(Picture(try load(json, overrides: overrides)).pixels) == [0xFF00_0000])
  }
}
