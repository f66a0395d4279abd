import AnimRenderKit
import Foundation
import Posix
import Testing

@Suite struct ImageTests {
  /// Has ffmpeg write a picture whose channels are expressions of X and Y. Some builds of it cannot write
  /// WebP, so that goes through cwebp.
  private func folder(
    _ name: String = "a.png", size: String, red: String, green: String = "0", alpha: String = "255",
    options: String = "", format: String = "gbrap"
  ) throws -> Folder {
    let folder = try Folder()
    try folder.check(
      "ffmpeg -v error -f lavfi -i \"color=s=\(size),format=\(format),geq=r='\(red)':g='\(green)':b=0:a='\(alpha)'\""
        + " -frames:v 1 \(name.hasSuffix(".webp") ? "a.png && cwebp -quiet \(options) a.png -o" : options) \(name)"
    )
    return folder
  }

  private func file(_ keys: String, in folder: Folder, name: String = "a.png") -> SceneFile {
    let json = scene(layers: #"{"type": "image", "contents": "\#(name)", \#(keys)}"#, onClear)
    return SceneFile(name: "", bytes: Array(json.utf8), folder: FilePath(folder.path))
  }

  private func picture(
    _ keys: String, in folder: Folder, name: String = "a.png", at time: Double = 0
  )
    throws -> Picture
  {
    let file = file(keys, in: folder, name: name)
    return Picture(try #require(file.scene, "\(file.diagnostics)"), at: time)
  }

  @Test(arguments: [
    ("a.png", "", "gbrap", 1), ("a.png", "", "gbrap16le", 257),
    ("a.webp", "-lossless -exact", "gbrap", 1),
  ])
  func pixelsAndAlphaComeThrough(name: String, options: String, format: String, unit: Int) throws {
    let folder = try folder(
      name, size: "100x100", red: "2*X*\(unit)", green: "Y*\(unit)", alpha: "(55+2*Y)*\(unit)",
      options: options, format: format)
    try picture("", in: folder, name: name).expect(within: 0.5) { x, y in
      [2 * (x - 0.5), y - 0.5, 0, 255].map { $0 * (54 + 2 * y) / 255 }
    }
  }

  @Test(arguments: ["4x2", "3x1", "1x4", "2x2,2x1,1x2", "3x2 -progressive"])
  func aJPEGMaySampleItsColoursAnyWay(sampling: String) throws {
    let folder = try folder("a.ppm", size: "100x100", red: "50+X", green: "50+Y")
    try folder.check("cjpeg -quality 100 -sample \(sampling) a.ppm > a.jpg")
    try picture("", in: folder, name: "a.jpg").expect(within: 4) { x, y in
      [49.5 + x, 49.5 + y, 0, 255]
    }
  }

  /// Stray bytes after the first segment, stray bytes before the end, and JFIF version 3.
  @Test(arguments: [
    "head -c 20 a.jpg; printf stray; tail -c +21 a.jpg",
    "without_last 2 a.jpg; printf %032d 0; tail -c 2 a.jpg",
    #"head -c 11 a.jpg; printf '\3'; tail -c +13 a.jpg"#,
  ])
  func aJPEGsOdditiesAreForgivenButHideNoCut(edit: String) throws {
    let folder = try folder("a.ppm", size: "100x100", red: "255*random(1)")
    try folder.check("cjpeg a.ppm > a.jpg && djpeg a.jpg > b.ppm && (\(edit)) > odd.jpg")
    #expect(try folder.run("djpeg odd.jpg").status == 2, "djpeg should warn")
    #expect(try picture("", in: folder, name: "odd.jpg") == folder.decoded("b.ppm").first)
    for ending in ["", #"\xff\xd9"#] {
      try folder.check("(head -c 2000 odd.jpg; printf '\(ending)') > cut.jpg")
      #expect(file("", in: folder, name: "cut.jpg").scene == nil)
    }
  }

  /// For each EXIF orientation, the stored corner that shows at the top left, and whether the
  /// sides are swapped.
  @Test(arguments: [
    (1, 0, 0, false), (2, 1, 0, false), (3, 1, 1, false), (4, 0, 1, false),
    (5, 0, 0, true), (6, 0, 1, true), (7, 1, 1, true), (8, 1, 0, true),
  ])
  func aJPEGStandsUpright(code: Int, right: Int, bottom: Int, isSwapped: Bool) throws {
    let folder = try folder(
      "raw.jpg", size: "64x32", red: "255*gte(X,32)", green: "255*gte(Y,16)", options: "-q:v 1")
    let tiff =
      code.isMultiple(of: 2)
      ? #"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x0\#(code)\0\0\0\0\0\0"#
      : #"II\x2a\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x0\#(code)\0\0\0\0\0\0\0"#
    try folder.check(
      #"(printf '\xff\xd8\xff\xe1\0\x22Exif\0\0\#(tiff)'; tail -c +3 raw.jpg) > a.jpg"#)
    let shown = try picture(#""contentsGravity": "topLeft""#, in: folder, name: "a.jpg")
    #expect(shown.inkBox == (isSwapped ? [0, 0, 32, 64] : [0, 0, 64, 32]))
    expectClose(
      shown[4, 4].map(Double.init), [right, bottom, 0, 1].map { Double($0) * 255 }, within: 6)
  }

  @Test(arguments: [
    ("resize", [20, 20, 80, 80]), ("resizeAspect", [20, 35, 80, 65]),
    ("resizeAspectFill", [0, 20, 100, 80]),
    ("center", [30, 40, 70, 60]), ("top", [30, 20, 70, 40]), ("right", [40, 40, 80, 60]),
    ("bottomLeft", [20, 60, 60, 80]),
  ])
  func gravity(name: String, box: [Double]) throws {
    let folder = try folder(size: "80x40", red: "255")
    let keys = #""size": [60, 60], "contentsScale": 2, "contentsGravity": "\#(name)""#
    #expect(try picture(keys, in: folder).inkBox == box)
  }

  @Test func aPartOfAnImageBleedsNothingIn() throws {
    let folder = try folder(size: "8x8", red: "255*between(X,2,5)*between(Y,4,7)")
    try picture(#""contentsRect": [0.25, 0.5, 0.5, 0.5]"#, in: folder).expect(within: 0) { _, _ in
      [255]
    }
  }

  @Test func enlargingIsBilinear() throws {
    try picture("", in: folder(size: "10x10", red: "25*X")).expect(within: 1) { x, _ in
      [25 * min(9, max(0, x / 10 - 0.5))]
    }
  }

  @Test func aNineSliceKeepsItsCorners() throws {
    let folder = try folder(size: "20x20", red: "if(between(X,8,11),255,10*X)", green: "10*Y")
    try picture(#""contentsCenter": [0.4, 0.4, 0.2, 0.2]"#, in: folder).expect(within: 1) { x, y in
      [
        x < 8 ? 10 * (x - 0.5) : x > 92 ? 10 * (x - 80.5) : 255,
        10 * (y < 8.5 ? y - 0.5 : y > 91.5 ? y - 80.5 : min(11, max(8, 7.5 + 4 * (y - 8) / 84))),
      ]
    }
  }

  /// Stripes far finer than a pixel must average to one even grey, wherever they slide. Squeezed one
  /// way only, a pixel averages its own 19 columns, of which 6 or 7 are red.
  @Test(arguments: [("[37, 37]", 3.0), ("[9, 9]", 3), ("[31, 600]", 9)], [0, 0.3, 0.7])
  func aSmallImageDoesNotShimmer(shown: (size: String, ripple: Double), time: Double) throws {
    let folder = try folder(size: "600x600", red: "255*eq(mod(X,3),0)")
    let slide =
      #""size": \#(shown.size), "animations": [{"keyPath": "position.x", "by": 1, "duration": 1}]"#
    try picture(slide, in: folder, at: time).expect(within: shown.ripple) { x, y in
      max(abs(x - 50), abs(y - 50)) < 3 ? [85] : nil
    }
  }

  @Test func aDataURIIsTheSameAsItsFile() throws {
    let folder = try folder(size: "10x10", red: "25*X")
    let uri = "data:image/png;base64," + Data(try folder.read("a.png")).base64EncodedString()
    #expect(try picture("", in: folder, name: uri) == picture("", in: folder))
  }

  @Test(arguments: ["a.png", "a.jpg", "a.webp"])
  func aFileThatIsCutShortIsAnError(name: String) throws {
    let folder = try folder(name, size: "64x64", red: "255*random(1)")
    for length in [0, 3, 20, try folder.read(name).count * 3 / 4] {
      try folder.check("head -c \(length) \(name) > cut")
      let file = file("", in: folder, name: "cut")
      #expect(
        file.scene == nil
          && file.diagnostics.map { $0.message.prefix(26) } == [#"cannot use the image "cut""#])
    }
  }

  @Test func filesAreFoundBesideTheScene() throws {
    let folder = try folder(size: "4x4", red: "255")
    try folder.write(
      scene(layers: #"{"type": "image", "contents": "../a.png"}"#), to: "deep/scene.json")
    let frames = try folder.frames(
      from: "animrender deep/scene.json -o - --format rgba", width: 100, height: 100)
    #expect(frames.map { $0[50, 50] } == [[255, 0, 0, 255]])
  }
}
