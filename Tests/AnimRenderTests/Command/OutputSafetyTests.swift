import Posix
import Testing

@Suite struct OutputSafetyTests {
  private func folderWithOldFile(_ name: String) throws -> Folder {
    let folder = try Folder(scene: CommandTests.dot)
    try folder.write("old", to: name)
    return folder
  }

  private func expectUntouched(_ folder: Folder, _ name: String) throws {
    #expect(try folder.contents == [name, "scene.json"].sorted())
    #expect(try folder.read(name) == Array("old".utf8))
  }

  /// The last output is a pipe that nobody reads, so the signal finds the others staged.
  @Test(arguments: [("INT", 130), ("TERM", 143)], ["a.gif", "a.mp4"])
  func aSignalLeavesTheOldFileAndNothingElse(signal: (name: String, status: Int), name: String)
    throws
  {
    let folder = try folderWithOldFile(name)
    let outcome = try folder.run(
      """
      mkfifo ../pipe.rgba
      animrender scene.json -o \(name) -o 'new/deep/%d.png' -o ../pipe.rgba &
      exec 3< ../pipe.rgba
      ls -A new/deep | grep -c .
      kill -\(signal.name) $!
      wait $!
      """)
    #expect(outcome.status == signal.status && outcome.output == "120\n")
    try expectUntouched(folder, name)
  }

  /// A limit on file size fails a write just as a full disk does.
  @Test(arguments: ["a.gif", "a.mp4", "a.rgba", "a.png", "a.webp", "a.apng", "a.webm", "a.mov"])
  func aWriteErrorLeavesTheOldFileAndNothingElse(name: String) throws {
    let folder = try folderWithOldFile(name)
    // This takes over 32 KiB in any format. An emulator cannot start under a much lower limit.
    let noise = #"""
      {"size": [500, 500], "layers": [{"repeat": 8000, "size": [4, 4], "backgroundColor": "hsl(${index * 37 % 360}, 90%, 40%)",
       "position": ["${250 + 250 * sin(index * index)}", "${index / 16}"]}]}
      """#
    let outcome = try folder.run("ulimit -f 32; echo '\(noise)' | animrender - -q -o \(name)")
    #expect(
      outcome.status == 1 && outcome.errors == "\(name): error: cannot write it: File too large\n")
    try expectUntouched(folder, name)
  }

  /// Standard output is open for reading only.
  @Test func oneFailedOutputKeepsTheOthersBack() throws {
    let folder = try folderWithOldFile("a.gif")
    let outcome = try folder.run(
      "animrender scene.json -o a.gif -o new/b.gif -o - --format gif 1< scene.json")
    #expect(outcome.status == 1 && outcome.errors.contains("Bad file descriptor"))
    try expectUntouched(folder, "a.gif")
  }

  /// Root heeds permissions only once it has given up the right to override them.
  @Test(arguments: ["a.gif", "new/b.mp4"])
  func aReadOnlyFolderIsAnError(name: String) throws {
    let folder = try folderWithOldFile("a.gif")
    let outcome = try folder.run(
      """
      [ $UID = 0 ] && humbly='setpriv --bounding-set=-dac_override --inh-caps=-dac_override'
      chmod a-w .; trap 'chmod u+w .' EXIT
      $humbly animrender scene.json -o \(name)
      """)
    #expect(outcome.status == 1 && outcome.errors.hasPrefix("\(name): error: "))
    #expect(outcome.errors.contains("Permission denied"))
    try expectUntouched(folder, "a.gif")
  }

  @Test func aReadOnlyFileIsAnError() throws {
    let folder = try folderWithOldFile("a.gif")
    let outcome = try folder.run("chmod a-w a.gif; animrender scene.json -o b.gif -o a.gif")
    #expect(outcome.status == 1 && outcome.errors.contains("a.gif is read-only"))
    try expectUntouched(folder, "a.gif")
  }

  /// Each run waits on a pipe with its frames staged. One is killed, and the other is still at work.
  @Test func theNextRunRemovesWhatAKilledOneLeft() throws {
    let folder = try Folder(scene: CommandTests.dot)
    let outcome = try folder.check(
      """
      mkfifo ../live.rgba ../killed.rgba
      animrender scene.json -o 'live%d.png' -o ../live.rgba & live=$!
      exec 3< ../live.rgba
      animrender scene.json -o 'killed%d.png' -o ../killed.rgba &
      exec 4< ../killed.rgba
      kill -KILL $!; wait $!
      ls -A | grep -c tmp
      animrender scene.json
      ls -A | grep -c tmp
      cat <&3 > /dev/null; wait $live
      """)
    #expect(try outcome.output == "240\n120\n" && folder.contents.count == 122)
  }

  @Test(arguments: [
    ("a.webp", "--width 16384 --height 2"), ("a.mp4", "--codec hevc --width 8"),
  ])
  func aFailingEncoderLeavesTheOldFileAndNothingElse(name: String, options: String) throws {
    let folder = try folderWithOldFile(name)
    let outcome = try folder.run("animrender scene.json -o new/b.gif -o \(name) \(options)")
    #expect(outcome.status == 1 && outcome.errors.hasPrefix("\(name): error: "))
    try expectUntouched(folder, name)
  }

  /// A pipe holds the first run, with its GIF staged, while the second comes and goes.
  @Test func ofTwoRunsOnOneOutputTheLastToEndWinsWhole() throws {
    let folder = try folderWithOldFile("a.gif")
    try folder.check(
      """
      set -e
      for color in blue lime; do animrender scene.json --background $color -o ../$color.gif; done
      mkfifo ../pipe.rgba
      animrender scene.json --background blue -o a.gif -o ../pipe.rgba &
      exec 3< ../pipe.rgba
      animrender scene.json --background lime -o a.gif
      cmp a.gif ../lime.gif
      cat <&3 > /dev/null
      wait $!
      cmp a.gif ../blue.gif
      """)
    #expect(try folder.contents == ["a.gif", "scene.json"])
  }

  @Test func aClosedPipeIsAnError() throws {
    let outcome = try Folder(scene: CommandTests.dot).run(
      "animrender scene.json -o - --format rgba | head -c 1")
    #expect(outcome.status == 1 && outcome.errors.contains("Broken pipe"))
  }

  @Test func linksAndPermissionsSurvive() throws {
    let folder = try folderWithOldFile("real.gif")
    let line =
      "chmod 640 real.gif; ln -s real.gif link.gif; animrender scene.json -o link.gif; readlink link.gif; ls -l real.gif | cut -c 1-10; head -c 6 real.gif"
    #expect(try folder.check(line).output == "real.gif\n-rw-r-----\nGIF89a")
  }

  @Test(arguments: ["scene.json", "- < scene.json"])
  func anOutputNeverReplacesItsScene(source: String) throws {
    let folder = try Folder(scene: CommandTests.dot)
    let outcome = try folder.run("animrender -o scene.json --format gif " + source)
    #expect(outcome.status == 2 && outcome.errors.contains("write somewhere else"))
    #expect(try folder.text("scene.json") == CommandTests.dot)
  }
}
