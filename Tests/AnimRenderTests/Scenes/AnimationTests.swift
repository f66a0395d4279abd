import Testing

@Suite struct AnimationTests {
  /// `zPosition` is 100 in the model. `$` stands for that key path and a second's duration.
  private func z(_ animations: String, at times: [Double], isStrict: Bool = true) throws -> [Double]
  {
    let list = animations.replacing("$", with: #""keyPath": "zPosition", "duration": 1"#)
    return try sample(
      "zPosition", at: times, of: #""zPosition": 100, "animations": [\#(list)]"#, isStrict: isStrict
    )
  }

  @Test(
    arguments: [
      (#"{$, "from": 10, "to": 20}"#, [10, 15, 20]),
      (#"{$, "fromValue": 10, "byValue": 4}"#, [10, 12, 14]),
      (#"{$, "by": 4, "toValue": 20}"#, [16, 18, 20]), (#"{$, "from": 10}"#, [10, 55, 100]),
      (#"{$, "to": 20}"#, [100, 60, 20]), (#"{$, "by": 4}"#, [100, 102, 104]),
      (#"{$, "from": 10, "to": 20, "additive": true}"#, [110, 115, 120]),
      (#"{$, "by": 4, "isAdditive": true}"#, [100, 102, 104]),
      (#"{$, "values": [0, 8, 2], "additive": true}"#, [100, 108, 102]),
      (#"{$, "to": 0}, {$, "from": 1, "to": 3, "additive": true}"#, [101, 52, 3]),
      (#"{$, "by": 5, "additive": true}, {$, "from": 1, "to": 3}"#, [1, 2, 3]),
    ] as [(String, [Double])])
  func ends(animations: String, expected: [Double]) throws {
    expectClose(try z(animations, at: [0, 0.5, 1]), expected)
  }

  @Test func onlyTheFirstAnimationShowsWhileItWaits() throws {
    let times = [0, 1.5, 2.5, 3.5, 9]
    expectClose(
      try z(#"{$, "to": 0, "beginTime": 1}, {$, "to": 10, "beginTime": 3}"#, at: times),
      [100, 50, 0, 5, 10])
    let both = #"{$, "from": 2, "to": 4, "beginTime": 1}, {$, "from": 6, "to": 8, "beginTime": 3}"#
    expectClose(try z(both, at: times), [2, 3, 4, 7, 8])
    expectClose(try z(#"{"animations": [\#(both)]}"#, at: times), [2, 3, 4, 7, 8])
    let grouped =
      #"{$, "from": 2, "to": 4, "beginTime": 1}, {"beginTime": 3, "animations": [{$, "from": 6, "to": 8}]}"#
    expectClose(try z(grouped, at: times), [2, 3, 4, 7, 8])
    let overlapping =
      #""animations": [{"keyPath": "position", "from": [1, 1], "to": [3, 3], "duration": 1}, {"keyPath": "position.x", "from": 9, "beginTime": 2}]"#
    expectClose(try sample("position.x", at: [0.5], of: overlapping), [2])
  }

  @Test(
    arguments: [
      // A group clips its children, and lends its duration to those without one.
      (#"{"duration": 0.5, "animations": [{$, "from": 0, "to": 8}]}"#, [0, 2, 4, 4, 4]),
      (
        #"{"duration": 2, "animations": [{"keyPath": "zPosition", "from": 0, "to": 8}]}"#,
        [0, 1, 2, 5, 8]
      ),
      (#"{"repeatCount": 2, "animations": [{$, "from": 0, "to": 8}]}"#, [0, 2, 4, 2, 8]),
      (#"{"autoreverses": true, "animations": [{$, "from": 0, "to": 8}]}"#, [0, 2, 4, 6, 0]),
      (
        #"{"timing": "linear(0, 1 50%, 1)", "animations": [{$, "from": 0, "to": 8}]}"#,
        [0, 4, 8, 8, 8]
      ),
      (#"{"beginTime": 1, "speed": 2, "animations": [{$, "from": 0, "to": 8}]}"#, [0, 0, 0, 4, 8]),
      (
        #"{"beginTime": 0.5, "fillMode": "removed", "animations": [{$, "from": 0, "to": 8}]}"#,
        [100, 100, 0, 6, 100]
      ),
      // A child that ends with its group holds with it; one that ends sooner is gone.
      (#"{"animations": [{$, "from": 0, "to": 8, "fillMode": "removed"}]}"#, [0, 2, 4, 8, 8]),
      (
        #"{"duration": 2, "animations": [{$, "from": 0, "to": 8, "fillMode": "removed"}]}"#,
        [0, 2, 4, 100, 100]
      ),
    ] as [(String, [Double])])
  func groups(animations: String, expected: [Double]) throws {
    expectClose(try z(animations, at: [0, 0.25, 0.5, 1.25, 9]), expected)
  }

  @Test(
    arguments: [
      (#""values": [0, 8, 4]"#, [0, 4, 8, 6, 4]),
      (#""values": [7]"#, [7, 7, 7, 7, 7]),
      (#""values": [0, 9, 3], "keyTimes": [0, 0.75, 1]"#, [0, 3, 6, 9, 3]),
      (#""values": [0, 2, 6, 8], "keyTimes": [0, 0.5, 0.5, 1]"#, [0, 1, 6, 7, 8]),
      (#""values": [0, 8, 4], "timings": ["step-end"]"#, [0, 0, 8, 6, 4]),
      (#""values": [0, 8, 4], "timing": "linear(0, 2)""#, [0, 8, 4, 0, -4]),
      (#""values": [1, 2, 3], "calculationMode": "discrete""#, [1, 1, 2, 3, 3]),
      (
        #""values": [1, 2, 3], "calculationMode": "discrete", "keyTimes": [0, 0.25, 0.8, 1]"#,
        [1, 2, 2, 2, 3]
      ),
      (
        #""values": [1, 2, 3], "calculationMode": "discrete", "keyTimes": [0, 0.6, 0.7]"#,
        [1, 1, 1, 3, 3]
      ),
      (#""values": [0, 6, 6, 4], "calculationMode": "paced""#, [0, 2, 4, 6, 4]),
      // 10.625 is from the tests of 1amageek/OpenCoreAnimation; the rest is Hermite's formula.
      (#""values": [0, 10, 10], "calculationMode": "cubic""#, [0, 5.625, 10, 10.625, 10]),
      (#""values": [0, 3, 8], "calculationMode": "cubicPaced""#, [0, 2, 4, 6, 8]),
    ] as [(String, [Double])])
  func keyframes(keys: String, expected: [Double]) throws {
    expectClose(try z("{$, \(keys)}", at: [0, 0.25, 0.5, 0.75, 1]), expected, within: 1e-3)
  }

  @Test func unsuitableKeyTimesAndRepeatedKeysFollowCoreAnimation() throws {
    expectClose(
      try z(#"{$, "values": [0, 8, 4], "keyTimes": [0, 0.2]}"#, at: [0.25], isStrict: false), [4])
    expectClose(
      try z(#"{$, "key": "a", "by": 50}, {$, "key": "a", "by": 2}"#, at: [1], isStrict: false),
      [102])
  }

  // From the tests of 1amageek/OpenCoreAnimation.
  @Test(
    arguments: [
      ("M0 0 L10 0 L10 90", "linear", 0.25, [5, 0]),
      ("M0 0 L10 0 L10 90", "paced", 0.25, [10, 15]),
      ("M0 0 L10 0 L10 90", "discrete", 0.75, [10, 0]),
      ("M0 0 C0 100 100 100 100 0", "linear", 0.25, [15.625, 56.25]),
      ("M0 0 L10 0 M100 100 L100 110", "paced", 0.5, [100, 100]),
      ("M0 0 L10 0 L0 10 Z", "linear", 5.0 / 6, [0, 5]),
    ] as [(String, String, Double, [Double])])
  func motionPaths(path: String, mode: String, time: Double, expected: [Double]) throws {
    let keys =
      #""animations": [{"keyPath": "position", "path": "\#(path)", "calculationMode": "\#(mode)", "duration": 1}]"#
    expectClose(try sample("position", at: [time], of: keys), expected)
  }

  @Test(arguments: [("auto", 0), ("autoReverse", Double.pi)])
  func aLayerTurnsWithItsPath(mode: String, extra: Double) throws {
    let keys = """
      "transform.rotation": 0.1, "animations": [{"keyPath": "position", "path": {"oval": [0, 0, 20, 20]},
        "calculationMode": "paced", "rotationMode": "\(mode)", "duration": 1}]
      """
    expectClose(try sample("position", at: [0.25, 0.5], of: keys), [10, 20, 0, 10], within: 1e-6)
    expectClose(
      try sample("transform.rotation", at: [0, 0.125], of: keys),
      [0.5, 0.75].map { $0 * .pi + 0.1 + extra }, within: 1e-6)
  }

  /// What another key path reads half way through.
  @Test(
    arguments: [
      (#""keyPath": "frame", "to": [0, 0, 20, 40]"#, "position", [30, 35]),
      (#""keyPath": "frame.size.width", "to": 20"#, "frame", [0, 0, 60, 100]),
      (#""keyPath": "bounds.size.width", "to": 20"#, "frame", [20, 0, 60, 100]),
      (#""keyPath": "transform.scale.xy", "to": 3"#, "transform", [2, 0, 0, 2, 0, 0]),
      (#""keyPath": "transform.scale.x", "to": 7"#, "transform.scale", [2]),
      (#""keyPath": "transform", "to": {"rotation": "2turn"}"#, "transform.rotation.z", [2 * .pi]),
      (
        #""keyPath": "transform", "by": {"rotation": "360deg", "translation": [8, 0]}"#,
        "transform", [-1, 0, 0, -1, 4, 0]
      ),
      (#""keyPath": "transform", "to": [0, 1, -1, 0, 0, 0]"#, "transform.rotation", [.pi / 4]),
      (
        #""keyPath": "backgroundColor", "from": "red", "to": [0, 0, 1, 0]"#, "backgroundColor",
        [0.5, 0, 0.5, 0.5]
      ),
      (#""keyPath": "backgroundColor", "to": "lime""#, "backgroundColor", [0, 1, 0, 0.5]),
      (#""keyPath": "lineDashPattern", "from": [2], "to": [4, 8]"#, "lineDashPattern", [3, 5]),
      (#""keyPath": "isHidden", "to": true"#, "hidden", [1]),
      (#""keyPath": "opacity", "by": 4"#, "opacity", [1]),
    ] as [(String, String, [Double])])
  func keyPaths(keys: String, read: String, expected: [Double]) throws {
    expectClose(
      try sample(read, at: [0.5], of: #""animations": [{"duration": 1, \#(keys)}]"#), expected)
  }

  @Test func aScaleOfZeroKeepsTheRotation() throws {
    let keys =
      #""transform": {"rotation": 1, "scale": 0}, "animations": [{"keyPath": "transform.scale", "to": 2}]"#
    expectClose(try sample("transform.rotation", at: [0, 1], of: keys), [1, 1])
  }

  @Test func aWholeTurnIsAddedToAnUnevenScale() throws {
    let keys =
      #""transform": {"scale": [2, 1]}, "animations": [{"keyPath": "transform", "by": {"rotation": "360deg"}, "duration": 1}]"#
    expectClose(
      try sample("transform", at: [0.25, 0.5], of: keys), [0, 1, -2, 0, 0, 0, -2, 0, 0, -1, 0, 0])
  }

  @Test(arguments: [#""timing": "bouncy""#, #""timing": [0.5, -1, 0.5, 2], "duration": 1"#])
  func aGroupsOvershootCarriesItsChildren(timing: String) throws {
    let (move, times) = (
      #""keyPath": "position.x", "to": 150, "fillMode": "removed""#, [0.1, 0.2, 0.3, 0.4, 0.7]
    )
    expectClose(
      try sample(
        "position.x", at: times, of: #""animations": [{\#(timing), "animations": [{\#(move)}]}]"#),
      try sample("position.x", at: times, of: #""animations": [{\#(timing), \#(move)}]"#))
  }
}
