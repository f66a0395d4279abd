import Testing

@Suite struct DataTests {
  private func run(
    _ data: String, as name: String = "rows.csv", _ options: String = "-o 'out/{name}.png'"
  ) throws -> (Folder, Folder.Outcome) {
    let folder = try Folder(files: ["scene.json": dot(), name: data])
    return (folder, try folder.run("animrender scene.json --data \(name) \(options)"))
  }

  @Test(arguments: [
    ("csv", "name,tint,gap\nsky,\"rgb(0, 0, 255)\",10\n\"é \"\"2\"\"\",lime,\n"),
    ("CSV", "\u{FEFF}name;tint;gap\r\nsky;rgb(0, 0, 255);10\r\né \"2\";lime;"),
    (
      "csv",
      "Colours, 2026;;\n;;\nname;tint;gap;\n\nsky;\"rgb(0, 0, 255)\";10;\n;;\né \"2\";lime;;\n\n"
    ),
    ("csv", "sep=|\rgap|x-note|tint|name\r 10 |\"a\rb\"| blue |sky\r||lime|é \"2\"\r"),
    ("tsv", "name\ttint\tgap\nsky\tblue\t10\né \"2\"\tlime\t\n"),
    (
      "json",
      #"[{"name": "sky", "tint": [0, 0, 1], "gap": 10}, {"name": "é \"2\"", "tint": "lime", "gap": null},]"#
    ),
    (
      "jsonl",
      #"{"name": "sky", "tint": "blue", "gap": "10"}\#r\#n\#n{"name": "é \"2\"", "tint": "lime"}"#
    ),
  ])
  func everyFormGivesTheSamePictures(suffix: String, data: String) throws {
    let (folder, outcome) = try run(data, as: "rows." + suffix)
    try #require(outcome.status == 0, "\(outcome.errors)")
    #expect(try folder.files(in: "out") == ["sky.png", "é \"2\".png"])
    let pictures = try folder.files(in: "out").map {
      try folder.decoded("out/" + $0, width: 20, height: 10)[0]
    }
    #expect([pictures[0][15, 5], pictures[1][5, 5]] == [[0, 0, 255, 255], [0, 255, 0, 255]])
  }

  @Test(arguments: [
    ("name,tint\na,\"red\nb,blue", "rows.csv:2:3: error: this quote is never closed"),
    ("name,tint\na,\"r\"ed", "rows.csv:2:6: error: text follows a closing quote"),
    ("name,tint\na,rgb(1,2,3)", "rows.csv:2:9: error: this cell's column has no name"),
    (
      "name,tint\na,red\n1 row in all",
      "rows.csv:3:1: error: this row has 1 of the header's 2 cells"
    ),
    ("name,tint,tint\na,red,red", "rows.csv:1:11: error: two columns are named"),
    (
      "name,Tnit\na,red\nb,red",
      #"rows.csv:1:6: error: the scene has no param "Tnit"; did you mean "tint"?"#
    ),
    (
      "name;gap\na;1,5,0\nb;x",
      #"rows.csv:2:3: error: in rows 1-2 of "rows.csv", "gap" must be a number"#
    ),
    (
      "naem,tint\na,red\nb,red",
      #"rows.csv:2:1: error: this row has no "name" to name its output; did you mean "naem"?"#
    ),
    ("name,tint\n", "rows.csv: error: there are no rows"),
    ("", "rows.csv: error: there are no rows"),
  ])
  func aFaultIsNamedOnce(data: String, message: String) throws {
    let (folder, outcome) = try run(data)
    #expect(
      outcome.status == 1 && outcome.errors.ranges(of: message).count == 1, "\(outcome.errors)")
    #expect(outcome.errors.ranges(of: "error:").count == 1)
    #expect(try folder.contents == ["rows.csv", "scene.json"])
  }

  @Test(arguments: ["../up", "/tmp/x", "..", ".", #"a\b"#, "", "\"a\nb\""])
  func aValueCannotLeaveItsFolder(name: String) throws {
    let (folder, outcome) = try run("name,tint\n\(name),red\n%d,red", "-o 'out/{name}/{row}.gif'")
    #expect(
      outcome.status == 1
        && outcome.errors.contains(
          #"rows.csv:2:1: error: in row 1 of "rows.csv", "name" is part of a file's name"#)
    )
    #expect(try folder.files(in: ".") == ["out/%d/2.gif", "rows.csv", "scene.json"])
  }

  @Test func rowsOfOneNameAreRefusedUpFront() throws {
    let (folder, outcome) = try run("name\na\nb\na")
    #expect(
      outcome.status == 2
        && outcome.errors.contains("row 1 of rows.csv and for scene.json with row 3"))
    #expect(try folder.contents == ["rows.csv", "scene.json"])
  }

  @Test func anEmptyCellIsEmptyTextAndSetWins() throws {
    let (folder, _) = try run("label,tint\n,blue\nx,blue", "--format png --set tint=lime")
    #expect(
      try ["scene-1.png", "scene-2.png"].map {
        try folder.decoded($0, width: 20, height: 10)[0][5, 5]
      } == [[255, 255, 255, 255], [0, 255, 0, 255]])
  }

  @Test func onlyAnEditedRowIsRenderedAgain() throws {
    let options = "--out-dir out -o '{name}.gif'"
    let (folder, _) = try run("name,tint\na,red\nb,red", options)
    try folder.write("name,tint\nb,red\na,blue", to: "rows.csv")
    #expect(
      try folder.tally("animrender scene.json --data rows.csv " + options)
        == "1 written, 1 unchanged")
  }

  @Test func aQuotedCellKeepsItsQuotesAndLineBreaks() throws {
    let layer =
      #"{"hidden": "${label != wanted}", "frame": [0, 0, 100, 100], "backgroundColor": "red"}"#
    let params = #""params": {"label": "", "wanted": "\"\"a\n\nb\n\n\""}"#
    let folder = try Folder(files: [
      "scene.json": scene(layers: layer, params),
      "rows.csv": "label\r\n\"\"\"\"\"a\r\r\nb\r\n\n\"\"\"\r\n",
    ])
    try folder.check("animrender scene.json --data rows.csv -o '{row}.png'")
    #expect(try folder.decoded("1.png", width: 100, height: 100)[0][5, 5] == [255, 0, 0, 255])
  }
}
