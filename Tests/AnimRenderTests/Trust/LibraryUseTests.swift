import Assets
import Drawing
import Foundation
import Images
import Testing

/// Files on which a system library, left to its defaults, would guess or take too long.
@Suite struct LibraryUseTests {
  private static let noise = "color=s=100x100,format=gbrp,geq=r='255*random(1)':g=X:b=Y"

  private func folder(showing name: String) throws -> Folder {
    try Folder(scene: scene(layers: #"{"type": "image", "contents": "\#(name)"}"#, onClear))
  }

  private func expectRefusal(
    in folder: Folder, saying words: String, sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    let outcome = try folder.run("animrender validate scene.json")
    #expect(
      outcome.status == 1 && outcome.errors.contains(words), "\(outcome.errors)",
      sourceLocation: sourceLocation)
  }

  /// One red pixel, from a palette.
  private func png(with extra: [UInt8]) -> [UInt8] {
    PNGFile.bytes(
      row: [0], width: 1, colorType: 3, extra: PNGFile.chunk("PLTE", [255, 0, 0]) + extra)
  }

  @Test func anInterlacedPNGOf16BitsKeepsItsRows() throws {
    let folder = try folder(showing: "a.png")
    try folder.check(
      "ffmpeg -v error -f lavfi -i 'color=s=100x100,format=gbrp16le,geq=r=514*X:g=257*Y:b=0' "
        + "-frames:v 1 -flags +ildct a.png")
    let file = try folder.read("a.png")
    try #require(file[24] == 16 && file[28] == 1)
    try folder.rendered()[0].expect(within: 0) { x, y in [2 * x - 1, y - 0.5, 0, 255] }
  }

  /// They would unpack to 2 GB.
  @Test func aPNGsCommentsStayPacked() throws {
    let folder = try folder(showing: "a.png")
    let comment = PNGFile.chunk(
      "zTXt", [65, 0, 0] + PNGFile.packed([UInt8](repeating: 65, count: 4_000_000)))
    try folder.write(
      bytes: png(with: Array(repeatElement(comment, count: 500).joined())), to: "a.png")
    try folder.check("ulimit -t 2; animrender validate scene.json")
    #expect(try folder.rendered()[0][50, 50] == [255, 0, 0, 255])
  }

  @Test func aPNGsClearColourIsNotDropped() throws {
    let folder = try folder(showing: "a.png")
    var clear = PNGFile.chunk("tRNS", [0])
    try folder.write(bytes: png(with: clear), to: "a.png")
    #expect(try folder.rendered()[0].area == 0)
    clear[8] = 1
    try folder.write(bytes: png(with: clear), to: "a.png")
    try expectRefusal(in: folder, saying: "tRNS: CRC error")
  }

  /// `at` gives the places of a marker.
  @Test(arguments: [
    ("-restart 1", #"n=$(at d1); head -c $n b; printf '\xff\xd5'; tail -c +$((n+3)) b"#, "RST1"),
    ("", #"without_last 60 b; printf '\xff\0%.0s' {1..8}; tail -c 60 b"#, "bad Huffman code"),
    (
      "-progressive", "head -c $(at da | sed -n 1p) b; tail -c +$(($(at c4 | sed -n 3p)+1)) b",
      "Inconsistent progression"
    ),
    ("-scans planes", "head -c $(at da | sed -n 3p) b; tail -c 2 b", "missing SOS marker"),
    (
      "-progressive",
      "n=$(at da | tail -1); without_last 2 b; for i in {1..91}; do "
        + "without_last 2 b | tail -c +$((n+1)); done; tail -c 2 b", "limit of 100 scans"
    ),
  ])
  func aDamagedJPEGIsNotFilledIn(options: String, edit: String, words: String) throws {
    let folder = try folder(showing: "a.jpg")
    try folder.check(
      #"""
      at() { perl -0777 -ne "print \$-[0], qq(\n) while /\xff\x$1/g" b; }; echo '0;1;2;' > planes
      ffmpeg -v error -f lavfi -i "\#(Self.noise)" -frames:v 1 a.ppm && cjpeg \#(options) a.ppm > b &&
        cp b a.jpg && animrender validate scene.json && (\#(edit)) > a.jpg
      """#)
    try expectRefusal(in: folder, saying: words)
  }

  @Test(arguments: [
    ("head -c 130000 whole", "is cut short"), ("without_last 100 whole", "is cut short"),
    ("perl -0777 -pe 's/CFF /CFE /' whole", "has no glyph that can be drawn"),
  ])
  func aDamagedFontIsAnError(edit: String, words: String) throws {
    let folder = try Folder(
      scene: scene(layers: #"{"type": "text", "string": "A", "font": "a.otf"}"#))
    try folder.check("cp '\(installedFont("Inter-Regular.otf"))' whole; \(edit) > a.otf")
    try expectRefusal(in: folder, saying: words)
  }

  @Test func av1MayHaveUnderAFrameASecond() throws {
    let folder = try Folder(scene: dot())
    let outcome = try folder.check(
      "animrender scene.json -o a.mp4 --codec av1 --scale 8 --fps 0.4 --duration 7.5 && "
        + "ffprobe -v error -show_entries packet=pts_time:format=duration -of csv=p=0 a.mp4")
    let times = outcome.output.split(whereSeparator: { $0 == "\n" || $0 == "," })
    #expect(times.compactMap { Double($0) } == [0, 2.5, 5, 7.5])
  }

  @Test func aGzipFileMayHaveSeveralMembers() throws {
    let folder = try Folder(files: ["a.json": lottie("")])
    try folder.check(
      "(head -c 20 a.json | gzip; tail -c +21 a.json | gzip) > a.tgs && animrender validate a.tgs")
  }

  /// A red pixel that asks for what was under it to be put back, and then a clear one.
  @Test func aComparedGIFMayRestoreWhatItCovered() throws {
    let folder = try Folder(scene: dot())
    try folder.check(
      #"""
      image() { printf '!\xf9\4'$1'\1\0\0\0,\0\0\0\0\1\0\1\0\0\2\2\x44\1\0'; }
      (printf 'GIF89a\1\0\1\0\x80\0\0\xff\0\0\0\0\0'; image '\14'; image '\1'; printf ';') > a.gif
      animrender scene.json -o a.gif --check --diff d; test $? = 1
      """#)
    let figure = try folder.decoded("d/a.gif.png", width: 452, height: 50)[0]
    #expect(figure[8, 32] == figure[9, 32])
  }

  /// Each block of one byte would take giflib some fifty bytes.
  @Test func aGIFOfEndlessCommentsIsNotCompared() throws {
    let folder = try Folder(scene: dot())
    try folder.check(
      #"""
      animrender scene.json -o a.gif
      (without_last 1 a.gif; printf '!\xfe'; head -c 3000000 /dev/zero | tr '\0' '\1'; printf '\0;') > b.gif
      """#)
    let outcome = try folder.run("animrender scene.json -o b.gif --check --diff d")
    #expect(outcome.errors.contains("too large or too long"), "\(outcome.errors)")
  }
}
