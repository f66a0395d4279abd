import Testing

@Suite struct StillTests {
  @Test func alphaIsStraight() throws {
    let folder = try Folder(
      scene: scene(
        layers: #"{"size": [51, 51], "backgroundColor": [1, 1, 1, 0.5]}"#, #""background": "clear""#
      ))
    try folder.check("animrender scene.json -o a.png")
    let (png, raw) = try (folder.decoded("a.png"), folder.rendered())
    #expect(png == raw)
    #expect([png[0][50, 50], png[0][0, 0]] == [[255, 255, 255, 128], [0, 0, 0, 0]])
  }

  @Test func stillsAndRangesEqualTheFullRender() throws {
    let folder = try Folder()
    try folder.check(#"cp "$PROJECT/scenes/spinner.json" scene.json"#)
    let full = try folder.rendered(width: 120, height: 120)
    #expect(full.count == 84 && full[15] != full[16])
    try folder.check("animrender scene.json -o zero.png -o 'all/%04d.png'")
    try folder.check("animrender scene.json -o still.png --time 250ms")
    try folder.check("animrender scene.json -o 'part/100%_%d.png' --frames 9-10")
    #expect(try folder.decoded("all/%04d.png", width: 120, height: 120) == full)
    #expect(try folder.rendered("--frames 30-41", width: 120, height: 120) == Array(full[30...41]))
    #expect(
      try folder.contents.filter { $0.hasPrefix("part/") } == [
        "part/100%_10.png", "part/100%_9.png",
      ])
    try folder.check(
      "cmp zero.png all/0000.png && cmp still.png all/0015.png && cmp part/100%_9.png all/0009.png")
  }
}
