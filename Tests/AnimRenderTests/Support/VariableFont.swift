import Foundation

/// A TrueType font named Boxes, with 1000 units to the em and an ascent of 800.
///
/// Its one glyph is a box of 400 by 400 on the baseline. The axis `wght` widens it to 900,
/// unit for unit, and `TALL` raises it to 600.
enum VariableFont {
  /// Writes `boxes.ttf`, and a `fonts.conf` that has no other font.
  /// - Parameters:
  ///   - codes: The characters that the glyph stands for.
  ///   - layers: If there are any, the glyph is a stack of its boxes in these colours: 0 for red, 1 for blue.
  ///   - paint: If there is one, the glyph is this graph of paints of COLR version 1.
  ///   - isBlank: Whether the characters get a second glyph in its place, which has no outline.
  static func install(
    in folder: Folder, codes: ClosedRange<Int> = 65...65, layers: [Int] = [], paint: [UInt8] = [],
    isBlank: Bool = false
  )
    throws
  {
    try Data(file(codes: codes, layers: layers, paint: paint, glyphID: isBlank ? 2 : 1)).write(
      to: URL(filePath: folder.path + "/boxes.ttf"))
    try folder.write(
      "<fontconfig><dir>\(folder.path)</dir><cachedir>\(folder.path)</cachedir></fontconfig>",
      to: "fonts.conf")
  }

  private static let instances = [("Bold", 700, 0), ("Tall", 400, 1), ("TallBlack", 900, 1)]

  static func words(_ values: Int...) -> [UInt8] {
    values.flatMap { [UInt8(truncatingIfNeeded: $0 >> 8), UInt8(truncatingIfNeeded: $0)] }
  }

  private static func zeros(_ count: Int) -> [UInt8] { Array(repeating: 0, count: 2 * count) }

  private static func file(codes: ClosedRange<Int>, layers: [Int], paint: [UInt8], glyphID: Int)
    -> [UInt8]
  {
    let glyph = [
      words(1, 0, 0, 400, 400, 3, 0), [1, 1, 1, 1], words(0, 0, 400, 0), words(0, 400, 0, -400),
    ]
    var tables: [String: [[UInt8]]] = [
      "cmap": [
        words(0, 1, 3, 10, 0, 12), words(13, 0, 0, 28, 0, 0, 0, 1),
        words(0, codes.lowerBound, 0, codes.upperBound, 0, glyphID),
      ],
      "fvar": axesAndInstances,
      "glyf": glyph,
      "gvar": variations,
      "head": [
        words(1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000), zeros(8),
        words(0, 0, 900, 600, 0, 8, 2, 0, 0),
      ],
      "hhea": [words(1, 0, 800, -200, 0, 1000), zeros(11), words(2)],
      "hmtx": [words(1000, 0, 1000, 0, 0)],
      "loca": [words(0, 0, glyph.joined().count / 2, glyph.joined().count / 2)],
      "maxp": [words(1, 0, 3, 4, 1, 0, 0, 2), zeros(8)],
      "name": names,
      "OS/2": [words(0, 1000, 400, 5), zeros(35)],
    ]
    if !layers.isEmpty {
      let head = words(0, 1, 0, 14, 0, 20, layers.count, 1, 0, layers.count)
      tables["COLR"] = [head] + layers.map { words(1, $0) }
    } else if !paint.isEmpty {
      tables["COLR"] = [words(1), zeros(6), words(0, 34), zeros(8), words(0, 1, 1, 0, 10), paint]
    }
    if tables["COLR"] != nil {
      tables["CPAL"] = [words(0, 2, 1, 2, 0, 14, 0), [0, 0, 255, 255], [255, 0, 0, 255]]
    }
    var (directory, body) = (words(1, 0, tables.count, 128, 3, 48), [UInt8]())
    for (tag, parts) in tables.sorted(by: { $0.key < $1.key }) {
      let table = Array(parts.joined())
      directory += tag.utf8 + words(0, 0, 0, 12 + 16 * tables.count + body.count, 0, table.count)
      body += table + repeatElement(0, count: -table.count & 3)
    }
    return directory + body
  }

  private static var axesAndInstances: [[UInt8]] {
    [
      words(1, 0, 16, 2, 2, 20, instances.count, 12),
      "wght".utf8 + words(400, 0, 400, 0, 900, 0, 0, 2),
      "TALL".utf8 + words(0, 0, 0, 0, 1, 0, 0, 2),
    ]
      + instances.enumerated().map { words(256 + $0, 0, $1.1, 0, $1.2, 0) }
  }

  /// For the far end of each axis, how far the four corners and four phantom points move.
  private static var variations: [[UInt8]] {
    let (eightWords, eightZeros): ([UInt8], [UInt8]) = ([0x47], [0x87])
    let wider: [[UInt8]] = [[0], eightWords, words(0, 0, 500, 500, 0, 0, 0, 0), eightZeros]
    let taller: [[UInt8]] = [[0], eightZeros, eightWords, words(0, 200, 200, 0, 0, 0, 0, 0)]
    let headers = words(2, 20, 19, 0xA000, 0x4000, 0, 19, 0xA000, 0, 0x4000)
    return [words(1, 0, 2, 0, 0, 28, 3, 0, 0, 28, 0, 0, 29, 29), headers] + wider + taller
  }

  private static var names: [[UInt8]] {
    let entries =
      [(1, "Boxes"), (2, "Regular"), (4, "Boxes Regular"), (6, "Boxes-Regular")]
      + zip(256..., instances.map(\.0))
    var (records, text) = (words(0, entries.count, 6 + 12 * entries.count), [UInt8]())
    for (id, name) in entries {
      records += words(3, 1, 0x409, id, 2 * name.count, text.count)
      text += name.utf8.flatMap { [0, $0] }
    }
    return [records, text]
  }
}
