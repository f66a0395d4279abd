import Foundation
import Libraries
import Testing

/// Skipping never changes what a call writes or says.
@Suite struct StampTests {
  private static let run = "animrender scene.json --out-dir out"

  /// Copies a program or a library, with one byte of its build ID changed.
  private func copyAsAnotherBuild(_ original: String, to name: String, in folder: Folder) throws {
    var file = try bytes(ofFile: original)
    #if os(macOS)
      let header: [UInt8] = [0x1B, 0, 0, 0, 24, 0, 0, 0]  // LC_UUID, and its length.
      let signing = "codesign --force --sign - \(name)"
    #else
      let header = [3, 0, 0, 0] + "GNU\0".utf8  // NT_GNU_BUILD_ID, and its owner.
      let signing = "true"
    #endif
    file[try #require(file.firstRange(of: header)).upperBound] ^= 1
    // Another test's child process may inherit the file while it is open, and then it could not be run.
    try folder.write(bytes: file, to: "changed")
    try folder.check("install changed \(name) && \(signing)")
  }

  @Test func anotherBuildRendersAgainButACopyDoesNot() throws {
    let folder = try Folder(scene: dot())
    try copyAsAnotherBuild(binary, to: "other", in: folder)
    try folder.check("cp '\(binary)' copy; \(Self.run)")
    let tallies = try ["copy", "other"].map { try folder.tally("./\($0) scene.json --out-dir out") }
    #expect(tallies == ["1 unchanged", "1 written"])
  }

  @Test(arguments: [
    ("x264_encoder_encode", "1 written, 1 unchanged"), ("WebPGetInfo", "2 written"),
  ])
  func anotherCodecRendersAgain(function: String, tally: String) throws {
    let folder = try Folder(scene: dot())
    let isWebP = function == "WebPGetInfo"
    let path = try libraryFile(with: function, behind: isWebP ? .webP : .libAV)
    let name = isWebP ? SharedLibrary.webP.fileName : URL(filePath: path).lastPathComponent
    try copyAsAnotherBuild(path, to: name, in: folder)
    let call = Self.run + " --format gif,mp4"
    try folder.check(call)
    #expect(try folder.tally(preferringLocalLibraries + call) == tally)
  }

  @Test func aNewFontRendersAgainWhatItCouldChange() throws {
    let folder = try Folder(files: [
      "s/thai.json": scene(layers: #"{"type": "text", "string": "ก"}"#), "s/dot.json": dot(),
      "fonts.conf": """
      <fontconfig><dir prefix="cwd">fonts</dir>
      <cachedir prefix="cwd">cache</cachedir></fontconfig>
      """,
    ])
    let call = "FONTCONFIG_FILE=$PWD/fonts.conf animrender s --out-dir out"
    try folder.check("mkdir fonts; cp '\(installedFont("Inter-Regular.otf"))' fonts")
    #expect(try folder.check(call).errors.contains("no installed font has"))
    let install = #"cp "$(fc-match -f '%{file}' :lang=th)" fonts"#
    let errors = try folder.check("\(install); \(call)").errors
    #expect(errors.hasPrefix("out/thai.gif: ") && errors.hasSuffix("1 written, 1 unchanged\n"))
  }

  @Test(arguments: ["scene.json", "scene.json other.json"])
  func whatIsSkippedRepeatsItsWarnings(scenes: String) throws {
    let layer = #"{"type": "text", "string": "\u0378"}"#
    let folder = try Folder(files: [
      "scene.json": scene(layers: layer, onClear), "other.json": dot(),
    ])
    let call = "animrender \(scenes) --out-dir out --format mp4 -q"
    let first = try folder.check(call).errors
    #expect(first.contains("no installed font has") && first.contains("has no alpha"))
    #expect(
      try folder.check(call).errors == first && folder.check(call + " --check").errors == first)
    #expect(try folder.check(call + " --json").output.contains("written") == false)
    #expect(try folder.run(call + " --check --strict").status == 1)
  }

  /// Drawing it would take many minutes.
  @Test(arguments: ["a.gif", "%d.png"])
  func checkingDoesNotRenderWhatIsMissing(output: String) throws {
    let folder = try Folder(scene: dot())
    let outcome = try folder.run(
      "touch 0.png; ulimit -t 20; animrender scene.json -o \(output) --check --width 8000 --duration 99999 --motion-blur 64"
    )
    #expect(outcome.status == 1 && outcome.errors.contains("error: this is missing"))
  }
}
