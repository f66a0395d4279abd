import Testing

@Suite struct OverflowTests {
  private func label(_ keys: String) -> String {
    #"{"name": "it", \#(typewriter), "string": "HHHH HHHH", \#(keys)}"#
  }

  @Test(arguments: [
    (#""size": [100, 30]"#, #"the text of "it" is 8 points too wide for its bounds"#),
    (#""size": [60, 30], "wrapped": true"#, "is 22.8 points too tall"),
    (#""size": "fit", "maxWidth": 50, "minimumScaleFactor": 0.5"#, "is 4 points too wide"),
    (#""size": [200, 10], "truncationMode": "end""#, "is 16.4 points too tall"),
    (#""size": [110, 30], "padding": [5, 0]"#, "is 8 points too wide"),
  ])
  func textThatDoesNotFitIsAWarning(keys: String, words: String) {
    let found = problems(in: scene(layers: label(keys)))
    #expect(
      found.count == 1 && found[0].contains("warning: ") && found[0].contains(words), "\(found)")
  }

  @Test(arguments: [
    #""size": [108, 26.4]"#, #""size": [100, 30], "truncationMode": "end""#,
    #""size": [60, 30], "minimumScaleFactor": 0.5"#, #""size": [0, 0], "alignmentMode": "center""#,
    #""size": [108, 22]"#, #""size": [50, 30], "hidden": true"#,
    #""size": [110, 30], "animations": [{"keyPath": "size.width", "from": 20, "timing": "bouncy"}]"#,
  ])
  func otherTextIsNot(keys: String) {
    #expect(problems(in: scene(layers: label(keys))) == [])
  }

  @Test func aLaterStringAndAStackThatIsTooNarrowAreFound() {
    let retyped =
      #""timeline": [{"at": 1, "set": {"it": {"string": "HHHHHHHHHHH"}}}, {"at": 2, "set": {"it": {"string": "H"}}}]"#
    let later = problems(in: scene(layers: label(#""size": [120, 30]"#), retyped))
    #expect(later.count == 1 && later[0].contains("12 points too wide"))
    let squeezed = problems(in: stackScene(#""size.width": 100"#, label("")))
    #expect(
      squeezed.count == 1 && squeezed[0].contains(#"8 points too wide for the stack "stack""#))
  }

  @Test(
    arguments: [
      (
        #""type": "stack", "size": [60, 30]"#, #""wrapped": true"#,
        #"22.8 points too tall for the stack "button""#
      ),
      (
        #""size": [100, 30], "backgroundColor": "red""#, #""size": "fit""#,
        #"8 points too wide for the layer "button""#
      ),
      (
        #""size": "fit", "maxWidth": 100, "borderWidth": 1"#, #""size": "fit""#, "8 points too wide"
      ),
      (#""size": [100, 30]"#, #""size": "fit""#, nil),
      (
        #""size": [100, 30], "masksToBounds": true"#,
        #""size": "fit", "animations": [{"keyPath": "position.x", "by": -50}]"#, nil
      ),
    ] as [(String, String, String?)])
  func aButtonMustHoldItsLabel(button: String, keys: String, words: String?) {
    let found = problems(
      in: scene(layers: #"{"name": "button", \#(button), "sublayers": [\#(label(keys))]}"#))
    #expect(
      found.count == (words == nil ? 0 : 1) && found.allSatisfy { $0.contains(words ?? "") },
      "\(found)")
  }

  @Test func theRowOfDataIsNamedAndFailsAStrictRun() throws {
    let layer =
      #"{"name": "it", \#(typewriter), "params": {"own": "${words}"}, "string": "${own}"}"#
    let folder = try Folder(files: [
      "scene.json": scene(layers: layer, #""params": {"words": ""}"#),
      "rows.csv": "words\nHH\nHHHHHHHHHH\n",
    ])
    let outcome = try folder.run(
      "animrender scene.json --data rows.csv -o 'out/{words}.png' --strict")
    #expect(outcome.status == 1)
    #expect(
      outcome.errors.contains(#"in row 2 of "rows.csv", the text of "it" is 20 points too wide"#))
    #expect(try folder.files(in: "out") == ["HH.png"])
  }

  @Test func thePurchaseButtonFitsInEachOfItsLanguages() throws {
    let folder = try Folder()
    try folder.check(
      #"animrender "$PROJECT/scenes/purchase.json" --data "$PROJECT/scenes/purchase.csv" --strict -q -o 'out/{language}.png'"#
    )
    #expect(try folder.files(in: "out").count == 10)
  }
}
