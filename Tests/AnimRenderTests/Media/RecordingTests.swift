import Testing

/// Recordings are made by ffmpeg, and their frames are compared with those that it decodes.
@Suite struct RecordingTests {
  private static let moving = "testsrc2=s=96x64:r=10:d=1"
  private static let fading = moving + ",format=rgba,geq=r='r(X,Y)':g='g(X,Y)':b='b(X,Y)':a='X*2'"
  /// Frame n is grey, at 10 n levels.
  private static let counting = "color=s=96x64:r=10:d=2,format=gbrp,geq=r=10*N:g=10*N:b=10*N"

  private func expectMatch(
    _ ours: [Picture], _ theirs: [Picture], within levels: Double,
    sourceLocation: SourceLocation = #_sourceLocation
  ) {
    let worst = zip(ours, theirs).map { $0.meanDifference(from: $1) }.max() ?? 255
    #expect(
      ours.count == theirs.count && worst <= levels, "\(worst)", sourceLocation: sourceLocation)
  }

  /// The number of each frame of `counting` that a layer shows, ten times a second.
  private func numbers(layer: String, _ options: String = "", file: String = "a.mp4") throws
    -> [Int]
  {
    let folder = try Folder(
      scene: scene(layers: #"{"type": "video", "contents": "\#(file)", \#(layer)}"#, #""fps": 10"#))
    try folder.make(
      file, from: Self.counting, file == "a.mp4" ? "-pix_fmt yuv420p -g 5" : "-f apng")
    return try folder.rendered(options).map { ($0[50, 50][0] + 5) / 10 }
  }

  @Test(arguments: [
    ("a.mp4", moving, "-pix_fmt yuv420p"), ("a.webm", moving, ""), ("a.gif", moving, ""),
    ("709.mp4", moving + ",scale=out_color_matrix=bt709", "-pix_fmt yuv420p -colorspace bt709"),
    ("full.mp4", moving + ",scale=out_range=pc", "-pix_fmt yuvj420p"),
    ("alpha.mov", fading, "-c:v prores_ks -pix_fmt yuva444p10le"),
    ("alpha.webm", fading, "-c:v libvpx-vp9 -pix_fmt yuva420p"), ("alpha.png", fading, "-f apng"),
  ])
  func everyFrameIsAsFFmpegDecodesIt(name: String, source: String, options: String) throws {
    let folder = try Folder()
    try folder.make(name, from: source, options)
    let theirs = try folder.decoded(
      name, width: 96, height: 64, input: name == "alpha.webm" ? "-c:v libvpx-vp9" : "")
    expectMatch(try folder.frames(of: name, width: 96, height: 64), theirs, within: 1)
  }

  @Test func anAnimatedWebPHasTheFramesThatItWasMadeOf() throws {
    let folder = try Folder()
    try folder.make("%02d.png", from: Self.fading)
    try folder.check("img2webp -d 100 ??.png -o a.webp")
    expectMatch(
      try folder.frames(of: "a.webp", width: 96, height: 64),
      try folder.decoded("%02d.png", width: 96, height: 64), within: 0.3)
  }

  @Test(arguments: [90, 180, 270])
  func aTurnedRecordingIsUpright(degrees: Int) throws {
    let folder = try Folder()
    try folder.make("a.mp4", from: Self.moving, "-pix_fmt yuv420p")
    // FFmpeg 6 has an option in place of the tag.
    try folder.check(
      "ffmpeg -display_rotation \(degrees) -i a.mp4 -c copy a.mov "
        + "|| ffmpeg -i a.mp4 -c copy -metadata:s:v rotate=\(degrees) a.mov")
    let (width, height) = degrees == 180 ? (96, 64) : (64, 96)
    let ours = try folder.frames(of: "a.mov", width: width, height: height)
    expectMatch(ours, try folder.decoded("a.mov", width: width, height: height), within: 1)
    #expect(try ours[0].pixels != folder.frames(of: "a.mp4", width: 96, height: 64)[0].pixels)
  }

  @Test(
    .enabled(if: try Folder().run("ffmpeg -filters | grep -c zscale").output == "1\n"),
    arguments: ["arib-std-b67", "smpte2084"])
  func highDynamicRangeIsToneMappedAsFFmpegDoesIt(curve: String) throws {
    let folder = try Folder()
    try folder.make(
      "a.mov",
      from: Self.moving + ",format=gbrp,gblur=sigma=4,"
        + "zscale=tin=iec61966-2-1:pin=709:t=\(curve):p=2020:m=2020_ncl:r=tv:npl=400:agamma=0",
      "-c:v libx265 -pix_fmt yuv444p10le -color_primaries bt2020 -color_trc \(curve) -colorspace bt2020nc"
    )
    let mapping =
      "-vf zscale=t=linear:npl=203:agamma=0,format=gbrpf32le,zscale=p=bt709,"
      + "tonemap=mobius:param=0.5:desat=0:peak=4.926,zscale=t=iec61966-2-1:agamma=0,format=gbrp"
    expectMatch(
      try folder.frames(of: "a.mov", width: 96, height: 64),
      try folder.decoded("a.mov", width: 96, height: 64, output: mapping), within: 1.5)
  }

  @Test func aFrameStaysUntilTheNextWhateverTheGap() throws {
    let folder = try Folder()
    try folder.make(
      "a.mov", from: Self.counting + ",select='lt(n,3)+eq(n,7)+gt(n,15)'",
      "-vsync vfr -pix_fmt yuv420p -bf 0")
    let numbers = try folder.frames(of: "a.mov", "--fps 10", width: 96, height: 64).map {
      ($0[9, 9][0] + 5) / 10
    }
    #expect(numbers == [0, 1, 2, 2, 2, 2, 2, 7, 7, 7, 7, 7, 7, 7, 7, 7, 16, 17, 18, 19])
  }

  @Test func aLayerPlaysItOnItsOwnClock() throws {
    #expect(
      try numbers(layer: #""speed": 2, "timeOffset": 1"#, "--duration 0.8") == [
        10, 12, 14, 16, 18, 19, 19, 19,
      ])
    #expect(
      try numbers(layer: #""speed": -3, "timeOffset": 1.9"#, "--duration 0.5") == [
        19, 16, 13, 10, 7,
      ])
    #expect(
      try numbers(layer: #""speed": 4, "loop": true"#, "--duration 0.7") == [0, 4, 8, 12, 16, 0, 4])
    #expect(try numbers(layer: #""speed": 4"#, file: "a.png") == [0, 4, 8, 12, 16])
  }

  @Test func aFileWithOpenGroupsOfFramesIsEnteredAnywhere() throws {
    let folder = try Folder()
    try folder.make(
      "a.mp4", from: "testsrc2=s=96x64:r=30:d=3",
      "-pix_fmt yuv420p -x264-params open-gop=1:keyint=20:b-adapt=0")
    let theirs = try folder.decoded(
      "a.mp4", width: 96, height: 64, output: "-vf 'select=not(mod(n\\,15))'")
    expectMatch(try folder.frames(of: "a.mp4", "--fps 2", width: 96, height: 64), theirs, within: 1)
  }

  @Test func copiesShowTheirOwnTimes() throws {
    let copies = #"""
      {"type": "replicator", "instanceCount": 5, "instanceDelay": 0.3, "instanceTransform": {"translation": [20, 0]},
       "sublayers": [{"type": "video", "contents": "a.mp4", "frame": [0, 0, 20, 100], "timeOffset": 1.2}]}
      """#
    let folder = try Folder(scene: scene(layers: copies, #""fps": 10, "duration": 0.8"#))
    try folder.make("a.mp4", from: Self.counting, "-pix_fmt yuv420p")
    let shown = try folder.rendered().map { frame in
      (0..<5).map { (frame[20 * $0 + 10, 50][0] + 5) / 10 }
    }
    #expect(shown == (0..<8).map { frame in (0..<5).map { 12 + frame - 3 * $0 } })
  }

  @Test func bytesDoNotDependOnTheThreads() throws {
    let folder = try Folder()
    try folder.make("a.mp4", from: "testsrc2=s=96x64:r=30:d=4", "-pix_fmt yuv420p -g 25")
    try folder.check(
      "for j in 1 5; do animrender a.mp4 -j $j --width 50 --fps 20 -o $j.gif -o $j.webm || exit; done; "
        + "cmp 1.gif 5.gif && cmp 1.webm 5.webm")
  }

  @Test(arguments: [
    ("a.mp4", "-pix_fmt yuv420p -movflags faststart"), ("a.mov", ""), ("a.webm", ""), ("a.gif", ""),
    ("a.png", "-f apng"),
  ])
  func aFileThatIsCutShortIsAnErrorThatNamesIt(name: String, options: String) throws {
    let folder = try Folder(scene: scene(layers: #"{"type": "video", "contents": "cut-\#(name)"}"#))
    try folder.make(name, from: "testsrc2=s=96x64:r=10:d=3", options)
    try folder.check("without_last 3001 \(name) > cut-\(name)")
    try folder.expectFailure(of: "animrender scene.json -o out.gif", saying: #""cut-\#(name)""#)
    #expect(try !folder.contents.contains("out.gif"))
  }

  /// No encoder here writes alpha, so x265's note about itself is given the type of the one that announces it.
  @Test func hevcWhoseAlphaIsNotDecodedIsAnError() throws {
    let folder = try Folder()
    try folder.make(
      "a.mp4", from: "testsrc2=s=96x64:r=2:d=1",
      "-c:v libx265 -x265-params log-level=none -tag:v hvc1")
    try folder.check(
      #"animrender validate a.mp4 && perl -0777pe 's/\x4e\x01\x05/\x4e\x01\xa5/' a.mp4 > b.mp4"#)
    try folder.expectFailure(of: "animrender b.mp4 -o b.gif", saying: "HEVC with alpha")
  }

  @Test(arguments: [
    "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\na.mp4\n#EXT-X-ENDLIST\n",
    "ffconcat version 1.0\nfile a.mp4\n",
  ])
  func aPlaylistLeadsNowhere(list: String) throws {
    let folder = try Folder(files: [
      "list.mp4": list, "video.json": scene(layers: #"{"type": "video", "contents": "list.mp4"}"#),
      "sound.json": scene(layers: "", #""audio": [{"contents": "list.mp4"}]"#),
    ])
    try folder.make("a.mp4", from: "sine=d=1")
    try folder.expectFailure(
      of: "animrender video.json", saying: #"cannot use "list.mp4": it is not an MP4"#)
    try folder.expectFailure(of: "animrender sound.json", saying: "is not a recording or a sound")
  }
}
