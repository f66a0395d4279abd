import Testing

/// `--data` for the commands that review a scene, and the rows in their messages.
@Suite struct RowReviewTests {
  private func folder(rows: String) throws -> Folder {
    try Folder(files: [
      "scene.json": """
      {"size": [100, 40], "params": {"t": "ok", "ink": "black"},
       "layers": [{"type": "text", "string": "${t}", "foregroundColor": "${ink}"}]}
      """,
      "rows.csv": rows,
    ])
  }

  /// No font has a letter from the private use area.
  @Test(arguments: ["validate", "check", "sheet", "render", "gallery --out-dir site"])
  func aMessageStandsOnceAndNamesAllItsRows(command: String) throws {
    let odd = "\u{10FF00}"
    let folder = try folder(
      rows: ["t", "fine", odd, odd, odd, "fine", odd].joined(separator: "\n"))
    let errors = try folder.run("animrender \(command) scene.json --data rows.csv").errors
    let warnings = errors.split(separator: "\n").filter { $0.contains("warning: ") }
    #expect(
      warnings.count == 1 && errors.contains(#"warning: in rows 2-4, 6 of "rows.csv", "#),
      "\(errors)")
  }

  @Test func validateAndCheckJudgeEachRow() throws {
    let folder = try folder(rows: "t,ink\na,black\nb,white\nc,nonsense\n")
    let validated = try folder.run("animrender validate scene.json --data rows.csv --json")
    #expect(validated.status == 1)
    #expect(
      validated.output.matches(of: /"row": (\d), "ok": (\w+)/).map { $0.1 + $0.2 } == [
        "1true", "2true", "3false",
      ])
    let checked = try folder.run("animrender check scene.json --data rows.csv --json")
    #expect(
      checked.output.matches(of: /"row": (\d), "kind": "(\w+)/).map { $0.1 + $0.2 } == ["2contrast"]
    )
    #expect(checked.errors.contains(#"error: in row 3 of "rows.csv", "#))
  }

  @Test func aSheetHasEachRowThatCanBeRead() throws {
    let folder = try Folder(files: [
      "scene.json": #"{"size": [100, 40], "params": {"tint": "red"}, "background": "${tint}"}"#,
      "rows.csv": "tint\nlime\nnonsense\nblue\n",
    ])
    #expect(try folder.run("animrender sheet scene.json --data rows.csv --columns 1").status == 1)
    // Each frame has a gap of 8 around it, and a caption of 22 under it.
    let sheet = try folder.frames(
      from: "ffmpeg -v error -i scene-sheet.png -f rawvideo -pix_fmt rgba -", width: 116,
      height: 148)
    #expect([sheet[0][50, 20], sheet[0][50, 90]] == [[0, 255, 0, 255], [0, 0, 255, 255]])
  }

  @Test func aGalleryShowsEachRowWithItsTitle() throws {
    let folder = try folder(rows: "email,t\nprivate,Yes\nprivate,<b> Far too long a text to fit\n")
    try folder.check("animrender gallery scene.json --data rows.csv --out-dir site")
    let figures = try folder.text("site/index.html").split(separator: "<figure>").dropFirst()
    try #require(figures.count == 2)
    #expect(figures[1].hasPrefix(#"<figcaption>row 1: Yes</figcaption><img src="scene-1.gif""#))
    #expect(figures[2].contains("row 2: &#60;b&#62;") && figures[2].contains("too wide"))
    #expect(!figures.contains { $0.contains("private") })
  }
}
