import AnimRenderKit
import Testing

/// Small files that ask for much.
@Suite struct LottieLimitTests {
  private let square = rectangle(0, 0, 9, 9)
  private let star = #"{"ty": "sr", "pt": {"k": 10000}, "or": {"k": 40}, "ir": {"k": 20}}"#

  private let tooManyShapes = "limit of 1000000 layers and shapes"
  private let tooManySegments = "limit of 20000000 path segments"
  private let tooDeep = "limit of 256 nested"

  private func list(_ item: String, _ count: Int) -> String {
    Array(repeating: item, count: count).joined(separator: ",")
  }

  private func text(_ words: String) -> String {
    #"{"ty": 5, "t": {"d": {"k": [{"s": {"f": "f", "t": "\#(words)"}}]}}}"#
  }

  private func expectRefusal(
    _ layers: String, _ rootKeys: String = "", saying words: String,
    sourceLocation: SourceLocation = #_sourceLocation
  ) {
    let errors = problems(in: lottie(layers, rootKeys)).filter { $0.contains(": error: ") }
    #expect(
      errors.count == 1 && errors[0].contains(words), "\(errors)", sourceLocation: sourceLocation)
  }

  @Test func onePathHasALimitOfItsOwn() {
    let shapes = #"{"ty": "sr", "pt": {"k": 4900000}}, {"ty": "st", "c": {"k": [0, 0, 1]}}"#
    expectRefusal(shapeLayer(shapes), saying: "limit of 2000000 segments in one path")
    let path = "M0 0" + String(repeating: "h1", count: 2_000_001)
    let found = problems(in: scene(layers: #"{"type": "shape", "path": "\#(path)"}"#))
    #expect(found.count == 1 && found[0].contains("limit of 2000000 segments"))
  }

  @Test func modifiersCount() {
    let corners = list(#"{"ty": "rd", "r": {"k": 1}}"#, 40)
    expectRefusal(shapeLayer("\(rectangle(0, 0, 0, 0)), \(corners)"), saying: tooManySegments)
    let bloats = list(#"{"ty": "pb", "a": {"k": 1}}"#, 100)
    expectRefusal(
      shapeLayer(#"\#(square), {"ty": "rp", "c": {"k": 50000}}, \#(bloats)"#),
      saying: tooManySegments
    )
  }

  /// Each comes to infinity, or to infinity times zero.
  @Test(arguments: [
    #"{"ty": "rp", "c": {"k": [{"t": 0, "s": [1e308]}, {"t": 9, "s": [1]}]}}"#,
    Array(repeating: #"{"ty": "rp", "c": {"k": 1e19}}"#, count: 20).joined(separator: ","),
  ])
  func countsBeyondAllNumbersAreRefused(repeaters: String) {
    expectRefusal(shapeLayer("\(square), \(redFill), \(repeaters)"), saying: tooManyShapes)
    expectRefusal(shapeLayer(repeaters), saying: tooManyShapes)
  }

  @Test func aStarCountsWithItsMostPoints() {
    let growing = #"{"ty": "sr", "pt": {"k": [{"t": 0, "s": [5]}, {"t": 9, "s": [10000]}]}}"#
    expectRefusal(shapeLayer(list(growing, 1001)), saying: tooManySegments)
  }

  @Test func lettersCount() {
    expectRefusal(
      text(String(repeating: "a", count: 1_000_001)),
      saying: "limit of 1000000 layers, shapes and letters")
    expectRefusal(
      text(String(repeating: "a", count: 5000)),
      #""chars": [{"ch": "a", "fFamily": "f", "data": {"shapes": [\#(star)]}}]"#,
      saying: tooManySegments)
  }

  @Test func eachUseOfASlotCounts() {
    expectRefusal(
      shapeLayer(list(#"{"ty": "fl", "o": {"sid": "a"}}"#, 1000)),
      #""slots": {"a": {"p": {"k": [\#(list("1", 30_000))]}}}"#,
      saying: "limit of 30000000 values")
  }

  /// Each of 2,000 nulls moves its child by a hundredth.
  @Test func aChainOfParentsMayBeLong() throws {
    let nulls = (1...2000).map {
      #"{"ty": 3, "ind": \#($0), "parent": \#($0 == 1 ? "null" : "\($0 - 1)"), "ks": {"p": {"k": [0.01, 0]}}}"#
    }
    let layers = [1000, 2000].map { shapeLayer("\(square), \(redFill)", #""parent": \#($0)"#) }
    let picture = try lottiePicture((layers + nulls).joined(separator: ","))
    expectClose(picture.inkBox + [picture.area], [10, 0, 29, 9, 162], within: 0.1)
  }

  @Test func nestingOfAnyKindCounts() {
    expectRefusal(
      shapeLayer("\(square), \(redFill), " + list(#"{"ty": "rp"}"#, 600)), saying: tooDeep)
    // Read from the inside out, no precomp is ever inside more than one that is still open.
    let layers = (0..<600).map { #"{"ty": 0, "refId": "\#($0)"}"# }
    let assets = (0..<600).map { index -> String in
      let inner = index == 0 ? "" : layers[index - 1]
      return #"{"id": "\#(index)", "layers": [\#(inner)]}"#
    }
    let assetList = #""assets": [\#(assets.joined(separator: ","))]"#
    expectRefusal(layers.joined(separator: ","), assetList, saying: tooDeep)
    expectRefusal(layers[599], assetList, saying: tooDeep)
    #expect(problems(in: lottie(layers[250], assetList)) == [])
    expectRefusal(list(#"{"ty": 4, "tt": 1}"#, 300), saying: tooDeep)
  }

  @Test func aTangledMergeIsRefused() {
    let spokes = #"{"ty": "rp", "c": {"k": 600}, "tr": {"r": {"k": 0.29}}}"#
    expectRefusal(
      shapeLayer(#"\#(rectangle(-45, -1, 90, 2)), \#(spokes), {"ty": "mm", "mm": 5}, \#(redFill)"#),
      saying: "cross too often")
  }

  @Test func aMergeThatTanglesLaterIsAWarning() throws {
    let count = #"{"a": 1, "k": [{"t": 0, "s": [1], "h": 1}, {"t": 1, "s": [600]}]}"#
    let spokes = #"{"ty": "rp", "c": \#(count), "tr": {"r": {"k": 0.29}}}"#
    let shapes = #"\#(rectangle(-45, -1, 90, 2)), \#(spokes), {"ty": "mm", "mm": 5}, \#(redFill)"#
    let folder = try Folder(files: ["a.json": lottie(shapeLayer(shapes))])
    #expect(try !folder.check("animrender a.json --frames 0 -o a.png").errors.contains("warning"))
    #expect(
      try folder.check("animrender a.json --frames 2 -o a.png").errors.contains("only joined"))
  }

  @Test func aMergeOfWhatOverflowsIsEmpty() throws {
    let ends = ["1e308", "-1e308"].map { #"[{"c": true, "v": [[0, \#($0)], [5, 5], [9, 0]]}]"# }
    let path =
      #"{"ty": "sh", "ks": {"k": [{"t": -1, "s": \#(ends[0])}, {"t": 1, "s": \#(ends[1])}]}}"#
    let picture = try lottiePicture(
      shapeLayer(#"\#(square), \#(path), {"ty": "mm", "mm": 2}, \#(redFill)"#))
    #expect(picture.area == 0)
  }

  @Test func errorsComeToAnEnd() {
    let found = problems(in: lottie(list("{}", 500)))
    #expect(found.count == 100 && found[99].contains("the rest is not read"))
  }

  /// From 50 to 60, by way of thousands or of less than nothing.
  private static func overshooting(_ height: Int) -> String {
    #"[{"t": 0, "s": [50], "o": {"x": 0.3, "y": \#(height)}, "i": {"x": 0.7, "y": 1}}, {"t": 9, "s": [60]}]"#
  }

  @Test func aStarCountsWithThePointsThatItOvershootsTo() {
    let star = #"{"ty": "sr", "pt": {"k": \#(Self.overshooting(2000))}, "or": {"k": 9}}"#
    expectRefusal(
      shapeLayer(#"\#(star), \#(redFill), {"ty": "rp", "c": {"k": 1000}}"#), saying: tooManySegments
    )
  }

  /// With both controls at h, the curve is 3ht(1 - t) + t³, whose least is -0.30 and -0.44 for these.
  /// So the dashes fall to 1.1, and past 0.
  @Test(arguments: [(-0.5, 0), (-0.7, 1)])
  func dashesCountAsFarAsTheirCurveGoes(height: Double, refusals: Int) {
    let length =
      #"[{"t": 0, "s": [10], "o": {"x": 0.3, "y": \#(height)}, "i": {"x": 0.7, "y": \#(height)}}, {"t": 9, "s": [40]}]"#
    let stroke = #"{"ty": "st", "w": {"k": 1}, "d": [{"n": "d", "v": {"k": \#(length)}}]}"#
    let layer = shapeLayer(#"\#(square), \#(stroke), {"ty": "rp", "c": {"k": 1000}}"#)
    #expect(problems(in: lottie(layer)).count == refusals)
  }

  @Test func aPathCountsAsLongAsItOvershootsTo() {
    func line(_ length: Int) -> String { #"[{"v": [[0, 0], [\#(length), 0]]}]"# }
    let path =
      #"{"ty": "sh", "ks": {"k": [{"t": 0, "s": \#(line(1)), "o": {"x": 0.3, "y": 9000}, "i": {"x": 0.7, "y": 1}}, {"t": 9, "s": \#(line(9))}]}}"#
    let stroke = #"{"ty": "st", "w": {"k": 1}, "d": [{"n": "d", "v": {"k": 1}}]}"#
    expectRefusal(
      shapeLayer(#"\#(path), \#(stroke), {"ty": "rp", "c": {"k": 2000}}"#), saying: tooManySegments)
  }

  @Test(arguments: ["0.0001", #"[{"t": 0, "s": [0]}, {"t": 9, "s": [5]}]"#, overshooting(-50)])
  func dashesCountForEachCopy(length: String) {
    let stroke = #"{"ty": "st", "w": {"k": 1}, "d": [{"n": "d", "v": {"k": \#(length)}}]}"#
    expectRefusal(
      shapeLayer(#"\#(square), \#(stroke), {"ty": "rp", "c": {"k": 1000}}"#),
      saying: tooManySegments)
  }
}
