import Testing

@Suite struct ReadingLimitTests {
  private func errors(in json: String) -> [String] {
    problems(in: json).filter { $0.contains(": error: ") }
  }

  @Test func layersCountThroughNestedRepeats() {
    expectOne(
      in: scene(layers: #"{"repeat": 1000}, {"sublayers": [{"repeat": ▸249000}]}"#),
      saying: "the limit of 250000 layers")
  }

  @Test func aSceneMayHaveExactlyTheMostLayers() {
    #expect(errors(in: scene(layers: #"{"repeat": 250000}"#)) == [])
  }

  /// Each layer is given 100,000 numbers.
  @Test func valuesCountForEachRepeat() {
    let row = Array(repeating: "1", count: 100_000).joined(separator: ",")
    func layers(_ count: Int) -> String {
      scene(
        layers: #"{"repeat": \#(count), "type": "shape", "lineDashPattern": "${row}"}"#,
        #""params": {"row": [\#(row)]}"#)
    }
    #expect(errors(in: layers(9)) == [])
    #expect(errors(in: layers(101)).map { $0.contains("the limit of 10000000 values") } == [true])
  }

  @Test func aListThatIsHandedOnCountsOnce() {
    let row = Array(repeating: "1", count: 3200).joined(separator: ",")
    let layers = #"{"repeat": 3200, "params": {"own": "${row}"}, "position.x": "${own[index]}"}"#
    #expect(errors(in: scene(layers: layers, #""params": {"row": [\#(row)]}"#)) == [])
  }

  @Test func layersNestThroughComponents() {
    func chain(_ depth: Int) -> String {
      let links = (1..<depth).map { #""C\#($0)": {"sublayers": [{"use": "C\#($0 + 1)"}]}"# }
      return scene(
        layers: #"{"use": "C1"}"#,
        #""components": {\#(links.joined(separator: ",")), "C\#(depth)": {}}"#)
    }
    #expect(errors(in: chain(128)) == [])
    #expect(errors(in: chain(129)).map { $0.contains("nested over 128 deep") } == [true])
  }

  @Test func aTextHasALimit() {
    let text = String(repeating: "a", count: (1 << 20) + 1)
    expectOne(
      in: scene(layers: #"{"type": "text", "string": ▸"\#(text)"}"#),
      saying: "the limit of 1048576 bytes")
    expectOne(
      in: scene(layers: #"{"type": "text", "string": ▸"${t}"}"#, #""params": {"t": ▹"\#(text)"}"#),
      saying: "the limit of 1048576 bytes")
  }

  @Test func namesKeysAndMarksAreBounded() {
    let long = String(repeating: "n", count: 1001)
    let marks = "a" + String(repeating: "\u{301}", count: 33)
    expectOne(in: scene(layers: #"{"name": ▸"\#(long)"}"#), saying: "limit of 1000 bytes")
    expectOne(in: scene(layers: #"{▸"\#(long)": 1}"#), saying: "limit of 1000 bytes")
    expectOne(in: scene(layers: #"{"x-note": ▸"\#(marks)"}"#), saying: "32 combining marks")
    #expect(
      problems(
        in: scene(
          layers:
            #"{"name": "\#(long.dropLast())", "x-note": "\#(String(marks.unicodeScalars.dropLast()))"}"#
        )) == [])
  }

  @Test func componentsWithLongAlikeNamesAreNoCycle() throws {
    let stem = String(repeating: "n", count: 70)
    _ = try load(
      scene(
        layers: #"{"use": "\#(stem)1"}"#,
        #""components": {"\#(stem)1": {"use": "\#(stem)2"}, "\#(stem)2": {}}"#))
  }
}
