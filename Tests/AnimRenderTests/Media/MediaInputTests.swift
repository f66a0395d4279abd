import Testing

/// What holds for every kind of file that a scene can name.
@Suite struct MediaInputTests {
  /// Each has the keys of a scene that names `FILE`, and a command that writes the file in the version `$n`.
  private static let kinds: [(keys: String, file: String, command: String)] = [
    (#""layers": [{"type": "svg", "contents": "FILE"}]"#, "a.svg", writeSVG),
    (#""layers": [{"type": "shape", "path": {"file": "FILE"}}]"#, "a.svg", writeSVG),
    (
      #""layers": [{"type": "video", "contents": "FILE"}]"#, "a.mp4",
      "ffmpeg -y -f lavfi -i color=s=32x32:d=0.$n a.mp4"
    ),
    (#""audio": [{"contents": "FILE"}]"#, "a.wav", "ffmpeg -y -f lavfi -i sine=d=0.$n a.wav"),
    (
      #""layers": [{"type": "scene", "contents": "FILE"}]"#, "a.json",
      #"echo '{"size": [9, '$n']}' > a.json"#
    ),
  ]
  private static let writeSVG = #"echo '<svg viewBox="0 0 9 9"><circle r="'$n'"/></svg>' > a.svg"#

  private func folder(keys: String, naming file: String) throws -> Folder {
    try Folder(files: [
      "in/scene.json":
        #"{"size": [20, 20], "duration": 0.1, \#(keys.replacing("FILE", with: "../" + file))}"#
    ])
  }

  @Test(arguments: kinds)
  func aChangedFileIsRenderedAgain(keys: String, file: String, command: String) throws {
    let folder = try folder(keys: keys, naming: file)
    let render = "animrender in --out-dir out --format mp4"
    let tallies = try [1, nil, 2].map { version in
      if let version { try folder.check("n=\(version); \(command)") }
      return try folder.tally(render)
    }
    #expect(tallies == ["1 written", "1 unchanged", "1 written"])
  }

  @Test(arguments: kinds)
  func aFileOutsideTheProjectIsRefused(keys: String, file: String, command: String) throws {
    let folder = try folder(keys: keys, naming: file)
    try folder.check("n=1; \(command)")
    try folder.expectFailure(of: "cd in; animrender scene.json", saying: "outside the project")
  }

  @Test func aPhotoThatIsDrawnSmallIsTheMeanOfItsPixels() throws {
    let folder = try Folder(scene: scene(layers: #"{"type": "image", "contents": "a.jpg"}"#))
    try folder.make("a.jpg", from: "testsrc2=s=1600x1600", "-frames:v 1 -q:v 2 -pix_fmt yuvj444p")
    let small = try folder.decoded(
      "a.jpg", output: "-vf format=rgb24,scale=100:100:flags=area+accurate_rnd")
    #expect(try folder.rendered()[0].meanDifference(from: small[0]) < 1)
  }

  @Test func aDamagedPhotoIsAnErrorEvenIfItIsShownLate() throws {
    let folder = try Folder(
      scene: scene(layers: #"{"type": "image", "contents": "cut.jpg", "beginTime": 5}"#))
    try folder.make("a.jpg", from: "testsrc2=s=1600x1600", "-frames:v 1")
    try folder.check("without_last 5000 a.jpg > cut.jpg")
    try folder.expectFailure(
      of: "animrender validate scene.json", saying: #"cannot use the image "cut.jpg""#)
  }
}
