import Foundation
import Testing

/// Images are shown in the colours, and the way up, that their files say.
@Suite struct ImageColorTests {
  /// systemRed, systemGreen and systemBlue as an iPhone's screenshot stores them, in Display P3.
  private static let inP3: [UInt8] = [235, 78, 61, 101, 196, 102, 52, 120, 246]
  private static let inSRGB: [Double] = [255, 59, 48, 52, 199, 89, 0, 122, 255]

  private static func fixed(_ numbers: Double...) -> [UInt8] {
    numbers.flatMap { PNGFile.word(Int(($0 * 65_536).rounded())) }
  }

  /// An ICC profile for a display, with no more than the tags that are given.
  private static func profile(space: String, tags: [(name: String, type: String, data: [UInt8])])
    -> [UInt8]
  {
    var table = PNGFile.word(tags.count)
    var contents: [UInt8] = []
    let start = 128 + 4 + 12 * tags.count
    for tag in tags {
      table += tag.name.utf8
      table += PNGFile.word(start + contents.count) + PNGFile.word(8 + tag.data.count)
      contents += tag.type.utf8
      contents += PNGFile.word(0) + tag.data
    }
    var header = [UInt8](repeating: 0, count: 128)
    header.replaceSubrange(0..<4, with: PNGFile.word(start + contents.count))
    header[8] = 4
    header.replaceSubrange(12..<24, with: "mntr\(space)XYZ ".utf8)
    header.replaceSubrange(36..<40, with: "acsp".utf8)
    header.replaceSubrange(68..<80, with: fixed(0.9642, 1, 0.8249))
    return header + table + contents
  }

  /// With the primaries adapted to D50, and sRGB's curve.
  private static var displayP3: [UInt8] {
    let curve = [0, 3, 0, 0] + fixed(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
    return profile(
      space: "RGB ",
      tags: [
        ("rXYZ", "XYZ ", fixed(0.51512, 0.24120, -0.00105)),
        ("gXYZ", "XYZ ", fixed(0.29198, 0.69225, 0.04189)),
        ("bXYZ", "XYZ ", fixed(0.15710, 0.06657, 0.78407)),
        ("rTRC", "para", curve), ("gTRC", "para", curve), ("bTRC", "para", curve),
      ])
  }

  private static func iCCP(_ profile: [UInt8]) -> [UInt8] {
    PNGFile.chunk("iCCP", [65, 0, 0] + PNGFile.packed(profile))
  }

  private static func gamma(_ value: Int) -> [UInt8] { PNGFile.chunk("gAMA", PNGFile.word(value)) }

  private static func encoded(light: Double) -> Double {
    255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055)
  }

  /// - Returns: The red, green and blue of each of the three pixels of the file named `image`.
  private func colors(in folder: Folder, onto background: String = "white") throws -> [Double] {
    try folder.write(
      #"{"size": [3, 1], "layers": [{"type": "image", "contents": "image"}]}"#, to: "scene.json")
    let picture = try folder.rendered("--strict --background \(background)", width: 3, height: 1)[0]
    return (0..<3).flatMap { picture[$0, 0].prefix(3).map(Double.init) }
  }

  private func folder(
    row: [UInt8] = inP3, depth: UInt8 = 8, colorType: UInt8 = 2, extra: [UInt8] = []
  ) throws -> Folder {
    let folder = try Folder()
    try folder.write(
      bytes: PNGFile.bytes(row: row, width: 3, depth: depth, colorType: colorType, extra: extra),
      to: "image")
    return folder
  }

  private static let p3Chunks: [[UInt8]] = [
    iCCP(displayP3), PNGFile.chunk("cICP", [12, 13, 0, 1]),
    PNGFile.chunk(
      "cHRM", [31_270, 32_900, 68_000, 32_000, 26_500, 69_000, 15_000, 6000].flatMap(PNGFile.word)),
    // The first that is understood wins.
    PNGFile.chunk("cICP", [12, 13, 0, 1]) + iCCP([1, 2, 3]) + gamma(100_000),
    PNGFile.chunk("cICP", [2, 2, 0, 1]) + iCCP(displayP3) + gamma(100_000),
  ]

  @Test(arguments: p3Chunks.indices)
  func aPNGInDisplayP3IsConverted(index: Int) throws {
    expectClose(try colors(in: folder(extra: Self.p3Chunks[index])), Self.inSRGB, within: 2)
  }

  @Test(arguments: [
    "cjpeg -quality 100 -rgb -icc p3.icc plain.ppm > image",
    "cwebp -quiet -lossless plain.ppm -o plain.webp && webpmux -set icc p3.icc plain.webp -o image",
  ])
  func soAreJPEGAndWebP(making: String) throws {
    let folder = try Folder()
    // A JPEG splits a profile of this length over several segments.
    try folder.write(bytes: Self.displayP3 + [UInt8](repeating: 0, count: 70_000), to: "p3.icc")
    try folder.write(bytes: Array("P6\n3 1\n255\n".utf8) + Self.inP3, to: "plain.ppm")
    try folder.check(making)
    expectClose(try colors(in: folder), Self.inSRGB, within: 4)
  }

  @Test(arguments: [[], gamma(45_455), PNGFile.chunk("sRGB", [0]) + gamma(100_000)])
  func sRGBIsLeftExactlyAsItIs(extra: [UInt8]) throws {
    #expect(try colors(in: folder(extra: extra)) == Self.inP3.map(Double.init))
  }

  /// In 8 bits, the first two of these levels would be black.
  @Test func linearLevelsKeepTheirShadowsAndTheirAlpha() throws {
    let levels = [40, 120, 900, 3000, 14_000, 30_000, 65_535, 65_535, 65_535]
    let alphas = [65_535, 65_535, 16_448]
    var row = levels
    for pixel in 0..<3 { row.insert(alphas[pixel], at: 4 * pixel + 3) }
    let folder = try folder(
      row: row.flatMap { PNGFile.word($0).suffix(2) }, depth: 16, colorType: 6,
      extra: Self.gamma(100_000))
    let expected = levels.prefix(6).map { Self.encoded(light: Double($0) / 65_535) }
    expectClose(try colors(in: folder, onto: "black"), expected + [64, 64, 64], within: 1)
  }

  @Test func aGreyProfileIsHonoured() throws {
    let linear = Self.profile(
      space: "GRAY", tags: [("kTRC", "para", [0, 0, 0, 0] + Self.fixed(1))])
    let folder = try folder(row: [5, 55, 200], colorType: 0, extra: Self.iCCP(linear))
    let expected = [5.0, 55, 200].flatMap { repeatElement(Self.encoded(light: $0 / 255), count: 3) }
    expectClose(try colors(in: folder), expected, within: 1)
  }

  /// ITU-R BT.2408 gives the level of white: 58% in PQ, and 75% in HLG.
  @Test(arguments: [(16, 148), (18, 191)] as [(UInt8, UInt8)])
  func highDynamicRangeIsShownWithItsWhiteAsWhite(curve: UInt8, white: UInt8) throws {
    let folder = try folder(
      row: [0, white, 255], colorType: 0, extra: PNGFile.chunk("cICP", [9, curve, 0, 1]))
    expectClose(try colors(in: folder), [0, 0, 0] + repeatElement(255, count: 6), within: 1)
  }

  @Test func aDamagedProfileIsAWarning() throws {
    let folder = try folder(extra: Self.iCCP([1, 2, 3]))
    try folder.write(scene(layers: #"{"type": "image", "contents": "image"}"#), to: "scene.json")
    let outcome = try folder.check("animrender validate scene.json")
    #expect(
      outcome.errors.contains(#"warning: in the image "image", its colour profile is damaged"#))
  }

  /// Orientation 3 is upside down.
  @Test(arguments: [false, true])
  func aPNGAndAWebPStandUpright(isWebP: Bool) throws {
    let exif: [UInt8] = [
      77, 77, 0, 42, 0, 0, 0, 8, 0, 1, 1, 18, 0, 3, 0, 0, 0, 1, 0, 3, 0, 0, 0, 0, 0, 0,
    ]
    let folder = try folder(
      row: [10, 20, 30], colorType: 0, extra: isWebP ? [] : PNGFile.chunk("eXIf", exif))
    if isWebP {
      try folder.write(bytes: exif, to: "exif")
      try folder.check(
        "cwebp -quiet -lossless image -o plain.webp && webpmux -set exif exif plain.webp -o image")
    }
    #expect(try colors(in: folder) == [30, 30, 30, 20, 20, 20, 10, 10, 10])
  }

  @Test func aPNGThatXcodeOptimizedIsCalledThat() throws {
    let folder = try folder()
    var file = try folder.read("image")
    file.insert(contentsOf: PNGFile.chunk("CgBI", [0x50, 0, 0x20, 2]), at: 8)
    try folder.write(bytes: file, to: "image")
    try folder.write(scene(layers: #"{"type": "image", "contents": "image"}"#), to: "scene.json")
    #expect(try folder.run("animrender scene.json").errors.contains("Xcode optimized this PNG"))
  }
}
