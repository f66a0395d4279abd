import AnimRenderKit
import Testing

/// Expressions follow their params outside the plain properties of a layer too.
@Suite struct LiveValueTests {
  /// p40 is p0 + 40, the width is that, and q20 is the width + 20. An animation adds 5t to p20 on the way.
  @Test func aLongChainMayRunThroughParamsAndTheSize() throws {
    let p = (1...40).map { #""p\#($0)": "${p\#($0 - 1) + 1}""# }
    let q = (1...20).map { #""q\#($0)": "${q\#($0 - 1) + 1}""# }
    let keys = #"""
      "params": {"p0": 0, "q0": "${self.width}", \#((p + q).reversed().joined(separator: ","))},
      "size": ["${p40}", "${q10}"], "cornerRadius": "${self.height}", "zPosition": "${q20 + self.cornerRadius}",
      "animations": [{"keyPath": "params.p0", "to": 10, "duration": 1}, {"keyPath": "params.p20", "by": 5, "duration": 1}]
      """#
    expectClose(try sample("zPosition", at: [0, 0.5, 1], of: keys), [110, 125, 140])
  }

  private static let rising = #""animations": [{"keyPath": "params.f", "to": 1, "duration": 1}]"#
  private static let flipbook = scene(
    layers: #"{"type": "image", "params": {"f": 0}, "contents": "f${round(f)}.png", \#(rising)}"#)

  private func folder(scene: String) throws -> Folder {
    let folder = try Folder(scene: scene)
    for (name, color) in [("f0.png", [255, 0, 0]), ("f1.png", [0, 0, 255])] as [(String, [UInt8])] {
      try folder.write(bytes: PNGFile.bytes(row: color, width: 1, colorType: 2), to: name)
    }
    return folder
  }

  @Test func anImagesNameFollowsItsParams() throws {
    let frames = try folder(scene: Self.flipbook).rendered("--fps 4 --duration 1 -j 2")
    #expect(frames.map { $0[50, 50][2] } == [0, 0, 255, 255])
  }

  @Test func aLaterImageIsAnInputLikeTheFirst() throws {
    let folder = try folder(scene: Self.flipbook)
    #expect(try folder.run("animrender scene.json -o f1.png").errors.contains("reads f1.png"))
    let outcome = try folder.run("rm f1.png; animrender validate scene.json")
    #expect(
      outcome.status == 1 && outcome.errors.contains(#"at 0.5 s, cannot use the image "f1.png""#))
  }

  /// The scene's only frame shows the first image.
  @Test(arguments: ["--time 2", "--motion-blur 4"])
  func anImageThatIsMissingBetweenFramesIsAnErrorToo(option: String) throws {
    let outcome = try folder(scene: Self.flipbook).run(
      "rm f1.png; animrender scene.json --fps 1 --duration 1 -o a.png \(option)")
    #expect(outcome.status == 1 && outcome.errors.contains(#"cannot use the image "f1.png""#))
  }

  @Test func aCharacterThatATextComesToIsChecked() {
    let layer =
      #"{"type": "text", "params": {"f": 0}, "string": "${f > 0.5 ? '\u0378' : 'a'}", \#(Self.rising)}"#
    let found = problems(in: scene(layers: layer))
    #expect(
      found.count == 1 && found[0].contains("warning: no installed font has")
        && found[0].contains("U+0378"))
  }

  @Test func aBackgroundMayBecomeClear() throws {
    let step = #"{"at": 1, "set": {"scene": {"params.tint": "clear"}}, "animated": false}"#
    let folder = try Folder(
      scene: scene(
        layers: "", #""params": {"tint": "red"}, "background": "${tint}", "timeline": [\#(step)]"#))
    #expect(try folder.rendered("--fps 1").map { $0[5, 5] } == [[255, 0, 0, 255], [0, 0, 0, 0]])
  }

  /// The first name is relative to the working folder, and the second to the scene.
  @Test func aStepCanNameAnotherImage() throws {
    let folder = try folder(
      scene: scene(
        layers: #"{"type": "image", "contents": "${photo}"}"#,
        #""params": {"photo": ""}, "timeline": [{"at": 1, "set": {"scene": {"params.photo": "f1.png"}}}]"#
      ))
    let frames = try folder.frames(
      from: "mkdir a; cd a; mv ../f0.png own.png; "
        + "animrender ../scene.json --set photo=own.png --fps 0.5 -o - --format rgba",
      width: 100, height: 100)
    #expect(frames.map { $0[50, 50] } == [[255, 0, 0, 255], [0, 0, 255, 255]])
  }

  @Test func aFontFollowsItsParams() throws {
    func picture(font: String, at time: Double = 0) throws -> Picture {
      let layer = #""type": "text", "string": "ill", "params": {"f": 0}, \#(Self.rising)"#
      return Picture(try load(scene(layers: #"{\#(layer), "font": "\#(font)"}"#)), at: time)
    }
    let choice = "${f > 0.5 ? 'monospace' : 'system'}"
    #expect(try picture(font: choice) == picture(font: "system"))
    #expect(try picture(font: choice, at: 1) == picture(font: "monospace"))
    #expect(try picture(font: "system") != picture(font: "monospace"))
  }

  @Test func theBackgroundFollowsItsParams() throws {
    let step = #"{"set": {"scene": {"params.tint": "blue"}}, "duration": 1, "timing": "linear"}"#
    let folder = try Folder(
      scene: scene(
        layers: "", #""params": {"tint": "red"}, "background": "${tint}", "timeline": [\#(step)]"#))
    let expected = [[255, 0, 0, 255], [128, 0, 128, 255], [0, 0, 255, 255]]
    #expect(try folder.rendered("--fps 2 --duration 1.5").map { $0[5, 5] } == expected)
    try folder.check("animrender scene.json --fps 2 --duration 1.5")
    #expect(try folder.decoded("scene.gif").map { $0[5, 5] } == expected)
  }

  /// Each particle is one pixel, and they fly apart. At a rate that rises to 40, 20 are born in a second.
  @Test func aCellFollowsItsParams() throws {
    let cell = #"""
      {"birthRate": "${40 * f}", "lifetime": 9, "velocity": 90,
       "contents": {"size": [1, 1], "backgroundColor": "black"}}
      """#
    let emitter = #"""
      {"type": "emitter", "emitterPosition": [2, 50], "params": {"f": 0}, \#(Self.rising),
       "emitterCells": [\#(cell)]}
      """#
    let picture = Picture(try load(scene(layers: emitter, onClear)), at: 1.01)
    expectClose([picture.area], [20], within: 1)
  }
}
