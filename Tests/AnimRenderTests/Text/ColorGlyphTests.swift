import Testing

/// The glyph's box covers x from 0 to 40, and y from 40 to 80. `make conformance` compares every kind of paint
/// with Chromium's.
@Suite struct ColorGlyphTests {
  /// Fills the box with the paint that follows.
  private static let inBox: [UInt8] = [10, 0, 0, 6, 0, 1]

  private func folder(painting paint: [UInt8]) throws -> Folder {
    let layer = #"{"type": "text", "string": "A", "fontSize": 100, "font": "./boxes.ttf"}"#
    let folder = try Folder(scene: scene(layers: layer))
    try VariableFont.install(in: folder, paint: paint)
    return folder
  }

  @Test func aGradientGoesFromRedToBlue() throws {
    let stops = [0] + VariableFont.words(2, 0, 0, 0x4000, 0x4000, 1, 0x4000)
    let gradient = [4, 0, 0, 16] + VariableFont.words(0, 0, 400, 0, 0, 400) + stops
    try folder(painting: Self.inBox + gradient).rendered()[0].expect(within: 2) { x, y in
      x < 40 && y > 40 && y < 80 ? [255 * (1 - x / 40), 0, 255 * x / 40] : [255, 255, 255]
    }
  }

  /// The first is a glyph that names itself.
  @Test(
    arguments: [
      ([11, 0, 1], "form a cycle"), ([10, 0, 9, 9, 0, 1], "damaged"), ([99], "kind of paint"),
    ] as [([UInt8], String)])
  func aGlyphThatCannotBeDrawnIsAWarning(paint: [UInt8], words: String) throws {
    #expect(
      try folder(painting: paint).check("animrender scene.json -o a.png").errors.contains(words))
  }

  @Test func aLetterWithoutAnOutlineIsAWarning() throws {
    let folder = try Folder(
      scene: scene(layers: #"{"type": "text", "string": "B", "font": "./boxes.ttf"}"#))
    try VariableFont.install(in: folder, codes: 66...66, isBlank: true)
    #expect(
      try folder.check("animrender validate scene.json").errors.contains(
        #"nothing is drawn for "B""#))
  }
}
