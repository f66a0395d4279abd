import Testing

@Suite struct ReadingLimitTests {
  private func errors(in json: String) -> [String] {
    problems(in: json).filter { $0.contains(": error: ") }
  }

  @Test func layersHaveALimitOfTheirOwn() {
    let layers = #"{"repeat": 1000, "sublayers": [{"repeat": 99500}]}"#
    #expect(
      errors(in: scene(layers: layers)).first?.contains("over 100000 layers") == true)
  }

  @Test(arguments: [(100_000, 0), (100_001, 1)])
  func theRootIsNotOneOfTheLayers(count: Int, refusals: Int) {
    #expect(errors(in: scene(layers: #"{"repeat": \#(count)}"#)).count == refusals)
  }

  @Test func namesKeysAndMarksAreBounded() {
    let (long, marks) = (
      String(repeating: "n", count: 1001), "a" + String(repeating: "\u{301}", count: 33)
    )
    expectOne(in: scene(layers: #"{"name": ▸"\#(long)"}"#), saying: "over 1000 bytes")
    expectOne(in: scene(layers: #"{▸"\#(long)": 1}"#), saying: "over 1000 bytes")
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
