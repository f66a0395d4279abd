import Encoders
import Geometry
import Raster
import SceneFormat
import Testing

/// Where upright opaque layers share a pixel, each colour counts by the area in which it shows.
@Suite struct SeamTests {
  private struct Patch {
    let rect: Rect
    let color: [Double]

    init(_ rect: Rect, _ color: [Double]) {
      self.rect = rect
      self.color = color
    }

    var frame: String { #""frame": \#([rect.minX, rect.minY, rect.size.x, rect.size.y])"# }
    var layer: String { #"{\#(frame), "backgroundColor": \#(color)}"# }
  }

  /// Cuts each pixel along every side, and gives each piece the colour of the last patch over it.
  private func expect(
    _ picture: Picture, shows patches: [Patch], within levels: Double = 2,
    where isChecked: (_ x: Double, _ y: Double) -> Bool = { _, _ in true },
    sourceLocation: SourceLocation = #_sourceLocation
  ) {
    func pieces(around center: Double, cutAt sides: [Double]) -> [(middle: Double, size: Double)] {
      let cuts = [center - 0.5] + sides.filter { abs($0 - center) < 0.5 }.sorted() + [center + 0.5]
      return zip(cuts, cuts.dropFirst()).map { (($0 + $1) / 2, $1 - $0) }
    }
    let columns = patches.flatMap { [$0.rect.minX, $0.rect.maxX] }
    let rows = patches.flatMap { [$0.rect.minY, $0.rect.maxY] }
    picture.expect(within: levels, sourceLocation: sourceLocation) { x, y in
      guard isChecked(x, y) else { return nil }
      var sum = [0.0, 0, 0]
      for column in pieces(around: x, cutAt: columns) {
        for row in pieces(around: y, cutAt: rows) {
          let front = patches.last {
            ($0.rect.minX...$0.rect.maxX).contains(column.middle)
              && ($0.rect.minY...$0.rect.maxY).contains(row.middle)
          }
          sum = zip(sum, front?.color ?? [1, 1, 1]).map { $0 + 255 * $1 * column.size * row.size }
        }
      }
      return sum
    }
  }

  private static let left = Patch(Rect(10.25, 20.5, 30.125, 40.25), [0.2, 0.2, 0.6])
  private static let right = Patch(Rect(40.375, 20.5, 30.5, 40.25), [0.6, 0, 0])

  @Test func barsOfOneColourAreOneAreaAtAnyWidth() throws {
    let bars = (0..<9).map {
      ##"{"frame": [\##(10 + 20 * $0), 20, 20, 60], "backgroundColor": "#204080"}"##
    }
    var overrides = SceneOverrides()
    overrides.sizing = .width(333)
    let json = #"{"size": [200, 100], "layers": [\#(bars.joined(separator: ","))]}"#
    let picture = Picture(try load(json, overrides: overrides))
    #expect((17...315).allSatisfy { picture[$0, 80] == [32, 64, 128, 255] })
  }

  @Test(arguments: 0..<10)
  func aGridInAnyOrder(seed: Int) throws {
    var random = SeededRandom(seed)
    // Some cells are narrower than a pixel.
    func lines() -> [Double] {
      (0..<6).reduce(into: [5.25]) { lines, index in
        lines.append(lines[index] + Double(random.integer(1...(index == 3 ? 12 : 220))) / 16)
      }
    }
    let xs = lines()
    let ys = lines()
    let cells = (0..<36).shuffled(using: &random).map { index in
      let corner = Point(xs[index % 6], ys[index / 6])
      let size = Point(xs[index % 6 + 1], ys[index / 6 + 1]) - corner
      return Patch(Rect(origin: corner, size: size), (0..<3).map { _ in random.pick([0, 0.2, 1]) })
    }
    expect(try picture(of: cells.map(\.layer).joined(separator: ",")), shows: cells, within: 3)
  }

  @Test(arguments: [-0.25, -0.0625, 0.0625, 0.5])
  func aGapOrAnOverlapUnderAPixelKeepsItsArea(gap: Double) throws {
    let next = Patch(Rect(40.375 + gap, 30.25, 20, 50), [0, 0, 0])
    expect(try picture(of: Self.left.layer + "," + next.layer), shows: [Self.left, next])
  }

  /// `$F` stands for the frame and `$C` for the colour.
  @Test(arguments: [
    #"{"sublayers": [{$F, "backgroundColor": $C}]}"#,
    #"{$F, "masksToBounds": true, "sublayers": [{"backgroundColor": $C}]}"#,
    #"{$F, "masksToBounds": true, "sublayers": [{"size": [99, 99], "backgroundColor": $C}]}"#,
    #"{$F, "masksToBounds": true, "backgroundColor": $C, "sublayers": [{"size": [4, 4], "backgroundColor": $C}]}"#,
    #"{$F, "backgroundColor": "lime", "sublayers": [{"backgroundColor": $C}]}"#,
    #"{$F, "type": "gradient", "colors": [$C, $C]}"#,
    #"{$F, "backgroundColor": $C, "transform.scale.x": -1}"#,
    #"{$F, "backgroundColor": $C, "transform.rotation": "180deg"}"#,
    #"{$F, "backgroundColor": $C, "borderColor": $C, "borderWidth": 0.25}"#,
    #"{$F, "backgroundColor": $C, "borderColor": $C, "borderWidth": 3}"#,
    #"{"type": "shape", "path": {"rect": $R, "reversed": true}, "fillColor": $C}"#,
  ])
  func howeverTheLayersAreMade(template: String) throws {
    let patches = [Self.left, Self.right]
    let layers = patches.map {
      template.replacing("$F", with: $0.frame).replacing("$C", with: "\($0.color)")
        .replacing("$R", with: $0.frame.drop { $0 != "[" })
    }
    expect(try picture(of: layers.joined(separator: ",")), shows: patches)
  }

  @Test func imagesAbut() throws {
    let tiles = [Self.left, Self.right].map {
      #"{\#($0.frame), "type": "image", "contents": "\#(projectRoot)/scenes/pictures/city-0.png"}"#
    }
    #expect(try picture(of: tiles.joined(separator: ","), onClear)[40, 40][3] == 255)
  }

  @Test func theStraightSidesOfRoundedLayersAbut() throws {
    let layers = [Self.left, Self.right].map {
      #"{\#($0.frame), "backgroundColor": \#($0.color), "cornerRadius": 6}"#
    }
    expect(try picture(of: layers.joined(separator: ",")), shows: [Self.left, Self.right]) { _, y in
      (27...54).contains(y)
    }
  }

  @Test func layersAbutInsideAFadedParent() throws {
    let faded = [Self.left, Self.right].map { Patch($0.rect, $0.color.map { 0.4 + 0.6 * $0 }) }
    let parent = #"{"opacity": 0.6, "sublayers": [\#(Self.left.layer), \#(Self.right.layer)]}"#
    expect(try picture(of: parent), shows: faded)
  }

  @Test func aTranslucentLayerHidesNothing() throws {
    let glass = #"{\#(Self.left.frame), "backgroundColor": [1, 1, 1, 0.001]}"#
    expect(try picture(of: Self.left.layer + "," + glass), shows: [Self.left])
  }

  @Test func copiesMoveTogetherByFractionsOfAPixel() throws {
    let loaded = try load(
      scene(
        layers: #"""
          {"type": "replicator", "instanceCount": 5, "instanceTransform": {"translation": [0, 10.5]},
           "sublayers": [{"frame": [10, 10, 50, 10.5], "backgroundColor": "black"}],
           "animations": [{"keyPath": "position", "by": [1, 2], "duration": 16}]}
          """#))
    for time in stride(from: 0.0, to: 16, by: 1) {
      let whole = Patch(Rect(10 + time / 16, 10 + time / 8, 50, 52.5), [0, 0, 0])
      expect(Picture(loaded, at: time), shows: [whole])
    }
  }

  @Test(arguments: [false, true], [0.125, 0.5, 1, 2.25])
  func aBorderHidesTheBackgroundBeneathIt(clips: Bool, width: Double) throws {
    let layer = #"""
      {\#(Self.left.frame), "backgroundColor": "lime", "borderWidth": \#(width),
       "masksToBounds": \#(clips), "sublayers": [{"size": [4, 4], "backgroundColor": "lime"}]}
      """#
    let inside = Patch(Self.left.rect.inset(by: width), [0, 1, 0])
    expect(try picture(of: layer), shows: [Patch(Self.left.rect, [0, 0, 0]), inside])
  }

  /// Random scenes seldom have sides in one pixel, so this one has many, with some in motion.
  @Test(arguments: 0..<30)
  func seamsIgnoreBandsAndDamage(seed: Int) throws {
    var random = SeededRandom(seed)
    func layer(depth: Int) -> String {
      let frame = (0..<4).map { Double(random.integer($0 < 2 ? 0...5 : 1...4)) * 11.3 }
      let extra = random.pick([
        "", "", #""masksToBounds": true,"#, #""masksToBounds": true, "cornerRadius": 5,"#,
        #""borderWidth": 0.4,"#, #""opacity": 0.7,"#, #""backdropBlur": 2,"#,
        #""mask": {"frame": [0, 0, 22.6, 22.6], "backgroundColor": "red"},"#,
      ])
      let motion = random.pick([
        "", "", #"{"keyPath": "position.x", "by": 11.3, "duration": 1}"#,
        #"{"keyPath": "opacity", "from": 1, "to": 0, "beginTime": 0.5, "duration": 1}"#,
      ])
      let sublayers = (0..<(depth < 2 ? random.integer(0...2) : 0)).map { _ in
        layer(depth: depth + 1)
      }
      return #"""
        {"frame": \#(frame), \#(extra) "backgroundColor": \#((0..<3).map { _ in random.number(0...1) }),
         "animations": [\#(motion)], "sublayers": [\#(sublayers.joined(separator: ","))]}
        """#
    }
    let loaded = try load(
      scene(layers: (0..<9).map { _ in layer(depth: 0) }.joined(separator: ",")))
    var options = Rasterizer.Configuration()
    options.bandShift = random.integer(1...4)
    options.kernels = .baseline
    let rasterizer = Rasterizer(width: 100, height: 100, options: options)
    for time in [0, 0.02, 0.5, 0.6, 1, 2, 0] {
      rasterizer.draw(loaded.displayList(at: time))
      #expect(Picture(rasterizer.canvas) == Picture(loaded, at: time), "at \(time)")
    }
  }
}
