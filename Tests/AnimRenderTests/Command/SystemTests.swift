import Libraries
import Testing

/// The command on a system that lacks something.
@Suite struct SystemTests {
  private static let label = scene(layers: #"{"type": "text", "string": "Hi"}"#)

  @Test func aLibraryIsNamedAsEachSystemNamesIt() {
    let remedies = [.debian, .macOS, .other].map(SharedLibrary.littleCMS.remedy)
    #expect(remedies.prefix(2) == ["the package liblcms2-2", "Homebrew's little-cms2"])
    #expect(remedies[2].hasPrefix("the library liblcms2."))
  }

  @Test func anInstalledCommandPrefersTheFontsThatItCarries() throws {
    let folder = try Folder(files: ["scene.json": Self.label, "none.conf": "<fontconfig/>"])
    try folder.check(
      """
      set -e; mkdir bin; cp '\(binary)' bin; ln -s bin/animrender link
      "$PROJECT/Packaging/carry-fonts" share/animrender/fonts
      animrender scene.json -o usual.png
      FONTCONFIG_FILE=$PWD/none.conf ./link scene.json -o carried.png
      cmp usual.png carried.png
      cp share/animrender/fonts/Inter-{Black,Regular}.otf
      ./link scene.json -o changed.png
      """)
    #expect(try folder.read("changed.png") != folder.read("usual.png"))
    let licences = try folder.contents.filter { $0.hasSuffix("-LICENSE.txt") }
    #expect(licences.count == 2)
    let refusal = try folder.run("FONTCONFIG_FILE=$PWD/none.conf animrender scene.json")
    #expect(refusal.status == 1 && refusal.errors.contains(/needs .* fonts?-inter/))
  }

  // macOS passes over a library that it cannot load, and will not load one that has been changed.
  #if os(Linux)
    @Test(
      .enabled(if: OperatingSystem.current == .debian),
      arguments: [
        (SharedLibrary.webP, "a.webp", "WebP needs the package libwebp7: "),
        (.libAV, "a.webm", "video needs the package libavformat"),
        (.freeType, "a.gif", "text needs the package lib"),
      ])
    func aMissingLibraryNamesItsPackage(library: SharedLibrary, output: String, words: String)
      throws
    {
      let folder = try Folder(scene: Self.label)
      let outcome = try folder.run(
        "touch ../\(library.fileName); LD_LIBRARY_PATH=.. animrender scene.json -o \(output)")
      #expect(outcome.status == 1 && outcome.errors.contains(words), "\(outcome.errors)")
      #expect(try folder.contents == ["scene.json"])
    }

    @Test(.enabled(if: OperatingSystem.current == .debian))
    func aMissingLibraryForAnInputNamesItsPackage() throws {
      let folder = try Folder(files: ["a.svg": svg(""), "dot.json": dot()])
      try folder.check("animrender dot.json -o a.mp4")
      for (library, input, words) in [
        (SharedLibrary.expat, "a.svg", "SVG needs the package libexpat1"),
        (.swScale, "a.mp4", "a recording needs the package libswscale"),
      ] {
        let outcome = try folder.run(
          "rm -f ../lib*; touch ../\(library.fileName); LD_LIBRARY_PATH=.. animrender \(input) -o a.png"
        )
        #expect(outcome.status == 1 && outcome.errors.contains(words), "\(outcome.errors)")
      }
    }

    @Test(.enabled(if: OperatingSystem.current == .debian))
    func onlyExpressionsNeedJavaScriptCore() throws {
      let folder = try Folder(files: [
        "plain.json": lottie(squareLayer()),
        "a.json": lottie(squareLayer(#""ks": {"r": {"k": 0, "x": "time"}}"#)),
      ])
      let command =
        "touch ../\(SharedLibrary.javaScriptCore.fileName); LD_LIBRARY_PATH=.. animrender -q -o a.png "
      #expect(try folder.check(command + "plain.json").errors.isEmpty)
      #expect(
        try folder.check(command + "a.json").errors.contains(
          "needs the package libjavascriptcoregtk-4.1-0"))
    }

    @Test func aSmallAddressSpaceLeavesExpressionsOutUntilItIsRaised() throws {
      let folder = try Folder(scene: lottie(squareLayer(#""ks": {"o": {"k": 100, "x": "0"}}"#)))
      let command = "animrender scene.json --format rgba --time 0 --out-dir out"
      let errors = try folder.check("ulimit -v 4194304; " + command).errors
      #expect(errors.contains("needs 8 GiB of address space, which is over `ulimit -v`"))
      #expect(try folder.read("out/scene.rgba").contains { $0 != 0 })
      try folder.check("ulimit -v 8388608; " + command)
      #expect(try folder.read("out/scene.rgba").allSatisfy { $0 == 0 })
    }

    @Test func installingJavaScriptCoreRendersExpressionsAgain() throws {
      let folder = try Folder(scene: lottie(squareLayer(#""ks": {"o": {"k": 100, "x": "0"}}"#)))
      let command = "animrender scene.json --format rgba --time 0 --out-dir out"
      try folder.check(
        "touch ../\(SharedLibrary.javaScriptCore.fileName); LD_LIBRARY_PATH=.. \(command); \(command)"
      )
      #expect(try folder.read("out/scene.rgba").allSatisfy { $0 == 0 })
    }

    @Test func aLibraryThatLacksAFunctionIsCalledTooOld() throws {
      let folder = try Folder(scene: Self.label)
      let other = try libraryFile(with: "SHA256Data", behind: .libMD)
      try folder.write(bytes: bytes(ofFile: other), to: SharedLibrary.harfBuzz.fileName)
      let outcome = try folder.run(preferringLocalLibraries + "animrender scene.json")
      #expect(outcome.status == 1 && outcome.errors.contains("too old, and lacks hb_"))
    }

    /// Puts a libavcodec in the folder in which some encoders have other names.
    private func hide(_ encoders: [String], in folder: Folder) throws {
      let path = try libraryFile(with: "avcodec_version", behind: .libAV)
      try folder.write(bytes: bytes(ofFile: path), to: "original")
      let edits = encoders.map { #"s/\#($0)\0/X\#($0.dropFirst())\0/g"# }.joined(separator: "; ")
      try folder.check("perl -0777 -pe '\(edits)' original > $(basename '\(path)')")
    }

    @Test(.enabled(if: try Folder().run("ffmpeg -encoders | grep -c libsvtav1").output == "1\n"))
    func videoFallsBackToAnotherEncoderOfItsCodec() throws {
      let folder = try Folder(scene: CommandTests.dot)
      try hide(["libaom-av1"], in: folder)
      let call = "animrender scene.json --fps 4 --duration 1 -o a.mp4 --codec av1 --strict"
      let said = try folder.check(preferringLocalLibraries + call).errors.split(separator: "\n")
      #expect(
        said.filter { !$0.hasPrefix("a.mp4: 100x100") } == [
          "a.mp4: note: this libavcodec has no libaom-av1, so libsvtav1 was used; the size and the quality differ"
        ])
      let frames = try folder.decoded("a.mp4")
      try #require(frames.count == 4)
      expectClose(frames[2][50, 50].map(Double.init), [255, 0, 0, 255], within: 8)
    }

    @Test func videoWithoutAnyEncoderNamesThem() throws {
      let folder = try Folder(scene: dot())
      try hide(["libx264", "libopenh264"], in: folder)
      let outcome = try folder.run(preferringLocalLibraries + "animrender scene.json -o a.mp4")
      #expect(outcome.status == 1)
      #expect(outcome.errors.contains("no libx264 or libopenh264 or h264_videotoolbox encoder"))
    }
  #endif
}
