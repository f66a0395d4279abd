import AnimRenderKit
import Layers
import Testing

@Suite struct ReadingTests {
  private static let plain = """
    {"size": [20, 10],
     "layers": [{"name": "é😀", "backgroundColor": "red", "opacity": 0.5}]}
    """

  private static func utf16(bigEndian: Bool) -> [UInt8] {
    ("\u{FEFF}" + plain).utf16.flatMap {
      bigEndian ? [UInt8($0 >> 8), UInt8($0 & 255)] : [UInt8($0 & 255), UInt8($0 >> 8)]
    }
  }

  @Test(
    arguments: [utf16(bigEndian: true), utf16(bigEndian: false)]
      + [
        "\u{FEFF}" + plain, plain.replacing("\n", with: "\r\n"),
        plain.replacing("\n", with: "// note\r"),
        "/* a */" + plain.replacing("]", with: ",/**/]").replacing("}", with: ",}") + " // end",
        plain.replacing("é😀", with: #"\u00e9\ud83d\ude00"#),
        plain.replacing("red", with: "RED").replacing("0.5", with: "5E-1"),
        plain.replacing(
          "{", with: #"{"$schema": "a", "title": 1, "description": [], "x-mine": {"b": 2}, "#),
        plain.replacing(
          #""name""#, with: #""type": null, "frame": null, "sublayers": null, "mask": null, "name""#
        ),
      ].map { Array($0.utf8) })
  func filesAsPeopleSaveThem(bytes: [UInt8]) throws {
    let loaded = try #require(SceneFile(name: "", bytes: bytes, isStrict: true).scene)
    #expect(loaded.root.sublayers.map(\.name) == ["é😀"])
    #expect(Picture(loaded)[3, 3] == [255, 127, 127, 255])
  }

  // Values from CSS Color 4, and from Apple's table of system colours.
  @Test(
    arguments: [
      (##""#f80""##, [255, 136, 0, 255]), (##""#F808""##, [255, 136, 0, 136]),
      (##""#12345678""##, [18, 52, 86, 120]),
      (#""rgb(1, 2, 3)""#, [1, 2, 3, 255]), (#""rgba(1,2,3,0.2)""#, [1, 2, 3, 51]),
      (#""RGB(100% 20% 300 / 40%)""#, [255, 51, 255, 102]),
      (#""hsl(120, 100%, 25%)""#, [0, 128, 0, 255]),
      (#""hsl(0.75turn 50% 40%)""#, [102, 51, 153, 255]),
      (#""hsla(-330, 100%, 50%, 0)""#, [255, 128, 0, 0]),
      (#""oklch(62.796% 0.25768 29.234)""#, [255, 0, 0, 255]),
      (#""oklch(0.51975 0.17686 142.495deg)""#, [0, 128, 0, 255]),
      (#""RebeccaPurple""#, [102, 51, 153, 255]), (#""green""#, [0, 128, 0, 255]),
      (#""clear""#, [0, 0, 0, 0]),
      (#""systemblue""#, [0, 122, 255, 255]), (#""secondaryLabel""#, [60, 60, 67, 153]),
      ("[1, 0.2, 0]", [255, 51, 0, 255]), (#"{"light": "red", "dark": "blue"}"#, [255, 0, 0, 255]),
      ("null", []),
    ] as [(String, [Double])])
  func colors(text: String, expected: [Double]) throws {
    expectClose(
      try sample("fillColor", at: [0], of: #""fillColor": \#(text)"#).map { $0 * 255 }, expected,
      within: 0.51)
  }

  @Test func theDarkAppearance() throws {
    let layers =
      #"{"frame": [0, 0, 1, 1], "backgroundColor": "systemBlue"}, {"frame": [1, 0, 1, 1], "backgroundColor": {"light": "red", "dark": "label"}}"#
    let picture = Picture(try load(scene(layers: layers, #""appearance": "Dark""#)))
    #expect(
      (0..<3).map { picture[$0, 0] } == [
        [10, 132, 255, 255], [255, 255, 255, 255], [0, 0, 0, 255],
      ])
  }

  @Test func pathObjectsAndLists() throws {
    let path =
      #"[{"rect": [0, 0, 40, 40]}, {"oval": [10, 10, 20, 20], "reversed": true}, "M50 0 h10 v10 z", {"arc": {"center": [70, 70], "radius": 20, "endAngle": "180deg"}}]"#
    let picture = Picture(
      try load(scene(layers: #"{"type": "shape", "path": \#(path)}"#, #""background": "clear""#)))
    expectClose([picture.area], [1600 - 100 * .pi + 50 + 200 * .pi], within: 1)
    #expect(picture[70, 80][3] == 255)
  }

  @Test func layersAreFoundByNameOrPath() throws {
    let loaded = try load(
      scene(
        layers:
          #"{"name": "a", "sublayers": [{"sublayers": [{"name": "k", "zPosition": 1}]}]}, {"name": "k"}"#
      ))
    #expect(try loaded.values(ofLayer: "a/k", keyPath: "zPosition", at: [0]) == [.number(1)])
    #expect(["k", "b/k", "a"].map { loaded.layers(named: $0).count } == [2, 0, 1])
  }

  /// Whatever its numbers, a scene is drawn or refused. None may trap or hang.
  @Test(arguments: 0..<200)
  func extremeNumbers(seed: Int) {
    var random = SeededRandom(seed)
    let text = random.sceneText(width: 40, height: 40).replacing(/-?\d+\.\d+(e-?\d+)?/) {
      random.chance(0.06)
        ? random.pick(["1e308", "-1e308", "1e-308", "0", "1e15", "3e9", "1e-9"]) : String($0.0)
    }
    // Colour channels outside 0...1 would refuse nearly every scene.
    let tamed = text.replacing(/olor": \[[^\]]*\]/, with: #"olor": "red""#)
      .replacing(/"colors": \[.*?\]\]/, with: #""colors": ["red", "clear", "blue"]"#)
    let file = SceneFile(name: "", bytes: Array(tamed.utf8))
    if let loaded = file.scene {
      #expect([0, 0.4, 1].allSatisfy { Picture(loaded, at: $0).area == 1600 })
    } else {
      #expect(file.diagnostics.contains { $0.severity == .error && $0.place != nil })
    }
  }
}
