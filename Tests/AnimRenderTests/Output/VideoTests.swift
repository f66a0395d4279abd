import Testing

/// Read back by ffmpeg and ffprobe.
@Suite struct VideoTests {
  private func probe(_ entries: String, in folder: Folder) throws -> [Substring] {
    try folder.check(
      "ffprobe -v error -count_frames -show_entries \(entries) -of default=nw=1:nk=1 a.mp4"
    ).output.split(separator: "\n")
  }

  @Test(
    arguments: [(64, 48), (1280, 720)], [("008800", [0, 136, 0]), ("ff3b30", [255, 59, 48])])
  func flatColorIsTaggedAndComesBack(size: (Int, Int), color: (hex: String, levels: [Double]))
    throws
  {
    let folder = try Folder(
      scene:
        ##"{"size": [\##(size.0), \##(size.1)], "duration": 0.05, "background": "#\##(color.hex)"}"##
    )
    try folder.check("animrender scene.json -o a.mp4")
    let tags = try probe(
      "stream=codec_name,pix_fmt,color_range,color_space,color_transfer,color_primaries", in: folder
    )
    #expect(tags == ["h264", "yuv420p", "tv", "bt709", "iec61966-2-1", "bt709"])
    let frames = try folder.decoded("a.mp4", width: size.0, height: size.1)
    expectClose(
      frames.flatMap { $0[20, 20].prefix(3).map(Double.init) },
      color.levels + color.levels + color.levels, within: 2)
  }

  /// Both the container and the frames in it.
  @Test(arguments: [
    "a.mp4 --codec hevc", "a.mp4 --codec av1", "a.webm", "a.mov", "a.mov --width 21",
  ])
  func everyCodecIsTaggedAsSRGB(output: String) throws {
    let tags = try Folder(scene: dot()).check(
      "animrender scene.json --duration 0.01 \(output.contains("width") ? "" : "--scale 8") -o \(output) && "
        + "ffprobe -v error -show_entries stream=color_transfer:frame=color_transfer -of default=nw=1:nk=1 a.*"
    ).output
    #expect(tags == "iec61966-2-1\niec61966-2-1\n")
  }

  @Test func oddSidesArePaddedWithTheBackground() throws {
    let folder = try Folder(
      scene:
        #"{"size": [101, 75], "fps": 30, "duration": 0.6666666667, "layers": [{"size": [999, 999], "backgroundColor": "black"}]}"#
    )
    #expect(
      try folder.check("animrender scene.json -o a.mp4").errors.contains(
        "note: video needs even sides, so 101x75 is padded to 102x76"))
    #expect(
      try probe("stream=width,height,duration,nb_read_frames:format=duration", in: folder) == [
        "102", "76", "0.666667", "20", "0.666667",
      ])
    let first = try folder.decoded("a.mp4", width: 102, height: 76)[0]
    expectClose(
      [first[100, 30], first[101, 30], first[30, 74], first[30, 75]].map { Double($0[1]) },
      [0, 255, 0, 255], within: 8)
  }

  @Test(arguments: [
    "animrender scene.json -o a.mp4", "animrender scene.json -o - --format mp4 | cat > a.mp4",
  ])
  func everyFrameShowsItsMoment(line: String) throws {
    let box =
      #"{"frame": [0, 30, 40, 40], "backgroundColor": "gray", "animations": [{"keyPath": "position.x", "by": 60, "duration": 1}]}"#
    let folder = try Folder(scene: scene(layers: box, #""duration": 1, "fps": 29.97"#))
    try folder.check(line)
    #expect(try probe("stream=r_frame_rate", in: folder) == ["2997/100"])
    let (decoded, exact) = try (folder.decoded("a.mp4"), folder.rendered())
    #expect(decoded.count == 30)
    // A frame early or late would be off by 127 levels.
    #expect(zip(decoded, exact).allSatisfy { $0.largestDifference(from: $1) < 32 })
  }

  @Test func theIndexComesFirstWhateverTheName() throws {
    let folder = try Folder(scene: scene(layers: "", #""duration": 0.2"#))
    try folder.check("animrender scene.json -o 'x:y/a:b é%s.MP4'")
    let bytes = try folder.read("x:y/a:b é%s.MP4")
    #expect(
      try #require(bytes.firstRange(of: "moov".utf8)).lowerBound
        < #require(bytes.firstRange(of: "mdat".utf8)).lowerBound)
  }

  @Test func aClearBackgroundIsReplacedAloud() throws {
    let folder = try Folder(scene: scene(layers: "", #""background": "clear""#))
    #expect(
      try folder.check("animrender scene.json -o a.mp4").errors.contains(
        "warning: this format has no alpha"))
    #expect(
      try !folder.check("animrender scene.json -o b.mp4 --matte black").errors.contains("warning"))
    #expect(
      try ["a.mp4", "b.mp4"].map { try folder.decoded($0)[0][9, 9] } == [
        [255, 255, 255, 255], [0, 0, 0, 255],
      ])
  }
}
