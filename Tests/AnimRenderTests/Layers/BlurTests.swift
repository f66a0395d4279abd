import Foundation
import Layers
import Testing

/// Four boxes differ from a Gaussian by under 1% on an edge, and by up to 2.4% where four edges meet.
@Suite struct BlurTests {
  private static let square = #""frame": [30, 30, 40, 40]"#

  private func glow(_ x: Double, _ y: Double, sigma: Double) -> Double {
    blurred(x, from: 30, to: 70, sigma: sigma) * blurred(y, from: 30, to: 70, sigma: sigma)
  }

  /// The times at which a scene changes by over 3 levels. Beyond 1, `stride` is a share of the time.
  private func steps(in scene: Scene, by stride: Double, upTo end: Double) -> [Double] {
    var (time, previous, steps) = (0.0, Picture(scene, at: 0), [Double]())
    while time < end {
      time += stride * max(1, time)
      let next = Picture(scene, at: time)
      if next.largestDifference(from: previous) > 3 { steps.append(time) }
      previous = next
    }
    return steps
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
    let grow = #""animations": [{"keyPath": "\#(key)", "from": 0, "to": 100, "duration": "100s"}]"#
    let box = #""frame": [30.4, 30.3, 40, 40], "backgroundColor": "black""#
    let shadow = key == "shadowRadius" ? #""shadowOpacity": 1, "shadowOffset": [9, 9],"# : ""
    let loaded = try load(
      scene(layers: key == "backdropBlur" ? "{\(box)}, {\(grow)}" : "{\(box), \(shadow) \(grow)}"))
    #expect(steps(in: loaded, by: 0.005, upTo: 30) == [])
  }

  /// No length grows by more than 2, so the bound is as above.
  @Test(
    arguments: ["blur", "shadowRadius"],
    [
      #"{"scale": [2, 0.5], "rotation": "40deg"}"#, #"{"scale": [2, 0.2]}"#,
      #"{"scale": [1.03, 1], "rotation": "40deg"}"#,
      #"{"rotation": [0, "55deg", 0], "perspective": 80}"#,
      #"{"rotation": ["50deg", "20deg", "30deg"], "perspective": 100}"#,
    ])
  func aRadiusNeverStepsUnderAnUnevenMap(key: String, transform: String) throws {
    let shadow = key == "blur" ? "" : #""shadowOpacity": 1, "shadowOffset": [9, 9],"#
    let layer = #"""
      {"size": [30, 30], "backgroundColor": "black", "transform": \#(transform), \#(shadow)
       "animations": [{"keyPath": "\#(key)", "from": 0, "to": 100, "duration": "100s"}]}
      """#
    #expect(steps(in: try load(scene(layers: layer)), by: 0.0025, upTo: 16) == [])
  }

  @Test(arguments: [1.2, 1.4, 1.6, 4])
  func aBlurIsSqueezedWithItsLayer(sigma: Double) throws {
    let layer = #"""
      {"size": [20, 30], "backgroundColor": "red", "blur": \#(sigma),
       "transform": {"scale": [2, 1], "rotation": "45deg"}}
      """#
    try picture(of: layer, onClear).expect(within: 6) { x, y in
      let (u, v) = ((x + y - 100) / 8.squareRoot(), (y - x) / 2.squareRoot())
      let across = blurred(u, from: -10, to: 10, sigma: sigma)
      return [255 * across * blurred(v, from: -15, to: 15, sigma: sigma)]
    }
  }

  /// Kept apart, the pictures would take over 3 GB and 600 MB. Those of a slight blur all differ. The megabytes are
  /// those beyond what the command needs to start.
  @Test(arguments: [(3000, 10, 48), (500, 2, 368)])
  func manyShadowsFitInMemory(count: Int, radius: Int, megabytes: Int) throws {
    let folder = try Folder(
      scene: #"""
        {"size": [600, 600], "layers": [{"type": "replicator", "instanceCount": \#(count),
          "instanceTransform": {"rotation": 0.001}, "sublayers": [{"size": [480, 480],
            "backgroundColor": "red", "shadowOpacity": 1, "shadowRadius": \#(radius)}]}]}
        """#)
    let peaks = try folder.check(
      "peak_memory animrender validate -q scene.json && peak_memory animrender scene.json -q -o a.png"
    ).output.split(separator: "\n").compactMap { Int($0) }
    try #require(peaks.count == 2)
    #expect(peaks[1] - peaks[0] < megabytes << 10)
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

  @Test(arguments: [
    #""backgroundColor": "white""#,
    #""backgroundColor": "white", "shadowPath": {"rect": [0, 0, 40, 40]}"#,
    #""sublayers": [{"backgroundColor": "white"}]"#,
  ])
  func aLayerAndItsShadowFadeAsOnePicture(keys: String) throws {
    let layer =
      #"{\#(Self.square), \#(keys), "opacity": 0.5, "shadowOpacity": 1, "shadowRadius": 4}"#
    let faded = try picture(of: layer)
    #expect(faded[50, 50] == [255, 255, 255, 255])
    faded.expect(within: 3) { x, y in
      max(abs(x - 50), abs(y - 50)) < 20 ? [255] : [255 - 127.5 * glow(x, y + 3, sigma: 4)]
    }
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

  @Test(arguments: ["", #""masksToBounds": true,"#, #""shadowOpacity": 1e-6,"#])
  func aBlurredLayerKeepsItsBackdrop(keys: String) throws {
    let layers = #"""
      {\#(Self.square), "backgroundColor": "black"},
      {\#(keys) "frame": [0, 0, 50, 100], "backdropBlur": 6, "blur": 2,
       "sublayers": [{"frame": [10, 10, 20, 20], "backgroundColor": "black"}]}
      """#
    try picture(of: layers).expect(within: 5) { x, y in
      let behind = x < 50 ? glow(x, y, sigma: 6) : max(abs(x - 50), abs(y - 50)) < 20 ? 1 : 0
      let own = blurred(x, from: 10, to: 30, sigma: 2) * blurred(y, from: 10, to: 30, sigma: 2)
      return [255 * (1 - behind) * (1 - own)]
    }
  }

  @Test(arguments: ["", #""blur": 1,"#, #""masksToBounds": true,"#])
  func aBackdropCastsItsParentsShadow(keys: String) throws {
    let glass = #"{\#(keys) \#(Self.square), "backdropBlur": 5}"#
    try picture(of: #"{"shadowOpacity": 1, "shadowRadius": 4, "sublayers": [\#(glass)]}"#)
      .expect(within: 4) { x, y in
        max(abs(x - 50), abs(y - 50)) < 20 ? nil : [255 * (1 - glow(x, y + 3, sigma: 4))]
      }
  }

  @Test func aBackdropDoesNotFadeAtTheCanvassSides() throws {
    try picture(of: #"{"backgroundColor": "blue"}, {"backdropBlur": 30}"#).expect(within: 0) {
      _, _ in
      [0, 0, 255]
    }
  }
}
