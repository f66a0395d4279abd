import AnimRenderKit
import SceneFormat
import Testing

@Suite struct HintTests {
  @Test(
    arguments: GuessedScenes.uiKit + GuessedScenes.swiftUI + GuessedScenes.css
      + GuessedScenes.lottie)
  func oneRoundOfHintsMendsAGuessedScene(json: String) throws {
    let followed = try FollowedHints(in: json)
    #expect(!followed.messages.isEmpty && followed.unfollowed == [])
    #expect(problems(in: followed.text) == [])
  }

  @Test func theMendedCardIsThePictureThatWasMeant() throws {
    let meant = try load(
      """
      {"size": [320, 200], "layers": [{
        "size": [280, 120], "position": [160, 100], "backgroundColor": "#007AFF", "cornerRadius": 16,
        "shadowOpacity": 1, "shadowColor": "rgba(0,0,0,0.3)", "shadowRadius": 6, "shadowOffset": [0, 4],
        "sublayers": [
          {"type": "text", "string": "Hello, world", "fontSize": 24, "fontWeight": 700,
           "foregroundColor": "white", "frame": [20, 20, 200, 40]},
          {"type": "shape", "path": {"oval": [228, 68, 24, 24]}, "fillColor": "white"},
          {"type": "shape", "path": "M20 90 L40 110 L80 70", "strokeColor": "white", "lineWidth": 4,
           "fillColor": null}]}]}
      """)
    let followed = try FollowedHints(in: GuessedScenes.card)
    // The card rocks to and fro, and is level again at this time.
    let picture = Picture(try load(followed.text), at: 1.8)
    #expect(picture.largestDifference(from: Picture(meant)) <= 8)
  }

  @Test func assortedHabitsGetTheirAnswers() throws {
    let followed = try FollowedHints(in: GuessedScenes.assorted)
    let answers = [
      #""size": [50, 50]"#, #""backgroundColor"?"#, #""shadowOpacity""#, #""fillColor": null"#,
      #""monospace"?"#, #""minimumScaleFactor""#, #""timing": {"spring": {"mass": 1,"#,
      #""keyPath": "position.y""#, #""timing": {"spring": "#,
    ]
    #expect(followed.messages.count == answers.count)
    for (message, answer) in zip(followed.messages, answers) { #expect(message.contains(answer)) }
    #expect(problems(in: followed.text) == [])
  }

  @Test(arguments: [
    #"""
    "initial": {"x": 10, "opacity": 0}, "animate": {"x": 50, "opacity": 1},
    "transition": {"duration": 2, "delay": 1, "ease": "linear"}
    """#,
    #"""
    "animate": {"x": [10, 50], "opacity": [0, 1]}, "transition": {"duration": 2, "delay": 1}
    """#,
    #"""
    "animations": [{"from": {"x": 10, "opacity": 0}, "to": {"x": "+=40", "opacity": 1},
    "duration": 2, "delay": 1, "ease": "none"}]
    """#,
    #"""
    "alpha": 0, "translateX": 10, "animations": [{"withDuration": 2, "delay": 1,
    "options": [".curveLinear"], "animations": {"alpha": 1, "transform": {"translateX": 50}}}]
    """#,
    #"""
    "animations": [{"duration": "2000ms", "delay": 1000, "keyframes": [
    {"transform": "translateX(10px)", "opacity": 0}, {"transform": "translateX(15px)", "opacity": 0.125},
    {"transform": "translateX(20px)", "opacity": 0.25, "offset": 0.25},
    {"transform": "translateX(50px)", "opacity": 1}]}]
    """#,
    #"""
    "animations": [{"keyframes": {"translateX": [10, 50], "opacity": [0, 1]},
    "animation": ".linear(duration: 2).delay(1)"}]
    """#,
  ])
  func eachToolsWayToSlideAndFadeInBecomesTheSameMotion(keys: String) throws {
    let guess = scene(layers: #"{"name": "it", "backgroundColor": "red", \#(keys)}"#)
    let mended = try load(FollowedHints(in: guess).text)
    let times = [0.5, 1.25, 2, 3.5]
    expectClose(try mended.sample("transform.translation.x", at: times), [10, 15, 30, 50])
    expectClose(try mended.sample("opacity", at: times), [0, 0.125, 0.5, 1])
  }

  @Test func aSpringForSeveralPropertiesMovesEachAsItWouldAlone() throws {
    let guess =
      #""animate": {"x": 50, "opacity": 0}, "transition": {"stiffness": 200, "damping": 9}"#
    let alone = #"""
      "animations": [{"keyPath": "transform.translation.x", "to": 50,
      "timing": {"spring": {"stiffness": 200, "damping": 9}}}]
      """#
    let mended = try load(FollowedHints(in: scene(layers: #"{"name": "it", \#(guess)}"#)).text)
    let times = [0.05, 0.23, 0.6, 3]
    expectClose(
      try mended.sample("transform.translation.x", at: times),
      try sample("transform.translation.x", at: times, of: alone), within: 1e-6)
  }

  @Test(arguments: [
    (#""backgroundColor": "red""#, [255, 0, 0, 255]),
    (#""bg": "blue", "borderColor": "red", "borderWidth": 6"#, [0, 0, 255, 255]),
    (#""strokeColor": "red", "lineWidth": 6"#, [255, 255, 255, 255]),
  ])
  func aCircleIsRoundAndIsFilledOnlyIfThatWasAsked(paint: String, middle: [Int]) throws {
    let guess = scene(layers: #"{"type": "circle", "size": [60, 60], \#(paint)}"#)
    let picture = Picture(try load(FollowedHints(in: guess).text))
    #expect(picture[50, 50] == middle && picture[50, 21] == [255, 0, 0, 255])
    #expect(picture[22, 22] == [255, 255, 255, 255])
  }

  @Test(arguments: [
    (
      #""animations": [{"keyPath": "scale", "from": [0, 0], "to": [100, 40], "duration": 2}]"#,
      [0.5, 0.2]
    ),
    (
      #""animations": [{"keyPath": "scale", "from": [0, 0, 100], "to": [40, 40, 100], "duration": 2}]"#,
      [0.2, 0.2]
    ),
    (
      #""animate": {"scaleX": [0, 1, 2], "scaleY": [0, 2, 4]}, "transition": {"duration": 5, "times": [0, 0.2, 1]}"#,
      [1, 2]
    ),
    (
      #""animations": [{"keyframes": [{"opacity": 0}, {"opacity": 1, "scale": 3}, {"opacity": 0, "scale": 1}], "duration": 2}]"#,
      [3, 3]
    ),
  ])
  func aScaleLeavesTheRotationAlone(keys: String, scaleAfterASecond: [Double]) throws {
    let guess = scene(layers: #"{"name": "it", "transform.rotation": 0.5, \#(keys)}"#)
    let mended = try load(FollowedHints(in: guess).text)
    let parts = try ["scale.x", "scale.y", "rotation"].flatMap {
      try mended.sample("transform." + $0, at: [1])
    }
    expectClose(parts, scaleAfterASecond + [0.5])
  }

  @Test(arguments: [
    #""actions": {"transform": {"from": {"scale": 0.5}, "to": {"scale": 1}, ▸"duraton": 1}}"#,
    #""params": {"s": "a"}, "animations": [{"keyPath": "params.s", "to": "+=5", ▸"duraton": 1}]"#,
    #""type": "text", "animations": [{"keyPath": "string", "to": "+=5", ▸"duraton": 1}]"#,
  ])
  func whatOnlyLooksLikeAHabitIsLeftAlone(marked: String) {
    expectOne(in: scene(layers: "{\(marked)}"), saying: #""duration""#)
    #expect(
      problems(in: scene(layers: "{\(marked.replacing(#"▸"duraton"#, with: #""duration"#))}")) == []
    )
  }

  @Test func aRectangleIsAPlainLayer() throws {
    let guess = scene(layers: #"{"type": "rect", "width": 50, "height": 50, "color": "red"}"#)
    let picture = Picture(try load(FollowedHints(in: guess).text))
    #expect(picture[26, 26] == [255, 0, 0, 255] && picture[24, 24] == [255, 255, 255, 255])
  }

  @Test(arguments: [
    (#""type": "text", ▸"color": "red""#, #""foregroundColor"?"#),
    (#""type": "shape", ▸"color": "red""#, #""fillColor"?"#),
    (#"▸"color": "red""#, #""backgroundColor"?"#),
    (#""type": "text", "style": {▸"color": "red"}"#, #""foregroundColor"?"#),
    (#""type": "text", "string": [{▸"text": "a"}]"#, #""string"?"#),
    (#"▸"rotate": 5"#, #"write "transform.rotation": "5deg""#),
    (#"▸"rotation": 1.57"#, #"write "transform.rotation": "1.57rad""#),
    (#"▸"delay": 200"#, #"write "beginTime": "200ms""#),
    (#"▸"x": 1, "y": 2, "width": 3, "height": 4"#, #"with "frame": [1, 2, 3, 4]"#),
    (#""backgroundColor": ▸[255, 0, 0]"#, #""backgroundColor": "rgb(255 0 0)""#),
    (#"▸"boxShadow": "0 4px 6px -1px black""#, "a shadow has no spread"),
    (#""type": "text", "font": ▸"Menlo-Bold""#, #""font": "monospace", "fontWeight": "bold""#),
    (
      #""type": ▸"star", "points": 4, "innerRadius": 10, "outerRadius": 20"#,
      #""M20 0 L27.1 12.9 L40 20 L27.1 27.1 L20 40 "#
    ),
    (#""sublayerTransform": ▸{"m34": -0.002}"#, #"{"perspective": 500}"#),
    (#""animations": [{"keyPath": "opacity", "to": ▸[1, 0.5, 1]}]"#, #""values": [1, 0.5, 1]"#),
    (
      #""animations": [{"keyPath": "opacity", "values": [0, 1], "timings": ▸["easeOutQuad"]}]"#,
      #""timings": [[0.5, 1, 0.89, 1]]"#
    ),
    (#""animations": [{"keyPath": ▸"scale", "from": 40, "to": 100}]"#, #""from": 0.4, "to": 1"#),
    (
      #""animations": [{"keyPath": ▸"rotate", "values": [0, 7.5, 90]}]"#,
      #"[0, "7.5deg", "90deg"]"#
    ),
    (
      #""animations": [{"keyPath": "opacity", ▸"keyframes": [{"frame": 0, "value": 0}, {"frame": 9, "value": 1}]}]"#,
      #"also give a "duration""#
    ),
    (#"▸"background": "linear-gradient(red, transparent)""#, #"["red", [1, 0, 0, 0]]"#),
    (#"▸"text": "3""#, #""size": "fit""#),
    (#""animations": [{"keyPath": ▸"rotate", "from": -10, "to": 12.5}]"#, #""to": "12.5deg""#),
    (#""animations": [{"keyPath": "transform.scale", "to": ▸[2, 2]}]"#, #"write "to": 2"#),
    (#""animations": [{"keyPath": "transform.rotation", "to": ▸"+=360"}]"#, #""by": "360deg""#),
    (
      #""animations": [{"keyPath": "opacity", "to": 0, ▸"iterations": 2, "direction": "alternate"}]"#,
      #""repeatCount": 1, "autoreverses": true"#
    ),
    (
      #""animations": [{"keyPath": "opacity", "to": 0, "timing": ▸".spring()"}]"#,
      #"{"response": 0.5}"#
    ),
    (
      #"▸"background": "linear-gradient(red, transparent, blue)""#,
      #"[1, 0, 0, 0], [0, 0, 1, 0], "blue"], "locations": [0, 0.5, 0.5, 1]"#
    ),
    (#""actions": {"opacity": {▸"options": [".curveEaseIn"]}}"#, #""timing": "easeIn""#),
    (#""animations": [{"keyPath": "opacity", "to": 0, ▸"repeat": 2}]"#, "add 1 to a count"),
    (#""padding": ▸"1px 2px 3px 4px""#, #""padding": [1, 4, 3, 2]"#),
    (#""frame": [0, 0, 9, 9], "animations": [{"keyPath": ▸"y", "to": 1}]"#, #""frame.origin.y""#),
  ])
  func hintsFitTheLayerAndItsUnits(marked: String, words: String) {
    expectOne(in: scene(layers: "{\(marked)}"), saying: words)
  }

  @Test(arguments: [
    #""elevation": 2"#, #""opacity": 1, "opacity2": 1"#, #""cursor": "pointer""#,
    #""borderStyle": "dashed""#,
    #""strokeLinecap": "round""#,
    #""type": "text", "foregroundColor": "red", "color": "blue""#, #""backgroundColor": "brand""#,
    #""type": "text", "font": "Zapfino""#, #""animations": [{"keyPath": "wobble", "to": 1}]"#,
  ])
  func withoutAGoodGuessThereIsNone(keys: String) {
    let found = problems(in: scene(layers: "{\(keys)}"))
    #expect(
      found.count == 1 && !found[0].contains("did you mean") && !found[0].contains("write"),
      "\(found)")
  }

  @Test(arguments: [
    #""children": [{"opacity": true}]"#, #""sublayres": [{"opacity": true}]"#,
    #""animation": {"keyPath": "opacity", "to": true}"#, #""type": "shap", "lineWidth": true"#,
    #""type": "widget", "sublayers": [{"opacity": true}]"#, #""alpha": true"#,
    #""animations": [{"property": "opacity", "to": true}]"#,
  ])
  func readingGoesOnInsideAMistake(keys: String) {
    let found = problems(in: scene(layers: "{\(keys)}"))
    #expect(found.count == 2 && found[1].hasSuffix("must be a number, not true"), "\(found)")
  }

  @Test(arguments: [#""repeats": 0"#, #""alpha": 1"#, #""type": "rect""#])
  func aHabitIsNeverAccepted(keys: String) {
    #expect(SceneFile(name: "", bytes: Array(scene(layers: "{\(keys)}").utf8)).scene == nil)
  }

  @Test func aValueThatIsNeverReadIsNoMistake() {
    let style = #""style": {"backgroundColor": "none", "position": {"x": 1, "y": 2}}"#
    #expect(
      problems(in: scene(layers: #"{\#(style), "backgroundColor": "red", "frame": [0, 0, 9, 9]}"#))
        == [])
  }

  // MARK: Warnings

  private static let fade = #""keyPath": "opacity", "to": 0"#

  @Test(arguments: [
    (
      scene(layers: #"{"shadowColor": ▸"black", "shadowRadius": 12, "shadowOffset": [0, 4]}"#),
      #"add "shadowOpacity""#
    ),
    (scene(layers: "", #""duration": ▸3000"#), #""3000ms""#),
    (scene(layers: "", #""duration": ▸3000, "timeline": [{"at": 100}]"#), #""3000ms""#),
    (scene(layers: #"{"animations": [{\#(fade), "duration": ▸300}]}"#), #""300ms""#),
    (
      scene(layers: #"{"animations": [{\#(fade), "beginTime": ▸200}]}"#, #""duration": 2"#),
      #""200ms""#
    ),
    (scripted("", #"{"set": {"it": {"opacity": 0}}, "duration": ▸500}"#), #""500ms""#),
    (
      scene(layers: #"{"type": "text", "string": "a", "fontSize": 20, "lineHeight": ▸1.4}"#),
      "write 28"
    ),
    (
      scene(
        layers:
          #"{"opacity": 0, "animations": [{"keyPath": "opacity", "values": [1, 0], "beginTime": ▸1}]}"#
      ),
      #""fillMode": "forwards""#
    ),
    (scene(layers: #"{"transform.rotation": ▸-10}"#), #""-10deg""#),
    (
      scene(layers: #"{"animations": [{"keyPath": "opacity", "from": 0, "to": ▸80}]}"#), "write 0.8"
    ),
    (
      scene(layers: #"{"type": "text", "string": "a", "position": ▸[50, 20]}"#),
      #"add "size": "fit""#
    ),
  ])
  func whatIsSurelyNotMeantIsAWarning(marked: String, words: String) {
    expectOne(in: marked, saying: words, severity: "warning")
  }

  @Test(arguments: [
    scene(layers: #"{"shadowRadius": 9, "shadowOpacity": 0}"#),
    scene(layers: #"{"shadowRadius": 9, "shadowOpacity": "${a}"}"#, #""params": {"a": 0}"#),
    scene(layers: #"{"shadowRadius": 9, "animations": [{"keyPath": "shadowOpacity", "to": 1}]}"#),
    scripted(#""shadowRadius": 9"#, #"{"set": {"it": {"shadowOpacity": 1}}}"#),
    scripted(
      #""shadowRadius": 9, "states": {"a": {}, "b": {"set": {"self": {"shadowOpacity": 1}}}}"#, ""),
    scene(layers: "", #""duration": "3000s""#), scene(layers: "", #""duration": 300"#),
    scene(layers: #"{"animations": [{\#(fade), "duration": 300}]}"#, #""duration": 300"#),
    scene(layers: #"{"animations": [{\#(fade), "duration": 3600}]}"#, #""duration": 2"#),
    scene(layers: #"{"animations": [{\#(fade), "beginTime": 120}]}"#),
    scene(layers: #"{"transform.rotation": "90rad"}"#),
    scene(layers: #"{"transform.rotation": 6}"#),
    scene(layers: #"{"type": "text", "string": "a", "position": [50, 20], "size": "fit"}"#),
  ])
  func whatMayBeMeantIsNone(json: String) { #expect(problems(in: json) == []) }

  @Test func anErrorElsewhereDoesNotHideAStepsShadow() {
    let json = scripted(
      #""shadowRadius": 9, ▸"alpha": 1"#, #"{"set": {"it": {"shadowOpacity": 1}}}"#)
    expectOne(in: json, saying: #""opacity""#)
  }

  @Test func aGeneratedSceneHasNoOversights() {
    var overrides = SceneOverrides()
    overrides.isGenerated = true
    let json = scene(
      layers: #"{"shadowRadius": 9, "animations": [{\#(Self.fade), "duration": 300}]}"#)
    #expect(SceneFile(name: "", bytes: Array(json.utf8), overrides: overrides).diagnostics.isEmpty)
  }
}
