import AnimRenderKit
import Foundation
import Layers
import Raster
import Testing
import Timeline

@Suite struct LottieFileTests {
  /// Its width is 10 times the frame's number.
  private static let growing = shapeLayer(
    #"{"ty": "rc", "p": {"k": [0, 50]}, "s": {"k": [{"t": 0, "s": [0, 100]}, {"t": 10, "s": [200, 100]}]}}, \#(redFill)"#
  )

  private func widths(_ folder: Folder, _ options: String) throws -> [Double] {
    try folder.rendered("--background clear " + options).map { $0.area / 100 }
  }

  @Test func itsOwnFactsAreTheDefaults() throws {
    let text = lottie(
      Self.growing,
      #""ip": 2, "op": 5.0000002, "markers": [{"cm": "a", "tm": 6, "dr": 2}, {"cm": "{\"name\": \"b\"}", "tm": 4, "dr": 0}]"#
    )
    let folder = try Folder(scene: text)
    #expect(try widths(folder, "") == [20, 30, 40])
    #expect(try widths(folder, "--duration 0.5") == [20, 30, 40, 20, 30])
    expectClose(try widths(folder, "--plays 1"), [20, 30, 40, 50], within: 0.02)
    #expect(
      try widths(folder, "--marker a") == [60, 70] && widths(folder, "--marker b") == [40, 50])
    try folder.check("animrender scene.json --appearance dark")
    #expect(try folder.decoded("scene.gif")[0][99, 0] == [255, 255, 255, 255])
    #expect(
      try folder.run("animrender scene.json --marker c").errors.contains(#"there is no marker "c""#)
    )
  }

  @Test func slotsTakeValuesFromOutside() throws {
    let shapes =
      #"{"ty": "rc", "p": {"k": [50, 50]}, "s": {"sid": "size"}}, {"ty": "fl", "c": {"k": [1, 0, 0], "sid": "tint"}, "o": {"sid": "fade"}}"#
    let folder = try Folder(
      scene: lottie(
        shapeLayer(shapes),
        #""slots": {"size": {"p": {"k": [10, 10]}}, "fade": {"p": {"a": 0, "k": 100}}}"#))
    try folder.write(
      #"{"size": [30, 10], "tint": [0, 1, 0], "fade": {"a": 0, "k": 20}}"#, to: "p.json")
    let frames = try ["", "--set size=20,10 --set tint=blue --set fade=60", "--params p.json"].map {
      try folder.rendered("--background clear --time 0 " + $0)[0]
    }
    #expect(frames.map { $0[50, 50] } == [[255, 0, 0, 255], [0, 0, 255, 153], [0, 255, 0, 51]])
    expectClose(frames.map(\.area), [100, 120, 60])
    let veiled = try folder.rendered(
      "--background clear --time 0 --set 'tint=#00ff0080' --set fade=50")
    #expect(veiled[0][50, 50] == [0, 255, 0, 64])
    #expect(
      try folder.check("animrender inspect scene.json").output.contains(#""fade", "size", "tint""#))
    for (option, words) in [
      ("tnit=red", #"did you mean "tint""#), ("tint=redd", "not a colour"),
      ("fade=much", "must be a number"), ("tint={}", #""k" is missing"#), ("size=50x20", "[x, y]"),
      ("tint=null", "must be a colour"),
    ] {
      let outcome = try folder.run("animrender scene.json --set \(option)")
      #expect(
        outcome.status == 1 && outcome.errors.hasPrefix("--set") && outcome.errors.contains(words),
        "\(outcome.errors)")
    }
  }

  @Test func textAndImageSlotsTakeWordsAndFiles() throws {
    let layers = #"""
      {"ty": 5, "ks": {"p": {"k": [0, 90]}}, "t": {"d": {"sid": "words", "k": [{"s": {"f": "Inter", "s": 20, "t": "", "fc": [0, 0, 0]}}]}}},
      {"ty": 2, "refId": "i"}
      """#
    let folder = try Folder(
      scene: lottie(
        layers,
        #""assets": [{"id": "i", "w": 40, "h": 20, "u": "/images/", "p": "a.png", "sid": "logo"}]"#)
    )
    try folder.check(
      #"for x in red:images/a blue:b; do echo '{"size": [2, 2]}' | animrender - --background ${x%:*} -o ${x#*:}.png; done"#
    )
    let (own, other) = try (
      folder.rendered("--background clear --time 0")[0],
      folder.rendered("--background clear --time 0 --set logo=b.png --set words=42")[0]
    )
    #expect(
      own[39, 19] == [255, 0, 0, 255] && own.inkBox == [0, 0, 40, 20]
        && other[39, 19] == [0, 0, 255, 255] && other.inkBox[3] == 90)
    try folder.write(#"{"logo": "b.png", "words": {"t": "42"}}"#, to: "p.json")
    #expect(try folder.rendered("--background clear --time 0 --strict --params p.json") == [other])
  }

  @Test func aSlotsValueThatWouldBeMisreadIsSpokenOf() throws {
    let gradient =
      #"{"ty": "gf", "g": {"sid": "ramp", "p": 2, "k": {"k": [0, 1, 0, 0, 1, 0, 0, 1]}}}"#
    let hidden = shapeLayer(#"{"ty": "fl", "c": {"sid": "tint", "k": [0, 0, 0]}}"#, #""hd": true"#)
    let folder = try Folder(
      scene: lottie(
        shapeLayer(gradient) + "," + hidden,
        #""size": 1234, "markers": [{"cm": "late", "tm": 10, "dr": 99}]"#))
    try folder.write(
      scene(layers: #"{"type": "lottie", "contents": "scene.json", "params": {"rmap": 1}}"#),
      to: "outer.json")
    try folder.check(
      "animrender validate --strict scene.json --set tint=red --set ramp=0,0,0,0,1,1,1,1")
    for (words, message) in [
      ("scene.json --set ramp=0,0,1,0,0.5,1,1,0,1,0,0,1", "has 2 colours"),
      ("scene.json --marker late", "past the file's out point"),
      ("outer.json", #"did you mean "ramp""#),
    ] {
      let outcome = try folder.run("animrender validate --strict " + words)
      #expect(outcome.status == 1 && outcome.errors.contains(message), "\(outcome.errors)")
    }
  }

  @Test func aLottieLayerLoopsOnItsClockAndFitsItsBounds() throws {
    let folder = try Folder(
      scene: scene(
        layers:
          #"{"type": "lottie", "contents": "a.json", "frame": [0, 0, 100, 50], "contentsGravity": "resizeAspect", "speed": 2, "params": {"tint": "blue"}}"#,
        #""fps": 4"#))
    try folder.write(
      lottie(Self.growing.replacing(#""c": {"#, with: #""c": {"sid": "tint", "#)), to: "a.json")
    let frames = try folder.rendered("--background clear")
    #expect(
      frames.map(\.area) == [0, 1250, 2500, 2500] && frames[2].inkBox == [25, 0, 75, 50]
        && frames[2][50, 9] == [0, 0, 255, 255])
  }

  @Test func archivesGiveWhatThePlainFileDoes() throws {
    let assets = #""assets": [{"id": "i", "w": 40, "h": 20, "u": "/images/", "p": "a.png"}]"#
    let folder = try Folder(scene: lottie(Self.growing + #", {"ty": 2, "refId": "i"}"#, assets))
    try folder.write(#"{"animations": [{"id": "main"}]}"#, to: "manifest.json")
    try folder.check(
      #"""
      set -e; echo '{"size": [2, 2]}' | animrender - --background blue -o images/a.png; mkdir animations a i away
      cp scene.json animations/main.json; cp scene.json a/main.json; cp images/a.png i; gzip < scene.json > x.tgs
      zip -qr away/one.lottie manifest.json animations images; zip -qr0 away/two.lottie manifest.json a i
      for file in scene.json x.tgs away/*; do animrender $file --strict -o - --format rgba | cksum; done | uniq > sums
      test $(wc -l < sums) = 1; animrender validate away 2>&1 | grep -q '2 scenes, 0 errors'
      head -c 60 x.tgs > cut.tgs; head -c 300 away/one.lottie > cut.lottie; head -c 270000000 /dev/zero | gzip -1 > big.tgs; zip -qr none.lottie i
      perl -pe s/5.7.0/5.8.0/ away/two.lottie > changed.lottie; zip -qr -P secret locked.lottie a
      """#)
    for (name, words) in [
      ("cut.tgs", "cut short"), ("cut.lottie", "cut short"), ("big.tgs", "limit of 256 MiB"),
      ("none.lottie", "no Lottie animation"), ("changed.lottie", "is damaged"),
      ("locked.lottie", "password"),
    ] {
      let outcome = try folder.run("animrender \(name)")
      #expect(
        outcome.status == 1 && outcome.errors.hasPrefix(name + ": error: ")
          && outcome.errors.contains(words), "\(outcome.errors)")
    }
  }

  @Test(arguments: [
    (shapeLayer("", #""ks": {"r": {"k": 0, "x": ▸"sampleImage([0, 0])"}}"#), "", "sampleImage"),
    (#"{"ty": 0, "nm": "it", "refId": ▸"a"}"#, "", "no asset"),
    (
      #"{"ty": 2, "nm": "it", "refId": "i"}"#, #""assets": [{"id": "i", "p": ▸"none.png"}]"#,
      "no file"
    ),
    (
      shapeLayer(rectangle(0, 0, 9, 9) + "," + redFill + #", ▸{"ty": "mm", "mm": 1}"#), "",
      "none follows"
    ),
    (
      shapeLayer(
        "",
        #""ef": [{"ty": 5, "mn": "ADBE Slider Control"}, {"ty": 32, "en": 0}, ▸{"ty": 5, "nm": "Glow"}]"#
      ), "", #""Glow" is not drawn"#
    ),
    (shapeLayer("", #""sy": [▸{"ty": 5, "nm": "Bevel"}]"#), "", #""Bevel" is not drawn"#),
    (#"{"ty": 1, "nm": "it", "sc": ▸""}"#, "", "no colour"),
    (shapeLayer("", #""bm": ▸17"#), "", "hard mix"),
    (shapeLayer(#"▸{"ty": "wp"}"#), "", #""wp" is not drawn"#),
    (#"{"ty": ▸14, "nm": "it"}"#, "", "a light"),
    (
      #"{"ty": 2, "nm": "it", "refId": "i"}"#,
      #""assets": [{"id": "i", "u": "https://example.com/", "p": ▸"a.png"}]"#, "nothing is fetched"
    ),
    (
      #"{"ty": 5, "nm": "it", "t": {"d": {"k": [{"s": ▸{"f": "Nowhere Sans", "t": "a"}}]}}}"#, "",
      "stands in"
    ),
  ])
  func whatIsNotDrawnIsOneWarningWithItsLayer(layers: String, rootKeys: String, words: String) {
    expectOne(in: lottie(layers, rootKeys), saying: words, severity: "warning")
    expectOne(in: lottie(layers, rootKeys), saying: #"in the layer "it""#, severity: "warning")
  }

  @Test(arguments: [
    (shapeLayer(#"{"ty": "el", "s": {"k": ▸"big"}}"#), "", #""s" must be [x, y]"#),
    (#"▸{"nm": "it"}"#, "", #""ty" is missing"#),
    (#"{"ty": 4, "shapes": ▸7}"#, "", "must be a list"),
    (
      #"{"ty": 0, "refId": "a"}"#,
      #""assets": [{"id": "a", "layers": [{"ty": 0, "refId": ▸"a"}]}]"#, "contains itself"
    ),
    (#"▸{"ty": 3, "ind": 1, "parent": 2}, {"ty": 3, "ind": 2, "parent": 1}"#, "", "cycle"),
    (#"▸{"ty": 4, "ind": 1, "tt": 1, "tp": 1}"#, "", "cycle"),
    ("", #""op": ▸0"#, #"above "ip""#), ("", #""fr": ▸0"#, "above 0"),
    (shapeLayer(#"{"ty": "gf", "g": ▸{"p": 3, "k": {"k": [0, 1, 1, 1]}}}"#), "", "four numbers"),
  ])
  func aDamagedFileIsPointedAt(layers: String, rootKeys: String, words: String) {
    expectOne(in: lottie(layers, rootKeys), saying: words)
  }

  @Test func aSolidWithoutAColourIsNotCalledANull() {
    let layer = #"{"ty": 1, "sc": ▸"", "ef": [{"ty": 29, "ef": [{"ty": 0, "v": {"k": 4}}]}]}"#
    expectOne(in: lottie(layer), saying: "the solid has no colour", severity: "warning")
  }

  @Test func aBadListOfMarkersMattersOnlyWhenOneIsPlayed() throws {
    let folder = try Folder(scene: lottie("", #""markers": [{"cm": "a"}, "x"]"#))
    try folder.check("animrender validate --strict scene.json")
    let outcome = try folder.run("animrender scene.json --marker a")
    #expect(outcome.status == 1 && outcome.errors.contains(#""markers" must hold objects"#))
  }

  @Test func whatMultipliesIsRefused() {
    let repeaters = Array(repeating: #"{"ty": "rp", "c": {"k": 1000}}"#, count: 3).joined(
      separator: ",")
    expectOne(
      in: lottie("▸" + shapeLayer(rectangle(0, 0, 1, 1) + "," + repeaters)),
      saying: "1000000 layers")
    let stars = #"{"ty": "sr", "pt": {"k": 10000}}, {"ty": "rp", "c": {"k": 20000}}, "# + redFill
    expectOne(in: lottie("▸" + shapeLayer(stars)), saying: "20000000 path segments")
    let levels = (0..<40).map {
      #"{"id": "\#($0)", "layers": [{"ty": 0, "refId": "\#($0 + 1)"}, {"ty": 0, "refId": "\#($0 + 1)"}]}"#
    }
    let found = problems(
      in: lottie(
        #"{"ty": 0, "refId": "0"}"#,
        #""assets": [\#(levels.joined(separator: ",")), {"id": "40", "layers": []}]"#))
    #expect(found.count == 1 && found[0].contains("1000000 layers"))
  }

  @Test(arguments: 1...4)
  func aMovingMatteGivesTheSameFramesAloneAsInSequence(mode: Int) throws {
    let matte = shapeLayer(
      rectangle(0, 20, 30, 30) + "," + redFill,
      #""td": 1, "op": 14, "ks": {"p": {"k": [{"t": 4, "s": [0, 0]}, {"t": 9, "s": [120, 9]}]}}"#)
    let loaded = try load(
      lottie(matte + "," + Self.growing.replacing(#""nm""#, with: #""tt": \#(mode), "nm""#)))
    let rasterizer = Rasterizer(width: 100, height: 100)
    let wrong = (0..<40).map { Double($0) / 20 }.filter {
      rasterizer.draw(loaded.displayList(at: $0))
      return Picture(rasterizer.canvas) != Picture(loaded, at: $0)
    }
    #expect(wrong == [])
  }
}
