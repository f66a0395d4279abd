import Drawing
import Foundation
import Testing

@Suite struct CompositingTests {
  @Test func aMaskGivesItsAlphaAlone() throws {
    let mask = #"{"type": "gradient", "frame": [0, 0, 50, 100], "colors": ["clear", "lime"]}"#
    try picture(of: #"{"backgroundColor": "red", "mask": \#(mask)}"#, onClear).expect(within: 1) {
      x, y in x < 50 ? [2.55 * y, 0, 0, 2.55 * y] : [0, 0, 0, 0]
    }
  }

  @Test func aMaskIsATreeWithItsOwnAnimationsAndSetsTheDuration() throws {
    let move = #"{"keyPath": "position.x", "by": 40, "duration": 2}"#
    let spot = #"{"frame": [10, 10, 20, 20], "backgroundColor": "black", "animations": [\#(move)]}"#
    let loaded = try load(
      scene(
        layers: #"{"backgroundColor": "red", "mask": {"opacity": 0.6, "sublayers": [\#(spot)]}}"#,
        onClear))
    #expect(loaded.playback.duration == 3)
    #expect(Picture(loaded, at: 1).inkBox == [30, 10, 50, 30])
    expectClose([Picture(loaded, at: 1).area], [240], within: 0.01)
  }

  @Test(arguments: [#"{}"#, #"{"backgroundColor": "black", "hidden": true}"#])
  func anEmptyMaskHidesEverything(mask: String) throws {
    #expect(try picture(of: #"{"backgroundColor": "red", "mask": \#(mask)}"#, onClear).area == 0)
  }

  @Test func aMaskAndAClipMultiply() throws {
    let layer = #"""
      {"frame": [20, 20, 40, 40], "masksToBounds": true,
       "sublayers": [{"size": [200, 200], "backgroundColor": "red"}],
       "mask": {"frame": [10, -50, 200, 70], "backgroundColor": "black"}}
      """#
    #expect(try picture(of: layer, onClear).inkBox == [30, 20, 60, 40])
  }

  @Test(arguments: [
    (#"["topLeft"]"#, [0, 255, 255, 255]),
    (#"["layerMaxXMinYCorner", "minXMaxY"]"#, [255, 0, 0, 255]),
    ("[]", [255, 255, 255, 255]),
  ])
  func maskedCorners(corners: String, alphas: [Int]) throws {
    let box = try picture(
      of: #"{"backgroundColor": "red", "cornerRadius": 20, "maskedCorners": \#(corners)}"#, onClear)
    #expect([box[1, 1], box[98, 1], box[1, 98], box[98, 98]].map { $0[3] } == alphas)
  }

  /// The published curve starts 1.528665 radii from the corner, passes (0.631494, 0.074911), and
  /// crosses the diagonal 0.2915 radii in.
  @Test func aContinuousCornerFollowsApplesCurve() throws {
    let layer =
      #"{"frame": [0, 0, 900, 900], "backgroundColor": "red", "cornerRadius": 200, "cornerCurve": "continuous"}"#
    let corner = Picture(try load(#"{"size": [320, 100], \#(onClear), "layers": [\#(layer)]}"#))
    func edge(at x: Int) -> Double {
      100 - (0..<100).reduce(0) { $0 + Double(corner[x, $1][3]) / 255 }
    }
    expectClose([edge(at: 126), edge(at: 58), edge(at: 306)], [14.9, 58.1, 0], within: 0.15)
    #expect(edge(at: 200) > 1)
  }

  @Test(arguments: [0.5, 1, 1.5, 2, 4])
  func noBackgroundLeaksUnderAThinBorder(width: Double) throws {
    try picture(
      of:
        #"{"size": [80, 80], "cornerRadius": 40, "backgroundColor": "black", "borderWidth": \#(width)}"#
    )
    .expect(within: 1) { x, y in hypot(x - 50, y - 50) < 39.2 ? [0] : nil }
  }

  /// Black on black, the border leaves only the disc inside it, whose coverage is counted here on a
  /// grid of samples. Curves may be off by their tolerance of 0.05 pixel.
  @Test(arguments: [0.1, 0.5, 1, 2, 5], [(1.0, false), (1, true), (0.37, false), (2.5, false)])
  func aBorderHidesItsBackgroundAtAnyWidth(width: Double, view: (scale: Double, clips: Bool)) throws
  {
    let layer = #"""
      {"size": [30, 30], "cornerRadius": 15, "backgroundColor": "white", "borderWidth": \#(width),
       "transform.scale": \#(view.scale), "masksToBounds": \#(view.clips),
       "sublayers": [{"size": [2, 2], "backgroundColor": "white"}]}
      """#
    let radius = (15 - width) * view.scale
    let offsets = (0..<32).map { (Double($0) + 0.5) / 32 - 0.5 }
    let disc = try picture(of: layer, #""background": "black""#)
    disc.expect(within: 1) { x, y in hypot(x - 50, y - 50) > radius + 0.76 ? [0] : nil }
    disc.expect(within: 14) { x, y in
      guard abs(hypot(x - 50, y - 50) - radius) < 1 else { return nil }
      let inside = offsets.reduce(0) { count, dx in
        count + offsets.count { hypot(x + dx - 50, y + $0 - 50) < radius }
      }
      return [255 * Double(inside) / 1024]
    }
  }

  /// The border runs from 10.5 to 12.5, and lets a fifth of the white background through.
  @Test func aTranslucentBorderShowsItsShareOfTheBackground() throws {
    let layer =
      #"{"frame": [10.5, 10, 50, 50], "backgroundColor": "white", "borderWidth": 2, "borderColor": [0, 0, 0, 0.8]}"#
    let box = try picture(of: layer, #""background": "black""#)
    expectClose((9...13).map { Double(box[$0, 30][0]) }, [0, 25.5, 51, 153, 255], within: 1)
  }

  /// The formulas of CSS Compositing and Blending, for straight colours.
  private static func blend(_ mode: BlendMode, _ s: [Double], _ b: [Double]) -> [Double] {
    func each(_ formula: (Double, Double) -> Double) -> [Double] { zip(s, b).map(formula) }
    func luminosity(_ c: [Double]) -> Double { 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2] }
    func range(_ c: [Double]) -> (low: Double, high: Double) { (c.min() ?? 0, c.max() ?? 0) }
    func lit(_ c: [Double], like model: [Double]) -> [Double] {
      let l = luminosity(model)
      var c = c.map { $0 + l - luminosity(c) }
      let (low, high) = range(c)
      if low < 0 { c = c.map { l + ($0 - l) * l / (l - low) } }
      if high > 1 { c = c.map { l + ($0 - l) * (1 - l) / (high - l) } }
      return c
    }
    func saturated(_ c: [Double], like model: [Double]) -> [Double] {
      let (own, wanted) = (range(c), range(model).high - range(model).low)
      return c.map { ($0 - own.low) * wanted / (own.high - own.low) }
    }
    switch mode {
    case .normal, .plusLighter: return s
    case .multiply: return each(*)
    case .screen: return each { 1 - (1 - $0) * (1 - $1) }
    case .overlay: return blend(.hardLight, b, s)
    case .darken: return each(min)
    case .lighten: return each(max)
    case .colorDodge: return each { min(1, $1 / (1 - $0)) }
    case .colorBurn: return each { 1 - min(1, (1 - $1) / $0) }
    case .hardLight: return each { $0 <= 0.5 ? 2 * $0 * $1 : 1 - 2 * (1 - $0) * (1 - $1) }
    case .softLight:
      return each { s, b in
        let d: Double = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : b.squareRoot()
        return s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (d - b)
      }
    case .difference: return each { abs($0 - $1) }
    case .exclusion: return each { $0 + $1 - 2 * $0 * $1 }
    case .hue: return lit(saturated(s, like: b), like: b)
    case .saturation: return lit(saturated(b, like: s), like: b)
    case .color: return lit(s, like: b)
    case .luminosity: return lit(b, like: s)
    }
  }

  @Test(arguments: BlendMode.allCases, [[1, 1], [0.6, 1], [0.8, 0.6]])
  func blendModesFollowCSS(mode: BlendMode, alphas: [Double]) throws {
    let (top, under) = (alphas[0], alphas[1])
    for (s, b) in [([0.8, 0.2, 0.4], [0.2, 0.6, 0.8]), ([0.2, 0.8, 0.6], [0.8, 1, 0.4])] {
      // Dodge and burn would magnify the rounding of the premultiplied inputs.
      func stored(_ color: [Double], _ alpha: Double) -> [Double] {
        color.map { ($0 * alpha * 255).rounded() / (alpha * 255) }
      }
      let mixed = Self.blend(mode, stored(s, top), stored(b, under))
      var expected = (0..<3).map { (channel: Int) -> Double in
        let alone: Double = s[channel] * top * (1 - under) + b[channel] * under * (1 - top)
        return alone + mixed[channel] * top * under
      }
      expected.append(top + under - top * under)
      if mode == .plusLighter {
        expected = zip(s + [1], b + [1]).map { unit($0 * top + $1 * under) }
      }
      let layers =
        #"{"backgroundColor": \#(b + [under])}, {"backgroundColor": \#(s), "opacity": \#(top), "blendMode": "\#(mode)"}"#
      expectClose(
        try picture(of: layers, onClear)[9, 9].map(Double.init), expected.map { $0 * 255 },
        within: 2)
    }
  }

  @Test(arguments: [
    (#""masksToBounds": true, "cornerRadius": 9"#, [0, 255, 0]),
    (#""opacity": 0.999"#, [0, 255, 255]),
  ])
  func aBlendReachesThroughAClipButNotAnOpacity(keys: String, color: [Int]) throws {
    let child = #"{"backgroundColor": "cyan", "blendMode": "multiply"}"#
    let layers = #"{"backgroundColor": "yellow"}, {\#(keys), "sublayers": [\#(child)]}"#
    #expect(try picture(of: layers)[50, 50] == color + [255])
  }
}
