import Testing

/// `animrender check`.
@Suite struct CheckTests {
  /// What it reports of a scene of 200 by 200 points that lasts two seconds.
  private func report(_ layers: String, _ keys: String = #""loop": false"#, options: String = "")
    throws -> (lines: [Substring], status: Int32)
  {
    let folder = try Folder(
      scene: #"{"size": [200, 200], "duration": 2, "layers": [\#(layers)], \#(keys)}"#)
    let outcome = try folder.run("animrender check scene.json " + options)
    return (outcome.errors.split(separator: "\n").dropLast(), outcome.status)
  }

  private static func text(_ string: String, at x: Int = 20, _ y: Int = 20, _ keys: String = "")
    -> String
  {
    #"{"type": "text", "string": "\#(string)", "size": "fit", "anchorPoint": [0, 0], "position": [\#(x), \#(y)], \#(keys)}"#
  }

  private static func change(_ keyPath: String, to value: String, at time: Double = 1) -> String {
    #""animations": [{"keyPath": "\#(keyPath)", "to": \#(value), "beginTime": \#(time), "duration": 0.001}]"#
  }

  private static func blinking(hertz: Double, _ keys: String = #""backgroundColor": "black""#)
    -> String
  {
    """
    {"name": "lamp", \(keys), "animations": [{"keyPath": "opacity", "values": [1, 0], "calculationMode": "discrete",
      "duration": \(1 / hertz), "repeatCount": "infinite"}]}
    """
  }

  /// The ratios are those of WCAG 2's formula, rounded down: 1.606, 1.074 and 1.
  @Test(arguments: [
    (text("Hello", at: 20, 20, ##""foregroundColor": "#ccc""##), "at 0 s", "1.6:1"),
    (text("Hello", at: 20, 20, #""opacity": 0.2"#), "at 0 s", "1.6:1"),
    (text("Hello", at: 20, 20, #""foregroundColor": "white""#), "at 0 s", " 1:1"),
    (
      ##"{"backgroundColor": "navy", \##(change("backgroundColor", to: #""yellow""#, at: 0.9))}, "##
        + text("Hello", at: 20, 20, #""foregroundColor": "white""#), "at 1 s", " 1:1"
    ),
    (text("Hello there", at: 160), "at 0 s", "outside the canvas"),
    (
      text(
        "Floats about", at: 160, 20,
        #""animations": [{"keyPath": "position.y", "by": 16, "duration": 2}]"#),
      "at 0 s", "outside the canvas"
    ),
    (text("Behind") + #", {"backgroundColor": "navy"}"#, "at 0 s", "100% of the text"),
    (
      #"{"type": "text", "string": ["You accept the ", {"string": "terms", "foregroundColor": "white"}]}"#,
      "at 0 s", " 1:1"
    ),
    (
      #"{"frame": [0, 0, 80, 80], "sublayers": [\#(blinking(hertz: 5))]}, "#
        + #"{"frame": [100, 0, 80, 80], "timeOffset": 0.1, "sublayers": [\#(blinking(hertz: 5))]}"#,
      "at 0.7 s", "flashed"
    ),
    (
      #"{"name": "card", "frame": [0, 0, 120, 60], "masksToBounds": true, "sublayers": [\#(text("Hello", at: 20, 20, change("position.x", to: "100", at: 0.9)))]}"#,
      "at 1 s", #"cut off by "card""#
    ),
    (
      text("Hello there") + #", {"frame": [60, 0, 90, 60], "backgroundColor": "red"}"#, "at 0 s",
      "covered"
    ),
    (
      text("Hello", at: 20, 20, #""name": "title""#) + ", "
        + text("World", at: 30, 90, change("position.y", to: "24", at: 0.9)),
      "at 1 s", #"the text "Hello" of "title" overlaps the text "World""#
    ),
    (blinking(hertz: 4), "at 0.88 s", #""lamp" has flashed"#),
    // Red and this grey have the same luminance.
    (
      ##"{"backgroundColor": "#7f7f7f"}, "## + blinking(hertz: 5, #""backgroundColor": "red""#),
      "at 0.7 s", "flashed"
    ),
  ])
  func aFaultIsReportedWithItsTime(layers: String, time: String, words: String) throws {
    let (lines, status) = try report(layers)
    #expect(status == 1)
    #expect(
      lines.count == 1 && lines[0].contains("warning: " + time) && lines[0].contains(words),
      "\(lines)")
  }

  @Test(arguments: [
    text("Hello", at: 20, 20, #""foregroundColor": "secondaryLabel""#),
    text(
      "Fades in", at: 20, 20, #""animations": [{"keyPath": "opacity", "from": 0, "duration": 1.9}]"#
    ),
    text(
      "Slides in", at: 20, 20,
      #""animations": [{"keyPath": "position.x", "from": -60, "duration": 1.5}]"#),
    text("Old", at: 20, 20, #""animations": [{"keyPath": "opacity", "to": 0, "duration": 2}]"#)
      + ", "
      + text(
        "New", at: 20, 20, #""animations": [{"keyPath": "opacity", "from": 0, "duration": 2}]"#),
    text("Shadow", at: 21, 21, ##""foregroundColor": "#ddd""##) + ", " + text("Shadow"),
    text("Dimmed") + ##", {"backgroundColor": "#000d"}"##,
    text("Covered later") + #", {"backgroundColor": "white", "beginTime": 0.6}"#,
    #"{"frame": [0, 0, 200, 60], "anchorPoint": [0, 0], "masksToBounds": true, "sublayers": [\#(text("Slowly revealed"))], "animations": [{"keyPath": "size.width", "from": 0, "duration": 2}]}"#,
    text("Outline", at: 21, 21) + ", "
      + text("Outline", at: 20, 20, #""foregroundColor": "white""#),
    text("Above") + ", " + text("Below", at: 20, 37),
    #"{"type": "stack", "size": "fill", "sublayers": [{"repeat": 20, "type": "text", "string": "Row"}], \#(change("bounds.origin.y", to: "30"))}"#,
    #"{"type": "text", "string": [{"string": "Marked", "backgroundColor": "yellow"}]}"#,
    text("🙂"),
    blinking(hertz: 3),
    spinner(period: 0.4, thickness: 70),
    blinking(hertz: 8, #""size": [20, 20], "backgroundColor": "black""#),
    blinking(hertz: 8, ##""backgroundColor": "#f6f6f6""##),
  ])
  func whatIsUsualIsNotReported(layers: String) throws {
    let (lines, status) = try report(layers)
    #expect(lines == [] && status == 0)
  }

  private static func spinner(period: Double, turn: Int = 360, thickness: Int = 10) -> String {
    """
    {"name": "blade", "size": [120, \(thickness)], "backgroundColor": "black", "animations": [
      {"keyPath": "transform.rotation", "to": "\(turn)deg", "duration": \(period), "repeatCount": "infinite"}]}
    """
  }

  @Test func aLoopThatIsCutInMidMotionJumps() throws {
    let (lines, status) = try report(Self.spinner(period: 1.6), "")
    #expect(status == 1 && lines.count == 1)
    #expect(lines.first?.contains(#"at 1.98 s, "blade" is still changing"#) == true)
    #expect(try report(Self.spinner(period: 1.6)).lines == [])
    #expect(
      try report(Self.spinner(period: 1.6), "", options: "--ignore Seam,contrast").status == 0)
    let allOthers = "--ignore flashing,contrast,clipped,overlap"
    #expect(try report(Self.spinner(period: 1.6), "", options: allOthers).lines == lines)
  }

  @Test func particlesThatVanishAtTheSeamJump() throws {
    let snow = """
      {"name": "snow", "type": "emitter", "emitterShape": "line", "emitterPosition": [100, 0], "emitterSize": [200, 0],
       "emitterCells": [{"birthRate": 20, "lifetime": 3, "velocity": 200, "emissionLongitude": "180deg",
         "contents": {"size": [4, 4], "backgroundColor": "blue"}}]}
      """
    #expect(try report(snow, "").lines.first?.contains(#""snow" is still changing"#) == true)
  }

  /// A blade looks the same after half a turn.
  @Test(arguments: [spinner(period: 1), spinner(period: 2, turn: 180), blinking(hertz: 1)])
  func aSeamlessLoopDoesNot(layer: String) throws {
    #expect(try report(layer, "").lines == [])
  }

  @Test func whatIsOftenMeantIsOnlyANote() throws {
    let layers = """
      {"backgroundColor": "systemGreen"}, \(Self.text("Paid", at: 20, 20, #""foregroundColor": "white""#)),
      {"size": [30, 30], "backgroundColor": "black", "animations": [{"keyPath": "position.x", "to": 180}]}
      """
    let (lines, status) = try report(layers, "")
    #expect(
      status == 0 && lines.count == 2 && lines.allSatisfy { $0.contains(": note: ") }, "\(lines)")
  }

  @Test func aPlaceholderIsOnlyANote() throws {
    let (lines, status) = try report(
      Self.text("Search", at: 20, 20, #""foregroundColor": "placeholderText""#))
    #expect(status == 0 && lines.count == 1)
  }

  @Test func aShortLoopFlashesAcrossItsSeam() throws {
    let found = try report(Self.blinking(hertz: 5), "", options: "--duration 0.2")
    #expect(found.lines.count == 1 && found.lines[0].hasSuffix("[flashing]"))
  }

  @Test func findingsArePrintedAsJSON() throws {
    let folder = try Folder(
      scene: scene(layers: Self.text("Hi", at: 0, 0, #""name": "a", "opacity": 0.1"#)))
    let output = try folder.run("animrender check scene.json --json").output
    let finding =
      #"{"file": "scene.json", "row": null, "kind": "contrast", "severity": "warning", "layer": "a", "time": 0,"#
    #expect(output.hasPrefix(#"{"ok": false, "findings": ["# + finding))
  }
}
