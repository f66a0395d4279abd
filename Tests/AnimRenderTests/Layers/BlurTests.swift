import Foundation
import Testing

/// Four boxes differ from a Gaussian by under 1% on an edge, and by up to 2.4% where four edges meet.
@Suite struct BlurTests {
  private static let square = #""frame": [30, 30, 40, 40]"#

  private func glow(_ x: Double, _ y: Double, sigma: Double) -> Double {
    blurred(x, from: 30, to: 70, sigma: sigma) * blurred(y, from: 30, to: 70, sigma: sigma)
  }

  /// Alphas that Core Animation drew, from the snapshot tests of airbnb/lottie-ios: every second or
  /// fourth row from 301, under a square at 2 pixels a point.
  @Test(arguments: [
    (2, 1.0, 2, [255, 246, 225, 189, 141, 89, 46, 18, 4, 0]),
    (6, 0.9, 4, [177, 149, 119, 87, 58, 35, 18, 7, 0, 0]),
  ])
  func shadowsMatchCoreAnimations(radius: Int, opacity: Double, step: Int, alphas: [Int]) throws {
    let layer = #"""
      {"frame": [50, 50, 100, 100], "backgroundColor": "red", "shadowOffset": [0, 5],
       "shadowRadius": \#(radius), "shadowOpacity": \#(opacity)}
      """#
    let ours = Picture(
      try load(#"{"size": [200, 200], "scale": 2, \#(onClear), "layers": [\#(layer)]}"#))
    expectClose(
      alphas.indices.map { Double(ours[200, 301 + step * $0][3]) }, alphas.map(Double.init),
      within: 7)
  }

  @Test(arguments: [1.5, 2.9, 3, 5, 12, 20, 60])
  func aBlurIsGaussian(sigma: Double) throws {
    try picture(
      of: ##"{\##(Self.square), "backgroundColor": "#ff8000", "blur": \##(sigma)}"##, onClear
    )
    .expect(within: 6) { x, y in [255, 128, 0, 255].map { $0 * glow(x, y, sigma: sigma) } }
  }

  /// An edge changes by at most 0.242 × 255 × Δσ/σ levels, four may meet, and each picture is rounded.
  @Test(arguments: ["blur", "shadowRadius", "backdropBlur"])
  func aRadiusNeverSteps(key: String) throws {
    let grow = #""animations": [{"keyPath": "\#(key)", "from": 0, "to": 100, "duration": 100}]"#
    let box = #""frame": [30.4, 30.3, 40, 40], "backgroundColor": "black""#
    let shadow = key == "shadowRadius" ? #""shadowOpacity": 1, "shadowOffset": [9, 9],"# : ""
    let loaded = try load(
      scene(layers: key == "backdropBlur" ? "{\(box)}, {\(grow)}" : "{\(box), \(shadow) \(grow)}"))
    var (sigma, previous, steps) = (0.0, Picture(loaded, at: 0), [Double]())
    while sigma < 30 {
      sigma += 0.005 * max(1, sigma)
      let next = Picture(loaded, at: sigma)
      if next.largestDifference(from: previous) > 3 { steps.append(sigma) }
      previous = next
    }
    #expect(steps == [])
  }

  @Test func aShadowTurnsAndScalesWithItsLayer() throws {
    let layer = #"""
      {"size": [20, 10], "shadowPath": {"rect": [0, 0, 20, 10]}, "shadowOpacity": 0.5, "shadowColor": "red",
       "shadowRadius": 2, "shadowOffset": [5, 0], "transform": {"scale": [2, 4], "rotation": "90deg"}}
      """#
    try picture(of: layer, onClear).expect(within: 3) { x, y in
      let alpha =
        127.5 * blurred(x, from: 30, to: 70, sigma: 8) * blurred(y, from: 40, to: 80, sigma: 4)
      return [alpha, 0, 0, alpha]
    }
  }

  @Test func theSilhouetteIncludesSublayersAndShowsThrough() throws {
    let child = #"{\#(Self.square), "backgroundColor": [1, 0, 0, 0.5]}"#
    try picture(of: #"{"shadowOpacity": 1, "shadowRadius": 4, "sublayers": [\#(child)]}"#, onClear)
      .expect(within: 3) { x, y in
        let own = max(abs(x - 50), abs(y - 50)) < 20 ? 0.5 : 0
        return [255 * own, 0, 0, 255 * (own + (1 - own) * 0.5 * glow(x, y + 3, sigma: 4))]
      }
  }

  @Test func whatSticksOutOfASolidLayerCastsToo() throws {
    let layer = #"""
      {"frame": [30, 30, 20, 40], "backgroundColor": "red", "shadowOpacity": 1, "shadowRadius": 4,
       "shadowOffset": [0, 0], "sublayers": [{"frame": [10, 0, 30, 40], "backgroundColor": "red"}]}
      """#
    try picture(of: layer, onClear).expect(within: 5) { x, y in
      max(abs(x - 50), abs(y - 50)) < 20
        ? [255, 0, 0, 255] : [0, 0, 0, 255 * glow(x, y, sigma: 4)]
    }
  }

  @Test func aFadedLayerShowsItsFadedShadow() throws {
    let layer = #"{\#(Self.square), "backgroundColor": "red", "opacity": 0.5, "shadowOpacity": 1}"#
    expectClose(try picture(of: layer)[50, 50].map(Double.init), [191, 64, 64, 255], within: 1)
  }

  @Test func aRingAndAClipMakeAnInnerShadow() throws {
    let layer = #"""
      {\#(Self.square), "masksToBounds": true, "shadowOpacity": 1, "shadowRadius": 4, "shadowOffset": [0, 0],
       "shadowPath": [{"rect": [-40, -40, 120, 120]}, {"rect": [0, 0, 40, 40], "reversed": true}]}
      """#
    try picture(of: layer, onClear).expect(within: 5) { x, y in
      [0, 0, 0, max(abs(x - 50), abs(y - 50)) < 20 ? 255 * (1 - glow(x, y, sigma: 4)) : 0]
    }
  }

  @Test func whatIsOffTheCanvasStillBlursOntoIt() throws {
    try picture(
      of: #"{"frame": [-9000, -9000, 8995, 18000], "backgroundColor": "red", "blur": 8}"#, onClear
    )
    .expect(within: 3) { x, _ in [255 * blurred(x, from: -9000, to: -5, sigma: 8)] }
  }

  @Test(arguments: ["", #""opacity": 0.9999,"#, #""masksToBounds": true,"#])
  func aBackdropReadsBeyondItsBoundsAndItsParent(parent: String) throws {
    let layers = #"""
      {\#(Self.square), "backgroundColor": "black"},
      {\#(parent) "sublayers": [{"frame": [0, 0, 28, 100], "backdropBlur": 6}]}
      """#
    try picture(of: layers).expect(within: 4) { x, y in
      [x < 28 ? 255 * (1 - glow(x, y, sigma: 6)) : max(abs(x - 50), abs(y - 50)) < 20 ? 0 : 255]
    }
  }

  @Test func aBackdropDoesNotFadeAtTheCanvassSides() throws {
    try picture(of: #"{"backgroundColor": "blue"}, {"backdropBlur": 30}"#).expect(within: 0) {
      _, _ in
      [0, 0, 255]
    }
  }
}
