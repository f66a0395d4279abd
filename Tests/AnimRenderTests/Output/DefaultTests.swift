import Testing

/// What is written when no option says otherwise.
@Suite struct DefaultTests {
  private static let logo = lottie(shapeLayer(rectangle(40, 40, 20, 20) + ", " + redFill))

  @Test(arguments: [
    ("png", 0), ("webp", 0), ("apng", 0), ("webm", 0), ("mov", 0), ("gif", 255), ("mp4", 255),
  ])
  func aLottieFileIsClearWhereTheFormatHasFullAlpha(format: String, alpha: Int) throws {
    let folder = try Folder(scene: Self.logo)
    #expect(try folder.check("animrender scene.json -q --strict --format \(format)").errors == "")
    let picture = try folder.decoded(
      "scene." + format, input: format == "webm" ? "-c:v libvpx-vp9" : "")[0]
    #expect(picture[5, 5][3] == alpha && picture[50, 50][3] == 255)
    #expect(alpha == 0 || picture[5, 5] == [255, 255, 255, 255])
  }

  @Test(arguments: ["--background black", "--matte black"])
  func anotherBackgroundCanBeChosen(option: String) throws {
    let folder = try Folder(scene: Self.logo)
    try folder.check("animrender scene.json -o a.mp4 \(option)")
    #expect(try folder.decoded("a.mp4")[0][5, 5] == [0, 0, 0, 255])
  }

  @Test(arguments: ["", "--quality 90"], ["", "--background clear"])
  func aStillWebPIsNoAnimation(quality: String, background: String) throws {
    let folder = try Folder(scene: dot())
    let options = "--time 0 --scale 4 \(quality) \(background)"
    try folder.check("animrender scene.json -o - --format webp \(options) | cat > piped.webp")
    try folder.check("animrender scene.json -o a.webp \(options) && cmp a.webp piped.webp")
    // dwebp refuses animations.
    try folder.check("webpinfo -quiet a.webp && dwebp a.webp -o a.png")
    let picture = try folder.decoded("a.png", width: 80, height: 40)[0]
    expectClose(
      picture[10, 20].map(Double.init), [255, 0, 0, 255], within: quality.isEmpty ? 0 : 4)
    #expect(picture[70, 20][3] == (background.isEmpty ? 255 : 0))
  }

  @Test func aStillIsTheFirstFrame() throws {
    let folder = try Folder(scene: dot("red", #""start": 0.05,"#))
    try folder.check(
      "animrender scene.json -o still.png -o %d.png && animrender scene.json -o zero.png --time 0")
    #expect(try folder.read("still.png") == folder.read("0.png"))
    #expect(try folder.read("still.png") != folder.read("zero.png"))
  }

  @Test(
    arguments: [
      ("", "--fps 60 -o a.gif", "50 instead of 60"),
      (#""fps": 120,"#, "-o a.webp", "90 instead of 120"),
      ("", "-o a.gif", nil), ("", "--fps 50 -o a.gif", nil),
      ("", "--fps 60 -o a.gif --time 0", nil),
    ] as [(String, String, String?)])
  func aRateThatWasAskedForAndLoweredGetsANote(keys: String, options: String, rates: String?) throws
  {
    let errors = try Folder(scene: dot("red", keys)).check("animrender scene.json \(options)")
      .errors
    #expect(errors.contains("note: the frame rate is \(rates ?? "")") == (rates != nil))
  }
}
