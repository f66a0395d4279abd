import AnimRenderKit
import Foundation
import Layers
import Raster
import Testing

/// What must hold whatever a timeline does.
@Suite struct RandomTimelineTests {
  private static let keyPaths = [
    "position", "size", "opacity", "backgroundColor", "params.k", "cornerRadius", "transform.scale",
  ]

  /// Steps at random times that ask for no jump.
  private func randomScene(_ random: inout SeededRandom, hasTransitions: Bool = false) throws
    -> Scene
  {
    func timing() -> String {
      let transition =
        hasTransitions && random.chance(0.3)
        ? #", "transition": "\#(random.pick(["fade", "push", "moveIn", "reveal"]))""# : ""
      return random.pick([
        #""duration": \#(random.number(0.2...1.5))"#,
        #""timing": "\#(random.pick(["bouncy", "smooth", "easeOut"]))""#,
        #""duration": 1, "timing": "linear""#,
      ]) + transition
    }
    func settings() -> String {
      let (a, b) = (random.number(10...90), random.number(0...1))
      return random.pick([
        #""position.x": \#(a)"#, #""position": [\#(a), \#(100 * b)]"#,
        #""frame": [\#(a), 9, \#(a / 2), 20]"#, #""size.width": "${k * \#(a)}""#,
        #""opacity": \#(b)"#, #""backgroundColor": [\#(b), 0, 1]"#, #""params.k": \#(b)"#,
        #""params.k": \#(b), "cornerRadius": \#(a / 9)"#,
        #""transform": {"scale": \#(b + 0.5)}"#, #""transform.scale": \#(b + 0.5)"#,
      ])
    }
    let states = (0..<3).map { index in
      let wave =
        #"{"keyPath": "\#(random.pick(["position.y", "cornerRadius", "params.k"]))", "from": 0, "to": 2, "duration": 0.4, "autoreverses": true"#
      return #"""
        "s\#(index)": {"set": {"self": {\#(settings())}}, "add": {"self": \#(wave), "repeatCount": \#(random.pick(["1", #""infinite""#]))}},
          "on": {"tap": "s\#((index + 1) % 3)", \#(random.chance(0.3) ? #""done": "s\#((index + 1) % 3)""# : "")}}
        """#
    }
    var (steps, ids, time) = ([String](), [String](), 0.0)
    for index in 0..<14 {
      time += random.number(0.01...0.5)
      let (id, target) = ("c\(index)", ids.suffix(2).randomElement(using: &random))
      let finger =
        #""duration": 0.3, "drag": {"points": [[0, 0], [\#(random.number(-60...60)), 0]], "release": "\#(random.pick(["stay", "snap", "decelerate"]))""#
      var verb: String
      switch (random.integer(0...9), target) {
      case (0, _): verb = #""tap": "it""#
      case (1, _): verb = #"\#(finger), "drives": {"it": "position.x"}, "range": [20, 80]}"#
      case (2, let target?):
        verb = #"\#(finger), "drives": {"\#(target)": "fractionComplete"}, "perPoint": [0.01, 0]}"#
      case (3, let target?):
        verb = #""scrub": "\#(target)", "to": \#(random.number(0...1)), "duration": 0.3"#
      case (4...5, let target?):
        verb = #""\#(random.pick(["pause", "reverse", "continue", "stop"]))": "\#(target)""#
      default:
        verb = random.pick([
          #""set": {"it": {\#(settings())}}"#, #""state": {"it": "s\#(random.integer(0...2))"}"#,
        ])
        verb += #", "id": "\#(id)", "paused": \#(random.chance(0.2)), \#(timing())"#
        ids.append(id)
      }
      steps.append(#"{"at": \#(time), \#(verb)}"#)
    }
    let text = scene(
      layers: #"""
        {"name": "it", "params": {"k": 1}, "size": [20, 20], "cornerRadius": "${4 * k}", "backgroundColor": "red",
         "states": {\#(states.joined(separator: ","))}, "actions": {"*->*": {\#(timing())}},
         "sublayers": [{"frame": [0, 0, "${parent.width / 2}", 5], "backgroundColor": "black"}]}
        """#, #""duration": 8, "timeline": [\#(steps.joined(separator: ","))]"#)
    let file = SceneFile(name: "", bytes: Array(text.utf8))
    return try #require(file.scene, "\(file.diagnostics.map(\.message))")
  }

  /// The largest change across any instant at which something begins or ends.
  private func largestJump(
    in loaded: Scene, of keyPath: String, layer: String = "it", period: Double = .infinity
  ) throws -> (size: Double, time: Double) {
    let changes = loaded.allLayers.map(\.layer.timeline).flatMap {
      [
        $0.modelChangeHistory.changeTimes(), $0.additiveAnimationHistory.changeTimes(),
        $0.animationHistory.changeTimes(), $0.correctionHistory.changeTimes(),
      ].joined()
    }
    let times = Set(loaded.timeline.flatMap { [$0.begin, $0.end] } + changes).filter {
      $0.isFinite && $0 > 0
    }
    return try times.map { time in
      let (before, after) = try (
        loaded.sample(keyPath, of: layer, at: [time - 1e-7]),
        loaded.sample(keyPath, of: layer, at: [time + 1e-7])
      )
      return (
        zip(before, after).map { abs(($0 - $1).remainder(dividingBy: period)) }.max() ?? 0, time
      )
    }.max { $0.0 < $1.0 } ?? (0, 0)
  }

  /// A bounce ends a twentieth of a point from its edge, which a drag passes on to what it drives.
  @Test(arguments: 0..<300)
  func nothingJumps(seed: Int) throws {
    var random = SeededRandom(seed)
    let loaded = try randomScene(&random)
    for keyPath in Self.keyPaths {
      let jump = try largestJump(in: loaded, of: keyPath)
      #expect(
        jump.size < (["position", "size"].contains(keyPath) ? 0.06 : 0.003),
        "\(keyPath) at \(jump.time)")
    }
  }

  @Test(arguments: 0..<50)
  func anInterruptedSpringKeepsItsVelocity(seed: Int) throws {
    var random = SeededRandom(seed)
    let times = (1...4).map { Double($0) * 0.12 + random.number(0...0.1) }
    let steps = ([0] + times).map {
      #"{"at": \#($0), "set": {"it": {"position.x": \#(random.number(50...500))}}, "timing": {"spring": {"duration": \#(random.number(0.6...1)), "bounce": \#(random.number(0...0.6))}}}"#
    }
    let loaded = try load(scripted("", steps.joined(separator: ",")))
    let velocities = try times.map { time in
      let x = try loaded.sample("position.x", at: [time - 1e-6, time, time + 1e-6])
      return (before: (x[1] - x[0]) / 1e-6, after: (x[2] - x[1]) / 1e-6)
    }
    expectClose(velocities.map(\.after), velocities.map(\.before), within: 0.1)
    #expect(velocities[0].before > 50)
  }

  @Test(arguments: 0..<30)
  func aFrameIsTheSameAloneAsInSequence(seed: Int) throws {
    var (random, twin) = (SeededRandom(seed), SeededRandom(seed))
    let (loaded, again) = try (
      randomScene(&random, hasTransitions: true), randomScene(&twin, hasTransitions: true)
    )
    let (display, rasterizer) = (SceneDisplay(loaded), Rasterizer(width: 100, height: 100))
    let wrong = (0..<60).map { Double($0) / 12 }.filter { time in
      rasterizer.draw(
        loaded.viewport.displayList(of: display.displayItems(at: time), over: loaded.background))
      return Picture(rasterizer.canvas) != Picture(again, at: time)
    }
    #expect(wrong == [])
  }

  @Test func theLoaderSwitchesModesAtAnyInstant() throws {
    let text = String(
      decoding: try bytes(ofFile: projectRoot + "/scenes/material-loader.json"), as: UTF8.self)
    let head = try #require(text.split(separator: #""timeline""#).first)
    for instant in 0..<200 {
      let time = 0.11 + Double(instant) * 0.0217
      let steps = [
        (0.1, "spin"), (time, "measure"), (time + 0.05 + Double(instant % 20) * 0.05, "spin"),
        (time + 1.1, "measure"),
      ]
      let loaded = try load(
        head
          + #""timeline": [\#(steps.map { #"{"at": \#($0), "send": {"loader": "\#($1)"}}"# }.joined(separator: ","))]}"#
      )
      #expect(try largestJump(in: loaded, of: "strokeEnd", layer: "arc").size < 1e-4)
      #expect(
        try largestJump(in: loaded, of: "transform.rotation", layer: "arc", period: 2 * .pi).size
          < 1e-4)
      expectClose(
        try loaded.sample("strokeEnd", of: "arc", at: [time + 2])
          + loaded.sample("transform.rotation", of: "arc", at: [time + 2]), [0.3, 0])
    }
  }
}
