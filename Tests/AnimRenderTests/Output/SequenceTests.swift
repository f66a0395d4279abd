import Testing

/// Numbered frames in a folder that an earlier render has used.
@Suite struct SequenceTests {
  private static let render = "animrender scene.json --fps 10 -o 'f/%02d.png' --duration"

  private func folderWithTenFrames() throws -> Folder {
    let folder = try Folder(scene: dot())
    try folder.check("\(Self.render) 1")
    return folder
  }

  @Test func aShorterSequenceRemovesTheOldTailAndNothingElse() throws {
    let folder = try folderWithTenFrames()
    try folder.check("for name in 005 50 5 notes; do cp f/05.png f/$name.png; done")
    let outcome = try folder.check(
      "rm f/04.png; animrender scene.json -o f/10.png; \(Self.render) 0.2")
    #expect(outcome.errors.hasSuffix("7 old frames removed\n"))
    #expect(
      try folder.files(in: "f")
        == ["00", "005", "01", "10", "5", "50", "notes"].map { $0 + ".png" })
  }

  @Test(arguments: ["animrender scene.json -o f/02.png", "touch f/02.png", "cp f/01.png f/02.png"])
  func aPictureThatWasPutInAFramesPlaceStays(putting: String) throws {
    let folder = try folderWithTenFrames()
    let outcome = try folder.check("\(putting); \(Self.render) 0.2")
    #expect(outcome.errors.contains("warning: f/02.png would be read as the next frame"))
    #expect(try folder.files(in: "f") == ["00.png", "01.png", "02.png"])
  }

  @Test(arguments: [("1 --frames 0-3", 10), ("1 --time 0", 10), ("0.5 --frames 3-4", 5)])
  func onlyThePieceWithTheLastFrameRemovesAny(options: String, count: Int) throws {
    let folder = try folderWithTenFrames()
    try folder.check("\(Self.render) \(options)")
    #expect(try folder.files(in: "f").count == count)
  }

  @Test func aFailedRenderRemovesNone() throws {
    let folder = try folderWithTenFrames()
    #expect(try folder.run("\(Self.render) 0.2 -o - --format png 1< scene.json").status == 1)
    #expect(try folder.files(in: "f").count == 10)
  }

  /// `x10.png` is the first frame of the second row, and has the name of an eleventh of the first.
  @Test func anotherRowsFramesStay() throws {
    let folder = try Folder(files: ["scene.json": dot(), "n.csv": "name\nx1\nx"])
    let call = "animrender scene.json --data n.csv -o 'f/{name}%d.png' --fps 10 --duration 1 -j 1"
    try folder.check("\(call) && \(call)")
    #expect(try folder.files(in: "f").count == 20)
  }

  @Test func aTailMakesASequenceStale() throws {
    let folder = try Folder(scene: dot())
    let short = "\(Self.render) 0.2 --out-dir ."
    try folder.check("\(short) && \(Self.render) 1")
    #expect(
      try folder.run(short + " --check").errors.contains("f/02.png: error: this is past the end"))
    #expect(try [short, short].map(folder.tally) == ["1 written", "1 unchanged"])
    #expect(try folder.files(in: "f") == ["00.png", "01.png"])
  }
}
